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

/// Counts the brackets that are code. Only a parser can tell every `/` that starts a regular
/// expression from one that divides, so a file can still be built to mislead this.
fn nests_too_deeply(source: &str) -> bool {
    // For each open bracket, whether it is a template's `${`.
    let mut open = Vec::new();
    let (mut rest, mut previous) = (source.as_bytes(), b';');
    while let Some((&byte, after)) = rest.split_first() {
        rest = after;
        match (byte, rest.first()) {
            (b'/', Some(b'/')) => {
                rest = skip_past(rest, b"\n");
                continue;
            }
            (b'/', Some(b'*')) => {
                rest = skip_past(&rest[1..], b"*/");
                continue;
            }
            (b'/', _) if b"(,=:[!&|?{;>".contains(&previous) => rest = skip_literal(rest, byte),
            (b'"' | b'\'', _) => rest = skip_literal(rest, byte),
            (b'(' | b'{', _) => open.push(false),
            (b'`', _) => rest = skip_template_text(rest, &mut open),
            (b')' | b'}', _) if open.pop() == Some(true) => rest = skip_template_text(rest, &mut open),
            _ if byte.is_ascii_whitespace() => continue,
            _ => {}
        }
        previous = byte;
        if open.len() >= MAX_DEPTH {
            return true;
        }
    }
    false
}

fn skip_past<'a>(text: &'a [u8], end: &[u8]) -> &'a [u8] {
    memchr::memmem::find(text, end).map_or(&[], |at| &text[at + end.len()..])
}

/// A string or a regular expression. Neither outlasts its line, which bounds the harm of a wrong guess.
fn skip_literal(mut text: &[u8], quote: u8) -> &[u8] {
    let mut in_class = false;
    loop {
        text = match text {
            [] | [b'\n', ..] => return text,
            [b'\\', b'\r', b'\n', rest @ ..] | [b'\\', _, rest @ ..] => rest,
            [byte, rest @ ..] if *byte == quote && !in_class => return rest,
            [byte, rest @ ..] => {
                in_class = quote == b'/' && (*byte == b'[' || (in_class && *byte != b']'));
                rest
            }
        };
    }
}

fn skip_template_text<'a>(mut text: &'a [u8], open: &mut Vec<bool>) -> &'a [u8] {
    loop {
        text = match text {
            [] => return text,
            [b'`', rest @ ..] => return rest,
            [b'$', b'{', rest @ ..] => {
                open.push(true);
                return rest;
            }
            [b'\\', _, rest @ ..] | [_, rest @ ..] => rest,
        };
    }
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
        for opening in ["(", "(\")\",", "('\\')',", "{/*}*/", "(//)\n", "(`)`,", "(/[/)]/,", "`${"] {
            assert_eq!(names_in(&opening.repeat(100_000)), None, "{opening}");
        }
    }
}
