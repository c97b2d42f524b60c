//! A game as the checker of strategies takes it, with a bit for each cell in reading order.
//!
//! A board of more than 128 cells has bits only for those that are empty at the start, and each player's
//! placements are then their needs. That is the same game, since nobody can play on a stone.

use std::collections::{BTreeMap, BTreeSet};

use super::game::{Coord, Dimensions, ProofGame};
use crate::hypergraph::proof::checker::{
    BitPosition, Bitboard, CellMap, CellNames, Deadline, LineError, Player,
};

/// The names of `cells`, such as `c2`, unless they are more than 128. They are written in rows only if
/// they are all those of a board of this `size`.
pub(crate) fn cell_names(cells: &[Coord], size: Dimensions) -> Option<CellNames> {
    let name = |cell: &Coord| format!("{}{}", char::from(b'a' + cell.x as u8), cell.y + 1);
    let row_length = if size.has_bits_for_all() { size.width as usize } else { cells.len() };
    CellNames::new(cells.iter().map(name).collect(), row_length)
}

/// The set of those of `some` that are among `cells`, each of which has the bit of its index.
fn bits_among(cells: &[Coord], some: impl IntoIterator<Item = Coord>) -> u128 {
    let index_of = |cell: Coord| cells.binary_search_by_key(&(cell.y, cell.x), |at| (at.y, at.x));
    some.into_iter().filter_map(|cell| index_of(cell).ok()).fold(0, |set, index| set | 1 << index)
}

/// The position that has those of the `stones` that are on `cells`.
pub(crate) fn bit_position(cells: &[Coord], stones: &BTreeMap<Coord, Player>) -> BitPosition {
    let bits_of = |player: Player| {
        let own = stones.iter().filter(|&(_, &owner)| owner == player);
        bits_among(cells, own.map(|(&cell, _)| cell))
    };
    BitPosition {
        player: Player::Black,
        own: bits_of(Player::Black),
        other: bits_of(Player::White),
    }
}

impl Dimensions {
    /// Whether a board of this size has a bit for every cell.
    pub(crate) fn has_bits_for_all(self) -> bool {
        self.width * self.height <= i64::from(u128::BITS)
    }

    fn bit(self, cell: Coord) -> u128 {
        1 << (cell.y * self.width + cell.x)
    }
}

impl ProofGame {
    /// The cells that have bits, in their order. The infinite board has none.
    pub(crate) fn cells_with_bits(&self) -> Vec<Coord> {
        let Some(size) = self.size else { return Vec::new() };
        let has_bit = |cell: &Coord| size.has_bits_for_all() || !self.setup.contains_key(cell);
        size.cells().filter(has_bit).collect()
    }

    /// The game as sets of bits. If every cell has a bit, it comes with the rotations, mirror images and
    /// shifts that keep its placements. Its walls are about the game `part`, if that is given.
    pub(super) fn bitboard(
        &self,
        part: Option<&Self>,
        deadline: &Deadline<'_>,
    ) -> Result<Bitboard, LineError> {
        let size = self.size.ok_or(LineError::TooLarge)?;
        let cells = self.cells_with_bits();
        let names = cell_names(&cells, size).ok_or(LineError::TooLarge)?;
        let placements_of = |player: Player| -> Result<_, LineError> {
            let mut placements = Vec::new();
            for placement in self.placements(size) {
                deadline.spend(placement.len() * 32)?;
                let is_blocked = |cell: &Coord| self.setup.get(cell) == Some(&player.other());
                if size.has_bits_for_all() || !placement.iter().any(is_blocked) {
                    placements.push(bits_among(&cells, placement));
                }
            }
            Ok(self.can_win(player).then_some(placements))
        };
        let placements = [placements_of(Player::Black)?, placements_of(Player::White)?];

        let mut board =
            Bitboard::new(names, placements, bit_position(&cells, &self.setup), self.turns);
        board.starts_empty = self.setup.is_empty();
        board.part = part.map(|part| {
            part.placements(size).map(|placement| bits_among(&cells, placement)).collect()
        });
        if size.has_bits_for_all() {
            for map in self.motions(size) {
                board.try_symmetry(map, deadline)?;
            }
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
