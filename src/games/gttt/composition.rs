//! Helps to compose problems, by telling which positions are alike, which moves are too easy, and
//! which positions a student can work out by hand.

use super::Gttt;
use crate::model::{Composition, Rules, Solver};
use crate::search::{Budget, Decided, Search};
use crate::syntax::{Cell, Colour};

/// The longest win that a student is asked to find among many empty cells.
const LONGEST_WIN_BY_HAND: u64 = 4;
/// The most empty cells among which a student is asked to see that nobody wins soon.
const MOST_EMPTY_BY_HAND: usize = 8;

impl Composition for Gttt {
    fn symmetries(&self) -> Vec<Vec<usize>> {
        self.terms.symmetries()
    }

    /// The obvious move is the one that the rule of thumb ranks first. The ranking has a budget of
    /// its own, so that the answer does not depend on the caller's.
    fn is_obvious(&self, cell: Cell) -> bool {
        self.ranked_moves(&Budget::default().search()).first() == Some(&cell)
    }

    /// Counts the winner's moves in a short win, or else one player's share of a few empty cells.
    fn lookahead(&self, search: &Search) -> Decided<Option<u64>> {
        for moves in 1..=LONGEST_WIN_BY_HAND {
            for player in [Colour::Black, Colour::White] {
                if self.wins_within(player, moves, search)? {
                    return Ok(Some(moves));
                }
            }
        }
        let empty = self.legal_moves().map(|moves| moves.len());
        Ok(empty.filter(|&empty| empty <= MOST_EMPTY_BY_HAND).map(|empty| empty as u64 / 2))
    }
}
