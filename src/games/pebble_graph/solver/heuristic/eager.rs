//! Eager clean-up, which takes each pebble off as soon as nothing more is wanted of it.
//!
//! If x needs a, and y needs b, then `+a +x +b +y -b -a` becomes `+a +x -a +b +y -b`, with one
//! pebble fewer at its peak. The moves stay the same, and those that put pebbles keep their order.
//!
//! A *stay* is a stretch of time for which a node has a pebble, and its *removal* is the move that
//! ends it. The board must start empty.

use super::super::problem::{NodeMove, PebblingProblem};
use crate::draw::Holding;

/// Returns the same `moves`, with each removal as early as it can be.
pub(super) fn cleaned_eagerly(problem: &PebblingProblem, moves: &[NodeMove]) -> Vec<NodeMove> {
    let mut cleaner = EagerCleaner::new(problem, moves);
    let puts = moves.iter().filter(|mv| mv.to == Holding::Pebble);
    for (stay, mv) in puts.enumerate() {
        cleaner.put(mv.node(), stay);
        while let Some(node) = cleaner.candidates.pop() {
            cleaner.try_to_remove(node);
        }
    }
    cleaner.moves
}

/// A stay of the old schedule. They are numbered in the order in which they start.
struct Stay {
    node: u32,
    /// What the removal leaves, or a pebble if there is no removal.
    leaves: Holding,
    /// The moves that use this stay in the old schedule, and have yet to be made in the new one.
    uses_left: u32,
    /// Where `EagerCleaner::used_by_removals` lists the stays that the removal uses.
    first_used: usize,
}

/// Writes the new schedule. A stay lasts until all the moves that used it have been made, so each
/// removal can still be made at its old time, if no sooner.
struct EagerCleaner<'a> {
    problem: &'a PebblingProblem,
    stays: Vec<Stay>,
    /// For each removal that takes a pebble back, the stay of each need in the old schedule.
    used_by_removals: Vec<u32>,
    /// The stay of each node that has a pebble after the new moves so far.
    present: Vec<Option<u32>>,
    /// For each node, the users that are only waiting for its pebble, to give their own back.
    waiting: Vec<Vec<u32>>,
    /// The nodes whose pebbles may have become free to go.
    candidates: Vec<usize>,
    moves: Vec<NodeMove>,
}

impl<'a> EagerCleaner<'a> {
    /// Finds the stays of the old `moves`, and counts the uses of each.
    fn new(problem: &'a PebblingProblem, moves: &[NodeMove]) -> Self {
        let mut stays: Vec<Stay> = Vec::new();
        let mut used_by_removals = Vec::new();
        let mut latest = vec![0; problem.len()];
        for mv in moves {
            let node = mv.node();
            if mv.to == Holding::Pebble {
                latest[node] = stays.len();
                stays.push(Stay { node: node as u32, leaves: mv.to, uses_left: 0, first_used: 0 });
            } else {
                stays[latest[node]].leaves = mv.to;
                stays[latest[node]].first_used = used_by_removals.len();
            }
            if mv.to == Holding::Nothing {
                used_by_removals.extend(problem.needs.of(node).map(|need| latest[need] as u32));
            }
            if mv.to != Holding::Ghost {
                for need in problem.needs.of(node) {
                    stays[latest[need]].uses_left += 1;
                }
            }
        }
        Self {
            problem,
            stays,
            used_by_removals,
            present: vec![None; problem.len()],
            waiting: vec![Vec::new(); problem.len()],
            candidates: Vec::new(),
            moves: Vec::with_capacity(moves.len()),
        }
    }

    /// Makes the move that starts this `stay` of `node`.
    fn put(&mut self, node: usize, stay: usize) {
        self.moves.push(NodeMove::new(node, Holding::Pebble));
        self.present[node] = Some(stay as u32);
        for need in self.problem.needs.of(node) {
            let used = self.present[need].expect("a stay lasts until its last use");
            self.count_use(used);
        }
        self.candidates.push(node);
        self.candidates.extend(self.waiting[node].drain(..).map(|user| user as usize));
    }

    /// Ends the stay of `node`, if it has one that is no longer used, and the rules allow that.
    fn try_to_remove(&mut self, node: usize) {
        let Some(stay) = self.present[node] else { return };
        let Stay { leaves, uses_left, first_used, .. } = self.stays[stay as usize];
        if uses_left > 0 || leaves == Holding::Pebble {
            return;
        }
        if leaves == Holding::Nothing {
            let needs = self.problem.needs.of(node);
            if let Some(missing) = needs.clone().find(|&need| self.present[need].is_none()) {
                self.waiting[missing].push(node as u32);
                return;
            }
            for index in first_used..first_used + needs.len() {
                self.count_use(self.used_by_removals[index]);
            }
        }
        self.moves.push(NodeMove::new(node, leaves));
        self.present[node] = None;
    }

    /// Notes that one of the moves which used this `stay` has been made.
    fn count_use(&mut self, stay: u32) {
        let stay = &mut self.stays[stay as usize];
        stay.uses_left -= 1;
        if stay.uses_left == 0 {
            self.candidates.push(stay.node as usize);
        }
    }
}
