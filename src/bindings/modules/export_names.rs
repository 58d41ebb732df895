//! The names that `import` can take from a CommonJS file, found without running it.

use crate::engine::{Result, Scope};

/// merve reads a little before and after its input, and takes what it finds there for code.
const MARGIN: &str = "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0";

/// merve keeps open brackets in an array of this size, and does not check for its end.
const MAX_DEPTH: usize = 2048;

/// The names that a source exports, and the specifiers whose exports it passes on.
type Names = (Vec<String>, Vec<String>);

pub fn find(_: &mut Scope, source: String) -> Result<Names> {
    Ok(names_in(&source).unwrap_or_default())
}

fn names_in(source: &str) -> Option<Names> {
    if nests_too_deeply(source) {
        return None;
    }
    let padded = [MARGIN, source, MARGIN].concat();
    let analysis = merve::parse_commonjs(&padded[MARGIN.len()..][..source.len()]).ok()?;
    let names = |exports: merve::ExportIter| exports.map(|export| export.name.to_owned()).collect();
    Some((names(analysis.exports()), names(analysis.reexports())))
}

fn nests_too_deeply(source: &str) -> bool {
    let mut depth = 0usize;
    source.bytes().any(|byte| {
        match byte {
            b'(' | b'{' => depth += 1,
            b')' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth >= MAX_DEPTH
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ignores_what_follows_the_source_in_memory() {
        let source = "exports.name = 1;\n";
        for next in ['(', ')', '}', '"', '`', '/'] {
            let memory = format!("{source}{next}");
            assert_eq!(names_in(&memory[..source.len()]), Some((vec!["name".to_owned()], vec![])), "before {next}");
        }
    }

    #[test]
    fn survives_any_depth_of_brackets() {
        assert_eq!(names_in(&"(".repeat(1_000_000)), None);
    }
}
