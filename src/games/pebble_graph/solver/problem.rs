//! The part of a position that a solver needs.

use super::super::PebbleGraph;
use super::super::graph::Lists;
use super::super::rules::Step;
use crate::draw::Holding;

/// The outputs, the occupied nodes, and all that those need, numbered afresh. No other node is
/// worth a move.
#[derive(Clone)]
pub(super) struct Problem {
    pub(super) needs: Lists,
    pub(super) start: Vec<Holding>,
    pub(super) goal: Vec<Holding>,
    /// At most the number of nodes, as `ghosts` is.
    pub(super) supply: usize,
    pub(super) ghosts: usize,
    /// Each node's number in the whole graph.
    pub(super) originals: Vec<usize>,
}

/// Moves that clear a problem, though perhaps with more than its supply.
#[derive(Clone)]
pub(super) struct Schedule {
    /// Each node that changes, and what it is given.
    pub(super) moves: Vec<(u32, Holding)>,
    pub(super) peak: usize,
}

/// What makes one schedule better than another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// Fewer turns, within the supply.
    Turns,
    /// A lower peak, and then fewer turns.
    Pebbles,
}

impl Problem {
    pub(super) fn new(game: &PebbleGraph) -> Self {
        let graph = &game.graph;
        let goal = |&is_output: &bool| if is_output { Holding::Counter } else { Holding::Nothing };
        let whole = Self {
            needs: graph.needs.clone(),
            start: game.nodes.clone(),
            goal: graph.is_output.iter().map(goal).collect(),
            supply: game.supply.unwrap_or(u64::MAX).min(graph.len() as u64) as usize,
            ghosts: game.most_ghosts.min(graph.len() as u64) as usize,
            originals: (0..graph.len()).collect(),
        };
        let roots = (0..graph.len())
            .filter(|&node| graph.is_output[node] || game.nodes[node] != Holding::Nothing);
        let mut is_new = vec![true; graph.len()];
        whole.renumbered(&graph.needs.postorder(roots, |node| std::mem::take(&mut is_new[node])))
    }

    /// With the nodes of `order` alone, each of which comes after all that it needs.
    pub(super) fn renumbered(&self, order: &[usize]) -> Self {
        let mut numbers = vec![0; self.len()];
        order.iter().enumerate().for_each(|(number, &node)| numbers[node] = number);
        Self {
            needs: order
                .iter()
                .map(|&node| self.needs.of(node).map(|need| numbers[need]))
                .collect(),
            start: order.iter().map(|&node| self.start[node]).collect(),
            goal: order.iter().map(|&node| self.goal[node]).collect(),
            supply: self.supply.min(order.len()),
            ghosts: self.ghosts.min(order.len()),
            originals: order.iter().map(|&node| self.originals[node]).collect(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.start.len()
    }

    pub(super) fn outputs(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&node| self.goal[node] == Holding::Counter)
    }

    pub(super) fn is_fresh(&self) -> bool {
        self.start.iter().all(|&holding| holding == Holding::Nothing)
    }

    /// No clearing of the empty board has a lower peak.
    pub(super) fn least_peak(&self) -> usize {
        (0..self.len())
            .map(|node| self.needs.of(node).len() + 1)
            .fold(self.outputs().count(), usize::max)
    }

    /// Lower is better.
    pub(super) fn score(&self, aim: Aim, peak: usize, turns: usize) -> (usize, usize) {
        (if aim == Aim::Turns { peak.max(self.supply) } else { peak }, turns)
    }

    pub(super) fn schedule(&self, moves: Vec<(u32, Holding)>) -> Schedule {
        let held = self.start.iter().filter(|&&holding| holding == Holding::Counter).count();
        let (_, peak) = moves.iter().fold((held, held), |(held, peak), &(_, to)| match to {
            Holding::Counter => (held + 1, peak.max(held + 1)),
            _ => (held - 1, peak),
        });
        Schedule { moves, peak }
    }

    /// Puts a pebble wherever one is needed, and then takes back all but the outputs'. Each of
    /// these moves is in every clearing, so none is shorter.
    pub(super) fn straight(&self) -> Schedule {
        let mut changes =
            Vec::from_iter((0..self.len()).map(|node| self.start[node] != self.goal[node]));
        for node in (0..self.len()).rev() {
            if changes[node] {
                self.needs
                    .of(node)
                    .for_each(|need| changes[need] |= self.start[need] != Holding::Counter);
            }
        }
        let lacking = |holdings: &[Holding]| {
            Vec::from_iter((0..self.len() as u32).filter(|&node| {
                changes[node as usize] && holdings[node as usize] != Holding::Counter
            }))
        };
        let puts = lacking(&self.start).into_iter().map(|node| (node, Holding::Counter));
        self.schedule(
            puts.chain(lacking(&self.goal).into_iter().rev().map(|node| (node, Holding::Nothing)))
                .collect(),
        )
    }

    pub(super) fn steps(&self, game: &PebbleGraph, moves: &[(u32, Holding)]) -> Vec<Step> {
        moves.iter().map(|&(node, to)| game.step(self.originals[node as usize], to)).collect()
    }
}
