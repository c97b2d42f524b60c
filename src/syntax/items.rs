use super::batches::Batches;
use super::{Dialect, Header, Item, Statement, unparsed};
use crate::text::{Folded, Kind};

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
    /// The items of a text that has no header.
    pub(crate) fn new(source: &'a Folded<'a>, dialect: &'static Dialect) -> Self {
        Self { batches: Batches::new(source, dialect, 0), others: &[], hit_limit: false }
    }

    pub(crate) fn after(source: &'a Folded<'a>, header: &Header) -> Self {
        let batches = Batches::new(source, header.dialect, header.end);
        Self { batches, others: &[], hit_limit: false }
    }

    /// Lets an error say that a word belongs to another of these games.
    pub(crate) fn among(self, others: &'static [&'static Dialect]) -> Self {
        Self { others, ..self }
    }

    pub(super) fn hit_limit(&self) -> bool {
        self.hit_limit
    }

    /// The grammar accepts every text, so any that is left was too deep for the parser's stack.
    fn leftover(&self) -> Option<Item> {
        let (source, rest) = (self.batches.source(), self.batches.rest());
        let start = source.text().len() - rest.len();
        let span = source.span(start, start + rest.chars().next()?.len_utf8());
        Some(Item::Statement(Statement::invalid(span, unparsed::too_deep(span))))
    }
}

impl Iterator for Items<'_> {
    type Item = Item;

    #[inline]
    fn next(&mut self) -> Option<Item> {
        if self.hit_limit {
            return None;
        }
        let Some(node) = self.batches.next() else {
            return self.leftover().inspect(|_| self.hit_limit = true);
        };
        Some(node.item(self.others).unwrap_or_else(|error| {
            self.hit_limit = error.kind() == Kind::Limit;
            Item::Statement(Statement::invalid(node.span(), error))
        }))
    }
}
