//! A cursor over one line, which may not have arrived in full. A scan that runs out of bytes is
//! repeated when there are more, so a fault is reported as soon as its byte is here.

use super::error::{Error, Fault};

pub enum Stop {
    Incomplete,
    Refused(Error),
}

pub type Scan<T> = Result<T, Stop>;

pub struct Scanner<'a> {
    bytes: &'a [u8],
    pub at: usize,
    /// The size of everything that counts must stay below this.
    pub allowance: usize,
    overflow: Fault,
    /// Whether a line may end in LF alone.
    pub insecure: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(bytes: &'a [u8], allowance: usize, overflow: Fault, insecure: bool) -> Self {
        Self { bytes, at: 0, allowance, overflow, insecure }
    }

    pub fn refuse<T>(&self, fault: Fault) -> Scan<T> {
        Err(Stop::Refused(Error::new(fault, self.at)))
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    pub fn since(&self, start: usize) -> &'a [u8] {
        &self.bytes[start..self.at]
    }

    pub fn peek(&self) -> Scan<u8> {
        self.bytes.get(self.at).copied().ok_or(Stop::Incomplete)
    }

    pub fn accept(&mut self, byte: u8) -> Scan<bool> {
        let found = self.peek()? == byte;
        self.at += usize::from(found);
        Ok(found)
    }

    pub fn expect(&mut self, text: &[u8], fault: Fault) -> Scan<()> {
        text.iter().try_for_each(|&byte| if self.accept(byte)? { Ok(()) } else { self.refuse(fault) })
    }

    pub fn digit(&mut self, fault: Fault) -> Scan<u8> {
        let byte = self.peek()?;
        if !byte.is_ascii_digit() {
            return self.refuse(fault);
        }
        self.at += 1;
        Ok(byte - b'0')
    }

    pub fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.at;
        self.at += self.rest().iter().take_while(|&&byte| wanted(byte)).count();
        self.since(start)
    }

    /// Like `skip`, for bytes that count against the size limit.
    pub fn take(&mut self, wanted: impl Fn(u8) -> bool) -> Scan<&'a [u8]> {
        let taken = self.skip(wanted);
        if taken.len() >= self.allowance {
            return self.refuse(self.overflow);
        }
        self.allowance -= taken.len();
        Ok(taken)
    }

    /// Passes the end of the line, or returns false if something else comes first.
    pub fn line_end(&mut self, without_cr: Fault, without_lf: Fault) -> Scan<bool> {
        if self.accept(b'\r')? {
            self.expect(b"\n", without_lf)?;
            Ok(true)
        } else if self.accept(b'\n')? {
            if self.insecure { Ok(true) } else { self.refuse(without_cr) }
        } else {
            Ok(false)
        }
    }
}

pub fn is_token(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-!#$%&'*+.^_`|~".contains(&byte)
}

pub fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

pub fn is_newline(byte: u8) -> bool {
    byte == b'\r' || byte == b'\n'
}

/// Anything but a control character.
pub fn is_text(byte: u8) -> bool {
    byte == b'\t' || !byte.is_ascii_control()
}

pub fn trim_end(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}
