//! A schedule, or list of moves that clears the board, as a *timeline* for each node: that node's
//! own moves. `annealing` works on this form, in which one node's moves can be chosen afresh while
//! the others stay.
//!
//! Time is cut into *rounds*. A node changes at most once in a round, and only if all that it needs
//! has a pebble before and after. Within a round pebbles come off first, so the peak is the
//! greatest *load*: the number of pebbles between two rounds.
//!
//! If c needs a and b, then `+a +b +c -b -a` has `+a` and `+b` in round 0, `+c` in round 1, and the
//! other two in round 2. Its loads are 0, 2, 3 and 1.

use std::ops::Range;

use super::super::problem::{NodeMove, PebblingProblem, Schedule};
use crate::draw::Holding;
use crate::games::pebble_graph::graph::AdjacencyLists;

/// A move in the timeline of its node.
#[derive(Clone, Copy)]
pub(super) struct TimedMove {
    pub(super) round: usize,
    /// What the node holds after the round.
    pub(super) to: Holding,
}

/// The moves of a schedule, sorted by node.
#[derive(Clone)]
pub(super) struct Timelines<'a> {
    pub(super) problem: &'a PebblingProblem,
    /// For each node, those that need it.
    pub(super) users: &'a AdjacencyLists,
    /// For each node, its moves in order.
    pub(super) lines: Vec<Vec<TimedMove>>,
    /// The number of rounds.
    pub(super) rounds: usize,
}

impl<'a> Timelines<'a> {
    /// Puts each move of `schedule` in the first round that it can have.
    pub(super) fn new(
        problem: &'a PebblingProblem,
        users: &'a AdjacencyLists,
        schedule: &Schedule,
    ) -> Self {
        let mut lines = vec![Vec::new(); problem.len()];
        let mut rounds = 1;
        // For each node, the round after its last move, and after the last move that needed it.
        let mut after_move = vec![0; problem.len()];
        let mut after_use = vec![0; problem.len()];
        for mv in &schedule.moves {
            let node = mv.node();
            let mut round: usize = after_move[node];
            round = round.max(after_use[node]);
            for need in problem.needs.of(node) {
                round = round.max(after_move[need]);
            }
            for need in problem.needs.of(node) {
                after_use[need] = after_use[need].max(round + 1);
            }
            after_move[node] = round + 1;
            rounds = rounds.max(round + 1);
            lines[node].push(TimedMove { round, to: mv.to });
        }
        Self { problem, users, lines, rounds }
    }

    /// Spreads the same moves over more `rounds`. That leaves empty rounds between them, in which
    /// annealing can put new moves.
    pub(super) fn stretch(&mut self, rounds: usize) {
        for mv in self.lines.iter_mut().flatten() {
            mv.round = (mv.round as u64 * rounds as u64 / self.rounds as u64) as usize;
        }
        self.rounds = rounds;
    }

    /// Returns each range of rounds all through which `node` has this `holding`. A range starts
    /// with the round after the holding comes, and stops short of the round that ends it.
    #[inline]
    pub(super) fn spans(
        &self,
        node: usize,
        holding: Holding,
    ) -> impl Iterator<Item = Range<usize>> {
        let mut moves = self.lines[node].iter();
        // The round from which the node holds something, and what that is, until its moves run out.
        let mut stretch = Some((0, self.problem.start[node]));
        std::iter::from_fn(move || {
            loop {
                let (start, held) = stretch?;
                let next = moves.next();
                stretch = next.map(|mv| (mv.round + 1, mv.to));
                if held == holding {
                    return Some(start..next.map_or(self.rounds, |mv| mv.round));
                }
            }
        })
    }

    /// Returns the load before each round, and after the last.
    pub(super) fn loads(&self) -> Vec<usize> {
        let mut gains = vec![0; self.rounds + 1];
        for mv in self.lines.iter().flatten() {
            gains[mv.round + 1] += if mv.to == Holding::Pebble { 1 } else { -1 };
        }
        let mut load = self.problem.pebbles_at_start();
        let add = |gain: isize| {
            load = load.wrapping_add_signed(gain);
            load
        };
        gains.into_iter().map(add).collect()
    }

    pub(super) fn turns(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    pub(super) fn cost(&self) -> u64 {
        let mut cost = 0;
        for (node, line) in self.lines.iter().enumerate() {
            let prices = self.problem.prices(node);
            cost += line.iter().map(|mv| prices.of(mv.to)).sum::<u64>();
        }
        cost
    }

    /// Returns the moves round by round, and within a round those that take a pebble off first.
    pub(super) fn schedule(&self) -> Schedule {
        let mut moves = Vec::with_capacity(self.turns());
        for (node, line) in self.lines.iter().enumerate() {
            moves.extend(line.iter().map(|mv| (mv.round, NodeMove::new(node, mv.to))));
        }
        moves.sort_unstable_by_key(|&(round, mv)| (round, mv.to == Holding::Pebble, mv.node()));
        self.problem.schedule(moves.iter().map(|&(_, mv)| mv).collect())
    }
}
