//! A board of at most 128 cells as the checker of strategies takes it, with a bit for each cell in
//! reading order.

use std::collections::BTreeSet;

use super::game::{Coord, Dimensions, ProofGame};
use crate::hypergraph::proof::checker::{
    BitPosition, Bitboard, CellMap, CellNames, Deadline, LineError, Player,
};

/// The names of the cells of a board of this `size`, such as `c2`, unless they are more than 128.
pub(crate) fn cell_names(size: Dimensions) -> Option<CellNames> {
    let name = |cell: Coord| format!("{}{}", char::from(b'a' + cell.x as u8), cell.y + 1);
    CellNames::new(size.cells().map(name).collect(), size.width as usize)
}

impl Dimensions {
    fn bit(self, cell: Coord) -> u128 {
        1 << (cell.y * self.width + cell.x)
    }

    /// The position that has these `stones`, on a board of this size.
    pub(crate) fn position(self, stones: impl IntoIterator<Item = (Coord, Player)>) -> BitPosition {
        let mut position = BitPosition { player: Player::Black, own: 0, other: 0 };
        for (cell, owner) in stones {
            position = position.seen_by(owner).with_own(self.bit(cell));
        }
        position
    }
}

impl ProofGame {
    /// The game as sets of bits, with the rotations, mirror images and shifts that keep its placements.
    pub(super) fn bitboard(&self, deadline: &Deadline<'_>) -> Result<Bitboard, LineError> {
        let size = self.size.ok_or(LineError::TooLarge)?;
        let names = cell_names(size).ok_or(LineError::TooLarge)?;
        let bits_of =
            |cells: Vec<Coord>| cells.into_iter().fold(0, |set, cell| set | size.bit(cell));
        let blacks: Vec<u128> = self.placements(size).map(bits_of).collect();
        let whites = self.can_win(Player::White).then(|| blacks.clone());
        let start = size.position(self.setup.clone());
        let mut board = Bitboard::new(names, [Some(blacks), whites], start, self.turns);
        for map in self.motions(size) {
            board.try_symmetry(map, deadline)?;
        }
        Ok(board)
    }

    /// The maps that turn and shift a board of this `size`, and take no cell off it.
    fn motions(&self, size: Dimensions) -> BTreeSet<CellMap> {
        let Dimensions { width, height } = size;
        // The last four kinds swap columns with rows, which only a square allows.
        let kinds = if width == height { 8 } else { 4 };
        // A twisted surface repeats only after two widths.
        let shifts = Dimensions { width: 2 * width, height };
        let mut motions = BTreeSet::new();
        for kind in 0..kinds {
            for shift in shifts.cells() {
                motions.extend(self.motion(size, kind, shift));
            }
        }
        motions
    }

    /// The map that turns each cell and then shifts it, unless that takes some cell off the board.
    fn motion(&self, size: Dimensions, kind: u8, shift: Coord) -> Option<CellMap> {
        let mut images = Vec::new();
        for cell in size.cells() {
            let image = self.locate(cell.turned(kind).shifted(shift.x, shift.y))?;
            images.push(size.bit(image));
        }
        Some(CellMap(images))
    }
}
