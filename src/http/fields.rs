//! The `name: value` lines of a head or of trailers.
//!
//! httparse splits the usual block, which arrives whole and is well formed. Any other is read
//! line by line, which finds llhttp's reason for a fault and knows the lenient forms.

use super::Validation;
use super::error::{CR_EXPECTED, INVALID_HEADER_TOKEN, STRICT};
use super::scanner::{Scan, Scanner, is_blank, is_newline, is_text, is_token, trim_end};

/// More fields than a browser sends. A longer block is only slower.
pub const USUAL_FIELDS: usize = 32;

pub enum Line<'a> {
    Field {
        name: &'a [u8],
        value: &'a [u8],
    },
    /// More of the previous field's value: obsolete line folding.
    Folded(&'a [u8]),
    Empty,
}

/// The length and the fields of a whole, well-formed block at the start of `input`.
pub fn whole_block<'a, 'f>(
    input: &'a [u8],
    room: &'f mut [httparse::Header<'a>],
) -> Option<(usize, &'f [httparse::Header<'a>])> {
    let httparse::Status::Complete((length, fields)) = httparse::parse_headers(input, room).ok()? else { return None };
    // httparse also lets LF alone end a line.
    memchr::memchr_iter(b'\n', &input[..length]).all(|at| at > 0 && input[at - 1] == b'\r').then_some((length, fields))
}

pub fn line<'a>(line: &mut Scanner<'a>, validation: Validation, is_first: bool) -> Scan<Line<'a>> {
    if line.line_end((INVALID_HEADER_TOKEN, "Invalid header field char"), (STRICT, "Expected LF after headers"))? {
        return Ok(Line::Empty);
    }
    if is_blank(line.peek()?) {
        match (line.insecure, is_first) {
            (true, false) => return value(line, validation).map(Line::Folded),
            (true, true) => line.skip(is_blank),
            (false, false) => return line.refuse((INVALID_HEADER_TOKEN, "Unexpected whitespace after header value")),
            (false, true) => return line.refuse(("HPE_UNEXPECTED_SPACE", "Unexpected space after start line")),
        };
    }
    let name = line.take(is_token)?;
    if line.peek()? != b':' || name.is_empty() {
        return line.refuse((INVALID_HEADER_TOKEN, "Invalid header token"));
    }
    line.at += 1;
    line.skip(is_blank);
    Ok(Line::Field { name, value: value(line, validation)? })
}

fn value<'a>(line: &mut Scanner<'a>, validation: Validation) -> Scan<&'a [u8]> {
    let value = match validation {
        Validation::Strict => line.take(is_text)?,
        Validation::Relaxed => line.take(|byte| !is_newline(byte) && byte != 0)?,
        Validation::Insecure => line.take(|byte| !is_newline(byte))?,
    };
    let stray = (INVALID_HEADER_TOKEN, "Invalid header value char");
    let ended = if value.is_empty() {
        line.line_end(stray, (STRICT, "Expected LF after CR"))?
    } else {
        let without_lf = ("HPE_LF_EXPECTED", "Missing expected LF after header value");
        line.line_end((CR_EXPECTED, "Missing expected CR after header value"), without_lf)?
    };
    if ended { Ok(trim_end(value)) } else { line.refuse(stray) }
}
