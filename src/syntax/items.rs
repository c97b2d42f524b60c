use super::batches::Batches;
use super::{Dialect, Form, Header, Item, Statement};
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

    fn parse_next(&mut self) -> Option<Item> {
        let (span, error) = match self.batches.next().transpose()? {
            Ok(node) => match node.item(self.others) {
                Ok(item) => {
                    if let Item::Statement(Statement { form: Form::Move(written), .. }) = &item {
                        let start = node.start();
                        self.batches.remember(start, written);
                    }
                    return Some(item);
                }
                Err(error) => (node.span(), error),
            },
            Err(limit) => (limit.span, limit),
        };
        self.hit_limit = error.kind() == Kind::Limit;
        Some(Item::Statement(Statement::invalid(span, error)))
    }

    pub(super) fn hit_limit(&self) -> bool {
        self.hit_limit
    }
}

impl Iterator for Items<'_> {
    type Item = Item;

    #[inline]
    fn next(&mut self) -> Option<Item> {
        if self.hit_limit {
            return None;
        }
        if let Some(written) = self.batches.recall() {
            return Some(Item::Statement(Statement {
                span: written.span,
                form: Form::Move(written),
            }));
        }
        self.parse_next()
    }
}
