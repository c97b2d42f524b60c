//! What the grammar matched, as a tree that is the same type for every game.
//!
//! pest's own tree is generic over each game's type of rule. It is copied here with a `Role` in
//! place of each rule, so that one set of readers serves all the games.

use pest::RuleType;
use pest::iterators::Pairs;

use super::{Dialect, PartRule, Role, StartRule, ValueRule};
use crate::text::{Folded, Span, Spanned};

/// The nodes of one parse in preorder, which is each before its children. One tree is filled again
/// and again, to save allocating.
#[derive(Clone, Default)]
pub(crate) struct ParseTree {
    nodes: Vec<StoredNode>,
    /// While the tree is being filled, the indices of the nodes that have begun and not ended.
    open: Vec<u32>,
}

/// A node as its tree holds it. Its offsets count from the start of the text that was parsed.
#[derive(Clone, Copy)]
struct StoredNode {
    role: &'static Role,
    start: u32,
    end: u32,
    /// The index after the node's last descendant.
    following: u32,
}

impl ParseTree {
    /// Replaces the nodes with pest's `pairs`, giving each of the game's rules its `role`.
    #[inline]
    pub(super) fn fill<R: RuleType>(
        &mut self,
        pairs: Pairs<'_, R>,
        role: impl Fn(R) -> &'static Role,
    ) {
        let tokens = pairs.tokens();
        self.nodes.clear();
        self.nodes.reserve(tokens.len() / 2);
        for token in tokens {
            let length = self.nodes.len() as u32;
            match token {
                pest::Token::Start { rule, pos } => {
                    self.open.push(length);
                    let start = pos.pos() as u32;
                    let node = StoredNode { role: role(rule), start, end: start, following: 0 };
                    self.nodes.push(node);
                }
                pest::Token::End { pos, .. } => {
                    let index = self.open.pop().expect("pest ends only a rule that has begun");
                    let node = &mut self.nodes[index as usize];
                    node.end = pos.pos() as u32;
                    node.following = length;
                }
            }
        }
    }
}

/// A text, and the tree of the part of it that was parsed last.
#[derive(Clone)]
pub(super) struct Parse<'a> {
    pub(super) source: &'a Folded<'a>,
    pub(super) dialect: &'static Dialect,
    /// The folded text of `source`, which is kept at hand since every token reads it.
    text: &'a str,
    /// Where the tree's offsets count from, in the folded text.
    base: usize,
    tree: ParseTree,
}

impl<'a> Parse<'a> {
    pub(super) fn new(source: &'a Folded<'a>, dialect: &'static Dialect) -> Self {
        Self { source, dialect, text: source.text(), base: 0, tree: ParseTree::default() }
    }

    /// Parses as much as `rule` matches of the folded text from `from` to `to`, and gives the root,
    /// or `None` if the parse fails. The new tree replaces the last.
    pub(super) fn run(
        &mut self,
        rule: StartRule,
        from: usize,
        to: usize,
    ) -> Option<SyntaxNode<'_>> {
        self.base = from;
        self.dialect.grammar.parse(rule, &self.text[from..to], &mut self.tree).ok()?;
        self.node(0)
    }

    /// Gives the node at `index`. The root is 0, its first child is 1, and
    /// [`SyntaxNode::following`] gives the index of each next child.
    #[inline]
    pub(super) fn node(&self, index: usize) -> Option<SyntaxNode<'_>> {
        let stored = self.tree.nodes.get(index)?;
        Some(SyntaxNode { parse: self, stored, index })
    }
}

/// One match of a rule. The other files of this folder add a method to read each kind.
#[derive(Clone, Copy)]
pub(super) struct SyntaxNode<'a> {
    parse: &'a Parse<'a>,
    stored: &'a StoredNode,
    index: usize,
}

impl<'a> SyntaxNode<'a> {
    pub(super) fn role(self) -> &'static Role {
        self.stored.role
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

    /// Gives where the node starts in the folded text.
    pub(super) fn start(self) -> usize {
        self.parse.base + self.stored.start as usize
    }

    /// Gives where the node ends in the folded text.
    pub(super) fn end(self) -> usize {
        self.parse.base + self.stored.end as usize
    }

    /// Gives the folded text that the node matched.
    #[inline]
    pub(super) fn text(self) -> &'a str {
        &self.parse.text[self.start()..self.end()]
    }

    /// Gives the bytes of [`Self::text`], without the cost of checking for character boundaries.
    #[inline]
    pub(super) fn bytes(self) -> &'a [u8] {
        &self.parse.text.as_bytes()[self.start()..self.end()]
    }

    /// Gives the node's place in the text as it was written, before folding.
    #[inline]
    pub(super) fn span(self) -> Span {
        self.source().span(self.start(), self.end())
    }

    /// Gives the node's span without the spaces at its end.
    pub(super) fn trimmed_span(self) -> Span {
        self.subspan(0, self.text().trim_end_matches(' ').len())
    }

    /// Gives the span of a range of the node's own [text](Self::text).
    pub(super) fn subspan(self, start: usize, end: usize) -> Span {
        self.source().span(self.start() + start, self.start() + end)
    }

    /// Gives the node's span to a value that was read from it.
    pub(super) fn spanned<T>(self, value: T) -> Spanned<T> {
        Spanned { value, span: self.span() }
    }

    /// Gives the index of the first node after this one's descendants.
    pub(super) fn following(self) -> usize {
        self.stored.following as usize
    }

    #[inline]
    pub(super) fn children(self) -> Children<'a> {
        Children { parse: self.parse, next: self.index + 1, end: self.following() }
    }

    /// Gives all the nodes inside this one, each before its children.
    #[inline]
    pub(super) fn descendants(self) -> impl Iterator<Item = Self> {
        let parse = self.parse;
        let first = self.index + 1;
        let inside = &parse.tree.nodes[first..self.following()];
        (first..).zip(inside).map(move |(index, stored)| SyntaxNode { parse, stored, index })
    }

    /// Panics for a node whose role is not one that the rule around it can hold. Only a mistake in
    /// the grammar can cause that, and never a record.
    pub(super) fn out_of_place(self) -> ! {
        unreachable!("the grammar has a rule with the role {:?} out of place", self.role())
    }
}

/// The children of a node, in order.
#[derive(Clone)]
pub(super) struct Children<'a> {
    parse: &'a Parse<'a>,
    /// The index of the next child.
    next: usize,
    /// The index after the parent's last descendant.
    end: usize,
}

impl<'a> Children<'a> {
    /// Gives the next child, which the grammar says is there.
    pub(super) fn required(&mut self) -> SyntaxNode<'a> {
        self.next().expect("the grammar requires this part")
    }
}

impl<'a> Iterator for Children<'a> {
    type Item = SyntaxNode<'a>;

    #[inline]
    fn next(&mut self) -> Option<SyntaxNode<'a>> {
        if self.next >= self.end {
            return None;
        }
        let node = self.parse.node(self.next)?;
        self.next = node.following();
        Some(node)
    }
}
