//! The rules of the pebble game on a graph.
//!
//! A node gains a pebble, or gives it back, only while all the nodes that it *needs* have one. A
//! pebble can also become a *ghost* whatever those hold, which returns it to the supply, but the
//! ghost goes only when the node is pebbled again. The board is *cleared* when just the *outputs*
//! have pebbles, and there is no ghost.

use std::sync::Arc;

use super::circuit::Tally;
use super::graph::Graph;
use crate::draw::Holding;
use crate::model::{Outcome, Rules};
use crate::search::Key;
use crate::syntax::{Colour, Name};

/// A position of the pebble game on a graph.
#[derive(Clone, Debug)]
pub(crate) struct PebbleGraph {
    pub(super) graph: Arc<Graph>,
    /// The most pebbles that can be on the board at once, or `None` if there is no limit.
    pub(super) supply: Option<u64>,
    /// The most ghosts that can be on the board at once.
    pub(super) most_ghosts: u64,
    /// What each node holds.
    pub(super) nodes: Vec<Holding>,
    pub(super) pebbles: PieceCount,
    pub(super) ghosts: PieceCount,
    /// How many of the outputs have a pebble. It lets `outcome` answer without a walk of the graph.
    pebbled_outputs: u64,
    turns: u64,
    /// What the moves so far take as a quantum circuit, if the nodes have functions.
    pub(super) tally: Tally,
}

/// How many pebbles, or ghosts, are on the board.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PieceCount {
    pub(super) now: u64,
    /// The most that there have been at once.
    pub(super) peak: u64,
}

impl PieceCount {
    fn add(&mut self, gain: i8) {
        self.now = self.now.wrapping_add_signed(gain.into());
        self.peak = self.peak.max(self.now);
    }
}

/// A move, which gives a node a pebble (`+`), nothing (`-`) or a ghost (`~`).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GraphMove {
    pub(super) node: Name,
    pub(super) to: Holding,
}

/// What a move did to its node.
#[derive(Clone, Copy)]
pub(crate) struct NodeChange {
    pub(super) node: usize,
    pub(super) from: Holding,
    pub(super) to: Holding,
}

impl NodeChange {
    /// Returns how many more nodes now have this `holding`, which is 1, 0 or −1.
    pub(super) fn gain(self, holding: Holding) -> i8 {
        i8::from(self.to == holding) - i8::from(self.from == holding)
    }
}

/// A move that the rules refuse, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct IllegalGraphMove {
    pub(super) node: Name,
    pub(super) reason: BrokenGraphRule,
}

/// Why a move is illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BrokenGraphRule {
    NoSuchNode,
    /// The node already has a pebble.
    Occupied,
    /// The node is empty, so it has no pebble to lose.
    Vacant,
    /// The node has a ghost, which can only be turned back into a pebble.
    HasGhost,
    /// The node needs this one, which has no pebble.
    Unsupported {
        need: usize,
    },
    EmptySupply,
    TooManyGhosts,
}

impl PebbleGraph {
    /// Makes the empty board.
    pub(super) fn new(graph: Arc<Graph>, supply: Option<u64>, most_ghosts: u64) -> Self {
        Self {
            nodes: vec![Holding::Nothing; graph.len()],
            graph,
            supply,
            most_ghosts,
            pebbles: PieceCount::default(),
            ghosts: PieceCount::default(),
            pebbled_outputs: 0,
            turns: 0,
            tally: Tally::default(),
        }
    }

    /// Returns the empty board of the same graph and ghosts, with another `supply`. It serves
    /// questions about the whole game, such as whether a clearing was the shortest, or how few
    /// pebbles would do.
    pub(super) fn emptied(&self, supply: Option<u64>) -> Self {
        Self::new(self.graph.clone(), supply, self.most_ghosts)
    }

    /// Returns whether the game's circuit may measure qubits, which it must to make a ghost.
    pub(super) fn may_measure(&self) -> bool {
        self.most_ghosts > 0
    }

