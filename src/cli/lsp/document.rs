use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gen_lsp_types::{Position, Range};

use crate::text::{Chunk, Records, Span};

/// One version of an editor's text. Positions in it count UTF-16 units, as the protocol's do.
pub(super) struct Document {
    pub(super) uri: String,
    /// `None` once it is closed.
    pub(super) version: Option<i32>,
    pub(super) text: String,
    /// Set when a newer version arrives.
    pub(super) stale: Arc<AtomicBool>,
    line_starts: Vec<usize>,
}

impl Document {
    pub(super) fn new(uri: String, version: Option<i32>, text: String) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes())
            .filter(|&at| !text[at..].starts_with("\r\n"));
        let line_starts = [0].into_iter().chain(ends.map(|at| at + 1)).collect();
        Self { uri, version, text, stale: Arc::default(), line_starts }
    }

    /// A position past the end of its line, or of the text, is at that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else {
            return self.text.len();
        };
        let mut units = 0;
        let is_there = |&(_, c): &(usize, char)| {
            units += c.len_utf16();
            units > position.character as usize || c == '\n' || c == '\r'
        };
        self.text[start..]
            .char_indices()
            .find(is_there)
            .map_or(self.text.len(), |(offset, _)| start + offset)
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        self.position_after((0, Position::default()), offset)
    }

    /// As [`Self::position`], counting on from a known place before it, so that a walk along one
    /// long line is not quadratic.
    pub(super) fn position_after(&self, known: (usize, Position), offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let (from, units) = if known.1.line as usize == line {
            (known.0, known.1.character)
        } else {
            (self.line_starts[line], 0)
        };
        Position {
            line: line as u32,
            character: units + self.text[from..offset].encode_utf16().count() as u32,
        }
    }

    /// The range of a span in the chunk that starts at `base`.
    pub(super) fn range(&self, base: usize, span: Span) -> Range {
        Range { start: self.position(base + span.start()), end: self.position(base + span.end()) }
    }

    /// `text` with the line ends that this document's first line has.
    pub(super) fn with_own_line_ends(&self, text: &str) -> String {
        let first = &self.text[..self.line_starts.get(1).copied().unwrap_or(0)];
        text.replace(
            '\n',
            ["\r\n", "\r"].into_iter().find(|end| first.ends_with(end)).unwrap_or("\n"),
        )
    }

    pub(super) fn edited(&self, range: Range, replacement: &str) -> String {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        [&self.text[..start], replacement, &self.text[end.max(start)..]].concat()
    }

    /// Each chunk, and where it starts.
    pub(super) fn chunks(&self) -> impl Iterator<Item = (usize, Chunk)> {
        let mark = if self.text.starts_with('\u{FEFF}') { '\u{FEFF}'.len_utf8() } else { 0 };
        Records::of(&self.text)
            .map(move |chunk| (self.line_starts[chunk.first_line - 1].max(mark), chunk))
    }

    /// The chunk that holds `offset`, where it starts, and the offset within it.
    pub(super) fn chunk_at(&self, offset: usize) -> Option<(usize, Chunk, usize)> {
        let (base, chunk) = self.chunks().take_while(|(base, _)| *base <= offset).last()?;
        (offset - base <= chunk.text.len()).then_some((base, chunk, offset - base))
    }
}
