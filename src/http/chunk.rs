//! The lines around each chunk of a chunked body.

use super::error::{CR_EXPECTED, Fault, INVALID_CHUNK_SIZE, STRICT};
use super::scanner::{Scan, Scanner, is_blank, is_text, is_token};

/// Node's limit for the extensions of one chunk, which are checked and then dropped.
pub const MAX_EXTENSIONS_SIZE: usize = 16 * 1024;
pub const EXTENSIONS_OVERFLOW: Fault = ("HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow");

pub fn size_line(line: &mut Scanner) -> Scan<u64> {
    let mut stray = (INVALID_CHUNK_SIZE, "Invalid character in chunk size");
    let mut without_cr = (CR_EXPECTED, "Missing expected CR after chunk size");
    let mut size = None;
    while let Some(digit) = char::from(line.peek()?).to_digit(16) {
        line.at += 1;
        let Some(shifted) = size.unwrap_or(0u64).checked_mul(16) else {
            return line.refuse((INVALID_CHUNK_SIZE, "Chunk size overflow"));
        };
        size = Some(shifted + u64::from(digit));
    }
    let Some(size) = size else { return line.refuse(stray) };
    if line.insecure {
        line.skip(is_blank);
    }
    while line.accept(b';')? {
        stray = extension(line)?;
        without_cr = (CR_EXPECTED, "Missing expected CR after chunk extension name");
    }
    if line.line_end(without_cr, (STRICT, "Expected LF after chunk size"))? { Ok(size) } else { line.refuse(stray) }
}

/// Returns what to say if neither a semicolon nor the end of the line follows.
fn extension(line: &mut Scanner) -> Scan<Fault> {
    if matches!(line.peek()?, b' ' | b'\r') {
        return line.refuse((STRICT, "Invalid character in chunk extensions"));
    }
    line.take(is_token)?;
    if !line.accept(b'=')? {
        return Ok((STRICT, "Invalid character in chunk extensions name"));
    }
    line.take(is_token)?;
    if !line.accept(b'"')? {
        return Ok((STRICT, "Invalid character in chunk extensions value"));
    }
    loop {
        line.take(|byte| is_text(byte) && byte != b'"' && byte != b'\\')?;
        if line.accept(b'"')? {
            return Ok((STRICT, "Invalid character in chunk extensions quote value"));
        }
        if !line.accept(b'\\')? || !is_text(line.peek()?) {
            return line.refuse((STRICT, "Invalid character in chunk extensions quoted value"));
        }
        line.at += 1;
    }
}

pub fn data_end(line: &mut Scanner) -> Scan<()> {
    let stray = (STRICT, "Expected LF after chunk data");
    let ended = line.line_end((CR_EXPECTED, "Missing expected CR after chunk data"), stray)?;
    if ended || line.insecure { Ok(()) } else { line.refuse(stray) }
}
