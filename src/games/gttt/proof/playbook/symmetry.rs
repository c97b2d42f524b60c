//! The symmetries of a board of any size, under which a position may be one that a proof covers.
//!
//! A position is turned, mirrored or shifted, the proof is asked about that *image*, and its move is
//! taken back to the real board.

use super::super::checker::{Coord, Dimensions};
use super::position::{CoordPosition, cell_at, coord_of};
use crate::games::gttt::Terms;
use crate::syntax::Cell;

/// A one-to-one map of the board that takes its placements to its placements.
pub(super) enum BoardSymmetry {
    /// The infinite board is turned, as by `Coord::turned`, and then shifted.
    Motion { kind: u8, shift: Coord },
    /// The cells of a finite board of this `width` go to these `images`, all in reading order.
    Permutation { width: usize, images: Vec<usize> },
}

impl BoardSymmetry {
    /// The symmetries of a board, with the identity first. The infinite board has no end of shifts,
    /// so it gives those within one `period`, after which the caller's argument repeats.
    pub(super) fn all(terms: &Terms, period: Dimensions) -> Vec<Self> {
        if let Some((width, _)) = terms.board.size() {
            let maps = terms.symmetries().into_iter();
            return maps.map(|images| Self::Permutation { width, images }).collect();
        }
        let mut motions = Vec::new();
        for kind in 0..8 {
            motions.extend(period.cells().map(|shift| Self::Motion { kind, shift }));
        }
        motions
    }

    /// The position in which each stone of `position` stands on its image.
    pub(super) fn image(&self, position: &CoordPosition) -> CoordPosition {
        let stones = position.stones.iter().map(|(&cell, &owner)| (self.cell_image(cell), owner));
        CoordPosition { stones: stones.collect(), turn: position.turn }
    }

    fn cell_image(&self, cell: Coord) -> Coord {
        match self {
            Self::Motion { kind, shift } => cell.turned(*kind).shifted(shift.x, shift.y),
            Self::Permutation { width, images } => {
                let index = cell.y as usize * width + cell.x as usize;
                coord_of(Cell::from_index(images[index], *width))
            }
        }
    }

    /// The cell whose image is `image`.
    pub(super) fn preimage(&self, image: Coord) -> Coord {
        match self {
            // A kind negates and then swaps, so its inverse swaps and then negates.
            Self::Motion { kind, shift } => {
                image.shifted(-shift.x, -shift.y).turned(kind & 4).turned(kind & 3)
            }
            Self::Permutation { width, images } => {
                let is_wanted = |&index: &usize| Cell::from_index(index, *width) == cell_at(image);
                let index = images.iter().position(is_wanted).expect("every cell is an image");
                coord_of(Cell::from_index(index, *width))
            }
        }
    }
}
