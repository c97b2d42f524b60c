//! Helps to compose problems, by telling which moves are too easy, and which positions a student can
//! work out by hand.

use super::StoneGame;
use crate::model::Solver;
use crate::search::{Budget, Decided, Search};
use crate::syntax::Colour;

/// The longest win that a student is asked to find among many empty cells.
const LONGEST_WIN_BY_HAND: u64 = 4;
/// The most empty cells among which a student is asked to see that nobody wins soon.
const MOST_EMPTY_BY_HAND: usize = 8;

/// Whether the rule of thumb ranks `cell` first. The ranking has a budget of its own, so that the
/// answer does not depend on the caller's.
pub(crate) fn is_obvious<G: StoneGame>(game: &G, cell: &G::Move) -> bool {
    game.ranked_moves(&Budget::default().search()).first() == Some(cell)
}

/// Counts the winner's moves in a short win, or else one player's share of a few empty cells.
pub(crate) fn lookahead<G: StoneGame>(game: &G, search: &Search) -> Decided<Option<u64>> {
    // A win by avoidance has no length.
    let longest_win = if game.is_avoidance() { 0 } else { LONGEST_WIN_BY_HAND };
    for moves in 1..=longest_win {
        for player in Colour::BOTH {
            if game.wins_within(player, moves, search)? {
                return Ok(Some(moves));
            }
        }
    }
    let empty = game.legal_moves().map(|moves| moves.len());
    Ok(empty.filter(|&empty| empty <= MOST_EMPTY_BY_HAND).map(|empty| empty as u64 / 2))
}
