//! Gives the parser a little text at a time, since pest's tokens take a hundred times the room of
//! the text. `Items` and syntax highlighting read their nodes from here.
//!
//! Whole lines are parsed in batches. Where no batch can be cut, as in a very long line, the text
//! is parsed one item at a time. The [`LineMemo`] is a cache of short lines that start with a move,
//! and a move that it knows is not parsed at all.

use super::memo::{LineKey, LineMemo};
use super::node::{Parse, SyntaxNode};
use super::{Dialect, ItemRule, MoveStatement, Parsed, Role, StartRule, unparsed};
use crate::text::Folded;
use crate::text::limits::STATEMENT_BYTES;

/// The most bytes of whole lines that are parsed in one call.
const BATCH_BYTES: usize = 16 << 10;

/// The syntax nodes of a text's items, in order. All offsets are in the folded text.
#[derive(Clone)]
pub(super) struct Batches<'a> {
    parse: Parse<'a>,
    pub(super) memo: LineMemo,
    /// The index of the next item's node in the current batch.
    next: usize,
    /// Where the text that has been parsed or recalled ends.
    end: usize,
    /// Up to here the text is known to hold no batch, and is read an item at a time.
    singly_until: usize,
}

impl<'a> Batches<'a> {
    /// Reads the items from `start` on.
    pub(super) fn new(source: &'a Folded<'a>, dialect: &'static Dialect, start: usize) -> Self {
        Self {
            parse: Parse::new(source, dialect),
            memo: LineMemo::default(),
            next: 0,
            end: start,
            singly_until: 0,
        }
    }

    /// Gives the next item, if there is one. The grammar accepts every text, so an error is a limit.
    #[inline]
    pub(super) fn next(&mut self) -> Parsed<Option<SyntaxNode<'_>>> {
        if self.is_batch_finished() {
            self.parse_more()?;
        }
        let Some(node) = self.parse.node(self.next) else { return Ok(None) };
        self.next = node.following();
        Ok(Some(node))
    }

    /// Gives the next item from the memo, if it is a move on a line that has been parsed before.
    /// The memo is tried only between batches, since the rest of a batch is parsed already.
    #[inline]
    pub(super) fn recall(&mut self) -> Option<MoveStatement> {
        if !self.is_batch_finished() {
            return None;
        }
        let start = self.next_item_start();
        let line = self.line_key(start)?;
        let original_start = self.parse.source.span(start, start).start();
        let written = self.memo.recall(&line, original_start)?;
        self.end = start + written.span.end() - written.span.start();
        Some(written)
    }

    /// Adds the move that was read from `start` to the memo, so that `Self::recall` can give it
    /// when the same line comes again.
    pub(super) fn remember(&self, start: usize, written: &MoveStatement) {
        if let Some(line) = self.line_key(start) {
            self.memo.remember(line, written);
        }
    }

    #[inline]
    fn is_batch_finished(&self) -> bool {
        self.parse.node(self.next).is_none()
    }

    /// Gives the memo's key for the line from `start`. Lines are remembered only where folding has
    /// moved nothing, so that a move's spans can simply be shifted.
    #[inline]
    fn line_key(&self, start: usize) -> Option<LineKey> {
        let source = self.parse.source;
        if !source.keeps_offsets() {
            return None;
        }
        LineKey::new(&source.text().as_bytes()[start..], self.parse.dialect)
    }

    /// Finds where the next item starts, after any separators.
    #[inline]
    fn next_item_start(&self) -> usize {
        let rest = &self.parse.source.text().as_bytes()[self.end..];
        let separators = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\n' | b',' | b';'));
        self.end + separators.count()
    }

    /// Parses the next batch, or else the next item. At the end of the text it does nothing.
    #[inline(never)]
    fn parse_more(&mut self) -> Parsed<()> {
        let start = self.next_item_start();
        if start == self.parse.source.text().len() {
            return Ok(());
        }
        self.end = if start < self.singly_until {
            self.parse_one_item(start)?
        } else if let Some(end) = self.parse_batch(start) {
            end
        } else {
            self.singly_until = start + BATCH_BYTES;
            self.parse_one_item(start)?
        };
        // Node 0 is the root, and its children are the items.
        self.next = 1;
        Ok(())
    }

    /// Parses whole lines from `start`, if a batch can be cut there, and gives their end.
    fn parse_batch(&mut self, start: usize) -> Option<usize> {
        let cut = self.batch_end(start)?;
        let batch = self.parse.run(StartRule::Items, start, cut)?;
        Some(batch.end())
    }

    /// Chooses where a batch from `start` ends: before a line that is remembered, or else at the
    /// end of the text, or else as late as it may.
    fn batch_end(&self, start: usize) -> Option<usize> {
        let text = self.parse.source.text().as_bytes();
        let limit = text.len().min(start + BATCH_BYTES);
        let line_starts = memchr::memchr_iter(b'\n', &text[start..limit]).map(|at| start + at + 1);
        let may_cut_at = |at: usize| starts_afresh(&text[at..limit]);

        for at in line_starts.clone() {
            let is_known = self.line_key(at).is_some_and(|line| self.memo.knows(&line));
            if is_known && may_cut_at(at) {
                return Some(at);
            }
        }
        if limit == text.len() {
            return Some(limit);
        }
        line_starts.rev().find(|&at| may_cut_at(at))
    }

    /// Parses the item at `start`, and gives its end. An item past the limit on a statement's size
    /// is an error, unless it is of a kind that may be of any length, such as a comment.
    fn parse_one_item(&mut self, start: usize) -> Parsed<usize> {
        let source = self.parse.source;
        let text = source.text();
        let first_character = source.span(start, text.ceil_char_boundary(start + 1));

        // The window is wider than the limit, so that an item which it cuts short is seen to be too
        // long.
        let window_end = text.floor_char_boundary(start + STATEMENT_BYTES + BATCH_BYTES);
        let Some(item) = self.parse.run(StartRule::OneItem, start, window_end) else {
            return Err(unparsed::too_deep(first_character));
        };
        if item.end() - start <= STATEMENT_BYTES {
            return Ok(item.end());
        }

        // A few kinds of item may be of any length, and so may text that is no statement at all.
        let is_statement = !is_unparsed(item) || item.is_mostly_a_statement();
        match self.parse.run(StartRule::LongItem, start, text.len()) {
            Some(item) if !(is_unparsed(item) && is_statement) => Ok(item.end()),
            _ => Err(unparsed::too_long(first_character)),
        }
    }
}

/// Says whether the one item under `root` is text that the grammar could not read.
fn is_unparsed(root: SyntaxNode<'_>) -> bool {
    matches!(root.children().required().role(), Role::Item(ItemRule::Unparsed))
}

/// Says whether the line that `text` starts with cannot belong to the statement above it. Only a
/// diagram takes several lines, and those are rows, column letters and comments. A batch ends only
/// before such a line, so that no diagram is cut in two.
fn starts_afresh(text: &[u8]) -> bool {
    let Some(end) = memchr::memchr2(b'\n', b'#', text) else { return false };
    let code = &text[..end];
    let could_be_row = code.contains(&b'|');
    let could_be_letters = code.iter().all(|&byte| byte == b' ' || byte.is_ascii_alphabetic());
    !could_be_row && !could_be_letters
}
