//! Gives bits to some cells of a large board, so that the tree search can work on them.
//!
//! The tree search takes a set of cells as a `u128`, and this board has more cells than that has
//! bits. So the cells that matter are numbered as they are met: the first to be added gets bit 0.

use rustc_hash::FxHashMap;

use crate::hypergraph::solver::tree_search::MOST_CELLS;
use crate::search::Bits;
use crate::syntax::Cell;

/// Up to 128 cells of a large board, each with a bit.
#[derive(Default)]
pub(super) struct CellBits {
    /// The cell of each bit.
    pub(super) cells: Vec<Cell>,
    bits: FxHashMap<Cell, usize>,
}

impl CellBits {
    /// The bits of those of `cells` that have one.
    pub(super) fn bits_of(&self, cells: &[Cell]) -> u128 {
        u128::of(cells.iter().filter_map(|cell| self.bits.get(cell).copied()))
    }

    /// Gives a bit to each of `cells` that has none, and returns the bits of them all. If there is
    /// no room for that, it changes nothing and returns `None`.
    pub(super) fn add(&mut self, cells: &[Cell]) -> Option<u128> {
        let new_cells = cells.len() - self.bits_of(cells).count() as usize;
        if self.cells.len() + new_cells > MOST_CELLS {
            return None;
        }
        let mut bits = 0;
        for &cell in cells {
            let bit = *self.bits.entry(cell).or_insert(self.cells.len());
            if bit == self.cells.len() {
                self.cells.push(cell);
            }
            bits |= u128::one(bit);
        }
        Some(bits)
    }

    /// The cells that have these `bits`.
    pub(super) fn cells_of(&self, bits: u128) -> impl Iterator<Item = Cell> {
        bits.cells().map(|bit| self.cells[bit])
    }
}
