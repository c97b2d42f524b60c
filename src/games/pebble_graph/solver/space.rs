//! The positions of a small problem, as bits.

use super::state::State;
use super::symmetry::{Layout, Symmetry};
use crate::draw::Holding;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Forward,
    Backward,
}

pub(super) struct Space<S> {
    needs: Vec<S>,
    all: S,
    /// From a node's pebble to its ghost; 0 if there are none.
    shift: usize,
    supply: u32,
    ghosts: u32,
    /// Whether ghosts are made even where the pebble could be taken back, which is never better.
    is_thorough: bool,
    /// The nodes that could then have a ghost.
    hauntable: S,
    pub(super) start: S,
    pub(super) goal: S,
    pub(super) symmetry: Symmetry<S>,
}

impl<S: State> Space<S> {
    pub(super) fn new(layout: &Layout, is_thorough: bool) -> Self {
        let problem = &layout.problem;
        let (count, shift) = (problem.len(), if problem.ghosts > 0 { problem.len() } else { 0 });
        let state = |holdings: &[Holding]| {
            let having = |of: Holding| S::of((0..count).filter(|&node| holdings[node] == of));
            having(Holding::Counter) | having(Holding::Ghost) << shift
        };
        Self {
            needs: (0..count).map(|node| S::of(problem.needs.of(node))).collect(),
            all: S::of(0..count),
            shift,
            supply: problem.supply as u32,
            ghosts: problem.ghosts as u32,
            is_thorough,
            hauntable: S::of((0..count).filter(|&node| {
                is_thorough
                    || problem.needs.of(node).len() > 0
                    || problem.start[node] == Holding::Ghost
            })),
            start: state(&problem.start),
            goal: state(&problem.goal),
            symmetry: Symmetry::new(layout, shift),
        }
    }

    /// Whether every move can be undone.
    pub(super) fn is_two_way(&self) -> bool {
        self.shift == 0
    }

    /// The pebbles, and the ghosts.
    #[inline]
    fn parts(&self, state: S) -> (S, S) {
        (state & self.all, (state >> self.shift).when(self.shift > 0))
    }

    /// Gives `visit` each state that one move leads to, or comes from.
    #[inline]
    pub(super) fn neighbours(&self, state: S, way: Way, mut visit: impl FnMut(S)) {
        let (pebbles, ghosts) = self.parts(state);
        let ready = |ready: S, (node, &needs): (usize, &S)| {
            ready | S::one(node).when(!needs.meets(!pebbles))
        };
        let ready = self.needs.iter().enumerate().fold(S::NONE, ready);
        let (may_put, may_haunt) = (pebbles.count() < self.supply, ghosts.count() < self.ghosts);
        let plain = ready & (pebbles | (!ghosts).when(may_put));
        plain.cells().for_each(|node| visit(state ^ S::one(node)));
        let (haunted, revived) = ((pebbles & self.hauntable).when(may_haunt), ghosts.when(may_put));
        let stuck = !ready.when(!self.is_thorough);
        let spooky = if way == Way::Forward {
            haunted & stuck | revived & ready
        } else {
            haunted & ready | revived & stuck
        };
        spooky.cells().for_each(|node| visit(state ^ S::one(node) ^ S::one(node + self.shift)));
    }

    /// The turns between two states if pebbles and ghosts had no limit.
    #[inline]
    pub(super) fn least_turns(&self, from: S, to: S) -> u32 {
        let ((before, old_ghosts), (after, new_ghosts)) = (self.parts(from), self.parts(to));
        let held = before | after;
        // The nodes that must have a move that has needs.
        let mut busy = ((before ^ after) | (old_ghosts ^ new_ghosts)) & !(before & new_ghosts);
        let mut open = busy;
        while open != S::NONE {
            let more = self.needs[open.first()] & !(held | busy);
            (busy, open) = (busy | more, open.without_first() | more);
        }
        (before ^ after).count() + 2 * (busy & !held).count()
    }

    /// The move between two neighbours.
    pub(super) fn step(&self, from: S, to: S) -> (u32, Holding) {
        let (node, (pebbles, ghosts)) = ((from ^ to).first(), self.parts(to));
        let holding = match (pebbles.has(node), ghosts.has(node)) {
            (true, _) => Holding::Counter,
            (_, true) => Holding::Ghost,
            _ => Holding::Nothing,
        };
        (node as u32, holding)
    }
}
