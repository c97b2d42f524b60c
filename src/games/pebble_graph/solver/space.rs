//! The positions of a small problem as bits, and the moves between them.
//!
//! This is the graph of positions that the exact search, in `bidirectional`, walks from both ends.
//! With three nodes and ghosts, the state `0b010_001` has a pebble on node 0 and a ghost on node 1.

use std::hash::Hash;
use std::ops::{Shl, Shr};

use super::problem::{NodeMove, PebblingProblem};
use crate::draw::Holding;
use crate::search::Bits;

/// A position, called a *state*. It has a bit for each node's pebble, and if there can be ghosts,
/// above all those another for each node's ghost.
pub(super) trait GraphState:
    Bits + Hash + Shl<usize, Output = Self> + Shr<usize, Output = Self>
{
}

impl GraphState for u64 {}
impl GraphState for u128 {}

/// Whether a search follows moves from the start, or undoes them from the goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchDirection {
    Forward,
    Backward,
}

impl SearchDirection {
    pub(super) fn opposite(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}

/// Which of the moves that make a ghost are searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GhostMoves {
    /// Only those whose pebble could not be taken back instead, since a ghost is never better.
    Useful,
    /// All of them, as is needed to list every best move.
    All,
}

/// The states of one problem.
pub(super) struct GraphSpace<S> {
    /// For each node, the nodes that it needs.
    needs: Vec<S>,
    all_nodes: S,
    /// How far a node's ghost lies above its pebble in a state, or 0 if there are no ghosts.
    pub(super) ghost_shift: usize,
    supply: u32,
    most_ghosts: u32,
    ghost_moves: GhostMoves,
    /// The nodes that can ever have a ghost, given `ghost_moves`.
    ghost_nodes: S,
    pub(super) start: S,
    pub(super) goal: S,
}

impl<S: GraphState> GraphSpace<S> {
    /// Makes the space of `problem`, whose states must fit in `S`.
    pub(super) fn new(problem: &PebblingProblem, ghost_moves: GhostMoves) -> Self {
        let nodes = || 0..problem.len();
        let ghost_shift = if problem.ghosts > 0 { problem.len() } else { 0 };
        let state = |holdings: &[Holding]| {
            let having = |holding| S::of(nodes().filter(|&node| holdings[node] == holding));
            having(Holding::Pebble) | (having(Holding::Ghost) << ghost_shift)
        };
        // The pebble of a node that needs nothing can always be taken back.
        let can_have_ghost = |&node: &usize| {
            ghost_moves == GhostMoves::All
                || problem.needs.of(node).len() > 0
                || problem.start[node] == Holding::Ghost
        };
        Self {
            needs: nodes().map(|node| S::of(problem.needs.of(node))).collect(),
            all_nodes: S::of(nodes()),
            ghost_shift,
            supply: problem.supply as u32,
            most_ghosts: problem.ghosts as u32,
            ghost_moves,
            ghost_nodes: S::of(nodes().filter(can_have_ghost)),
            start: state(&problem.start),
            goal: state(&problem.goal),
        }
    }

    /// Returns whether every move can be undone, which is so if there are no ghosts. The search
    /// then need not remember every state that it has seen, only its last layers.
    pub(super) fn can_undo_every_move(&self) -> bool {
        self.ghost_shift == 0
    }

    /// Returns the nodes that have a pebble in `state`.
    #[inline]
    fn pebbles(&self, state: S) -> S {
        state & self.all_nodes
    }

    /// Returns the nodes that have a ghost in `state`, moved down to the bits of their pebbles.
    #[inline]
    fn ghosts(&self, state: S) -> S {
        (state >> self.ghost_shift).when(self.ghost_shift > 0)
    }

    /// Gives `visit` each state that one move leads to from `state`, or going backward, each state
    /// from which one move leads to it.
    #[inline]
    pub(super) fn neighbours(
        &self,
        state: S,
        direction: SearchDirection,
        mut visit: impl FnMut(S),
    ) {
        let pebbles = self.pebbles(state);
        let ghosts = self.ghosts(state);
        let has_spare_pebble = pebbles.count() < self.supply;
        let has_spare_ghost = ghosts.count() < self.most_ghosts;
        // A node is ready if all that it needs has a pebble.
        let mut ready = S::NONE;
        for (node, &needs) in self.needs.iter().enumerate() {
            ready = ready | S::one(node).when(!needs.meets(!pebbles));
        }

        // A pebble is put on an empty node or taken back, and each of these undoes the other.
        let toggled = ready & (pebbles | (!ghosts).when(has_spare_pebble));
        for node in toggled.cells() {
            visit(state ^ S::one(node));
        }

        // A pebble becomes a ghost or a ghost a pebble. Only the second needs its node to be ready.
        let to_ghost = (pebbles & self.ghost_nodes).when(has_spare_ghost);
        let to_pebble = ghosts.when(has_spare_pebble);
        let may_make_ghost = !ready.when(self.ghost_moves == GhostMoves::Useful);
        let exchanged = match direction {
            SearchDirection::Forward => (to_ghost & may_make_ghost) | (to_pebble & ready),
            SearchDirection::Backward => (to_ghost & ready) | (to_pebble & may_make_ghost),
        };
        for node in exchanged.cells() {
            visit(state ^ S::one(node) ^ S::one(node + self.ghost_shift));
        }
    }

    /// Returns the turns between two states if pebbles and ghosts had no limit, which is a lower
    /// bound on the turns with limits. The search uses it to drop states that cannot lie on a short
    /// enough clearing.
    #[inline]
    pub(super) fn least_turns(&self, from: S, to: S) -> u32 {
        let before = self.pebbles(from);
        let after = self.pebbles(to);
        let held = before | after;
        // Every node that differs needs its needs pebbled, unless its pebble only becomes a ghost.
        let differing = (before ^ after) | (self.ghosts(from) ^ self.ghosts(to));
        let mut must_move = differing & !(before & self.ghosts(to));
        let mut unexamined = must_move;
        while unexamined != S::NONE {
            let more = self.needs[unexamined.first()] & !(held | must_move);
            must_move = must_move | more;
            unexamined = unexamined.without_first() | more;
        }
        // A node that has a pebble at neither end must gain one and lose it again.
        (before ^ after).count() + 2 * (must_move & !held).count()
    }

    /// Returns the move that leads `from` one state `to` its neighbour. Every move changes its
    /// node's pebble, so the lowest bit that differs is the node.
    pub(super) fn move_between(&self, from: S, to: S) -> NodeMove {
        let node = (from ^ to).first();
        let holding = if self.pebbles(to).has(node) {
            Holding::Pebble
        } else if self.ghosts(to).has(node) {
            Holding::Ghost
        } else {
            Holding::Nothing
        };
        NodeMove::new(node, holding)
    }
}
