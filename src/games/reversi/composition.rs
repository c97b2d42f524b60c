//! Helps to compose problems, by telling which positions are alike, which moves are too easy, and
//! how much a student has to work out.

use super::rules::{Reversi, ReversiEvent, ReversiMove};
use crate::model::{Composition, Rules};
use crate::search::{Bits, Decided, Search, reflections};
use crate::syntax::Cell;

/// The most free cells with which a student is asked for perfect play. Five allow ten pairs.
const MOST_FREE_BY_HAND: usize = 5;
/// The most turns that may then be left.
const MOST_TURNS_BY_HAND: usize = 3;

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

    /// Counts the turns that are left, if they and the free cells are few.
    fn lookahead(&self, _: &Search) -> Decided<Option<u64>> {
        let turns_left = self.turns_left();
        let is_small = self.free <= MOST_FREE_BY_HAND && turns_left <= MOST_TURNS_BY_HAND;
        Ok(is_small.then_some(turns_left as u64))
    }

    /// Counts the stones that a collapse settles and flips. One that flips nothing is not worth
    /// asking about, since its order makes no difference.
    fn effects_to_follow(&self, mv: ReversiMove) -> Option<u64> {
        let ReversiMove::Choose(_) = mv else { return None };
        let mut settled = 0;
        let mut flipped = 0;
        let mut count = |_: &Self, event| match event {
            ReversiEvent::Settled { .. } => settled += 1,
            ReversiEvent::Flipped { cells, .. } => flipped += u64::from(cells.count()),
            _ => {}
        };
        self.clone().play(mv, &mut count).ok()?;
        (flipped > 0).then_some(settled + flipped)
    }
}

impl Reversi {
    /// Returns how many different corners `mv` names.
    pub(super) fn corners_taken(&self, mv: ReversiMove) -> usize {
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
