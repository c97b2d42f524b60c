//! The torus paper's Theorem 2, from any position: an animal with three cells in a line both across
//! and down can be stopped by never allowing three side by side.
//!
//! Call a cell *closed* if it is the defender's or off the board, and a stone of the attacker's
//! *covered* if the cell just behind it is closed, or the cells two behind it and just ahead are.
//! While all are covered, no move makes three side by side, and one reply covers the new stone:
//! behind it if that cell is empty, and otherwise ahead.
//!
//! The analysis asks this before it searches, and a guess uses it to keep a draw. The *torus paper*
//! is this game's source, which the book's page "Sources and errata" names.

use crate::games::gttt::{Animal, Gttt};
use crate::hypergraph::StoneGame;
use crate::syntax::{Cell, Colour};

/// Whether the defence above stops `attacker`, with "ahead" meaning either right or left.
pub(crate) fn stops(game: &Gttt, attacker: Colour) -> bool {
    direction(game, attacker).is_some()
}

/// Which way "ahead" must be for the defence to stop `attacker`: 1 for right, and -1 for left.
pub(crate) fn direction(game: &Gttt, attacker: Colour) -> Option<i64> {
    if !game.terms.shapes.iter().all(has_three_side_by_side) {
        return None;
    }
    [1, -1].into_iter().find(|&step| all_are_covered(game, attacker, step))
}

fn has_three_side_by_side(shape: &Animal) -> bool {
    shape.cells.iter().any(|cell| shape.has(cell.offset(1, 0)) && shape.has(cell.offset(2, 0)))
}

/// Whether every stone of `attacker`'s is covered, but for one that the defender can cover now. The
/// cell just ahead of a stone is `step` columns on.
fn all_are_covered(game: &Gttt, attacker: Colour, step: i64) -> bool {
    let closed = Some(attacker.other());
    let owner = |cell: Cell| match game.terms.board.locate(cell) {
        Some(cell) => game.stone(cell),
        None => closed,
    };
    let mut can_cover_one = game.player() != attacker;
    for (cell, _) in game.stones.iter().filter(|(_, stone)| stone.colour == attacker) {
        let two_behind = owner(cell.offset(-2 * step, 0));
        let behind = owner(cell.offset(-step, 0));
        let ahead = owner(cell.offset(step, 0));
        if behind == closed || (two_behind == closed && ahead == closed) {
            continue;
        }
        let has_reply = behind.is_none() || (two_behind == closed && ahead.is_none());
        if !has_reply || !can_cover_one {
            return false;
        }
        can_cover_one = false;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gttt::settings::from_line;
    use crate::model::Rules;

    fn has_three(game: &Gttt) -> bool {
        let is_black = |cell| game.stone(cell) == Some(Colour::Black);
        game.terms.board.cells().any(|cell| (0..3).all(|steps| is_black(cell.offset(steps, 0))))
    }

    /// Checks each position that play can reach while the stones count as covered, and counts them.
    fn explore(game: &Gttt) -> usize {
        let moves = game.legal_moves().unwrap();
        let mut next: Vec<_> = moves.iter().map(|&cell| game.after(cell).unwrap()).collect();
        next.retain(|after| all_are_covered(after, Colour::Black, 1));
        let needed = if game.player() == Colour::Black { moves.len() } else { moves.len().min(1) };
        assert!(!has_three(game) && next.len() >= needed, "{}", game.game_line());
        1 + next.iter().map(explore).sum::<usize>()
    }

    #[test]
    fn the_defence_always_has_a_reply_and_never_allows_three() {
        for width in 3..=8 {
            for surface in ["", "torus"] {
                let line = format!("game gttt board {width}x1 {surface} animal V rules weak");
                assert!(explore(&from_line(&line).unwrap()) > width);
            }
        }
    }
}
