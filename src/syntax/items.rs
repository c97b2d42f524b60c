//! Reads a record as a flat stream of items.
//!
//! This is the middle stage of parsing. `Batches` supplies the grammar's nodes, and the items go on
//! to the formatter, or to `Statements`, which matches their braces.

use super::batches::Batches;
use super::{Dialect, Form, Header, Item, LineMemo, Statement};
use crate::text::{Diagnostic, Folded, Kind, Span};

/// A record's items in order. Text that cannot be read becomes an invalid statement, and a limit
/// ends the stream.
#[derive(Clone)]
pub(crate) struct Items<'a> {
    batches: Batches<'a>,
    /// The games whose words an error may recognise.
    others: &'static [&'static Dialect],
    hit_limit: bool,
}

impl<'a> Items<'a> {
    /// Reads a text that has no `game` line, such as a line of the REPL or the source of a
    /// built-in.
    pub(crate) fn new(source: &'a Folded<'a>, dialect: &'static Dialect) -> Self {
        Self { batches: Batches::new(source, dialect, 0), others: &[], hit_limit: false }
    }

    /// Reads the rest of the text that starts with `header`.
    pub(crate) fn after(source: &'a Folded<'a>, header: &Header) -> Self {
        let batches = Batches::new(source, header.dialect, header.end);
        Self { batches, others: &[], hit_limit: false }
    }

    /// Lets the error for an unreadable word say that it belongs to another of these games, as
    /// `animal` does to gttt. The caller supplies them, since this folder knows no game.
    pub(crate) fn among(self, others: &'static [&'static Dialect]) -> Self {
        Self { others, ..self }
    }

    /// Uses `memo` in place of a new one, so that the lines of earlier records are not parsed again.
    pub(crate) fn remembering(mut self, memo: &LineMemo) -> Self {
        self.batches.memo = memo.clone();
        self
    }

    /// Says whether a limit, and not the end of the text, has ended the stream. A brace that is
    /// still open may then close in the unread text, and is not reported.
    pub(super) fn hit_limit(&self) -> bool {
        self.hit_limit
    }

    /// Parses the next item. If it is a move, it is added to the memo, the cache of lines that
    /// `Iterator::next` tries first.
    fn parse_next(&mut self) -> Option<Item> {
        let node = match self.batches.next() {
            Ok(node) => node?,
            Err(limit) => return Some(self.invalid(limit.span, limit)),
        };
        match node.item(self.others) {
            Ok(item) => {
                if let Item::Statement(Statement { form: Form::Move(written), .. }) = &item {
                    let start = node.start();
                    self.batches.remember(start, written);
                }
                Some(item)
            }
            Err(error) => {
                let span = node.span();
                Some(self.invalid(span, error))
            }
        }
    }

    /// Makes the item for the unreadable text at `span`.
    fn invalid(&mut self, span: Span, error: Diagnostic) -> Item {
        self.hit_limit = error.kind() == Kind::Limit;
        Item::Statement(Statement::invalid(span, error))
    }
}

impl Iterator for Items<'_> {
    type Item = Item;

    #[inline]
    fn next(&mut self) -> Option<Item> {
        if self.hit_limit {
            return None;
        }
        match self.batches.recall() {
            Some(written) => Some(Item::Statement(Statement::of_move(written))),
            None => self.parse_next(),
        }
    }
}
