//! What a head says about its message and its connection.

use super::error::{Fault, INVALID_CONTENT_LENGTH, INVALID_TRANSFER_ENCODING};
use super::start_line::CONNECT;
use super::{Kind, Options};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Head {
    pub kind: Kind,
    /// An index into `METHODS`, or the status code.
    pub code: u16,
    pub version: (u8, u8),
    pub has_host: bool,
    pub has_expect: bool,
    has_upgrade: bool,
    asks_upgrade: bool,
    asks_close: bool,
    asks_keep_alive: bool,
    length: Option<u64>,
    coding: Coding,
}

/// The last transfer coding.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Coding {
    #[default]
    None,
    Chunked,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Body {
    Sized(u64),
    Chunked,
    UntilClose,
}

impl Head {
    pub(super) fn new(kind: Kind, code: u16, version: (u8, u8)) -> Self {
        Self { kind, code, version, ..Self::default() }
    }

    /// Whether another protocol follows this message.
    pub fn upgrades(&self) -> bool {
        let offered = self.has_upgrade && self.asks_upgrade;
        match self.kind {
            Kind::Request => offered || self.code == CONNECT,
            Kind::Response => offered && self.code == 101,
        }
    }

    /// Whether another message may follow this one.
    pub fn keeps_alive(&self) -> bool {
        let wanted = if self.version.0 > 0 && self.version.1 > 0 { !self.asks_close } else { self.asks_keep_alive };
        wanted && (self.kind == Kind::Request || self.body() != Body::UntilClose)
    }

    pub fn has_body_fields(&self) -> bool {
        self.length.is_some() || self.coding != Coding::None
    }

    pub(super) fn body(&self) -> Body {
        match (self.kind, self.code, self.coding, self.length) {
            (Kind::Request, CONNECT, ..) | (Kind::Response, 100..200 | 204 | 304, ..) => Body::Sized(0),
            (_, _, Coding::Chunked, _) => Body::Chunked,
            (_, _, Coding::None, Some(length)) => Body::Sized(length),
            (Kind::Request, _, Coding::None, None) => Body::Sized(0),
            _ => Body::UntilClose,
        }
    }

    pub(super) fn note_field(&mut self, name: &[u8], value: &[u8], options: &Options) -> Result<(), Fault> {
        let is = |known: &str| name.eq_ignore_ascii_case(known.as_bytes());
        if is("host") {
            self.has_host = true;
        } else if is("connection") || is("proxy-connection") {
            for option in list(value) {
                self.asks_close |= option.eq_ignore_ascii_case(b"close");
                self.asks_keep_alive |= option.eq_ignore_ascii_case(b"keep-alive");
                self.asks_upgrade |= option.eq_ignore_ascii_case(b"upgrade");
            }
        } else if is("content-length") {
            self.note_length(value, options)?;
        } else if is("transfer-encoding") {
            self.note_codings(value, options)?;
        } else if is("upgrade") {
            self.has_upgrade |= !value.is_empty();
        } else if is("expect") {
            self.has_expect = true;
        }
        Ok(())
    }

    fn note_length(&mut self, value: &[u8], options: &Options) -> Result<(), Fault> {
        if self.coding != Coding::None && !options.is_insecure() {
            return Err((INVALID_CONTENT_LENGTH, "Content-Length can't be present with Transfer-Encoding"));
        }
        if value.is_empty() {
            return Err((INVALID_CONTENT_LENGTH, "Empty Content-Length"));
        }
        if self.length.is_some() {
            return Err(("HPE_UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length"));
        }
        let digits = str::from_utf8(value).ok().filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
        let digits = digits.ok_or((INVALID_CONTENT_LENGTH, "Invalid character in Content-Length"))?;
        self.length = Some(digits.parse().map_err(|_| (INVALID_CONTENT_LENGTH, "Content-Length overflow"))?);
        Ok(())
    }

    fn note_codings(&mut self, value: &[u8], options: &Options) -> Result<(), Fault> {
        if self.length.is_some() && !options.is_insecure() {
            return Err((INVALID_TRANSFER_ENCODING, "Transfer-Encoding can't be present with Content-Length"));
        }
        if value.is_empty() {
            return Err((INVALID_TRANSFER_ENCODING, "Empty Transfer-Encoding"));
        }
        for coding in list(value) {
            if self.coding == Coding::Chunked && self.kind == Kind::Request && !options.is_insecure() {
                return Err((INVALID_TRANSFER_ENCODING, "Invalid `Transfer-Encoding` header value"));
            }
            self.coding = if coding.eq_ignore_ascii_case(b"chunked") { Coding::Chunked } else { Coding::Other };
        }
        Ok(())
    }
}

fn list(value: &[u8]) -> impl Iterator<Item = &[u8]> {
    value.split(|&byte| byte == b',').map(<[u8]>::trim_ascii)
}
