//! HTTP/1 framing: bytes in; heads, pieces of body and trailers out. No I/O and no V8.
//!
//! What is accepted, and the code and reason of each refusal, follow llhttp, which Node uses.
//! The outcome never depends on where the input was split.

mod chunk;
mod error;
mod fields;
mod head;
mod parser;
mod scanner;
mod start_line;
#[cfg(test)]
mod tests;

pub use error::Error;
pub use head::Head;
pub use parser::{Event, Parser};
pub use start_line::METHODS;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Request,
    Response,
}

/// Node's `httpValidation` option.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Validation {
    #[default]
    Strict,
    /// Allows control characters in a field's value.
    Relaxed,
    /// Also allows what lets two parsers disagree on where a message ends.
    Insecure,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub kind: Kind,
    pub validation: Validation,
    /// The target or reason, the names and the values of a head must total less than this.
    pub max_head_size: usize,
}

impl Options {
    fn is_insecure(&self) -> bool {
        self.validation == Validation::Insecure
    }
}
