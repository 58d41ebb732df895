//! The sources and the output that docs/learn.md prints are the real ones.

use std::fs;
use std::process::Command;

use crate::ROOT;
use crate::support::{TINYNODE, run};

const GUIDE: &str = include_str!("../../docs/learn.md");

fn blocks(language: &str) -> Vec<&'static str> {
    GUIDE.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// A wait, and the turn in which a timer falls due, depend on the machine.
fn without_timing(text: &str) -> String {
    let words: Vec<_> = text.split(' ').collect();
    let is_timing = |index: usize| index > 0 && ["waited", "turn"].contains(&words[index - 1]) && words[index] != "for";
    words
        .iter()
        .enumerate()
        .map(|(index, &word)| if is_timing(index) { "N" } else { word })
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn the_guide_prints_what_its_examples_are_and_do() {
    let (sources, sessions) = (blocks("js"), blocks("console"));
    assert!(sessions.len() >= 6);
    for session in sessions {
        let (command, printed) = session.strip_prefix("$ tinynode ").unwrap().split_once('\n').unwrap();
        let file = command.split(' ').find(|word| word.starts_with("examples/")).unwrap();
        assert!(sources.contains(&fs::read_to_string(format!("{ROOT}/{file}")).unwrap().as_str()), "{file} differs");
        let outcome =
            run(Command::new("sh").args(["-c", &format!("\"$0\" {command} 2>&1"), TINYNODE]).current_dir(ROOT));
        assert_eq!(without_timing(&outcome.stdout), without_timing(printed), "{command}");
    }
}
