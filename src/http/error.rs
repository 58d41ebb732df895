//! Why a message was refused. Programs match on these codes and reasons.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Error {
    pub code: &'static str,
    pub reason: &'static str,
    /// The offset in the input that was being parsed.
    pub at: usize,
}

/// A code and a reason, before the place is known.
pub(super) type Fault = (&'static str, &'static str);

impl Error {
    pub(super) fn new((code, reason): Fault, at: usize) -> Self {
        Self { code, reason, at }
    }
}

pub(super) const CR_EXPECTED: &str = "HPE_CR_EXPECTED";
pub(super) const INVALID_CHUNK_SIZE: &str = "HPE_INVALID_CHUNK_SIZE";
pub(super) const INVALID_CONTENT_LENGTH: &str = "HPE_INVALID_CONTENT_LENGTH";
pub(super) const INVALID_HEADER_TOKEN: &str = "HPE_INVALID_HEADER_TOKEN";
pub(super) const INVALID_METHOD: &str = "HPE_INVALID_METHOD";
pub(super) const INVALID_STATUS: &str = "HPE_INVALID_STATUS";
pub(super) const INVALID_TRANSFER_ENCODING: &str = "HPE_INVALID_TRANSFER_ENCODING";
pub(super) const INVALID_URL: &str = "HPE_INVALID_URL";
pub(super) const INVALID_VERSION: &str = "HPE_INVALID_VERSION";
pub(super) const STRICT: &str = "HPE_STRICT";
