//! `--test`, and test files under `--explore` and `--virtual-time`.

mod support;

use std::fs;
use std::process::Command;

use support::{Outcome, TINYNODE, run};
use tempfile::TempDir;

const RACE: &str = "test('the timer wins', async () => {
    const { promise, resolve } = Promise.withResolvers();
    setTimeout(resolve, 1, true);
    setImmediate(resolve, false);
    if (!(await promise)) throw new Error('lost');
});";

/// A folder of scripts, each with `test` in scope.
fn project(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, source) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("const test = require('node:test');\n{source}")).unwrap();
    }
    folder
}

fn tinynode(folder: &TempDir, args: &[&str]) -> Outcome {
    run(Command::new(TINYNODE).args(args).current_dir(folder))
}

/// The spec reporter's lines of results, without their durations.
fn results(outcome: &Outcome) -> Vec<&str> {
    let lines = outcome.stdout.lines().take_while(|line| !line.starts_with("ℹ tests"));
    lines.filter(|line| line.starts_with(['✔', '✖'])).filter_map(|line| line.split(" (").next()).collect()
}

#[test]
fn finds_test_files_and_reports_them_in_order() {
    let folder = project(&[
        ("a.test.js", "test('a', () => {})"),
        ("lib/b_test.cjs", "test('b', () => { throw new Error('no') })"),
        ("test/deep/c.js", "process.exit(3)"),
        ("lib/helper.js", "test('not a test file', () => {})"),
        ("node_modules/p/d.test.js", "test('in a package', () => {})"),
    ]);
    let all = tinynode(&folder, &["--test", "--test-concurrency=3"]);
    assert_eq!((results(&all), all.status.as_str()), (vec!["✔ a", "✖ b", "✖ test/deep/c.js"], "1"));
    let chosen = tinynode(&folder, &["--test", "*.test.js"]);
    assert_eq!((results(&chosen), chosen.status.as_str()), (vec!["✔ a"], "0"));
    assert_eq!(tinynode(&folder, &["--test", "missing.js"]).stderr, "Could not find 'missing.js'\n");
}

#[test]
fn selects_tests_by_name_and_by_only() {
    let folder = project(&[("test.js", "test('red'); test('green'); test.only('grey')")]);
    let patterns = ["--test", "--test-name-pattern", "/^G/i", "--test-skip-pattern=y$"];
    assert_eq!(results(&tinynode(&folder, &patterns)), ["✔ green"]);
    assert_eq!(results(&tinynode(&folder, &["--test", "--test-only"])), ["✔ grey"]);
}

#[test]
fn sends_each_report_to_its_destination() {
    let folder = project(&[("test.js", "test('one')")]);
    let own = "export default async function* (events) { for await (const e of events) yield e.type + '\\n' }";
    fs::write(folder.path().join("own.mjs"), own).unwrap();
    let flags = "--test --test-reporter=tap --test-reporter-destination=out.tap \
        --test-reporter=./own.mjs --test-reporter-destination=stderr";
    let outcome = tinynode(&folder, &flags.split(' ').collect::<Vec<_>>());
    assert!(outcome.stderr.contains("test:start\ntest:pass\n"), "{}", outcome.stderr);
    assert!(fs::read_to_string(folder.path().join("out.tap")).unwrap().contains("\nok 1 - one\n"));
}

#[test]
fn compares_with_the_snapshots_that_it_saved() {
    let folder =
        project(&[("test.js", "test('shape', (t) => t.assert.snapshot({ text: '`${', n: process.argv[2] }))")]);
    assert_eq!(tinynode(&folder, &["test.js", "1"]).status, "1");
    assert_eq!(tinynode(&folder, &["--test-update-snapshots", "test.js", "1"]).status, "0");
    assert_eq!(tinynode(&folder, &["test.js", "1"]).status, "0");
    assert_eq!(tinynode(&folder, &["test.js", "2"]).status, "1");
}

#[test]
fn a_forced_exit_still_prints_the_report() {
    let folder = project(&[("test.js", "test('leaks', () => { setInterval(() => {}, 1000) })")]);
    for args in [["--test-force-exit", "--test"], ["--test-force-exit", "test.js"]] {
        assert_eq!(results(&tinynode(&folder, &args)), ["✔ leaks"]);
    }
}

#[test]
fn cancels_a_test_that_nothing_can_end() {
    let outcome = tinynode(&project(&[("test.js", "test('stuck', () => new Promise(() => {}))")]), &["--test"]);
    assert_eq!((results(&outcome), outcome.status.as_str()), (vec!["✖ stuck"], "1"));
}

#[test]
fn virtual_time_reaches_the_test_files() {
    let folder = project(&[("test.js", "test('a day', (t, done) => { setTimeout(done, 864e5) })")]);
    assert_eq!(results(&tinynode(&folder, &["--virtual-time", "--test"])), ["✔ a day"]);
}

#[test]
fn the_explorer_compares_which_tests_pass() {
    let folder = project(&[("race.test.js", RACE), ("calm.test.js", "test('calm', () => console.log(process.pid))")]);
    for args in [&["--explore", "race.test.js"][..], &["--test", "--explore", "race.test.js"]] {
        let report = tinynode(&folder, args).stdout;
        assert!(report.contains("pass: the timer wins") && report.contains("fail: the timer wins"), "{report}");
    }
    assert_eq!(tinynode(&folder, &["--explore", "calm.test.js"]).status, "0");
}
