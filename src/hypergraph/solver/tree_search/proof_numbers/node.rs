//! One position of the search by proof numbers: what is known of it, and which move to search next.
//!
//! A move is a set of one cell, and a pass is the empty set. *Labels* rename cells by the part that they play.

use super::Win;
use crate::hypergraph::solver::steering::{Edge, Numbers, OpenMoves};
use crate::hypergraph::solver::tree_search::{CanonicalLabels, TableBits};
use crate::search::Key;

/// What is known of whether the attacker wins a position.
#[derive(Clone, Copy)]
pub(super) enum Finding<S> {
    Won(Win<S>),
    Lost,
    Open(Numbers),
}

/// A position of the graph.
pub(super) enum Node<S> {
    Won(Win<S>),
    Lost,
    Open(OpenNode<S>),
}

/// A position that is not yet settled.
pub(super) struct OpenNode<S> {
    pub(super) moves: OpenMoves,
    /// Whether the defender only blocks, so that a win's zone shows which replies are left.
    pub(super) is_weak: bool,
    /// Where the defender is to move, the zones of the wins against the replies that are beaten, and
    /// the first move of the last of those wins.
    pub(super) beaten: Win<S>,
}

/// What a thread is to do at a position.
pub(super) enum Step<S> {
    Return(Finding<S>),
    Descend(Choice<S>),
}

/// A move that is to be searched.
#[derive(Clone, Copy)]
pub(super) struct Choice<S> {
    pub(super) cell: S,
    /// The numbers at which the search below it is to stop.
    pub(super) limit: Numbers,
    /// An attack that has beaten another reply, or the empty set.
    pub(super) hint: S,
}

impl<S: TableBits> Finding<S> {
    fn renamed(self, rename: impl Fn(S) -> S) -> Self {
        match self {
            Self::Won(win) => Self::Won(Win { zone: rename(win.zone), first: rename(win.first) }),
            Self::Lost | Self::Open(_) => self,
        }
    }

    pub(super) fn in_labels<const N: usize>(self, labels: &CanonicalLabels<N>) -> Self {
        self.renamed(|cells| labels.labels_of(cells))
    }

    pub(super) fn in_cells<const N: usize>(self, labels: &CanonicalLabels<N>) -> Self {
        self.renamed(|set| labels.cells_of(set))
    }
}

impl<S: TableBits> Choice<S> {
    pub(super) fn in_cells<const N: usize>(self, labels: &CanonicalLabels<N>) -> Self {
        Self { cell: labels.cells_of(self.cell), hint: labels.cells_of(self.hint), ..self }
    }
}

impl<S: TableBits> Node<S> {
    /// The node that has just been made, with its cells renamed to their `labels`.
    pub(super) fn in_labels<const N: usize>(mut self, labels: &CanonicalLabels<N>) -> Self {
        let win = match &mut self {
            Self::Lost => return self,
            Self::Won(win) => win,
            Self::Open(node) => {
                let mut label_of = [0; N];
                for (label, cell) in labels.cells().enumerate() {
                    label_of[cell] = label as u8;
                }
                for edge in &mut node.moves.edges {
                    edge.cell = edge.cell.map(|cell| label_of[usize::from(cell)]);
                }
                &mut node.beaten
            }
        };
        *win = Win { zone: labels.labels_of(win.zone), first: labels.labels_of(win.first) };
        self
    }

    /// Takes in what has been found after the mover's stone on `cell`.
    pub(super) fn update(&mut self, cell: S, finding: Finding<S>) {
        let Self::Open(node) = self else { return };
        match finding {
            Finding::Open(numbers) => {
                if let Some(edge) = node.edge(cell) {
                    edge.numbers = numbers;
                }
            }
            Finding::Won(win) if node.moves.is_attack => {
                *self = Self::Won(Win { zone: win.zone | cell, first: cell });
            }
            Finding::Won(win) => node.beat(cell, win),
            Finding::Lost if node.moves.is_attack => {
                node.moves.edges.retain(|edge| edge.as_set::<S>() != cell)
            }
            // If a pass holds, then so does any move.
            Finding::Lost => *self = Self::Lost,
        }
        self.settle_if_no_move_is_left();
    }

    /// A player who has no good move left has failed.
    pub(super) fn settle_if_no_move_is_left(&mut self) {
        if let Self::Open(node) = self
            && node.moves.edges.is_empty()
        {
            *self = if node.moves.is_attack { Self::Lost } else { Self::Won(node.beaten) };
        }
    }

    /// About the memory that the node takes in the graph.
    pub(super) fn bytes(&self) -> usize {
        let edges = if let Self::Open(node) = self { node.moves.edges.capacity() } else { 0 };
        // A hash map may be half empty, and holds its old slots too while it grows.
        3 * size_of::<(Key, Self)>() + edges * size_of::<Edge>()
    }
}

impl<S: TableBits> OpenNode<S> {
    pub(super) fn edge(&mut self, cell: S) -> Option<&mut Edge> {
        self.moves.edges.iter_mut().find(|edge| edge.as_set::<S>() == cell)
    }

    /// Drops `reply`, against which the attacker has `win`. In the weak game, that beats every reply
    /// outside its zone as well, and a pass too.
    fn beat(&mut self, reply: S, win: Win<S>) {
        let is_beaten = |cell: S| cell == reply || (self.is_weak && !cell.meets(win.zone));
        let count_before = self.moves.edges.len();
        self.moves.edges.retain(|edge| !is_beaten(edge.as_set()));
        if self.moves.edges.len() < count_before {
            self.beaten.zone = self.beaten.zone | win.zone;
        }
        if win.first != S::NONE {
            self.beaten.first = win.first;
        }
    }

    /// Picks the move that looks best, unless one of the position's numbers has reached `limit`.
    pub(super) fn choose(&mut self, limit: Numbers) -> Step<S> {
        let Some((index, limit)) = self.moves.choose(limit) else {
            return Step::Return(Finding::Open(self.moves.numbers()));
        };
        let edge = &mut self.moves.edges[index];
        edge.visitors += 1;
        Step::Descend(Choice { cell: edge.as_set(), limit, hint: self.beaten.first })
    }
}
