//! Splits another program's file into lines of words, for the formats that are no more than that.

use super::invisible;
use crate::text::{Code, Diagnostic, Span, Text};

/// A run of characters between spaces.
#[derive(Clone, Copy)]
pub(crate) struct Word<'a> {
    pub(crate) text: &'a str,
    pub(crate) span: Span,
}

impl Word<'_> {
    /// Returns the error for a word that is not what it should be.
    pub(crate) fn unreadable(self, message: Text) -> Diagnostic {
        Diagnostic {
            help: invisible(self.text),
            ..Diagnostic::new(Code::UNREADABLE, self.span, message)
        }
    }
}

/// Gives the words of each line of `text` that has any. The sign `comment` starts a comment, and a
/// `\` at the end of a line joins the next one to it.
pub(crate) fn lines_of_words(text: &str, comment: char) -> impl Iterator<Item = Vec<Word<'_>>> {
    let mut lines = text.split_inclusive(['\n', '\r']);
    let mut offset = 0;
    std::iter::from_fn(move || {
        let mut words = Vec::new();
        for line in lines.by_ref() {
            let content = line.split(comment).next().unwrap_or_default().trim_end();
            let continued = content.strip_suffix('\\');
            let mut start = offset;
            for piece in continued.unwrap_or(content).split_inclusive(char::is_whitespace) {
                let text = piece.trim_end();
                if !text.is_empty() {
                    words.push(Word { text, span: Span::new(start, start + text.len()) });
                }
                start += piece.len();
            }
            // The LF of a CR LF is no line of its own.
            let is_half_a_break = line == "\n" && text[..offset].ends_with('\r');
            offset += line.len();
            if continued.is_none() && !is_half_a_break && !words.is_empty() {
                break;
            }
        }
        (!words.is_empty()).then_some(words)
    })
}

/// Returns the span of some `words`, of which there must be one or more.
pub(crate) fn span_of_all(words: &[Word<'_>]) -> Span {
    words[0].span.to(words[words.len() - 1].span)
}
