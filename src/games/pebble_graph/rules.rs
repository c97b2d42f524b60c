use std::sync::Arc;

use super::graph::Graph;
use crate::draw::Holding;
use crate::model::{Outcome, Rules};
use crate::search::Key;
use crate::syntax::{Colour, Name};

/// A position of the pebble game on a graph.
#[derive(Clone, Debug)]
pub(crate) struct PebbleGraph {
    pub(super) graph: Arc<Graph>,
    /// `None` if there is no end to them.
    pub(super) supply: Option<u64>,
    pub(super) most_ghosts: u64,
    pub(super) nodes: Vec<Holding>,
    pub(super) pebbles: Tally,
    pub(super) ghosts: Tally,
    pebbled_outputs: u64,
    turns: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) now: u64,
    pub(super) peak: u64,
}

/// Gives a node a pebble (`+`), nothing (`-`) or a ghost (`~`).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub(super) node: Name,
    pub(super) to: Holding,
}

/// What a step did.
#[derive(Clone, Copy)]
pub(crate) struct Turned {
    pub(super) node: usize,
    pub(super) from: Holding,
    pub(super) to: Holding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalGraphMove {
    NoSuchNode,
    Occupied,
    /// The node has no pebble to lose, but this.
    Vacant(Holding),
    /// This node, which it needs, has no pebble.
    Unsupported(usize),
    EmptySupply,
    TooManyGhosts,
}

impl Turned {
    /// How many more there are of something.
    pub(super) fn gain(self, of: Holding) -> i8 {
        i8::from(self.to == of) - i8::from(self.from == of)
    }
}

impl Tally {
    fn add(&mut self, gain: i8) {
        self.now = self.now.wrapping_add_signed(gain.into());
        self.peak = self.peak.max(self.now);
    }
}

impl PebbleGraph {
    pub(super) fn new(graph: Arc<Graph>, supply: Option<u64>, most_ghosts: u64) -> Self {
        let (nodes, (pebbles, ghosts)) = (vec![Holding::Nothing; graph.len()], Default::default());
        Self { graph, supply, most_ghosts, nodes, pebbles, ghosts, pebbled_outputs: 0, turns: 0 }
    }

    /// The empty board, with another supply.
    pub(super) fn afresh(&self, supply: Option<u64>) -> Self {
        Self::new(self.graph.clone(), supply, self.most_ghosts)
    }

    pub(super) fn step(&self, node: usize, to: Holding) -> Step {
        Step { node: self.graph.names[node], to }
    }

    #[inline]
    pub(super) fn check(&self, node: usize, to: Holding) -> Result<(), IllegalGraphMove> {
        let lacking =
            || self.graph.needs.of(node).find(|&need| self.nodes[need] != Holding::Counter);
        match (self.nodes[node], to) {
            (Holding::Counter, Holding::Counter) => Err(IllegalGraphMove::Occupied),
            (Holding::Counter, Holding::Ghost) if self.ghosts.now == self.most_ghosts => {
                Err(IllegalGraphMove::TooManyGhosts)
            }
            (Holding::Counter, Holding::Ghost) => Ok(()),
            (from @ (Holding::Nothing | Holding::Ghost), Holding::Nothing | Holding::Ghost) => {
                Err(IllegalGraphMove::Vacant(from))
            }
            _ if let Some(need) = lacking() => Err(IllegalGraphMove::Unsupported(need)),
            (_, Holding::Counter) if Some(self.pebbles.now) == self.supply => {
                Err(IllegalGraphMove::EmptySupply)
            }
            _ => Ok(()),
        }
    }
}

impl Rules for PebbleGraph {
    type Move = Step;
    type IllegalMove = (Step, IllegalGraphMove);
    type Event = Turned;

    #[inline]
    fn play(
        &mut self,
        step: Step,
        observe: &mut impl FnMut(&Self, Turned),
    ) -> Result<(), (Step, IllegalGraphMove)> {
        let node = self.graph.number(step.node).ok_or((step, IllegalGraphMove::NoSuchNode))?;
        self.check(node, step.to).map_err(|refusal| (step, refusal))?;
        let turned =
            Turned { node, from: std::mem::replace(&mut self.nodes[node], step.to), to: step.to };
        self.pebbles.add(turned.gain(Holding::Counter));
        self.ghosts.add(turned.gain(Holding::Ghost));
        if self.graph.is_output[node] {
            self.pebbled_outputs =
                self.pebbled_outputs.wrapping_add_signed(turned.gain(Holding::Counter).into());
        }
        self.turns += 1;
        observe(self, turned);
        Ok(())
    }

    fn legal_moves(&self) -> Option<Vec<Step>> {
        let all = (0..self.nodes.len()).flat_map(|node| {
            [Holding::Counter, Holding::Nothing, Holding::Ghost].map(|to| (node, to))
        });
        Some(
            all.filter(|&(node, to)| self.check(node, to).is_ok())
                .map(|(node, to)| self.step(node, to))
                .collect(),
        )
    }

    fn key(&self) -> Key {
        let word =
            |nodes: &[Holding]| nodes.iter().fold(0, |word, &holding| word << 2 | holding as u64);
        self.nodes
            .chunks(32)
            .map(word)
            .fold(Key::default().then(self.pebbles.peak).then(self.ghosts.peak), Key::then)
    }

    fn turns(&self) -> u64 {
        self.turns
    }

    fn outcome(&self) -> Outcome {
        let outputs = self.graph.outputs;
        let is_cleared =
            (self.pebbled_outputs, self.pebbles.now, self.ghosts.now) == (outputs, outputs, 0);
        if is_cleared { Outcome::Cleared } else { Outcome::Open }
    }

    fn mover(&self) -> Option<Colour> {
        None
    }

    /// Each of a node's needs is looked at, which for most graphs takes no time.
    fn move_cost(&self) -> u64 {
        1 + self.graph.most_needs as u64 / 256
    }

    /// In bytes, so that the limit on steps also bounds the memory of nested copies.
    fn size(&self) -> u64 {
        self.nodes.len() as u64
    }
}
