//! A text as an editor holds it, with places counted as editors count them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};

use crate::play::DIALECTS;
use crate::syntax::{Token, tokens};
use crate::text::{Chunk, Records, Span};

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// A place in a text. Lines and characters count from 0, and characters are UTF-16 units.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Caret {
    pub(crate) line: u32,
    pub(crate) character: u32,
}

/// The text between two carets.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TextRange {
    pub(crate) start: Caret,
    pub(crate) end: Caret,
}

/// One version of an editor's text.
pub(crate) struct Document {
    pub(crate) text: String,
    /// This is set when a newer version arrives, and so interrupts the work on this one.
    pub(crate) stale: Arc<AtomicBool>,
    /// The offset at which each line starts.
    line_starts: Vec<usize>,
}

/// A chunk of a document, and the offset in the document at which it starts.
pub(crate) struct PlacedChunk {
    pub(crate) start: usize,
    pub(crate) chunk: Chunk,
}

/// A token of a document, which never spans two lines.
pub(crate) struct PlacedToken {
    pub(crate) start: Caret,
    /// Its length in UTF-16 units.
    pub(crate) length: u32,
    pub(crate) token: Token,
}

impl Document {
    pub(crate) fn new(text: String) -> Self {
        let mut line_starts = vec![0];
        for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()) {
            if !text[end..].starts_with("\r\n") {
                line_starts.push(end + 1);
            }
        }
        Self { text, stale: Arc::default(), line_starts }
    }

    pub(crate) fn is_stale(&self) -> bool {
        self.stale.load(Ordering::Relaxed)
    }

    /// Notes that a newer version has arrived.
    pub(crate) fn mark_stale(&self) {
        self.stale.store(true, Ordering::Relaxed);
    }

    /// The offset of a caret. One past the end of its line, or of the text, is at that end.
    pub(crate) fn offset(&self, caret: Caret) -> usize {
        let Some(&line_start) = self.line_starts.get(caret.line as usize) else {
            return self.text.len();
        };
        let mut units = 0;
        for (offset, character) in self.text[line_start..].char_indices() {
            units += character.len_utf16();
            if units > caret.character as usize || character == '\n' || character == '\r' {
                return line_start + offset;
            }
        }
        self.text.len()
    }

    pub(crate) fn caret(&self, offset: usize) -> Caret {
        self.caret_counted_from(0, Caret::default(), offset)
    }

    /// As [`Self::caret`], counting on from an earlier offset whose caret is known, so that a walk
    /// along one long line is not quadratic.
    fn caret_counted_from(&self, known_offset: usize, known: Caret, offset: usize) -> Caret {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let character = if known.line as usize == line {
            known.character + utf16_length(&self.text[known_offset..offset])
        } else {
            utf16_length(&self.text[self.line_starts[line]..offset])
        };
        Caret { line: line as u32, character }
    }

    /// The range of a span in the chunk that starts at `chunk_start`.
    pub(crate) fn range(&self, chunk_start: usize, span: Span) -> TextRange {
        TextRange {
            start: self.caret(chunk_start + span.start()),
            end: self.caret(chunk_start + span.end()),
        }
    }

    /// `text` with the line ends that this document's first line has. So an edit brings no bare
    /// line feed into a file whose lines end in CR LF.
    pub(crate) fn with_own_line_ends(&self, text: &str) -> String {
        let first_line = &self.text[..self.line_starts.get(1).copied().unwrap_or(0)];
        let line_end = ["\r\n", "\r"].into_iter().find(|end| first_line.ends_with(end));
        text.replace('\n', line_end.unwrap_or("\n"))
    }

    /// The text with a range replaced. The language server applies an editor's changes in this way.
    pub(crate) fn edited(&self, range: TextRange, replacement: &str) -> String {
        let start = self.offset(range.start);
        let end = self.offset(range.end).max(start);
        [&self.text[..start], replacement, &self.text[end..]].concat()
    }

    /// The text before the first record, and then each record.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = PlacedChunk> {
        // The first chunk does not hold a byte-order mark.
        let has_mark = self.text.starts_with(BYTE_ORDER_MARK);
        let first_start = if has_mark { BYTE_ORDER_MARK.len_utf8() } else { 0 };
        Records::of(&self.text).map(move |chunk| {
            let start = self.line_starts[chunk.first_line - 1].max(first_start);
            PlacedChunk { start, chunk }
        })
    }

    /// The chunk that holds `offset`. There is none past the limit on a record's size.
    pub(crate) fn chunk_at(&self, offset: usize) -> Option<PlacedChunk> {
        let placed = self.chunks().take_while(|placed| placed.start <= offset).last()?;
        (offset - placed.start <= placed.chunk.text.len()).then_some(placed)
    }

    /// All the tokens, in order.
    pub(crate) fn tokens(&self) -> Vec<PlacedToken> {
        let mut found = Vec::new();
        let mut last_offset = 0;
        let mut last_caret = Caret::default();
        for PlacedChunk { start, chunk } in self.chunks() {
            for (span, token) in tokens(&chunk.text, &DIALECTS, None) {
                let offset = start + span.start();
                last_caret = self.caret_counted_from(last_offset, last_caret, offset);
                last_offset = offset;
                let length = utf16_length(span.of(&chunk.text));
                found.push(PlacedToken { start: last_caret, length, token });
            }
        }
        found
    }
}

fn utf16_length(text: &str) -> u32 {
    text.encode_utf16().count() as u32
}
