//! The first line of a request or a response.

use super::error::{CR_EXPECTED, Fault, INVALID_METHOD, INVALID_STATUS, INVALID_URL, INVALID_VERSION, STRICT};
use super::scanner::{Scan, Scanner, is_newline};

/// In llhttp's order, because scripts that use the parser directly get an index.
#[rustfmt::skip]
pub const METHODS: [&str; 35] = [
    "DELETE", "GET", "HEAD", "POST", "PUT", "CONNECT", "OPTIONS", "TRACE", "COPY", "LOCK", "MKCOL", "MOVE", "PROPFIND",
    "PROPPATCH", "SEARCH", "UNLOCK", "BIND", "REBIND", "UNBIND", "ACL", "REPORT", "MKACTIVITY", "CHECKOUT", "MERGE",
    "M-SEARCH", "NOTIFY", "SUBSCRIBE", "UNSUBSCRIBE", "PATCH", "PURGE", "MKCALENDAR", "LINK", "UNLINK", "SOURCE",
    "QUERY",
];
pub const CONNECT: u16 = 5;

/// llhttp also reads RTSP, so it goes as far into these before it objects.
#[rustfmt::skip]
const RTSP_METHODS: [&str; 11] = [
    "DESCRIBE", "ANNOUNCE", "SETUP", "PLAY", "PAUSE", "TEARDOWN", "GET_PARAMETER", "SET_PARAMETER", "REDIRECT", "RECORD",
    "FLUSH",
];
const HTTP2_PREFACE: &[u8] = b"PRI * HTTP/2.0\r\n";

pub struct StartLine<'a> {
    /// An index into [`METHODS`], or the status code.
    pub code: u16,
    /// The target, or the reason phrase.
    pub text: &'a [u8],
    pub version: (u8, u8),
}

pub fn request<'a>(line: &mut Scanner<'a>) -> Scan<StartLine<'a>> {
    let code = method(line)?;
    line.expect(b" ", (INVALID_METHOD, "Expected space after method"))?;
    line.skip(|byte| byte == b' ');
    let text = target(line, code)?;
    // HTTP/0.9 has no version.
    let unended = (INVALID_URL, "Expected CRLF");
    if line.line_end(unended, unended)? {
        return Ok(StartLine { code, text, version: (0, 9) });
    }
    line.skip(|byte| byte == b' ');
    let version = version(line)?;
    let unended = (INVALID_VERSION, "Expected CRLF after version");
    if !line.line_end(unended, (STRICT, unended.1))? {
        return line.refuse(unended);
    }
    Ok(StartLine { code, text, version })
}

pub fn response<'a>(line: &mut Scanner<'a>) -> Scan<StartLine<'a>> {
    let version = version(line)?;
    line.expect(b" ", (INVALID_VERSION, "Expected space after version"))?;
    let mut code = 0;
    for _ in 0..3 {
        code = code * 10 + u16::from(line.digit((INVALID_STATUS, "Invalid status code"))?);
    }
    let text = if line.accept(b' ')? { line.take(|byte| !is_newline(byte))? } else { &[] };
    if !line.line_end((CR_EXPECTED, "Missing expected CR after response line"), (STRICT, "Expected LF after CR"))? {
        return line.refuse((INVALID_STATUS, "Invalid response status"));
    }
    Ok(StartLine { code, text, version })
}

fn method(line: &mut Scanner) -> Scan<u16> {
    let rest = line.rest();
    if let Some(index) = METHODS.iter().position(|method| rest.starts_with(method.as_bytes())) {
        line.at += METHODS[index].len();
        return Ok(index as u16);
    }
    let shared = |known: &[u8]| known.iter().zip(rest).take_while(|(a, b)| a == b).count();
    line.at += METHODS
        .iter()
        .chain(&RTSP_METHODS)
        .map(|method| shared(method.as_bytes()))
        .fold(shared(HTTP2_PREFACE), usize::max);
    if rest.starts_with(HTTP2_PREFACE) {
        return line.refuse(("HPE_PAUSED_H2_UPGRADE", "Pause on PRI/Upgrade"));
    }
    line.peek()?;
    if RTSP_METHODS.iter().any(|method| rest.starts_with(method.as_bytes())) {
        return line.refuse(("HPE_INVALID_CONSTANT", "Invalid method for HTTP/x.x request"));
    }
    line.refuse((INVALID_METHOD, "Invalid method encountered"))
}

fn target<'a>(line: &mut Scanner<'a>, method: u16) -> Scan<&'a [u8]> {
    const STRAY: Fault = (INVALID_URL, "Invalid characters in url");
    let start = line.at;
    if method != CONNECT && !matches!(line.peek()?, b'/' | b'*') {
        if line.take(|byte| byte.is_ascii_alphabetic())?.is_empty() {
            return line.refuse((INVALID_URL, "Unexpected start char in url"));
        }
        if line.peek()?.is_ascii_whitespace() {
            return line.refuse(STRAY);
        }
        line.expect(b"://", (INVALID_URL, "Unexpected char in url schema"))?;
    }
    line.take(|byte| byte.is_ascii_graphic())?;
    let text = line.since(start);
    match line.peek()? {
        b' ' | b'\r' | b'\n' if !text.is_empty() => Ok(text),
        byte if byte.is_ascii_whitespace() => line.refuse(STRAY),
        _ if text.contains(&b'?') => line.refuse((INVALID_URL, "Invalid char in url query")),
        _ => line.refuse((INVALID_URL, "Invalid char in url path")),
    }
}

fn version(line: &mut Scanner) -> Scan<(u8, u8)> {
    line.expect(b"HTTP/", ("HPE_INVALID_CONSTANT", "Expected HTTP/, RTSP/ or ICE/"))?;
    let major = line.digit((INVALID_VERSION, "Invalid major version"))?;
    line.expect(b".", (INVALID_VERSION, "Expected dot"))?;
    let minor = line.digit((INVALID_VERSION, "Invalid minor version"))?;
    if !line.insecure && !matches!((major, minor), (0, 9) | (1, 0 | 1) | (2, 0)) {
        return line.refuse((INVALID_VERSION, "Invalid HTTP version"));
    }
    Ok((major, minor))
}
