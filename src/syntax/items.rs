use pest::Parser;
use pest::iterators::Pairs;

use super::reader::Reader;
use super::{Dialect, Form, Grammar, Header, Item, Rule, Statement, unparsed};
use crate::diagnostic::Kind;
use crate::source::Folded;

/// Runs the grammar over a text a batch at a time, yielding each item's pair and its batch's reader.
pub(super) struct Batches<'a> {
    reader: Reader<'a>,
    batch: Option<Pairs<'a, Rule>>,
    /// Where the last item ended in the folded text.
    end: usize,
    many: Rule,
    one: Rule,
}

impl<'a> Batches<'a> {
    pub(super) fn new(source: &'a Folded<'a>, start: usize, many: Rule, one: Rule) -> Self {
        Self { reader: Reader { source, offset: start }, batch: None, end: start, many, one }
    }

    /// The next item's pair, or `None` at the end and where the parser runs out of stack.
    #[inline]
    pub(super) fn next(&mut self) -> Option<(Reader<'a>, super::Pair<'a>)> {
        let pair = self.batch.as_mut().and_then(Iterator::next).or_else(|| {
            self.reader.offset = self.end;
            let rest = Some(self.rest()).filter(|rest| !is_blank(rest))?;
            let parsed =
                Grammar::parse(self.many, rest).or_else(|_| Grammar::parse(self.one, rest));
            self.batch =
                parsed.ok().and_then(|mut batch| batch.next()).map(super::Pair::into_inner);
            self.batch.as_mut()?.next()
        })?;
        self.end = self.reader.offset + pair.as_span().end();
        Some((self.reader, pair))
    }

    fn rest(&self) -> &'a str {
        &self.reader.source.text()[self.end..]
    }
}

fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' ' | b'\n'))
}

/// A record's items in order. Text that cannot be read becomes an invalid statement, and a limit
/// ends the stream.
pub(crate) struct Items<'a> {
    batches: Batches<'a>,
    dialect: &'static Dialect,
    hit_limit: bool,
}

impl<'a> Items<'a> {
    /// The items of a text that has no header.
    pub(crate) fn new(source: &'a Folded<'a>, dialect: &'static Dialect) -> Self {
        Self::starting_at(source, dialect, 0)
    }

    pub(crate) fn after(source: &'a Folded<'a>, header: &Header) -> Self {
        Self::starting_at(source, header.dialect, header.end)
    }

    fn starting_at(source: &'a Folded<'a>, dialect: &'static Dialect, start: usize) -> Self {
        let batches = Batches::new(source, start, dialect.items, dialect.item);
        Self { batches, dialect, hit_limit: false }
    }

    pub(super) fn hit_limit(&self) -> bool {
        self.hit_limit
    }

    /// The grammar accepts every text, so any that is left was too deep for the parser's stack.
    fn leftover(&self) -> Option<Item> {
        let source = self.batches.reader.source;
        let rest = self.batches.rest().trim_start_matches([' ', '\n', ',', ';']);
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
        let Some((reader, pair)) = self.batches.next() else {
            return self.leftover().inspect(|_| self.hit_limit = true);
        };
        if let Some(written) = reader.plain_move(pair.as_rule(), pair.as_span()) {
            return Some(Item::Statement(Statement {
                span: written.span,
                form: Form::Move(written),
            }));
        }
        let span = reader.span(&pair);
        Some(reader.item(pair, span, self.dialect).unwrap_or_else(|error| {
            self.hit_limit = error.kind() == Kind::Limit;
            Item::Statement(Statement::invalid(span, error))
        }))
    }
}
