//! Draws from the empty board with one stone a turn, which need no list of positions. Either player
//! can use either argument, so neither player can win.
//!
//! *Theorem 2* is from the torus paper, which is this game's source: a game is a draw if every
//! placement has three cells side by side in a row. Each *fact* that a comment names is proved on
//! the book's page "How the solvers work".

use super::game::{Coord, Dimensions, ProofGame};
use crate::hypergraph::proof::checker::{Deadline, LineError};

/// The most columns or rows of a pairing's tile.
const LONGEST_TILE: usize = 64;

/// Checks that every placement has three cells side by side in a row. By the fact *three in a row*,
/// which is the torus paper's Lemma 1, nobody can force those.
pub(super) fn check_theorem_2(game: &ProofGame, deadline: &Deadline<'_>) -> Result<(), LineError> {
    for placement in game.placements(Dimensions::ONE_CELL) {
        deadline.spend(placement.len() * placement.len())?;
        if !placement.iter().any(|&cell| starts_three_in_a_row(game, cell, &placement)) {
            return Err(LineError::NotBlocked);
        }
    }
    Ok(())
}

/// Whether `first` and the two cells to its right are three different cells of `placement`.
fn starts_three_in_a_row(game: &ProofGame, first: Coord, placement: &[Coord]) -> bool {
    let Some(second) = game.locate(first.shifted(1, 0)) else { return false };
    let Some(third) = game.locate(first.shifted(2, 0)) else { return false };
    let are_different = first != second && second != third && first != third;
    are_different && placement.contains(&second) && placement.contains(&third)
}

/// Checks that `tile`, repeated, puts a pair in every placement. A pair is two cells that point at
/// each other. No cell points two ways, so no two pairs overlap, and by the fact *composition* a
/// player who answers each stone on its partner stops them all.
pub(super) fn check_pairing(
    game: &ProofGame,
    tile: &str,
    deadline: &Deadline<'_>,
) -> Result<(), LineError> {
    let Some(tile) = ArrowTile::read(tile) else {
        return Err(LineError::BadTile { longest: LONGEST_TILE });
    };
    for placement in game.placements(tile.size) {
        deadline.spend(placement.len() * placement.len())?;
        let has_its_pair = |&cell: &Coord| {
            tile.partner(game, cell).is_some_and(|partner| placement.contains(&partner))
        };
        if !placement.iter().any(has_its_pair) {
            return Err(LineError::NotBlocked);
        }
    }
    Ok(())
}

/// A rectangle of arrows, which repeats over the whole board.
pub(crate) struct ArrowTile {
    pub(crate) size: Dimensions,
    rows: Vec<Vec<char>>,
}

impl ArrowTile {
    /// Reads rows of equal length with `/` between them. In `></<>`, for one, the top row's cells
    /// point at each other, and the bottom row's point into the tiles on either side.
    pub(crate) fn read(text: &str) -> Option<Self> {
        let rows: Vec<Vec<char>> = text.split('/').map(|row| row.chars().collect()).collect();
        let width = rows[0].len();
        let height = rows.len();
        let is_rectangle = rows.iter().all(|row| row.len() == width);
        if !is_rectangle || width == 0 || width > LONGEST_TILE || height > LONGEST_TILE {
            return None;
        }
        Some(Self { size: Dimensions { width: width as i64, height: height as i64 }, rows })
    }

    /// The other cell of the pair that `cell` is in, if it is in one.
    pub(crate) fn partner(&self, game: &ProofGame, cell: Coord) -> Option<Coord> {
        let partner = self.pointed_at(game, cell)?;
        let is_pair = partner != cell && self.pointed_at(game, partner) == Some(cell);
        is_pair.then_some(partner)
    }

    /// The cell of the board that `cell` points at, if there is one.
    fn pointed_at(&self, game: &ProofGame, cell: Coord) -> Option<Coord> {
        let row = cell.y.rem_euclid(self.size.height) as usize;
        let column = cell.x.rem_euclid(self.size.width) as usize;
        let (dx, dy) = match self.rows[row][column] {
            '↖' => (-1, -1),
            '^' => (0, -1),
            '↗' => (1, -1),
            '<' => (-1, 0),
            '>' => (1, 0),
            '↙' => (-1, 1),
            'v' => (0, 1),
            '↘' => (1, 1),
            _ => return None,
        };
        game.locate(cell.shifted(dx, dy))
    }
}
