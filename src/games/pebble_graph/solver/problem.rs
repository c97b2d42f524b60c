//! The part of a position that a solver needs, and the schedules that clear it.
//!
//! A *schedule*, or clearing, is a list of moves that ends with pebbles on just the outputs. A node
//! *needs* the nodes that must have a pebble for it to gain one or give one back. The exact search
//! and the heuristic both work on a `PebblingProblem`, and never on the game itself.
//!
//! The *cost* of a schedule is the sum of its moves' *prices*. In the game each move has the price 1,
//! so the cost is the turns. The compiler sets prices by the gates that a move takes.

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
    /// The prices of each node's moves. It is empty if they are all [`MovePrices::TURNS`].
    prices: Vec<MovePrices>,
    /// Each node's number in the whole graph.
    originals: Vec<usize>,
}

/// What each of a node's moves adds to the cost of a schedule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct MovePrices {
    pub(crate) put: u64,
    pub(crate) take: u64,
    pub(crate) ghost: u64,
}

impl MovePrices {
    /// The prices by which a schedule's cost is its turns.
    const TURNS: Self = Self { put: 1, take: 1, ghost: 1 };

    /// The price of a typical move, where prices are not turns. It is so large that the compiler
    /// can make it the price of a Toffoli gate, and count CNOT gates in ones.
    pub(crate) const TYPICAL: u64 = 1 << 28;

    /// Returns the price of the move that leaves the node with this `holding`.
    pub(super) fn of(self, holding: Holding) -> u64 {
        match holding {
            Holding::Pebble => self.put,
            Holding::Nothing => self.take,
            Holding::Ghost => self.ghost,
        }
    }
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
    pub(super) cost: u64,
}

/// What makes one schedule better than another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Objective {
    /// Keeping within the supply comes first, and then a lower cost.
    LeastCost,
    /// A lower peak comes first, and then a lower cost.
    FewestPebbles,
    /// A lower cost comes first, and then a lower peak.
    FewestPebblesAtLeastCost,
}

/// How well a schedule meets an [`Objective`]. Lower is better. The second number only breaks a
/// tie in the first.
pub(super) type ScheduleScore = (u64, u64);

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

/// Returns the most pebbles on the board at once, if it has so many `pebbles` before these `moves`.
pub(super) fn peak_of(moves: &[NodeMove], mut pebbles: usize) -> usize {
    let mut peak = pebbles;
    for mv in moves {
        if mv.to == Holding::Pebble {
            pebbles += 1;
            peak = peak.max(pebbles);
        } else {
            pebbles -= 1;
        }
    }
    peak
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
            prices: Vec::new(),
            originals: order,
        }
    }

    /// Returns the problem with these `prices`, of which there is one for each node of the whole
    /// graph.
    pub(super) fn with_prices(self, prices: &[MovePrices]) -> Self {
        Self { prices: self.originals.iter().map(|&node| prices[node]).collect(), ..self }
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
            prices: self.prices_in(order),
            originals: order.iter().map(|&node| self.originals[node]).collect(),
        }
    }

    /// Returns the problem of getting from the holdings `before` to those `after`, by moves of the
    /// ascending `nodes` alone. All that those need, beside each other, must have a pebble. The
    /// part's "whole graph" is this problem.
    pub(super) fn part(&self, nodes: Vec<usize>, before: &[Holding], after: &[Holding]) -> Self {
        let start = Vec::from_iter(nodes.iter().map(|&node| before[node]));
        let count =
            |holdings: &[Holding], wanted| holdings.iter().filter(|&&h| h == wanted).count();
        let held_outside = |holding| count(before, holding) - count(&start, holding);
        let needs_within =
            |&node: &usize| self.needs.of(node).filter_map(|need| nodes.binary_search(&need).ok());
        Self {
            needs: nodes.iter().map(needs_within).collect(),
            goal: nodes.iter().map(|&node| after[node]).collect(),
            supply: (self.supply - held_outside(Holding::Pebble)).min(nodes.len()),
            ghosts: (self.ghosts - held_outside(Holding::Ghost)).min(nodes.len()),
            prices: self.prices_in(&nodes),
            start,
            originals: nodes,
        }
    }

    /// Returns the `prices` of a problem that has just these `nodes`.
    fn prices_in(&self, nodes: &[usize]) -> Vec<MovePrices> {
        nodes.iter().filter_map(|&node| self.prices.get(node).copied()).collect()
    }

    #[inline]
    pub(super) fn prices(&self, node: usize) -> MovePrices {
        self.prices.get(node).copied().unwrap_or(MovePrices::TURNS)
    }

    /// Returns the price of a typical move.
    pub(super) fn typical_price(&self) -> u64 {
        if self.prices.is_empty() { 1 } else { MovePrices::TYPICAL }
    }

    /// Returns the nodes in the order in which the record declares them.
    pub(super) fn declared_order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.len());
        order.sort_unstable_by_key(|&node| self.originals[node]);
        order
    }

    /// Returns the number of nodes.
    pub(super) fn len(&self) -> usize {
        self.start.len()
    }

    /// Returns about how much memory the problem takes.
    pub(super) fn bytes(&self) -> usize {
        let bytes_per_node = 2 * size_of::<Holding>() + size_of::<usize>();
        self.needs.bytes() + self.len() * bytes_per_node + size_of_val(&self.prices[..])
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

    /// Scores a schedule with this `peak` and `cost`. For the least cost, all peaks within the
    /// supply count as equal, so that the cost decides among them.
    pub(super) fn score(&self, objective: Objective, peak: usize, cost: u64) -> ScheduleScore {
        match objective {
            Objective::LeastCost => (peak.max(self.supply) as u64, cost),
            Objective::FewestPebbles => (peak as u64, cost),
            Objective::FewestPebblesAtLeastCost => (cost, peak as u64),
        }
    }

    /// Makes a schedule of `moves` by finding their peak and cost. They are not checked.
    pub(super) fn schedule(&self, moves: Vec<NodeMove>) -> Schedule {
        let peak = peak_of(&moves, self.pebbles_at_start());
        let cost = moves.iter().map(|mv| self.prices(mv.node()).of(mv.to)).sum();
        Schedule { moves, peak, cost }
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
