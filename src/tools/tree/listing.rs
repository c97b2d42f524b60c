//! Writes the nodes of a tree as text.
//!
//! A move is written anew, since its number and colour depend on where it stands. Every other
//! statement is copied from the source. Indenting and the rest of the standard spelling are left to
//! the formatter.

use std::fmt::Write;

use super::{GameTree, LineGap, NodeId, NodeKind, TreeCursor};
use crate::syntax::Labelled;

/// A setting that is to take the place of an old one, or else to be added.
pub(crate) struct NewSetting<'a> {
    pub(crate) text: &'a str,
    /// The slots of the settings that it can replace.
    pub(crate) replaces: Vec<String>,
}

/// What is written before each move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveLabels {
    /// Only its number. Such a move stays right when the setting `first` is changed.
    Numbers,
    NumbersAndColours,
}

/// What a statement is, as far as the space around it depends on that.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Neighbour {
    /// There is no statement, and no space is wanted.
    Nothing,
    Move,
    Choice,
    Comment,
    /// A `try {`.
    Opening,
    Other,
}

impl Neighbour {
    fn of(kind: &NodeKind) -> Self {
        match kind {
            NodeKind::Move(label) if label.action.is_turn() => Self::Move,
            NodeKind::Move(_) => Self::Choice,
            NodeKind::Comment => Self::Comment,
            NodeKind::Opening => Self::Opening,
            _ => Self::Other,
        }
    }
}

/// A text that is being written from the nodes of a tree.
struct Listing<'a> {
    tree: &'a GameTree,
    text: String,
    last: Neighbour,
    /// The node whose place in the text is wanted, if any is.
    sought: Option<NodeId>,
    /// The offset at which that node ends, once it has been written.
    end_of_sought: Option<usize>,
}

/// A `try` that a listing has opened and not yet closed.
struct OpenBlock {
    /// The next node to write in it.
    next: Option<NodeId>,
    closing: &'static str,
}

impl<'a> Listing<'a> {
    /// A listing that starts with the tree's `game NAME`.
    fn with_header(tree: &'a GameTree) -> Self {
        let text = format!("game {}", tree.header.dialect.name);
        Self::after(tree, text, Neighbour::Other)
    }

    /// A listing that goes on from `text`, whose last statement is of the kind `last`.
    fn after(tree: &'a GameTree, text: String, last: Neighbour) -> Self {
        Self { tree, text, last, sought: None, end_of_sought: None }
    }

    /// Writes the space between the last statement and the next.
    fn separate(&mut self, next: Neighbour, gap: LineGap) {
        use Neighbour::{Choice, Comment, Move, Nothing, Opening};
        self.text += match (self.last, next, gap) {
            (Nothing, _, _) => "",
            (_, _, LineGap::Blank) => "\n\n",
            (Move | Choice, Choice, _) => " ",
            (Comment, _, _) | (_, _, LineGap::Break) => "\n",
            (Opening, _, LineGap::None) | (_, Comment, LineGap::None) => " ",
            (_, _, LineGap::None) => "; ",
        };
        self.last = next;
    }

    /// Writes a node, with all that it holds.
    fn add(&mut self, id: NodeId, labels: MoveLabels) {
        if let Some(opening) = self.add_statement(id, labels) {
            self.add_block(self.tree[opening].next);
        }
    }

    /// Writes a node. Of a variation that cannot be copied it writes only the space before it, and
    /// gives its opening.
    fn add_statement(&mut self, id: NodeId, labels: MoveLabels) -> Option<NodeId> {
        let node = &self.tree[id];
        self.separate(Neighbour::of(&node.kind), node.gap);
        match &node.kind {
            NodeKind::Variation { opening, is_as_written: false, .. } => return Some(*opening),
            NodeKind::Move(label) => {
                let player = match labels {
                    MoveLabels::Numbers => None,
                    MoveLabels::NumbersAndColours => label.player,
                };
                let label = Labelled { player, ..label.clone() };
                write!(self.text, "{label}").expect("a string takes any text");
            }
            NodeKind::ImpliedSetting { spelling, .. } => self.text += spelling,
            _ => self.text += self.tree.text_of(id),
        }
        if self.sought == Some(id) {
            self.end_of_sought = Some(self.text.len());
        }
        None
    }

    /// Writes a `try` of the nodes from `first` to the end of its line. Edits can nest variations
    /// to any depth, so the open ones are kept in a list, and not on the call stack.
    fn add_block(&mut self, first: Option<NodeId>) {
        let mut blocks = vec![self.open_block(first)];
        while let Some(block) = blocks.last_mut() {
            let Some(id) = block.next else {
                self.text += block.closing;
                self.last = Neighbour::Other;
                blocks.pop();
                continue;
            };
            block.next = self.tree[id].next;
            if let Some(opening) = self.add_statement(id, MoveLabels::Numbers) {
                blocks.push(self.open_block(self.tree[opening].next));
            }
        }
    }

