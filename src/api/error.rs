use std::fmt;

use crate::text::{Kind, Message, joined};

/// Why a text could not be played, formatted or solved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Error {
    /// At least one.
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
    pub fn is_undecided(&self) -> bool {
        self.messages.iter().all(|message| message.kind == Kind::Undecided.name())
    }
}

/// Why something that only the bindings ask for was not done.
#[derive(Debug)]
pub enum Refusal {
    /// What is wrong with a text.
    Messages(Error),
    /// A reason that has no place in a text.
    Because(String),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Messages(error)
    }
}
