//! The text behind a tree.

use std::fmt::{Display, Write};

use crate::text::{Locator, Span, breaks};

/// The text that a record was opened with, and after it all that has been entered since.
///
/// New text only ever goes at the end, wherever in the tree it belongs. So no span has to move, and
/// an error can quote any earlier line as it was typed.
#[derive(Clone)]
pub(crate) struct SourceText {
    text: String,
    /// The number of the last line, counted from 1.
    last_line: usize,
    /// The length of the text that the record was opened with.
    original_length: usize,
}

impl SourceText {
    pub(super) fn new(text: &str) -> Self {
        Self { text: text.to_owned(), last_line: 1 + breaks(text), original_length: text.len() }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The text that the record was opened with.
    pub(crate) fn original(&self) -> &str {
        &self.text[..self.original_length]
    }

    /// Adds `text` on a new line, and gives its span.
    pub(crate) fn append(&mut self, text: impl Display) -> Span {
        if !self.text.ends_with('\n') {
            // A line feed after a carriage return only completes that line's end.
            self.last_line += usize::from(!self.text.ends_with('\r'));
            self.text.push('\n');
        }
        let start = self.text.len();
        write!(self.text, "{text}").expect("a string takes any text");
        self.last_line += breaks(&self.text[start..]);
        Span::new(start, self.text.len())
    }

    /// Drops the text from `length` on. No span may point into it any longer.
    pub(crate) fn truncate(&mut self, length: usize) {
        self.last_line -= breaks(&self.text[length..]);
        self.text.truncate(length);
        self.original_length = self.original_length.min(length);
    }

    /// Finds lines by counting back from the end, since errors are nearly always in the newest text.
    pub(crate) fn locator(&self) -> Locator<'_> {
        Locator::from_end(&self.text, self.last_line)
    }
}
