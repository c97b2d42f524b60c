//! The checker's place in a proof.

use super::{LineError, ProofError};

/// The lines of a proof, of which one at a time is current. No earlier line is kept.
pub(crate) struct ProofLines<'a> {
    rest: &'a mut dyn Iterator<Item = (usize, String)>,
    /// The current line, which is empty at the end of the proof.
    current: String,
    number: usize,
}

impl<'a> ProofLines<'a> {
    /// Starts at the first of `lines`.
    pub(crate) fn new(lines: &'a mut dyn Iterator<Item = (usize, String)>) -> Self {
        let mut lines = Self { rest: lines, current: String::new(), number: 0 };
        lines.advance();
        lines
    }

    pub(crate) fn current(&self) -> &str {
        &self.current
    }

    /// The number of the current line.
    pub(crate) fn number(&self) -> usize {
        self.number
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.current.is_empty()
    }

    /// Whether the current line starts with a board, as the lines of walls and strategies do.
    pub(crate) fn is_at_board(&self) -> bool {
        self.current.starts_with(['.', 'B', 'W'])
    }

    /// Moves to the next line, and gives the one that it leaves.
    pub(crate) fn advance(&mut self) -> String {
        let (number, next) = self.rest.next().unwrap_or((self.number + 1, String::new()));
        self.number = number;
        std::mem::replace(&mut self.current, next)
    }

    /// Moves past the current line if it is `line`, and says whether it was.
    pub(crate) fn skip(&mut self, line: &str) -> bool {
        let is_there = self.current == line;
        if is_there {
            self.advance();
        }
        is_there
    }

    /// Moves past the current line, which must be `line`.
    pub(crate) fn require(&mut self, line: &str) -> Result<(), ProofError> {
        if self.skip(line) { Ok(()) } else { Err(self.expected(&format!("`{line}`"))) }
    }

    /// Puts `error` on the current line.
    pub(crate) fn error(&self, error: LineError) -> ProofError {
        error.on_line(self.number)
    }

    /// The error that the current line is not of the form that is `wanted`.
    pub(crate) fn expected(&self, wanted: &str) -> ProofError {
        self.error(LineError::Unexpected { wanted: wanted.to_owned(), found: self.current.clone() })
    }
}
