//! One position of the search by proof numbers: what is known of it, and which move to search next.
//!
//! A move is a set of one cell, and a pass is the empty set. The mover's *own* number is the one that they
//! want least: the attacker's is the proof number. *Labels* rename cells by the part that they play.

use super::Win;
use crate::hypergraph::solver::tree_search::{CanonicalLabels, TableBits};
use crate::search::Key;

/// The search stays below a move until its number is this many times that of the next best. Without that
/// slack, it would spend its time going back and forth between the two.
const PERSISTENCE: f32 = 1.3;

/// A limit is at least this many times the number that it is for, so that each visit does some work.
const LEAST_GROWTH: f32 = 1.001;

/// While a pass is being searched, it stands for about this many replies that will follow.
const REPLIES_PER_PASS: f32 = 8.0;

/// How much worse an attack looks while another thread is below it. One winning attack is enough, so
/// threads mostly keep to the same one.
const CROWDING_OF_AN_ATTACK: f32 = 1.2;

/// The same for a reply. Every reply must be beaten, so threads share those out.
const CROWDING_OF_A_REPLY: f32 = 1000.0;

/// A guess at the work of settling a position either way.
#[derive(Clone, Copy)]
pub(super) struct Numbers {
    pub(super) proof: f32,
    pub(super) disproof: f32,
}

/// What is known of whether the attacker wins a position.
#[derive(Clone, Copy)]
pub(super) enum Finding<S> {
    Won(Win<S>),
    Lost,
    Open(Numbers),
}

/// A position of the graph.
pub(super) enum Node<S> {
    Won(Win<S>),
    Lost,
    Open(OpenNode<S>),
}

/// A position that is not yet settled.
pub(super) struct OpenNode<S> {
    pub(super) is_attack: bool,
    /// Whether the defender only blocks, so that a win's zone shows which replies are left.
    pub(super) is_weak: bool,
    /// The moves that may still be good for the mover. Any pass is first, and is searched alone.
    pub(super) edges: Vec<Edge>,
    /// Where the defender is to move, the zones of the wins against the replies that are beaten, and
    /// the first move of the last of those wins.
    pub(super) beaten: Win<S>,
}

/// A move, with the numbers that the position after it had when it was last seen.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// `None` for a pass.
    pub(super) cell: Option<u8>,
    pub(super) numbers: Numbers,
    /// The threads that are searching below it.
    pub(super) visitors: u16,
}

/// What a thread is to do at a position.
pub(super) enum Step<S> {
    Return(Finding<S>),
    Descend(Choice<S>),
}

/// A move that is to be searched.
#[derive(Clone, Copy)]
pub(super) struct Choice<S> {
    pub(super) cell: S,
    /// The numbers at which the search below it is to stop.
    pub(super) limit: Numbers,
    /// An attack that has beaten another reply, or the empty set.
    pub(super) hint: S,
}

impl Numbers {
    pub(super) const NO_LIMIT: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };

    /// The mover's own number, and then the other.
    fn seen_by(self, is_attack: bool) -> [f32; 2] {
        if is_attack { [self.proof, self.disproof] } else { [self.disproof, self.proof] }
    }

    /// Undoes [`Self::seen_by`].
    fn of_mover([own, other]: [f32; 2], is_attack: bool) -> Self {
        if is_attack {
            Self { proof: own, disproof: other }
        } else {
            Self { proof: other, disproof: own }
        }
    }
}

impl<S: TableBits> Finding<S> {
    fn renamed(self, rename: impl Fn(S) -> S) -> Self {
        match self {
            Self::Won(win) => Self::Won(Win { zone: rename(win.zone), first: rename(win.first) }),
            Self::Lost | Self::Open(_) => self,
        }
    }

    pub(super) fn in_labels<const N: usize>(self, labels: &CanonicalLabels<N>) -> Self {
        self.renamed(|cells| labels.labels_of(cells))
    }

    pub(super) fn in_cells<const N: usize>(self, labels: &CanonicalLabels<N>) -> Self {
        self.renamed(|set| labels.cells_of(set))
    }
}

impl<S: TableBits> Choice<S> {
    pub(super) fn in_cells<const N: usize>(self, labels: &CanonicalLabels<N>) -> Self {
        Self { cell: labels.cells_of(self.cell), hint: labels.cells_of(self.hint), ..self }
    }
}

impl Edge {
    /// The move as a set of one cell, or of none.
    pub(super) fn as_set<S: TableBits>(&self) -> S {
        self.cell.map_or(S::NONE, |cell| S::one(cell.into()))
    }
}

impl<S: TableBits> Node<S> {
    /// The node that has just been made, with its cells renamed to their `labels`.
    pub(super) fn in_labels<const N: usize>(mut self, labels: &CanonicalLabels<N>) -> Self {
        let win = match &mut self {
            Self::Lost => return self,
            Self::Won(win) => win,
            Self::Open(node) => {
                let mut label_of = [0; N];
                for (label, cell) in labels.cells().enumerate() {
                    label_of[cell] = label as u8;
                }
                for edge in &mut node.edges {
                    edge.cell = edge.cell.map(|cell| label_of[usize::from(cell)]);
                }
                &mut node.beaten
            }
        };
        *win = Win { zone: labels.labels_of(win.zone), first: labels.labels_of(win.first) };
        self
    }

