//! Helps to compose problems, by telling which positions are alike and which moves are too easy.

use super::rules::{Reversi, ReversiMove};
use crate::model::{Composition, Rules};
use crate::search::reflections;
use crate::syntax::Cell;

impl Composition for Reversi {
    /// Gives the rotations and mirror images of the board, so that `compose` does not set the same
    /// problem twice.
    fn symmetries(&self) -> Vec<Vec<usize>> {
        reflections(self.width, self.height).collect()
    }

    /// A move is obvious if it takes a corner, and no legal move takes more. A stone in a corner is
    /// never flipped, so a beginner tries that first. `compose` prefers a problem whose answer is
    /// not obvious.
    fn is_obvious(&self, mv: ReversiMove) -> bool {
        let corners = self.corners_taken(mv);
        let mut legal = self.legal_moves().into_iter().flatten();
        corners > 0 && legal.all(|other| self.corners_taken(other) <= corners)
    }
}

impl Reversi {
    /// Returns how many different corners `mv` names.
    fn corners_taken(&self, mv: ReversiMove) -> usize {
        let count = |cell| usize::from(self.is_corner(cell));
        match mv {
            ReversiMove::Pair(one, other) if one != other => count(one) + count(other),
            ReversiMove::Pair(cell, _) | ReversiMove::Choose(cell) => count(cell),
        }
    }

    fn is_corner(&self, cell: Cell) -> bool {
        [1, self.width as i64].contains(&cell.x) && [1, self.height as i64].contains(&cell.y)
    }
}
