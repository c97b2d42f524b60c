//! The errors of the library, and of the bindings.

use std::fmt;

use crate::text::{Kind, Message, joined};

/// Why a text could not be played, formatted or solved. It displays as its messages, one a line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Error {
    /// The errors and warnings that were found. There is always at least one.
    pub messages: Vec<Message>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(&self.messages, "\n"))
    }
}

impl std::error::Error for Error {}

impl Error {
    /// Whether nothing is wrong, but the solver could not settle the question within its budget.
    /// The same call may then succeed with more time or memory.
    pub fn is_undecided(&self) -> bool {
        self.messages.iter().all(|message| message.kind == Kind::Undecided.name())
    }
}

/// Why a call that only the bindings can make has failed.
#[derive(Debug)]
pub enum CallError {
    /// Something is wrong with a text, or a question about it is undecided.
    Messages(Error),
    /// Something is wrong with the request, and has no place in a text.
    Because(String),
}

/// A binding has sent a request that the tool's input cannot be read from.
impl From<serde_json::Error> for CallError {
    fn from(error: serde_json::Error) -> Self {
        Self::Because(error.to_string())
    }
}

impl From<Error> for CallError {
    fn from(error: Error) -> Self {
        Self::Messages(error)
    }
}
