//! How a search by proof numbers picks its next move.
//!
//! A position's *proof number* guesses the work of showing that the attacker wins, and its *disproof
//! number* that of showing that they do not. The mover's *own* number is the one that they want least: the
//! attacker's is the proof number. The search stays below the move with the least own number until another
//! looks better. This is Nagai's depth-first form of the method.

use crate::search::Bits;

/// The search stays below a move until its number is this many times that of the next best. Without that
/// slack, it would spend its time going back and forth between the two.
const PERSISTENCE: f32 = 1.3;

/// A limit is at least this many times the number that it is for, so that each visit does some work.
const LEAST_GROWTH: f32 = 1.001;

/// How much worse an attack looks while another thread is below it. One winning attack is enough, so
/// threads mostly keep to the same one.
const CROWDING_OF_AN_ATTACK: f32 = 1.2;

/// The same for a reply. Every reply must be beaten, so threads share those out.
const CROWDING_OF_A_REPLY: f32 = 1000.0;

/// No guess is further from 1 than by this factor, so that sums of them stay finite.
const WIDEST_GUESS: f32 = 1e12;

/// A guess at the work of settling a position either way.
#[derive(Clone, Copy)]
pub(crate) struct Numbers {
    pub(crate) proof: f32,
    pub(crate) disproof: f32,
}

/// A move, with the numbers that the position after it had when it was last seen.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    /// `None` for a pass.
    pub(crate) cell: Option<u8>,
    pub(crate) numbers: Numbers,
    /// The threads that are searching below it.
    pub(crate) visitors: u16,
}

/// The moves of a position that may still be good for the mover.
pub(crate) struct OpenMoves {
    pub(crate) is_attack: bool,
    /// Any pass is first, and is searched alone.
    pub(crate) edges: Vec<Edge>,
    /// While a pass is being searched, it stands for about this many replies that will follow.
    pub(crate) replies_per_pass: f32,
}

impl Numbers {
    pub(crate) const NO_LIMIT: Self = Self { proof: f32::INFINITY, disproof: f32::INFINITY };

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

impl Edge {
    /// A move that has not been searched, with a first `guess` at its numbers.
    pub(crate) fn new(cell: Option<usize>, guess: Numbers) -> Self {
        let bounded = |number: f32| number.clamp(1.0 / WIDEST_GUESS, WIDEST_GUESS);
        let numbers = Numbers { proof: bounded(guess.proof), disproof: bounded(guess.disproof) };
        Self { cell: cell.map(|cell| cell as u8), numbers, visitors: 0 }
    }

    /// The move as a set of one cell, or of none.
    pub(crate) fn as_set<S: Bits>(&self) -> S {
        self.cell.map_or(S::NONE, |cell| S::one(cell.into()))
    }
}

impl OpenMoves {
    /// The edges that are being searched, and how many moves each of them stands for.
    fn candidates(&self) -> (&[Edge], f32) {
        match &self.edges[..] {
            [pass, ..] if pass.cell.is_none() => (&self.edges[..1], self.replies_per_pass),
            edges => (edges, 1.0),
        }
    }

    /// The mover needs one good move, and so has the least of the moves' own numbers. The other player
    /// must meet every move, and so has the sum of theirs.
    pub(crate) fn numbers(&self) -> Numbers {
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

    /// The index of the move that looks best, with the numbers at which the search below it is to stop.
    /// There is none once one of the position's numbers has reached `limit`.
    pub(crate) fn choose(&self, limit: Numbers) -> Option<(usize, Numbers)> {
        let numbers = self.numbers();
        if numbers.proof >= limit.proof || numbers.disproof >= limit.disproof {
            return None;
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
        let [own, other] = edges[best].numbers.seen_by(self.is_attack);
        let own_limit = own_limit.min(second * PERSISTENCE).max(own * LEAST_GROWTH);
        let other_limit = (other + (other_limit - other_sum) / scale).max(other * LEAST_GROWTH);
        Some((best, Numbers::of_mover([own_limit, other_limit], self.is_attack)))
    }
}
