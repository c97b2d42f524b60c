use super::node::{Node, Parse};
use super::{Dialect, Start};
use crate::text::Folded;

/// A text of at most this many bytes is parsed in one call.
const SHORT: usize = 16 << 10;

/// The nodes of a text's items, parsed a batch at a time.
#[derive(Clone)]
pub(super) struct Batches<'a> {
    parse: Parse<'a>,
    /// The index of the next item's node in the batch.
    next: usize,
    /// Where the batch ends in the folded text.
    end: usize,
}

impl<'a> Batches<'a> {
    /// The items from `start` of the folded text on.
    pub(super) fn new(source: &'a Folded<'a>, dialect: &'static Dialect, start: usize) -> Self {
        Self { parse: Parse::new(source, dialect), next: 0, end: start }
    }

    pub(super) fn source(&self) -> &'a Folded<'a> {
        self.parse.source
    }

    /// The next item, or `None` at the end and where the parser runs out of stack.
    #[inline]
    pub(super) fn next(&mut self) -> Option<Node<'_>> {
        if self.parse.node(self.next).is_none() {
            self.refill()?;
        }
        self.parse.node(self.next).inspect(|node| self.next = node.following())
    }

    /// The folded text that has not been parsed, from its first item on.
    pub(super) fn rest(&self) -> &'a str {
        self.source().text()[self.end..].trim_start_matches([' ', '\n', ',', ';'])
    }

    #[inline(never)]
    fn refill(&mut self) -> Option<()> {
        let (left, length) = (self.rest().len(), self.source().text().len());
        let whole = if left <= SHORT { Start::Items } else { Start::Batch };
        let mut ends = [whole, Start::OneItem].into_iter().take_while(|_| left > 0);
        self.end = ends.find_map(|start| Some(self.parse.run(start, self.end, length)?.end()))?;
        self.next = 1;
        Some(())
    }
}
