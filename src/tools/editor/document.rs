use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use crate::play::DIALECTS;
use crate::syntax::{Token, tokens};
use crate::text::{Chunk, Records, Span};

/// A place in a text as editors count it: from 0, and in UTF-16 units.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Caret {
    pub(crate) line: u32,
    pub(crate) character: u32,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Range {
    pub(crate) start: Caret,
    pub(crate) end: Caret,
}

/// One version of an editor's text.
pub(crate) struct Document {
    pub(crate) text: String,
    /// Set when a newer version arrives.
    pub(crate) stale: Arc<AtomicBool>,
    line_starts: Vec<usize>,
}

impl Document {
    pub(crate) fn new(text: String) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes())
            .filter(|&at| !text[at..].starts_with("\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
        Self { text, stale: Arc::default(), line_starts }
    }

    /// A caret past the end of its line, or of the text, is at that end.
    pub(crate) fn offset(&self, caret: Caret) -> usize {
        let Some(&start) = self.line_starts.get(caret.line as usize) else {
            return self.text.len();
        };
        let mut units = 0;
        let is_there = |&(_, c): &(usize, char)| {
            units += c.len_utf16();
            units > caret.character as usize || c == '\n' || c == '\r'
        };
        self.text[start..]
            .char_indices()
            .find(is_there)
            .map_or(self.text.len(), |(offset, _)| start + offset)
    }

    pub(crate) fn caret(&self, offset: usize) -> Caret {
        self.caret_after((0, Caret::default()), offset)
    }

    /// As [`Self::caret`], counting on from a known place before it, so that a walk along one
    /// long line is not quadratic.
    fn caret_after(&self, known: (usize, Caret), offset: usize) -> Caret {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let (from, units) = if known.1.line as usize == line {
            (known.0, known.1.character)
        } else {
            (self.line_starts[line], 0)
        };
        Caret {
            line: line as u32,
            character: units + self.text[from..offset].encode_utf16().count() as u32,
        }
    }

    /// The range of a span in the chunk that starts at `base`.
    pub(crate) fn range(&self, base: usize, span: Span) -> Range {
        Range { start: self.caret(base + span.start()), end: self.caret(base + span.end()) }
    }

    /// `text` with the line ends that this document's first line has.
    pub(crate) fn with_own_line_ends(&self, text: &str) -> String {
        let first = &self.text[..self.line_starts.get(1).copied().unwrap_or(0)];
        text.replace(
            '\n',
            ["\r\n", "\r"].into_iter().find(|end| first.ends_with(end)).unwrap_or("\n"),
        )
    }

    pub(crate) fn edited(&self, range: Range, replacement: &str) -> String {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        [&self.text[..start], replacement, &self.text[end.max(start)..]].concat()
    }

    /// Each chunk, and where it starts.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = (usize, Chunk)> {
        let mark = if self.text.starts_with('\u{FEFF}') { '\u{FEFF}'.len_utf8() } else { 0 };
        Records::of(&self.text)
            .map(move |chunk| (self.line_starts[chunk.first_line - 1].max(mark), chunk))
    }

    /// The start of each token, its length in UTF-16 units, and what it is.
    pub(crate) fn tokens(&self) -> Vec<(Caret, u32, Token)> {
        let (mut found, mut last) = (Vec::new(), (0, Caret::default()));
        for (base, chunk) in self.chunks() {
            for (span, token) in tokens(&chunk.text, &DIALECTS, None) {
                last = (base + span.start(), self.caret_after(last, base + span.start()));
                found.push((last.1, span.of(&chunk.text).encode_utf16().count() as u32, token));
            }
        }
        found
    }

    /// The chunk that holds `offset`, where it starts, and the offset within it.
    pub(crate) fn chunk_at(&self, offset: usize) -> Option<(usize, Chunk, usize)> {
        let (base, chunk) = self.chunks().take_while(|(base, _)| *base <= offset).last()?;
        (offset - base <= chunk.text.len()).then_some((base, chunk, offset - base))
    }
}
