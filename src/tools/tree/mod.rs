//! The tree of variations: the one model of a record that is being explored.
//!
//! Each statement of a record is a node. The statements of one line of play are linked in the order
//! of the text, and a `try` is a node from which a second line hangs:
//!
//! ```text
//! game gttt line 3        Header ─ Setting ─ b2 ─ Variation ─ b1
//! b2                                                 │
//! try { a1 c3 }                                   Opening ─ a1 ─ c3
//! b1
//! ```
//!
//! A *step* is a statement that play can be undone by: a move, a choice, or a strategy. A strategy
//! is one node however many moves it makes, and no node holds a position, so the tree is never much
//! larger than its text. The position after a node is that which its ancestors give when they are
//! played in order.
//!
//! | file | job |
//! | --- | --- |
//! | `reader` | turns what an interpreter plays into entries for the tree |
//! | `edit` | adds those entries at a cursor, and keeps the line that they leave as a variation |
//! | `cursor` | finds positions: by undo, redo, turn, variation, or place in the text |
//! | `replay` | plays nodes again |
//! | `listing` | writes nodes as text |
//!
//! A workbench, in the folder of that name, adds the position at one cursor.

mod cursor;
mod edit;
mod listing;
mod reader;
mod replay;
mod source;

use std::iter::successors;
use std::ops::{Index, IndexMut};

pub(crate) use cursor::{Destination, Travel, TreeCursor, part_of_problem};
pub(crate) use listing::NewSetting;
pub(crate) use reader::{TreeEntry, TreeReader};
pub(crate) use replay::play_action;
pub(crate) use source::SourceText;

use crate::syntax::{Colour, Header, Labelled};
use crate::text::{Diagnostic, Span};
use crate::tools::format;

/// A record with its variations, comments and claims.
#[derive(Clone)]
pub(crate) struct GameTree {
    header: Header,
    /// The text that the spans of the nodes point into.
    pub(crate) source: SourceText,
    nodes: Vec<TreeNode>,
    /// The `def`s, in the order of the main line.
    definitions: Vec<NodeId>,
    /// The last `ask` or `goal`, if the record poses a problem.
    problem: Option<NodeId>,
}

/// Names a node of a [`GameTree`]. It stays valid while the tree is added to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(u32);

impl NodeId {
    /// The `game NAME` with which the main line opens.
    pub(crate) const ROOT: Self = Self(0);
}

/// One statement of a record.
#[derive(Clone)]
pub(crate) struct TreeNode {
    pub(crate) kind: NodeKind,
    /// Where it is written, with its block. A variation that an edit made has an empty span.
    pub(crate) span: Span,
    gap: LineGap,
    /// The number of steps from the start up to this node, itself included.
    steps: u32,
    /// The state of play after this node.
    state: PlayState,
    /// The first node of its line: the root, or the opening of a variation.
    pub(crate) line: NodeId,
    /// The node that is played before it. For an opening, that is its variation.
    previous: Option<NodeId>,
    /// The next node of the same line.
    next: Option<NodeId>,
}

/// What a statement is, as far as exploring a record needs to know.
#[derive(Clone)]
pub(crate) enum NodeKind {
    /// The record's `game NAME`.
    Header,
    /// A setting. No two settings of a record have the same `slot`.
    Setting {
        slot: String,
    },
    /// The setting that a shorthand such as `TorusGTTT(4,3)` stands for.
    ImpliedSetting {
        slot: String,
        spelling: String,
    },
    Comment,
    Definition,
    /// A move or a choice that is written out.
    Move(Labelled),
    /// A call, a loop, or a move whose number is computed. It may make no move at all.
    Strategy {
        first_move: Option<Labelled>,
        /// Whether an error stopped it after the moves that the tree counts.
        is_cut_short: bool,
    },
    /// An `expect`. It has a fault if it was judged, and found false or left undecided.
    Claim {
        fault: Option<Box<Diagnostic>>,
    },
    Show,
    /// An `ask` or a `goal`.
    Demand,
    /// A `try`, as a statement of the line that holds it.
    Variation {
        opening: NodeId,
        /// Its `}`, unless an edit made the variation.
        closing_brace: Option<Span>,
        /// Whether its nodes are still just those that its span holds.
        is_as_written: bool,
    },
    /// The `try {` with which the line of a variation opens.
    Opening,
}

/// What parts a statement from the one before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LineGap {
    /// The two are on one line.
    None,
    /// The statement starts the next line.
    Break,
    /// There is a blank line between them.
    Blank,
}

/// How far a game has come.
#[derive(Clone, Copy, Default)]
pub(crate) struct PlayState {
    /// The number of turns played.
    turn: u64,
    /// Who makes the next move or choice.
    decider: Option<Colour>,
}

