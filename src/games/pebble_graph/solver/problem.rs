//! The part of a position that a solver needs, and the schedules that clear it.
//!
//! A *schedule*, or clearing, is a list of moves that ends with pebbles on just the outputs. A node
//! *needs* the nodes that must have a pebble for it to gain one or give one back. The exact search
//! and the heuristic both work on a `PebblingProblem`, and never on the game itself.

use super::super::PebbleGraph;
use super::super::graph::AdjacencyLists;
use crate::draw::Holding;

/// The outputs, the occupied nodes, and all that those need. No other node is worth a move. The
/// nodes are numbered afresh, each after all that it needs.
#[derive(Clone)]
pub(super) struct PebblingProblem {
    pub(super) needs: AdjacencyLists,
    /// What each node holds now.
    pub(super) start: Vec<Holding>,
    /// What each node holds when the board is cleared.
    pub(super) goal: Vec<Holding>,
    /// The most pebbles at once, which is at most the number of nodes.
    pub(super) supply: usize,
    /// The most ghosts at once, which is at most the number of nodes.
    pub(super) ghosts: usize,
    /// Each node's number in the whole graph.
    originals: Vec<usize>,
}

/// A move on a numbered node. It is kept small, since a schedule can have millions.
#[derive(Clone, Copy)]
pub(super) struct NodeMove {
    node: u32,
    /// What the node holds after the move.
    pub(super) to: Holding,
}

/// Moves that clear a problem, though perhaps with more pebbles than its supply.
#[derive(Clone)]
pub(super) struct Schedule {
    pub(super) moves: Vec<NodeMove>,
    /// The most pebbles that it has on the board at once.
    pub(super) peak: usize,
}

/// What makes one schedule better than another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Objective {
    /// Keeping within the supply comes first, and then taking fewer turns.
    FewestTurns,
    /// A lower peak comes first, and then taking fewer turns.
    FewestPebbles,
}

/// How well a schedule meets an [`Objective`]. Lower is better. The fields are compared in order,
/// so `turns` only breaks a tie.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ScheduleScore {
    pebbles: usize,
    turns: usize,
}

impl NodeMove {
    pub(super) fn new(node: usize, to: Holding) -> Self {
        Self { node: node as u32, to }
    }

    pub(super) fn node(self) -> usize {
        self.node as usize
    }
}

impl Schedule {
    pub(super) fn turns(&self) -> usize {
        self.moves.len()
    }
}

impl PebblingProblem {
    /// Makes the problem of clearing `game` from where it stands.
    pub(super) fn new(game: &PebbleGraph) -> Self {
        let graph = &game.graph;
        let matters = |&node: &usize| graph.is_output[node] || game.nodes[node] != Holding::Nothing;
        let order = graph.needs.postorder((0..graph.len()).filter(matters));
        let goal = |&node: &usize| {
            if graph.is_output[node] { Holding::Pebble } else { Holding::Nothing }
        };
        let at_most_all = |limit: u64| limit.min(order.len() as u64) as usize;
        Self {
            needs: graph.needs.renumbered(&order),
            start: order.iter().map(|&node| game.nodes[node]).collect(),
            goal: order.iter().map(goal).collect(),
            supply: at_most_all(game.supply.unwrap_or(u64::MAX)),
            ghosts: at_most_all(game.most_ghosts),
            originals: order,
        }
    }

    /// Returns the same problem with its nodes in another `order`, in which each must still come
    /// after all that it needs. The exact search wants the nodes that a symmetry exchanges to lie
    /// in runs of bits.
    pub(super) fn renumbered(&self, order: &[usize]) -> Self {
        Self {
            needs: self.needs.renumbered(order),
            start: order.iter().map(|&node| self.start[node]).collect(),
            goal: order.iter().map(|&node| self.goal[node]).collect(),
            supply: self.supply,
            ghosts: self.ghosts,
            originals: order.iter().map(|&node| self.originals[node]).collect(),
        }
    }

