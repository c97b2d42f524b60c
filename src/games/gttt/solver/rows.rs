//! The paper's Theorem 2, from any position: an animal with three cells in a line both across and
//! down can be stopped by never allowing three side by side.
//!
//! Call a cell a *wall* if it is the defender's or off the board, and a stone of the attacker's
//! *guarded* if there is a wall just behind it, or walls two behind it and just ahead. While all
//! are guarded, no move makes three side by side, and one reply guards the new stone: behind it if
//! that cell is empty, and otherwise ahead.

use super::super::{Animal, Gttt};
use crate::syntax::{Cell, Colour};

/// Whether that defence, facing right or left, stops `attacker`.
pub(super) fn stop(game: &Gttt, attacker: Colour) -> bool {
    let has_three = |shape: &Animal| {
        shape.cells.iter().any(|cell| shape.has(cell.offset(1, 0)) && shape.has(cell.offset(2, 0)))
    };
    game.terms.shapes.iter().all(has_three)
        && [1, -1].into_iter().any(|ahead| guards(game, attacker, ahead))
}

/// Whether every stone of `attacker`'s is guarded, but for one that the defender can guard now.
fn guards(game: &Gttt, attacker: Colour, ahead: i64) -> bool {
    let wall = Some(attacker.other());
    let around = |cell: Cell| {
        let located = |steps: i64| game.terms.board.locate(cell.offset(steps * ahead, 0));
        [-2, -1, 1].map(|steps| located(steps).map_or(wall, |cell| game.stone(cell)))
    };
    let stones = game.stones.iter().filter(|(_, stone)| stone.0 == attacker);
    let mut unguarded = stones
        .map(|(cell, _)| around(cell))
        .filter(|&[far, behind, ahead]| behind != wall && (far, ahead) != (wall, wall));
    match (unguarded.next(), unguarded.next()) {
        (None, _) => true,
        (Some([far, behind, ahead]), None) => {
            game.player() != attacker && (behind.is_none() || (far, ahead) == (wall, None))
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::super::super::{Board, Surface};
    use super::*;
    use crate::model::Rules;

    fn has_three(game: &Gttt) -> bool {
        let is_black = |cell| {
            game.terms.board.locate(cell).and_then(|cell| game.stone(cell)) == Some(Colour::Black)
        };
        game.terms.board.cells().any(|cell| (0..3).all(|steps| is_black(cell.offset(steps, 0))))
    }

    /// Checks each position that play can reach while the stones count as guarded, and counts them.
    fn explore(game: &Gttt) -> usize {
        let moves = game.legal_moves().unwrap();
        let mut next: Vec<_> = moves.iter().map(|&cell| game.after(cell).unwrap()).collect();
        next.retain(|after| guards(after, Colour::Black, 1));
        let needed = if game.player() == Colour::Black { moves.len() } else { moves.len().min(1) };
        assert!(!has_three(game) && next.len() >= needed, "{}", game.game_line());
        1 + next.iter().map(explore).sum::<usize>()
    }

    #[test]
    fn the_defence_always_has_a_reply_and_never_allows_three() {
        for (width, surface) in
            (3..=8).flat_map(|width| [(width, Surface::Plane), (width, Surface::Torus)])
        {
            let board = Board::new(width, 1, surface);
            assert!(explore(&Gttt::empty(board, Animal::named("V").unwrap(), true)) > width);
        }
    }
}
