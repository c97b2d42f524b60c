//! A board of at most 128 cells. A set of its cells is a `u128`, with a bit for each cell in
//! reading order, and a single cell is a set of one.
//!
//! Strategies and walls are checked in this form. Each *fact* that a comment names is proved on the
//! book's page "How the solvers work".

use std::collections::BTreeSet;

use super::LineError;
use super::deadline::Deadline;
use super::game::{Coord, Dimensions, Player, ProofGame};
use super::game_line::read_board;

/// Each cell of `set`, in reading order.
pub(crate) fn cells_of(mut set: u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let first = 1 << set.trailing_zeros();
        set ^= first;
        Some(first)
    })
}

/// Whether every cell of `part` is in `whole`.
pub(crate) fn is_subset(part: u128, whole: u128) -> bool {
    part & !whole == 0
}

/// Whether `needs` weigh less than 1 in all, where a need of n cells weighs 2⁻ⁿ. By the fact *Erdős
/// and Selfridge*, a defender who is to move can then stop them all.
pub(crate) fn weighs_less_than_one(needs: impl IntoIterator<Item = u128>) -> bool {
    // No placement has more than 64 cells, so these weights are exact.
    const ONE: u128 = 1 << 64;
    let total: u128 = needs.into_iter().map(|need| ONE >> need.count_ones()).sum();
    total < ONE
}

/// A map of cells to cells. It holds the image of each cell, in reading order. It is a symmetry of
/// the board, or the renaming under which a guard cites a wall.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct CellMap(pub(crate) Vec<u128>);

impl CellMap {
    /// The images of the cells of `set`.
    pub(crate) fn image(&self, set: u128) -> u128 {
        let mut image = 0;
        for cell in cells_of(set) {
            image |= self.0[cell.trailing_zeros() as usize];
        }
        image
    }
}

/// The stones on the board, as one player sees them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct BitPosition {
    pub(crate) own: u128,
    pub(crate) other: u128,
}

impl BitPosition {
    /// The cells that have a stone.
    pub(crate) fn occupied(self) -> u128 {
        self.own | self.other
    }

    /// The same stones, as the other player sees them.
    pub(crate) fn swapped(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// The position after this player's stone on `cell`.
    pub(crate) fn with_own(self, cell: u128) -> Self {
        Self { own: self.own | cell, other: self.other }
    }

    /// The position after the other player's stone on `cell`.
    pub(crate) fn with_other(self, cell: u128) -> Self {
        Self { own: self.own, other: self.other | cell }
    }
}

/// A game's board and placements, as sets of bits.
pub(crate) struct Bitboard<'a> {
    pub(crate) game: &'a ProofGame,
    pub(crate) size: Dimensions,
    /// Every cell of the board.
    pub(crate) all: u128,
    /// Each placement once, sorted.
    pub(crate) placements: Vec<u128>,
}

impl<'a> Bitboard<'a> {
    /// The board of `game`, unless it has more than 128 cells.
    pub(crate) fn new(game: &'a ProofGame) -> Option<Self> {
        let size = game.size?;
        if size.width * size.height > 128 {
            return None;
        }
        let mut board = Self { game, size, all: 0, placements: Vec::new() };
        board.all = board.set_of(size.cells());
        let placements: BTreeSet<u128> =
            game.placements(size).map(|placement| board.set_of(placement)).collect();
        board.placements = placements.into_iter().collect();
        Some(board)
    }

    fn bit(&self, cell: Coord) -> u128 {
        1 << (cell.y * self.size.width + cell.x)
    }

    fn set_of(&self, cells: impl IntoIterator<Item = Coord>) -> u128 {
        cells.into_iter().fold(0, |set, cell| set | self.bit(cell))
    }

    /// The *needs* of the player who has the stones `position.own`: the empty cells of each
    /// placement in which the other player has no stone.
    pub(crate) fn needs(&self, position: BitPosition) -> impl Iterator<Item = u128> {
        let open = self.placements.iter().filter(move |&placement| placement & position.other == 0);
        open.map(move |placement| placement & !position.own)
    }

    /// The rotations, mirror images and shifts of the board that take its placements to its
    /// placements. Each is tested, so nothing rests on a belief about which symmetries a surface
    /// has. A line of a strategy serves for all the images of its position.
    pub(crate) fn symmetries(&self, deadline: &Deadline<'_>) -> Result<Vec<CellMap>, LineError> {
        let Dimensions { width, height } = self.size;
        // The last four kinds swap columns with rows, which only a square allows.
        let kinds = if width == height { 8 } else { 4 };
        // A twisted surface repeats only after two widths.
        let shifts = Dimensions { width: 2 * width, height };
        let mut candidates = BTreeSet::new();
        for kind in 0..kinds {
            for shift in shifts.cells() {
                candidates.extend(self.motion(kind, shift));
            }
        }

        let mut symmetries = Vec::new();
        for map in candidates {
            deadline.spend(self.placements.len() * 16)?;
            let is_one_to_one = map.image(self.all) == self.all;
            let is_kept = |&placement| self.placements.binary_search(&map.image(placement)).is_ok();
            if is_one_to_one && self.placements.iter().all(is_kept) {
                symmetries.push(map);
            }
        }
        Ok(symmetries)
    }

    /// The map that turns each cell and then shifts it, unless that takes some cell off the board.
    fn motion(&self, kind: u8, shift: Coord) -> Option<CellMap> {
        let mut images = Vec::new();
        for cell in self.size.cells() {
            let image = self.game.locate(cell.turned(kind).shifted(shift.x, shift.y))?;
            images.push(self.bit(image));
        }
        Some(CellMap(images))
    }

    /// The position that has these `stones`, as `player` sees it.
    pub(crate) fn position(
        &self,
        stones: impl IntoIterator<Item = (Coord, Player)>,
        player: Player,
    ) -> BitPosition {
        let mut position = BitPosition { own: 0, other: 0 };
        for (cell, owner) in stones {
            if owner == player {
                position.own |= self.bit(cell);
            } else {
                position.other |= self.bit(cell);
            }
        }
        position
    }

    /// Reads a board such as `B../.W./...`, as `player` sees it.
    pub(crate) fn read_position(&self, rows: &str, player: Player) -> Option<BitPosition> {
        let stones = read_board(rows, Some(self.size))?;
        Some(self.position(stones, player))
    }

    /// Reads the name of a cell, such as `c2`.
    pub(crate) fn read_cell(&self, name: &str) -> Option<u128> {
        let x = i64::from(name.bytes().next()?.checked_sub(b'a')?);
        let row: i64 = name.get(1..)?.parse().ok()?;
        if x >= self.size.width || !(1..=self.size.height).contains(&row) {
            return None;
        }
        Some(self.bit(Coord { x, y: row - 1 }))
    }

    /// Writes a position that `player` sees, in the form that [`Self::read_position`] reads.
    pub(crate) fn write_position(&self, position: BitPosition, player: Player) -> String {
        let mut rows = String::new();
        for cell in self.size.cells() {
            if cell.x == 0 && cell.y > 0 {
                rows.push('/');
            }
            if position.own & self.bit(cell) != 0 {
                rows.push(player.letter());
            } else if position.other & self.bit(cell) != 0 {
                rows.push(player.other().letter());
            } else {
                rows.push('.');
            }
        }
        rows
    }
}