    /// Returns the number of nodes.
    pub(super) fn len(&self) -> usize {
        self.start.len()
    }

    /// Returns about how much memory the problem takes.
    pub(super) fn bytes(&self) -> usize {
        self.needs.bytes() + self.len() * (2 * size_of::<Holding>() + size_of::<usize>())
    }

    pub(super) fn outputs(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&node| self.goal[node] == Holding::Pebble)
    }

    pub(super) fn starts_empty(&self) -> bool {
        self.start.iter().all(|&holding| holding == Holding::Nothing)
    }

    pub(super) fn pebbles_at_start(&self) -> usize {
        self.start.iter().filter(|&&holding| holding == Holding::Pebble).count()
    }

    /// Returns a lower bound on the peak of any game that passes through the start and reaches the
    /// goal. The outputs end with a pebble each. Also, every node of the problem is pebbled at some
    /// time, before the start or after it, and then all that it needs is pebbled too.
    pub(super) fn least_peak(&self) -> usize {
        self.outputs().count().max(self.needs.longest() + 1)
    }

    /// Returns whether the supply is too small even for [`Self::least_peak`]. Such a problem is
    /// impossible from any position, and its goal may not even be a legal one.
    pub(super) fn lacks_pebbles(&self) -> bool {
        self.supply < self.least_peak()
    }

    /// Scores a schedule with this `peak` and so many `turns`. For the fewest turns, all peaks
    /// within the supply count as equal, so that the turns decide among them.
    pub(super) fn score(&self, objective: Objective, peak: usize, turns: usize) -> ScheduleScore {
        let pebbles = match objective {
            Objective::FewestTurns => peak.max(self.supply),
            Objective::FewestPebbles => peak,
        };
        ScheduleScore { pebbles, turns }
    }

    /// Makes a schedule of `moves` by finding their peak. They are not checked.
    pub(super) fn schedule(&self, moves: Vec<NodeMove>) -> Schedule {
        let mut pebbles = self.pebbles_at_start();
        let mut peak = pebbles;
        for mv in &moves {
            if mv.to == Holding::Pebble {
                pebbles += 1;
                peak = peak.max(pebbles);
            } else {
                pebbles -= 1;
            }
        }
        Schedule { moves, peak }
    }

    /// Returns the schedule that puts a pebble wherever one is needed, and then takes back all but
    /// those of the outputs. Each of these moves is in every clearing, so none is shorter.
    pub(super) fn straight_schedule(&self) -> Schedule {
        let nodes = 0..self.len();
        let mut must_move =
            Vec::from_iter(nodes.clone().map(|node| self.start[node] != self.goal[node]));
        // A node that moves needs pebbles on its needs, so those that lack one must move too. Needs
        // have lower numbers, so one pass downward finds them all.
        for node in nodes.clone().rev() {
            if must_move[node] {
                for need in self.needs.of(node) {
                    must_move[need] |= self.start[need] != Holding::Pebble;
                }
            }
        }

        let mut moves = Vec::new();
        for node in nodes.clone() {
            if must_move[node] && self.start[node] != Holding::Pebble {
                moves.push(NodeMove::new(node, Holding::Pebble));
            }
        }
        for node in nodes.rev() {
            if must_move[node] && self.goal[node] != Holding::Pebble {
                moves.push(NodeMove::new(node, Holding::Nothing));
            }
        }
        self.schedule(moves)
    }

    /// Returns the same `moves`, with the numbers that their nodes have in the whole graph. A
    /// problem numbers its nodes afresh, so its moves must pass through this before the game can
    /// name them.
    pub(super) fn on_whole_graph(&self, mut moves: Vec<NodeMove>) -> Vec<NodeMove> {
        for mv in &mut moves {
            *mv = NodeMove::new(self.originals[mv.node()], mv.to);
        }
        moves
    }
}
