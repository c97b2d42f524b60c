//! The first numbers of each move, by rule of thumb.
//!
//! Each open placement that the attacker has started adds 3⁻ⁿ to the *urgency* of its empty cells, if it has
//! n of them. A move's *shortfall* is how many times more urgent the most urgent one is. The powers and
//! factors here did best on positions of Snaky.

use super::frame::{self, CELLS, Frame, Position, SIDE};
use crate::hypergraph::solver::steering::{Edge, Numbers, OpenMoves};
use crate::search::{Bits, Wide};
use crate::syntax::Cell;

/// Only so many of the most urgent attacks are tried.
const MOST_ATTACKS: usize = 24;

/// Each stone that the attacker has placed makes a win look this much dearer. Without that, the search is
/// drawn ever further along lines in which each move forces the reply, and gains nothing.
const COST_OF_A_MOVE: f32 = 1.5;

/// An attack looks this much cheaper for each sign that it has won a like position.
const DISCOUNT_OF_A_HINT: f32 = 0.3;

/// The replies that are usually left once a pass has been beaten.
const REPLIES_PER_PASS: f32 = 8.0;

/// A pass looks so cheap that it is always looked at.
const PASS: Numbers = Numbers { proof: 0.01, disproof: 1.0 };

/// The urgency that a reply has for lying in placements that have not been started.
const LEAST_URGENCY: f32 = 0.002;

/// However little the attacker has started, the urgency of all their placements is taken to be this much.
const LEAST_TOTAL: f32 = 0.02;

/// How urgent each cell of a position is.
struct Urgency {
    by_cell: [f32; CELLS],
    /// The urgencies of the placements, added up.
    total: f32,
}

impl Frame {
    fn urgency(&self, position: Position) -> Urgency {
        let mut urgency = Urgency { by_cell: [0.0; CELLS], total: 0.0 };
        // A placement through an earlier stone has been counted already.
        let mut excluded = !position.free;
        for stone in position.stones.cells() {
            for &placement in &self.placements_through[stone] {
                if !placement.meets(excluded) {
                    let need = placement & !position.stones;
                    let weight = 3.0_f32.powi(-(need.count().min(16) as i32));
                    urgency.total += weight;
                    need.cells().for_each(|cell| urgency.by_cell[cell] += weight);
                }
            }
            excluded = excluded | Wide::one(stone);
        }
        urgency
    }

    /// How much dearer a win of `position` looks for the moves that have led to it.
    fn cost_of_moves(&self, position: Position) -> f32 {
        COST_OF_A_MOVE.powi((position.stones ^ self.start.stones).count() as i32)
    }

    /// The attacks that are worth trying in `position`. Each set of `hints` has moves that have won like
    /// positions.
    pub(super) fn attacks(&self, position: Position, hints: [Wide; 2]) -> OpenMoves {
        let Urgency { mut by_cell, total } = self.urgency(position);
        if total == 0.0 {
            // An attacker who has started nothing starts in the middle.
            by_cell[frame::index_of(Cell::new(SIDE / 2 - 1, SIDE / 2 - 1))] = 1.0;
        }
        let mut cells: Vec<usize> = position.empty().cells().collect();
        cells.retain(|&cell| by_cell[cell] > 0.0);
        cells.sort_by(|&one, &other| by_cell[other].total_cmp(&by_cell[one]));
        cells.truncate(MOST_ATTACKS);

        let cost = self.cost_of_moves(position) / total.max(LEAST_TOTAL).powi(2);
        let edge = |&cell: &usize| {
            let shortfall = by_cell[cells[0]] / by_cell[cell];
            let signs = hints.iter().filter(|hint| hint.has(cell)).count();
            let doubt = shortfall.powi(2) * DISCOUNT_OF_A_HINT.powi(signs as i32);
            Edge::new(Some(cell), Numbers { proof: cost * doubt, disproof: 1.0 / doubt })
        };
        open_moves(true, cells.iter().map(edge).collect())
    }

    /// The defender's `replies` in `position`, which are those that no lemma is known to beat.
    pub(super) fn replies(&self, position: Position, replies: Wide) -> OpenMoves {
        let Urgency { by_cell, total } = self.urgency(position);
        let urgency_of = |cell: usize| by_cell[cell] + LEAST_URGENCY;
        let most = replies.cells().map(urgency_of).fold(0.0, f32::max);
        let edge = |cell: usize| {
            let shortfall = most / urgency_of(cell);
            let total_after = (total - urgency_of(cell)).max(LEAST_TOTAL);
            let proof = self.cost_of_moves(position) / total_after.powi(2) / shortfall;
            Edge::new(Some(cell), Numbers { proof, disproof: shortfall.powi(2) })
        };
        open_moves(false, replies.cells().map(edge).collect())
    }
}

/// The defender's first try, which is to pass. The lemma that beats it shows which replies matter.
pub(super) fn pass() -> OpenMoves {
    open_moves(false, vec![Edge::new(None, PASS)])
}

fn open_moves(is_attack: bool, edges: Vec<Edge>) -> OpenMoves {
    OpenMoves { is_attack, edges, replies_per_pass: REPLIES_PER_PASS }
}
