//! A schedule as a timeline for each node, any one of which can be drawn again given the others.
//!
//! Time is cut into rounds. A node changes at most once in a round, and only if all that it needs
//! has a pebble before and after. Within a round pebbles come off first, so the peak is the
//! greatest *load*: the number of pebbles between two rounds.

use super::super::graph::Lists;
use super::problem::{Problem, Schedule};
use crate::draw::Holding::{self, Counter, Ghost, Nothing};

/// Each round in which a node changes, and what it then holds.
type Timeline = Vec<(usize, Holding)>;

#[derive(Clone)]
pub(super) struct Timelines<'a> {
    pub(super) problem: &'a Problem,
    pub(super) users: &'a Lists,
    pub(super) lines: Vec<Timeline>,
    pub(super) rounds: usize,
}

impl<'a> Timelines<'a> {
    /// With each move in the first round that it can have.
    pub(super) fn new(problem: &'a Problem, users: &'a Lists, schedule: &Schedule) -> Self {
        let (mut lines, mut rounds) = (vec![Timeline::new(); problem.len()], 1);
        // The round after each node's last change, and after the last that needed it.
        let (mut changed, mut used) = (vec![0; problem.len()], vec![0; problem.len()]);
        for &(node, to) in &schedule.moves {
            let node = node as usize;
            let round = problem
                .needs
                .of(node)
                .map(|need| changed[need])
                .fold(changed[node].max(used[node]), usize::max);
            problem.needs.of(node).for_each(|need| used[need] = used[need].max(round + 1));
            (changed[node], rounds) = (round + 1, rounds.max(round + 1));
            lines[node].push((round, to));
        }
        Self { problem, users, lines, rounds }
    }

    /// Spreads the same changes over more rounds.
    pub(super) fn stretch(&mut self, rounds: usize) {
        let scale = |round: usize| (round as u64 * rounds as u64 / self.rounds as u64) as usize;
        self.lines.iter_mut().flatten().for_each(|change| change.0 = scale(change.0));
        self.rounds = rounds;
    }

    /// Each stretch in which a node holds something: from the round after it comes to the round
    /// that ends it.
    #[inline]
    pub(super) fn spans(&self, node: usize, of: Holding) -> impl Iterator<Item = (usize, usize)> {
        let line = &self.lines[node];
        let starts = [(0, self.problem.start[node])]
            .into_iter()
            .chain(line.iter().map(|&(round, to)| (round + 1, to)));
        let end = move |index: usize| line.get(index).map_or(self.rounds, |change| change.0);
        starts
            .enumerate()
            .filter(move |(_, start)| start.1 == of)
            .map(move |(index, start)| (start.0, end(index)))
    }

    /// Before each round, and after the last.
    pub(super) fn loads(&self) -> Vec<usize> {
        let mut gains = vec![0; self.rounds + 1];
        gains[0] =
            self.problem.start.iter().filter(|&&holding| holding == Counter).count() as isize;
        for &(round, to) in self.lines.iter().flatten() {
            gains[round + 1] += if to == Counter { 1 } else { -1 };
        }
        let add = |load: &mut usize, gain| {
            *load = load.wrapping_add_signed(gain);
            Some(*load)
        };
        gains.into_iter().scan(0, add).collect()
    }

    pub(super) fn turns(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    pub(super) fn schedule(&self) -> Schedule {
        let changes = self
            .lines
            .iter()
            .zip(0..)
            .flat_map(|(line, node)| line.iter().map(move |&(round, to)| (round, node, to)));
        let mut changes = Vec::from_iter(changes);
        changes.sort_unstable_by_key(|&(round, node, to)| {
            (round, !matches!(to, Nothing | Ghost), node)
        });
        self.problem.schedule(changes.into_iter().map(|(_, node, to)| (node, to)).collect())
    }
}