impl NodeKind {
    /// Whether undo takes the statement back as one step.
    pub(crate) fn is_step(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Strategy { .. })
    }

    /// The first move that the statement makes, if it makes any.
    pub(crate) fn first_move(&self) -> Option<Labelled> {
        match self {
            Self::Move(label) => Some(label.clone()),
            Self::Strategy { first_move, .. } => first_move.clone(),
            _ => None,
        }
    }

    /// The slot that the statement fills, if it is a setting. A slot is what a record may set only
    /// once. It is the setting's key, such as `board`, followed by a tag's own key or a declared
    /// name if there is one.
    pub(crate) fn slot(&self) -> Option<&str> {
        match self {
            Self::Setting { slot } | Self::ImpliedSetting { slot, .. } => Some(slot),
            _ => None,
        }
    }

    /// Whether the statement ends the settings.
    pub(crate) fn is_play(&self) -> bool {
        !matches!(self, Self::Header | Self::Comment) && self.slot().is_none()
    }

    fn is_comment(&self) -> bool {
        matches!(self, Self::Comment)
    }
}

impl GameTree {
    /// A tree that has only the `header` with which `text` starts. The statements after the header
    /// are added by [`Self::insert`], as an interpreter plays them.
    pub(crate) fn new(header: Header, text: &str) -> Self {
        let root = TreeNode {
            kind: NodeKind::Header,
            span: header.span,
            gap: LineGap::None,
            steps: 0,
            state: PlayState::default(),
            line: NodeId::ROOT,
            previous: None,
            next: None,
        };
        let implied = header.implied.as_ref().map(|(_, setting)| NodeKind::ImpliedSetting {
            slot: setting.slot(),
            spelling: format::setting(setting),
        });
        let mut tree = Self {
            header,
            source: SourceText::new(text),
            nodes: vec![root],
            definitions: Vec::new(),
            problem: None,
        };
        if let Some(kind) = implied {
            tree.add_after(NodeId::ROOT, kind, tree.header.span, LineGap::None);
        }
        tree
    }

    pub(crate) fn header(&self) -> &Header {
        &self.header
    }

    /// The number of nodes, which grows with every edit that adds to the record. Comparing it
    /// before and after an edit tells whether the text must be rewritten.
    pub(crate) fn size(&self) -> usize {
        self.nodes.len()
    }

    /// The text of a node as it was written.
    pub(crate) fn text_of(&self, id: NodeId) -> &str {
        self[id].span.of(self.source.text())
    }

    /// The nodes after `id` in its line. After the root, these are the whole main line.
    pub(crate) fn following(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(self[id].next, |&id| self[id].next)
    }

    /// The node `id`, and then each node that is played before it, back to the root.
    pub(crate) fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(id), |&id| self[id].previous)
    }

    /// The node that is played before `id`, which must not be the root.
    pub(crate) fn parent(&self, id: NodeId) -> NodeId {
        self[id].previous.expect("only the root has no parent")
    }

    /// The last `ask` or `goal`, if the record poses a problem.
    pub(crate) fn problem(&self) -> Option<NodeId> {
        self.problem
    }

    /// The number of moves and choices that a step makes.
    pub(crate) fn moves_in(&self, id: NodeId) -> u64 {
        match self[id].kind {
            NodeKind::Move(_) => 1,
            NodeKind::Strategy { .. } => self[id].state.turn - self[self.parent(id)].state.turn,
            _ => 0,
        }
    }

    /// The number of moves and choices in all the lines together.
    pub(crate) fn move_count(&self) -> u64 {
        self.ids().map(|id| self.moves_in(id)).sum()
    }

    /// Whether any line has an `expect` or a `show`.
    pub(crate) fn has_claim_or_show(&self) -> bool {
        self.ids().any(|id| matches!(self[id].kind, NodeKind::Claim { .. } | NodeKind::Show))
    }

    /// Every node, in the order in which they were added.
    fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    /// The node before a statement and before the comments directly above it, which belong to it.
    fn before_comments(&self, statement: NodeId) -> NodeId {
        let mut below = statement;
        loop {
            let above = self.parent(below);
            let is_attached = self[above].kind.is_comment()
                && self[above].gap != LineGap::None
                && self[below].gap == LineGap::Break;
            if !is_attached {
                return above;
            }
            below = above;
        }
    }

    /// The comment at the end of the line of text in which `step` ends, unless another step or a
    /// variation comes between them.
    pub(crate) fn comment_on_line_of(&self, step: NodeId) -> Option<NodeId> {
        let mut rest_of_line = self.following(step).take_while(|&id| {
            let node = &self[id];
            let is_branch = matches!(node.kind, NodeKind::Variation { .. });
            node.gap == LineGap::None && !node.kind.is_step() && !is_branch
        });
        rest_of_line.find(|&id| self[id].kind.is_comment())
    }

    /// The comment that stands directly beside a statement, on the same line, if there is one.
    fn comment_beside(&self, statement: NodeId) -> Option<NodeId> {
        let next = self[statement].next?;
        let is_beside = self[next].kind.is_comment() && self[next].gap == LineGap::None;
        is_beside.then_some(next)
    }
}

impl Index<NodeId> for GameTree {
    type Output = TreeNode;

    fn index(&self, id: NodeId) -> &TreeNode {
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<NodeId> for GameTree {
    fn index_mut(&mut self, id: NodeId) -> &mut TreeNode {
        &mut self.nodes[id.0 as usize]
    }
}
