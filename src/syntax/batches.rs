//! Gives the parser a little text at a time, since its tokens take a hundred times the room.

use super::memo::Line;
use super::node::{Node, Parse};
use super::{Dialect, ItemRule, MoveStatement, Read, Role, Start, unparsed};
use crate::text::Folded;
use crate::text::limits::STATEMENT_BYTES;

/// The most bytes of whole lines that are parsed in one call.
const BATCH: usize = 16 << 10;

/// The nodes of a text's items.
#[derive(Clone)]
pub(super) struct Batches<'a> {
    parse: Parse<'a>,
    /// The index of the next item's node in the batch.
    next: usize,
    /// Where the batch ends in the folded text.
    end: usize,
    /// Up to here the text is known to hold no batch, and is read an item at a time.
    singly_until: usize,
}

impl<'a> Batches<'a> {
    /// The items from `start` of the folded text on.
    pub(super) fn new(source: &'a Folded<'a>, dialect: &'static Dialect, start: usize) -> Self {
        Self { parse: Parse::new(source, dialect), next: 0, end: start, singly_until: 0 }
    }

    /// The next item, if there is one. The grammar accepts every text, so an error is a limit.
    #[inline]
    pub(super) fn next(&mut self) -> Read<Option<Node<'_>>> {
        if self.parse.node(self.next).is_none() && !self.refill()? {
            return Ok(None);
        }
        Ok(self.parse.node(self.next).inspect(|node| self.next = node.following()))
    }

    /// The next item, if it is a move that need not be parsed again.
    #[inline]
    pub(super) fn recall(&mut self) -> Option<MoveStatement> {
        if self.parse.node(self.next).is_some() {
            return None;
        }
        let start = self.skip_separators();
        let written = self.line(start)?.recall(self.parse.source.span(start, start).start())?;
        self.end = start + written.span.end() - written.span.start();
        Some(written)
    }

    /// Notes the move that was read from `start` of the folded text.
    pub(super) fn remember(&self, start: usize, written: &MoveStatement) {
        self.line(start).into_iter().for_each(|line| line.remember(written));
    }

    /// Lines are remembered only where folding has moved nothing, so that spans can simply be
    /// shifted.
    #[inline]
    fn line(&self, start: usize) -> Option<Line> {
        let source = self.parse.source;
        Line::starting(&source.text().as_bytes()[start..], self.parse.dialect)
            .filter(|_| source.keeps_offsets())
    }

    /// Where the next item starts.
    #[inline]
    fn skip_separators(&self) -> usize {
        let rest = &self.parse.source.text().as_bytes()[self.end..];
        self.end + rest.iter().take_while(|byte| matches!(byte, b' ' | b'\n' | b',' | b';')).count()
    }

    /// Where a batch from `start` ends: before a line that is remembered, at the end of the text,
    /// or as late as it may.
    fn cut(&self, start: usize) -> Option<usize> {
        let text = self.parse.source.text().as_bytes();
        let end = text.len().min(start + BATCH);
        let lines = memchr::memchr_iter(b'\n', &text[start..end]).map(|at| start + at + 1);
        let may_cut = |&at: &usize| starts_afresh(&text[at..end]);
        let known = lines
            .clone()
            .filter(|&at| self.line(at).is_some_and(|line| line.is_known()))
            .find(may_cut);
        known.or((end == text.len()).then_some(end)).or_else(|| lines.rev().find(may_cut))
    }

    /// Parses more items, and says whether there were any.
    #[inline(never)]
    fn refill(&mut self) -> Read<bool> {
        let start = self.skip_separators();
        if start == self.parse.source.text().len() {
            return Ok(false);
        }
        let cut = (start >= self.singly_until).then(|| self.cut(start)).flatten();
        let batch = cut.and_then(|cut| self.parse.run(Start::Items, start, cut));
        self.end = match batch {
            Some(batch) => batch.end(),
            None => {
                if start >= self.singly_until {
                    self.singly_until = start + BATCH;
                }
                self.single(start)?
            }
        };
        self.next = 1;
        Ok(true)
    }

    /// Parses the item at `start`, and gives its end.
    fn single(&mut self, start: usize) -> Read<usize> {
        let source = self.parse.source;
        let (length, window) = (
            source.text().len(),
            source.text().floor_char_boundary(start + STATEMENT_BYTES + BATCH),
        );
        let place = source.span(start, source.text().ceil_char_boundary(start + 1));
        let item = self
            .parse
            .run(Start::OneItem, start, window)
            .ok_or_else(|| unparsed::too_deep(place))?;
        // The window is wider than the limit, so that an item which it cuts short is seen to be too
        // long.
        if item.end() - start <= STATEMENT_BYTES {
            return Ok(item.end());
        }
        let is_unparsed = |item: Node<'_>| {
            matches!(item.children().required().role(), Role::Item(ItemRule::Unparsed))
        };
        let began_well = !is_unparsed(item) || item.goes_well_to_its_end();
        match self.parse.run(Start::LongItem, start, length) {
            Some(item) if !(is_unparsed(item) && began_well) => Ok(item.end()),
            _ => Err(unparsed::too_long(place)),
        }
    }
}

/// Whether the line that `text` starts with cannot belong to the statement above it. Only a diagram
/// takes several lines, and those are rows, column letters and comments.
fn starts_afresh(text: &[u8]) -> bool {
    let Some(end) = memchr::memchr2(b'\n', b'#', text) else { return false };
    let code = &text[..end];
    !code.contains(&b'|') && code.iter().any(|&byte| byte != b' ' && !byte.is_ascii_alphabetic())
}
