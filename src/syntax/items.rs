use pest::Parser;
use pest::iterators::Pairs;

use super::dialect::Entries;
use super::reader::Reader;
use super::{Dialect, Form, Grammar, Header, Item, Pair, Rule, Statement, unparsed};
use crate::text::{Folded, Kind};

/// A text of at most this many bytes is parsed in one call.
const SHORT: usize = 16 << 10;

/// Runs the grammar over a text a batch at a time.
pub(super) struct Batches<'a> {
    /// Reads the pair that was last given.
    pub(super) reader: Reader<'a>,
    batch: Option<Pairs<'a, Rule>>,
    /// Where the batch ends in the folded text.
    end: usize,
    entries: Entries,
}

impl<'a> Batches<'a> {
    pub(super) fn new(source: &'a Folded<'a>, start: usize, entries: Entries) -> Self {
        Self { reader: Reader { source, offset: start }, batch: None, end: start, entries }
    }

    /// The next item's pair, or `None` at the end and where the parser runs out of stack.
    #[inline]
    pub(super) fn next(&mut self) -> Option<Pair<'a>> {
        loop {
            if let Some(pair) = self.batch.as_mut().and_then(Iterator::next) {
                return Some(pair);
            }
            self.next_batch()?;
        }
    }

    #[inline(never)]
    fn next_batch(&mut self) -> Option<()> {
        self.reader.offset = self.end;
        let rest = Some(self.rest()).filter(|rest| !is_blank(rest))?;
        let Entries { all, batch, one } = self.entries;
        let parsed = Grammar::parse(if rest.len() <= SHORT { all } else { batch }, rest);
        let parsed = parsed.or_else(|_| Grammar::parse(one, rest)).ok()?.next()?;
        self.end += parsed.as_span().end();
        self.batch.insert(parsed.into_inner()).peek().map(drop)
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
        let batches = Batches::new(source, start, dialect.entries);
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
        let Some(pair) = self.batches.next() else {
            return self.leftover().inspect(|_| self.hit_limit = true);
        };
        let reader = self.batches.reader;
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
