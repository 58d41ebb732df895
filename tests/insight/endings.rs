//! However a program ends, its trace and its reports are written.

use serde_json::Value;

use crate::traces::parse_lines;
use crate::{Scratch, assert_has};

/// The signal comes from a child, once the program has left the loop for good.
const SIGNAL: &str = "const signal = (name) => require('child_process').spawn('sh', ['-c', `kill -${name} $PPID`]);";

const STALLS: [&str; 4] = [
    "signal('INT'); for (;;);",
    "signal('INT'); (function again() { process.nextTick(again); })();",
    "signal('INT'); (async () => { for (;;) await null; })();",
    // As a terminal does, this signals the child too.
    "require('child_process').execSync('kill -INT 0');",
];

#[test]
fn ctrl_c_ends_every_stall_under_every_flag() {
    let reports = [
        ("--trace-loop", "#1 main script"),
        ("--trace-loop=t.html", "wrote the trace to t.html"),
        ("--watchdog", ""),
        ("--why-alive", "the loop is stuck"),
        ("--why-exit", "when Ctrl-C ended the process"),
        ("--loop-stats", "slowest callbacks"),
    ];
    for stall in STALLS {
        let scratch = Scratch::with("a.js", &format!("{SIGNAL}\n{stall}"));
        for (flag, report) in reports {
            let outcome = scratch.run(&[flag, "a.js"]);
            assert_eq!(outcome.status, "SIGINT", "{flag} {stall}");
            assert_has(&outcome.stderr, report);
        }
        assert!(scratch.read("t.html").ends_with("</html>\n"));
    }
}

#[test]
fn the_last_callback_is_in_the_trace() {
    let endings = [
        ("throw new Error('crash')", "1"),
        ("process.exit(3)", "3"),
        ("signal('TERM'); for (;;);", "SIGTERM"),
        ("signal('INT'); for (;;);", "SIGINT"),
    ];
    for (ending, status) in endings {
        let scratch = Scratch::with("a.js", &format!("{SIGNAL}\nsetTimeout(function last() {{ {ending} }});"));
        assert_eq!(scratch.run(&["--trace-loop=t.jsonl", "a.js"]).status, status);
        assert_eq!(parse_lines(&scratch.read("t.jsonl")).last().unwrap()["function"], "last");

        assert_eq!(scratch.run(&["--trace-loop=t.json", "a.js"]).status, status);
        let trace: Value = serde_json::from_str(&scratch.read("t.json")).unwrap();
        assert_eq!(trace["traceEvents"].as_array().unwrap().last().unwrap()["args"]["function"], "last");
    }
}

#[test]
fn a_programs_own_listener_still_gets_the_signal() {
    let source = "process.on('SIGINT', () => process.exit(5)); signal('INT'); setInterval(() => {}, 1000);";
    let outcome = Scratch::with("a.js", &format!("{SIGNAL}\n{source}")).run(&["--loop-stats", "a.js"]);
    assert_eq!(outcome.status, "5");
    assert_has(&outcome.stderr, "slowest callbacks");
}