    /// Takes in what has been found after the mover's stone on `cell`.
    pub(super) fn update(&mut self, cell: S, finding: Finding<S>) {
        let Self::Open(node) = self else { return };
        match finding {
            Finding::Open(numbers) => {
                if let Some(edge) = node.edge(cell) {
                    edge.numbers = numbers;
                }
            }
            Finding::Won(win) if node.is_attack => {
                *self = Self::Won(Win { zone: win.zone | cell, first: cell });
            }
            Finding::Won(win) => node.beat(cell, win),
            Finding::Lost if node.is_attack => node.edges.retain(|edge| edge.as_set::<S>() != cell),
            // If a pass holds, then so does any move.
            Finding::Lost => *self = Self::Lost,
        }
        self.settle_if_no_move_is_left();
    }

    /// A player who has no good move left has failed.
    pub(super) fn settle_if_no_move_is_left(&mut self) {
        if let Self::Open(node) = self
            && node.edges.is_empty()
        {
            *self = if node.is_attack { Self::Lost } else { Self::Won(node.beaten) };
        }
    }

    /// About the memory that the node takes in the graph.
    pub(super) fn bytes(&self) -> usize {
        let edges = if let Self::Open(node) = self { node.edges.capacity() } else { 0 };
        // A hash map may be half empty, and holds its old slots too while it grows.
        3 * size_of::<(Key, Self)>() + edges * size_of::<Edge>()
    }
}

impl<S: TableBits> OpenNode<S> {
    pub(super) fn edge(&mut self, cell: S) -> Option<&mut Edge> {
        self.edges.iter_mut().find(|edge| edge.as_set::<S>() == cell)
    }

    /// Drops `reply`, against which the attacker has `win`. In the weak game, that beats every reply
    /// outside its zone as well, and a pass too.
    fn beat(&mut self, reply: S, win: Win<S>) {
        let is_beaten = |cell: S| cell == reply || (self.is_weak && !cell.meets(win.zone));
        let count_before = self.edges.len();
        self.edges.retain(|edge| !is_beaten(edge.as_set()));
        if self.edges.len() < count_before {
            self.beaten.zone = self.beaten.zone | win.zone;
        }
        if win.first != S::NONE {
            self.beaten.first = win.first;
        }
    }

    /// The edges that are being searched, and how many moves each of them stands for.
    fn candidates(&self) -> (&[Edge], f32) {
        match &self.edges[..] {
            [pass, ..] if pass.cell.is_none() => (&self.edges[..1], REPLIES_PER_PASS),
            edges => (edges, 1.0),
        }
    }

    /// The mover needs one good move, and so has the least of the moves' own numbers. The other player
    /// must meet every move, and so has the sum of theirs.
    pub(super) fn numbers(&self) -> Numbers {
        let (edges, scale) = self.candidates();
        let mut least = f32::INFINITY;
        let mut sum = 0.0;
        for edge in edges {
            let [own, other] = edge.numbers.seen_by(self.is_attack);
            least = least.min(own);
            sum += other;
        }
        // Sums count a position once for each way to reach it, and so could pass any bound.
        Numbers::of_mover([least, (sum * scale).min(f32::MAX / 2.0)], self.is_attack)
    }

    /// Picks the move that looks best, unless one of the position's numbers has reached `limit`.
    pub(super) fn choose(&mut self, limit: Numbers) -> Step<S> {
        let numbers = self.numbers();
        if numbers.proof >= limit.proof || numbers.disproof >= limit.disproof {
            return Step::Return(Finding::Open(numbers));
        }

        let (edges, scale) = self.candidates();
        let crowding = if self.is_attack { CROWDING_OF_AN_ATTACK } else { CROWDING_OF_A_REPLY };
        let mut best = 0;
        let [mut least, mut second] = [f32::INFINITY; 2];
        for (index, edge) in edges.iter().enumerate() {
            let [own, _] = edge.numbers.seen_by(self.is_attack);
            let cost = if edge.visitors > 0 { own * crowding } else { own };
            second = second.min(cost.max(least));
            if cost < least {
                (best, least) = (index, cost);
            }
        }

        // The move's search ends when another move looks better, or when this position's would end.
        let [own_limit, other_limit] = limit.seen_by(self.is_attack);
        let [_, other_sum] = numbers.seen_by(self.is_attack);
        let edge = &mut self.edges[best];
        let [own, other] = edge.numbers.seen_by(self.is_attack);
        let own_limit = own_limit.min(second * PERSISTENCE).max(own * LEAST_GROWTH);
        let other_limit = (other + (other_limit - other_sum) / scale).max(other * LEAST_GROWTH);
        edge.visitors += 1;
        let limit = Numbers::of_mover([own_limit, other_limit], self.is_attack);
        Step::Descend(Choice { cell: edge.as_set(), limit, hint: self.beaten.first })
    }
}