    /// Writes `try {`. A block of one short step stays on one line, unless the cursor is there, and
    /// so more steps are likely to follow.
    fn open_block(&mut self, first: Option<NodeId>) -> OpenBlock {
        let tree = self.tree;
        let is_short = first.filter(|&id| self.sought != Some(id)).is_some_and(|id| {
            tree[id].kind.is_step() && tree[id].next.is_none() && !tree.text_of(id).contains('\n')
        });
        self.text += if is_short { "try { " } else { "try {\n" };
        self.last = Neighbour::Nothing;
        OpenBlock { next: first, closing: if is_short { " }" } else { "\n}" } }
    }
}

impl GameTree {
    /// The whole record. The steps of the main line that `cursor` has undone are a `try` at its end.
    pub(crate) fn record_text(&self, cursor: TreeCursor) -> String {
        let undone = match self.is_in_variation(cursor) {
            true => None,
            false => self[self.finish_strategy(cursor).node].next,
        };
        let mut listing = Listing::with_header(self);
        for id in self.following(NodeId::ROOT).take_while(|&id| Some(id) != undone) {
            listing.add(id, MoveLabels::NumbersAndColours);
        }
        if undone.is_some() {
            listing.separate(Neighbour::Other, LineGap::Break);
            listing.add_block(undone);
        }
        listing.text + "\n"
    }

    /// A record whose main line is the way to `last`, even if that leads into variations. A problem
    /// is read from such a text, and an attempt at it is marked as one.
    pub(crate) fn text_up_to(&self, last: NodeId) -> String {
        let mut listing = Listing::with_header(self);
        for id in self.way_to(last) {
            listing.add(id, MoveLabels::Numbers);
        }
        listing.text
    }

    /// The steps and definitions between the record's problem and `last`. If the problem is not on
    /// the way to `last`, they are those from the start. They are a student's answer to that
    /// problem.
    pub(crate) fn text_since_problem(&self, last: NodeId) -> String {
        let way = self.way_to(last);
        let since = way.rsplit(|&id| Some(id) == self.problem).next().unwrap_or_default();
        let mut listing = Listing::after(self, String::new(), Neighbour::Nothing);
        for &id in since {
            if self[id].kind.is_step() || matches!(self[id].kind, NodeKind::Definition) {
                listing.add(id, MoveLabels::NumbersAndColours);
            }
        }
        listing.text
    }

    /// The statements that are played after the root to reach `last`, without the `try`s that the
    /// way enters.
    fn way_to(&self, last: NodeId) -> Vec<NodeId> {
        let mut way = Vec::new();
        let mut ancestors = self.ancestors(last);
        while let Some(id) = ancestors.next() {
            match self[id].kind {
                NodeKind::Header => {}
                NodeKind::Opening => drop(ancestors.next()),
                _ => way.push(id),
            }
        }
        way.reverse();
        way
    }

    /// The whole record with other settings. A new setting stands where the one that it replaces
    /// did, so that comments stay with it. The others follow the last old setting.
    pub(crate) fn text_with_settings(&self, mut settings: Vec<NewSetting<'_>>) -> String {
        let is_setting = |id: &NodeId| self[*id].kind.slot().is_some();
        let last_setting = self.following(NodeId::ROOT).filter(is_setting).last();
        let last_setting = last_setting.unwrap_or(NodeId::ROOT);
        let first_after = self[self.comment_beside(last_setting).unwrap_or(last_setting)].next;

        let mut listing = Listing::with_header(self);
        let mut nodes = self.following(NodeId::ROOT).peekable();
        while let Some(id) = nodes.next_if(|&id| Some(id) != first_after) {
            let slot = self[id].kind.slot();
            let replaces_it =
                |new: &NewSetting<'_>| new.replaces.iter().any(|old| slot == Some(old.as_str()));
            match settings.iter().position(replaces_it) {
                Some(index) => {
                    listing.separate(Neighbour::Other, self[id].gap);
                    listing.text += settings.remove(index).text;
                }
                None => listing.add(id, MoveLabels::Numbers),
            }
        }
        for setting in settings {
            listing.separate(Neighbour::Other, LineGap::None);
            listing.text += setting.text;
        }
        for id in nodes {
            listing.add(id, MoveLabels::Numbers);
        }
        listing.text
    }

    /// The text that the tree was read from, after edits that all follow the node `kept` in its
    /// line. Only the rest of that line is written anew. Also gives the offset in the new text at
    /// which [`Self::at_offset`] would find `cursor`.
    pub(crate) fn edited_text(&self, kept: NodeId, cursor: TreeCursor) -> (String, usize) {
        let original = self.source.original();
        let kept_end = self[kept].span.end();
        let line_end = self.end_of_line_in_source(self[kept].line);
        let after_line = &original[original[..line_end].trim_end().len().max(kept_end)..];

        let text = original[..kept_end].to_owned();
        let mut listing = Listing::after(self, text, Neighbour::of(&self[kept].kind));
        listing.sought = Some(self.anchor(cursor));
        for id in self.following(kept) {
            // A comment between `try` and `{` is part of the text that is kept.
            if self[id].kind.is_comment() && self[id].span.start() < kept_end {
                continue;
            }
            listing.add(id, MoveLabels::NumbersAndColours);
        }
        if !after_line.starts_with(['\n', '\r']) {
            listing.text.push('\n');
        }
        (listing.text + after_line, listing.end_of_sought.unwrap_or(kept_end))
    }
}
