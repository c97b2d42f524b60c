//! What the grammar matched, as a tree that is the same type for every game.

use pest::RuleType;
use pest::iterators::Pairs;

use super::{Dialect, PartRule, Role, Start, ValueRule};
use crate::text::{Folded, Span};

/// The nodes of one parse, each before its children. It is filled again and again, to save
/// allocating.
#[derive(Clone, Default)]
pub(crate) struct Tree {
    entries: Vec<Entry>,
    /// The entries that have begun and not ended, while filling.
    open: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Entry {
    role: &'static Role,
    start: u32,
    end: u32,
    /// The index after the node's last descendant.
    next: u32,
}

impl Tree {
    #[inline]
    pub(super) fn fill<R: RuleType>(
        &mut self,
        pairs: Pairs<'_, R>,
        role: impl Fn(R) -> &'static Role,
    ) {
        let tokens = pairs.tokens();
        self.entries.clear();
        self.entries.reserve(tokens.len() / 2);
        for token in tokens {
            let length = self.entries.len() as u32;
            match token {
                pest::Token::Start { rule, pos } => {
                    self.open.push(length);
                    let start = pos.pos() as u32;
                    self.entries.push(Entry { role: role(rule), start, end: start, next: 0 });
                }
                pest::Token::End { pos, .. } => {
                    let entry = &mut self.entries[self.open.pop().expect("it began") as usize];
                    (entry.end, entry.next) = (pos.pos() as u32, length);
                }
            }
        }
    }
}

/// A tree, and the text that it was parsed from.
#[derive(Clone)]
pub(super) struct Parse<'a> {
    pub(super) source: &'a Folded<'a>,
    pub(super) dialect: &'static Dialect,
    /// The folded text.
    text: &'a str,
    /// Where the tree's offsets count from, in the folded text.
    base: usize,
    tree: Tree,
}

impl<'a> Parse<'a> {
    pub(super) fn new(source: &'a Folded<'a>, dialect: &'static Dialect) -> Self {
        Self { source, dialect, text: source.text(), base: 0, tree: Tree::default() }
    }

    /// Parses as much as `start` matches of the folded text from `from` to `to`, and gives the
    /// root.
    pub(super) fn run(&mut self, start: Start, from: usize, to: usize) -> Option<Node<'_>> {
        self.base = from;
        (self.dialect.grammar.0)(start, &self.text[from..to], &mut self.tree).ok()?;
        self.node(0)
    }

    /// The node at `index`: 0 is the root, 1 its first child, and [`Node::following`] gives the
    /// others.
    #[inline]
    pub(super) fn node(&self, index: usize) -> Option<Node<'_>> {
        self.tree.entries.get(index).map(|entry| Node { parse: self, entry, index })
    }
}

/// One match of a rule.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    parse: &'a Parse<'a>,
    entry: &'a Entry,
    index: usize,
}

impl<'a> Node<'a> {
    pub(super) fn role(self) -> &'static Role {
        self.entry.role
    }

    pub(super) fn is_part(self, rule: PartRule) -> bool {
        matches!(self.role(), Role::Part(own) if *own == rule)
    }

    pub(super) fn is_value(self, rule: ValueRule) -> bool {
        matches!(self.role(), Role::Value(own) if *own == rule)
    }

    pub(super) fn source(self) -> &'a Folded<'a> {
        self.parse.source
    }

    pub(super) fn dialect(self) -> &'static Dialect {
        self.parse.dialect
    }

    /// Where it starts in the folded text.
    pub(super) fn start(self) -> usize {
        self.parse.base + self.entry.start as usize
    }

    pub(super) fn end(self) -> usize {
        self.parse.base + self.entry.end as usize
    }

    /// The folded text that it matched.
    #[inline]
    pub(super) fn text(self) -> &'a str {
        &self.parse.text[self.start()..self.end()]
    }

    /// As [`Self::text`], which takes longer.
    #[inline]
    pub(super) fn bytes(self) -> &'a [u8] {
        &self.parse.text.as_bytes()[self.start()..self.end()]
    }

    #[inline]
    pub(super) fn span(self) -> Span {
        self.source().span(self.start(), self.end())
    }

    /// Its span without the spaces at its end.
    pub(super) fn trimmed(self) -> Span {
        self.within(0, self.text().trim_end_matches(' ').len())
    }

    /// The span of a range of its text.
    pub(super) fn within(self, start: usize, end: usize) -> Span {
        self.source().span(self.start() + start, self.start() + end)
    }

    /// The index of the first node after this one's descendants.
    pub(super) fn following(self) -> usize {
        self.entry.next as usize
    }

    #[inline]
    pub(super) fn children(self) -> Children<'a> {
        Children { parse: self.parse, next: self.index + 1, end: self.following() }
    }

    /// All the nodes inside it, each before its children.
    #[inline]
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        let inside = &self.parse.tree.entries[self.index + 1..self.following()];
        (self.index + 1..).zip(inside).map(move |(index, entry)| Node {
            parse: self.parse,
            entry,
            index,
        })
    }
}

#[derive(Clone)]
pub(super) struct Children<'a> {
    parse: &'a Parse<'a>,
    next: usize,
    end: usize,
}

impl<'a> Children<'a> {
    /// The next child, which the grammar says is there.
    pub(super) fn required(&mut self) -> Node<'a> {
        self.next().expect("the grammar requires this part")
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    #[inline]
    fn next(&mut self) -> Option<Node<'a>> {
        let node = self.parse.node(self.next).filter(|_| self.next < self.end)?;
        self.next = node.following();
        Some(node)
    }
}
