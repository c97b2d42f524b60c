//! A schedule as the *stays* of each node: the stretches of time for which it has a pebble. In this
//! form it is plain which stays serve nothing, and which two are better joined.
//!
//! A *time* is the index of a move. In `+a +b -a +c +a -b -a`, the node a has one stay from 0 to 2
//! and another from 4 to 6, with a *gap* between them. The board must start empty.

use std::ops::Range;

use super::super::problem::{NodeMove, PebblingProblem};
use super::loads::Loads;
use crate::draw::Holding;

/// One stay of a pebble on a node.
#[derive(Clone, Copy)]
struct Stay {
    /// The time of the move that puts the pebble.
    start: usize,
    /// The time of the move that ends the stay, or else the length of the schedule.
    end: usize,
    /// What the node holds afterwards. It is a pebble for the last stay of an output.
    leaves: Holding,
    /// Whether some move of another node is known to need this pebble.
    is_used: bool,
}

/// The stays of all nodes in a schedule.
pub(super) struct Stays<'a> {
    problem: &'a PebblingProblem,
    /// For each node, its stays in order.
    of_node: Vec<Vec<Stay>>,
    /// The number of moves that the schedule had. Times are not renumbered when a move is dropped.
    length: usize,
}

impl<'a> Stays<'a> {
    /// About how much memory the stays, and the work on them, take for each move.
    pub(super) const BYTES_PER_MOVE: usize = 100;

    pub(super) fn new(problem: &'a PebblingProblem, moves: &[NodeMove]) -> Self {
        let length = moves.len();
        let mut of_node: Vec<Vec<Stay>> = vec![Vec::new(); problem.len()];
        for (time, mv) in moves.iter().enumerate() {
            let stays = &mut of_node[mv.node()];
            if mv.to == Holding::Pebble {
                stays.push(Stay { start: time, end: length, leaves: mv.to, is_used: false });
            } else if let Some(stay) = stays.last_mut() {
                stay.end = time;
                stay.leaves = mv.to;
            }
        }
        Self { problem, of_node, length }
    }

    /// Returns the moves that are left, in order.
    pub(super) fn moves(&self) -> Vec<NodeMove> {
        let mut moves = vec![None; self.length];
        for (node, stays) in self.of_node.iter().enumerate() {
            for stay in stays {
                moves[stay.start] = Some(NodeMove::new(node, Holding::Pebble));
                if stay.leaves != Holding::Pebble {
                    moves[stay.end] = Some(NodeMove::new(node, stay.leaves));
                }
            }
        }
        moves.into_iter().flatten().collect()
    }

    /// Drops each stay that no move needs, unless it is an output's last, or rids the board of a
    /// ghost.
    pub(super) fn drop_unused(&mut self) {
        // Users have higher numbers than what they need, so all the uses of a node's stays are
        // known by its turn.
        for node in (0..self.problem.len()).rev() {
            let mut has_ghost = false;
            self.of_node[node].retain_mut(|stay| {
                let is_used = std::mem::take(&mut stay.is_used);
                let ends_ghost = has_ghost && stay.leaves == Holding::Nothing;
                let is_kept = is_used || ends_ghost || stay.leaves == Holding::Pebble;
                if is_kept {
                    has_ghost = stay.leaves == Holding::Ghost;
                }
                is_kept
            });
            for index in 0..self.of_node[node].len() {
                let stay = self.of_node[node][index];
                self.mark_needs_used(node, stay.start);
                if stay.leaves == Holding::Nothing {
                    self.mark_needs_used(node, stay.end);
                }
            }
        }
    }

    /// Notes that a move of `node` at this `time` uses a stay of each of its needs.
    fn mark_needs_used(&mut self, node: usize, time: usize) {
        for need in self.problem.needs.of(node) {
            let stays = &mut self.of_node[need];
            let index = stays.partition_point(|stay| stay.end < time);
            stays[index].is_used = true;
        }
    }

    /// Joins stays across their gaps, wherever `supply` has a pebble to spare all through the gap.
    /// That saves two moves. The gaps that are shortest for what they save come first.
    pub(super) fn bridge_gaps(&mut self, supply: usize) {
        let mut gaps = Vec::new();
        for (node, stays) in self.of_node.iter().enumerate() {
            let prices = self.problem.prices(node);
            for (index, [stay, next]) in stays.array_windows().enumerate() {
                let saving = prices.of(stay.leaves) + prices.put;
                let length_per_saving = (next.start - stay.end) as f64 / saving.max(1) as f64;
                gaps.push((length_per_saving, node, index));
            }
        }
        gaps.sort_by(|one, other| one.0.total_cmp(&other.0));

        let all_stays = self.of_node.iter().flatten();
        let mut pebbles = Loads::of(self.length, all_stays.map(|stay| stay.start..stay.end));
        for (_, node, index) in gaps {
            let stays = &mut self.of_node[node];
            let gap = stays[index].end..stays[index + 1].start;
            if pebbles.try_add(gap, supply) {
                stays[index].leaves = Holding::Pebble;
            }
        }

        for stays in &mut self.of_node {
            stays.dedup_by(|next, stay| {
                let is_bridged = stay.leaves == Holding::Pebble;
                if is_bridged {
                    *stay = Stay { start: stay.start, ..*next };
                }
                is_bridged
            });
        }
    }

    /// Leaves a ghost in every gap of a node, for as many nodes as the limit on ghosts allows. A
    /// node that will be pebbled again can end its ghost then, and making one needs nothing, so the
    /// stays that served only to take the pebble back are no longer used.
    ///
    /// A node counts as a ghost from its first pebble to its last. No later step can then pass the
    /// limit, whether it drops a stay or makes a ghost sooner.
    pub(super) fn leave_ghosts(&mut self) {
        let haunted_times =
            |stays: &[Stay]| -> Range<usize> { stays[0].start..stays[stays.len() - 1].start };
        let with_gaps = self.of_node.iter_mut().filter(|stays| stays.len() > 1);
        let (haunted, mut others): (Vec<_>, Vec<_>) =
            with_gaps.partition(|stays| stays[0].leaves == Holding::Ghost);
        let mut ghosts = Loads::of(self.length, haunted.iter().map(|stays| haunted_times(stays)));
        others.sort_by_key(|stays| haunted_times(stays).len() / (stays.len() - 1));
        for stays in others {
            if ghosts.try_add(haunted_times(stays), self.problem.ghosts) {
                let gaps = stays.len() - 1;
                for stay in &mut stays[..gaps] {
                    stay.leaves = Holding::Ghost;
                }
            }
        }
    }
}
