//! What a run tells the explorer that started it: one line per fact, written at once so that it
//! survives any ending. Both sides are the same binary, so the format needs no version.

use std::fs::File;
use std::io::Write;
use std::sync::OnceLock;

use anyhow::{Context, Result};

static LOG: OnceLock<File> = OnceLock::new();

#[derive(Debug, Default)]
pub struct Log {
    /// How many options each choice had.
    pub choices: Vec<usize>,
    /// Each deviation, in words.
    pub deviations: Vec<String>,
    pub test_results: Vec<String>,
    pub met_outside: bool,
    pub ran_out_of_turns: bool,
    pub diverged: bool,
}

pub enum Fact<'a> {
    Choice(usize),
    Deviation(&'a str),
    TestResult(&'a str),
    Outside,
    OutOfTurns,
    Diverged,
}

pub fn open(path: &str) -> Result<()> {
    let file = File::create(path).with_context(|| format!("cannot write {path}"))?;
    LOG.get_or_init(|| file);
    Ok(())
}

pub fn is_open() -> bool {
    LOG.get().is_some()
}

pub fn write(fact: Fact<'_>) {
    let Some(mut file) = LOG.get() else { return };
    let line = match fact {
        Fact::Choice(options) => format!("choice {options}"),
        Fact::Deviation(words) => format!("deviation {words}"),
        Fact::TestResult(result) => format!("test {result}"),
        Fact::Outside => "outside ".into(),
        Fact::OutOfTurns => "turns ".into(),
        Fact::Diverged => "diverged ".into(),
    };
    // A full disk must not change how the script runs.
    let _ = file.write_all((line.replace('\n', " ") + "\n").as_bytes());
}

/// Under `--explore`, the outcome of a test file is which tests pass, not what it prints.
pub fn note_test_result(result: &str) {
    write(Fact::TestResult(result));
}

impl Log {
    pub fn parse(text: &str) -> Self {
        let mut log = Self::default();
        for (name, value) in text.lines().filter_map(|line| line.split_once(' ')) {
            match name {
                "choice" => log.choices.extend(value.parse::<usize>()),
                "deviation" => log.deviations.push(value.into()),
                "test" => log.test_results.push(value.into()),
                "outside" => log.met_outside = true,
                "turns" => log.ran_out_of_turns = true,
                _ => log.diverged = true,
            }
        }
        log
    }
}