    /// Checks that a move may leave `node` holding `to`.
    #[inline]
    fn check(&self, node: usize, to: Holding) -> Result<(), BrokenGraphRule> {
        match (self.nodes[node], to) {
            (Holding::Pebble, Holding::Pebble) => Err(BrokenGraphRule::Occupied),
            (_, Holding::Pebble) => {
                self.check_needs(node)?;
                if Some(self.pebbles.now) == self.supply {
                    return Err(BrokenGraphRule::EmptySupply);
                }
                Ok(())
            }
            (Holding::Pebble, Holding::Nothing) => self.check_needs(node),
            (Holding::Pebble, Holding::Ghost) => {
                if self.ghosts.now == self.most_ghosts {
                    return Err(BrokenGraphRule::TooManyGhosts);
                }
                Ok(())
            }
            (Holding::Nothing, _) => Err(BrokenGraphRule::Vacant),
            (Holding::Ghost, _) => Err(BrokenGraphRule::HasGhost),
        }
    }

    /// Checks that all that `node` needs has a pebble.
    #[inline(always)]
    fn check_needs(&self, node: usize) -> Result<(), BrokenGraphRule> {
        match self.graph.needs.of(node).find(|&need| self.nodes[need] != Holding::Pebble) {
            Some(need) => Err(BrokenGraphRule::Unsupported { need }),
            None => Ok(()),
        }
    }
}

impl Rules for PebbleGraph {
    type Move = GraphMove;
    type IllegalMove = IllegalGraphMove;
    type Event = NodeChange;

    #[inline]
    fn play(
        &mut self,
        mv: GraphMove,
        observe: &mut impl FnMut(&Self, NodeChange),
    ) -> Result<(), IllegalGraphMove> {
        let illegal = |reason| IllegalGraphMove { node: mv.node.clone(), reason };
        let Some(node) = self.graph.number(&mv.node) else {
            return Err(illegal(BrokenGraphRule::NoSuchNode));
        };
        self.check(node, mv.to).map_err(illegal)?;

        let change = NodeChange { node, from: self.nodes[node], to: mv.to };
        let pebbles_gained = change.gain(Holding::Pebble);
        self.nodes[node] = mv.to;
        self.pebbles.add(pebbles_gained);
        self.ghosts.add(change.gain(Holding::Ghost));
        if self.graph.is_output[node] {
            self.pebbled_outputs = self.pebbled_outputs.wrapping_add_signed(pebbles_gained.into());
        }
        self.turns += 1;
        if let Some(logic) = &self.graph.logic {
            self.tally.add(logic, change, self.pebbles.now, self.may_measure());
        }
        observe(self, change);
        Ok(())
    }

    fn legal_moves(&self) -> Option<Vec<GraphMove>> {
        let mut moves = Vec::new();
        for (node, name) in self.graph.names.iter().enumerate() {
            for to in [Holding::Pebble, Holding::Nothing, Holding::Ghost] {
                if self.check(node, to).is_ok() {
                    moves.push(GraphMove { node: name.clone(), to });
                }
            }
        }
        Some(moves)
    }

    fn key(&self) -> Key {
        // The peaks are hashed too, since they are facts in which two equal boards can differ.
        let mut key = Key::default().then(self.pebbles.peak).then(self.ghosts.peak);
        if self.graph.logic.is_some() {
            key = key.then(self.tally.most_qubits);
        }
        // A holding takes two bits, so 32 fill a word.
        for holdings in self.nodes.chunks(32) {
            let word = holdings.iter().fold(0, |word, &holding| word << 2 | holding as u64);
            key = key.then(word);
        }
        key
    }

    fn turns(&self) -> u64 {
        self.turns
    }

    fn outcome(&self) -> Outcome {
        let has_all_outputs = self.pebbled_outputs == self.graph.output_count;
        let has_nothing_else = self.pebbles.now == self.pebbled_outputs && self.ghosts.now == 0;
        if has_all_outputs && has_nothing_else { Outcome::Cleared } else { Outcome::Open }
    }

    /// Nobody has a colour in a game for one.
    fn mover(&self) -> Option<Colour> {
        None
    }

    /// Gives the steps that a move costs. A move looks at each of its node's needs, so a graph in
    /// which a node has hundreds is charged more than the usual one step.
    fn move_cost(&self) -> u64 {
        1 + self.graph.most_needs as u64 / 256
    }

    /// Gives the steps that it costs to copy the position, which shares its graph. It counts each
    /// byte, so that the limit on steps also bounds the memory of the copies that nested variations
    /// make.
    fn size(&self) -> u64 {
        self.nodes.len() as u64
    }
}
