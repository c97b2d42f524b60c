//! What a proof calls the cells of a board of at most 128, and how it writes the stones on them.

use rustc_hash::FxHashMap;

use super::{BitPosition, Player};

/// The names of the cells, in the order of their bits. A board is written as a letter for each cell, in
/// that order, with `/` between its rows.
pub(crate) struct CellNames {
    names: Vec<String>,
    row_length: usize,
    bits: FxHashMap<String, u128>,
}

impl CellNames {
    /// There are no such names if they are more than 128, or if any is given twice.
    pub(crate) fn new(names: Vec<String>, row_length: usize) -> Option<Self> {
        let bits = (0..u128::BITS).map(|index| 1 << index);
        let bits: FxHashMap<String, u128> = names.iter().cloned().zip(bits).collect();
        (bits.len() == names.len()).then_some(Self { names, row_length, bits })
    }

    /// Every cell, as one set.
    pub(crate) fn all(&self) -> u128 {
        self.bits.values().fold(0, |all, bit| all | bit)
    }

    /// The cell that has this `name`, as a set of one.
    pub(crate) fn read_cell(&self, name: &str) -> Option<u128> {
        self.bits.get(name).copied()
    }

    /// The name of the first cell of `set`.
    pub(crate) fn name(&self, set: u128) -> &str {
        &self.names[set.trailing_zeros() as usize]
    }

    /// Whether a `/` comes before the letter of the cell that has this `index`.
    fn starts_a_later_row(&self, index: usize) -> bool {
        index > 0 && index.is_multiple_of(self.row_length)
    }

    /// Reads a board such as `B../.W./...`, as `player` sees it.
    pub(crate) fn read_position(&self, rows: &str, player: Player) -> Option<BitPosition> {
        let mut position = BitPosition { player: Player::Black, own: 0, other: 0 };
        let mut letters = rows.bytes();
        for index in 0..self.names.len() {
            if self.starts_a_later_row(index) && letters.next()? != b'/' {
                return None;
            }
            match letters.next()? {
                b'B' => position.own |= 1 << index,
                b'W' => position.other |= 1 << index,
                b'.' => {}
                _ => return None,
            }
        }
        letters.next().is_none().then_some(position.seen_by(player))
    }

    /// Writes a position in the form that [`Self::read_position`] reads.
    pub(crate) fn write_position(&self, position: BitPosition) -> String {
        let mut rows = String::new();
        for index in 0..self.names.len() {
            if self.starts_a_later_row(index) {
                rows.push('/');
            }
            rows.push(position.owner(1 << index).map_or('.', Player::letter));
        }
        rows
    }
}
