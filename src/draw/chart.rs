//! The chart of a pebble game: which cells hold pebbles and ghosts, over time.
//!
//! An observer of play records each turn in it, and `terminal` and `vector` draw it.

use std::sync::Arc;

use super::{Holding, shortened};
use crate::syntax::Name;
use crate::text::{Text, text};

/// What a turn does to one cell.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    /// The cell, counted from 1.
    pub(crate) cell: u64,
    /// The pebbles that the cell gains: -1, 0 or 1.
    pub(crate) pebbles: i8,
    /// The ghosts that the cell gains: -1, 0 or 1.
    pub(crate) ghosts: i8,
}

/// Time against cells, in bounded space however long the play. When either axis outgrows its room,
/// neighbours merge, and a merged square is filled if any part of it was. A square is one row in
/// one column. A ghost is what a pebble leaves behind when it is measured.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chart {
    pebbles: ChartLayer,
    ghosts: ChartLayer,
    most_columns: usize,
    most_rows: usize,
    /// The names of the cells, if they are the nodes of a graph.
    names: Option<Arc<[Name]>>,
    pub(crate) turns: u64,
    /// The highest cell that the chart shows.
    pub(crate) cells: u64,
    pub(crate) turns_per_column: u64,
    pub(crate) cells_per_row: u64,
}

impl Chart {
    /// Makes an empty chart with room for so many columns and rows: both even, and at most 128 rows.
    /// It shows the whole of a board of `cells` that fits, and otherwise only as far as play goes.
    pub(super) fn new(cells: u64, most_columns: usize, most_rows: usize) -> Self {
        Self {
            pebbles: ChartLayer::new(most_rows),
            ghosts: ChartLayer::new(most_rows),
            most_columns,
            most_rows,
            names: None,
            turns: 0,
            cells: if cells <= most_rows as u64 { cells } else { 1 },
            turns_per_column: 1,
            cells_per_row: 1,
        }
    }

    /// Makes an empty chart whose cells are the nodes with these names.
    pub(super) fn of_nodes(names: Arc<[Name]>, most_columns: usize, most_rows: usize) -> Self {
        let chart = Self::new(names.len() as u64, most_columns, most_rows);
        Self { names: Some(names), ..chart }
    }

    /// Adds a turn.
    pub(crate) fn record(&mut self, change: Change) {
        self.cells = self.cells.max(change.cell);
        while self.rows() > self.most_rows {
            self.pebbles.merge_rows();
            self.ghosts.merge_rows();
            self.cells_per_row *= 2;
        }
        self.turns += 1;
        // This turn would fall just past the last column, so the columns are merged in pairs.
        if self.turns / self.turns_per_column == self.most_columns as u64 {
            self.pebbles.merge_columns();
            self.ghosts.merge_columns();
            self.turns_per_column *= 2;
        }
        let column = (self.turns / self.turns_per_column) as usize;
        let row = ((change.cell - 1) / self.cells_per_row) as usize;
        self.pebbles.record(column, row, change.pebbles);
        self.ghosts.record(column, row, change.ghosts);
    }

    pub(crate) fn rows(&self) -> usize {
        self.cells.div_ceil(self.cells_per_row) as usize
    }

    pub(crate) fn columns(&self) -> usize {
        self.pebbles.columns.len()
    }

    /// Returns what a square shows. A merged square that has had both shows a pebble, not a ghost.
    pub(super) fn holding(&self, column: usize, row: usize) -> Holding {
        if self.pebbles.is_filled(column, row) {
            Holding::Pebble
        } else if self.ghosts.is_filled(column, row) {
            Holding::Ghost
        } else {
            Holding::Nothing
        }
    }

    /// Returns the number or the name of a cell, which is counted from 1.
    pub(super) fn label(&self, cell: u64) -> String {
        match &self.names {
            Some(names) => shortened(&names[cell as usize - 1]),
            None => cell.to_string(),
        }
    }

    /// Returns the word for one of the chart's cells. It titles the vertical axis.
    pub(super) fn noun(&self) -> Text {
        if self.names.is_some() { text!("node", "頂点") } else { text!("cell", "マス") }
    }
}

/// The squares of a chart that have had a piece of one kind, pebble or ghost.
#[derive(Clone, Debug, PartialEq, Eq)]
struct ChartLayer {
    /// Each column has a bit for each row, from the lowest cell. The first column starts at time 0.
    columns: Vec<u128>,
    /// How many pieces each row holds now.
    counts: Vec<u64>,
    /// A bit for each row whose count is not 0.
    occupied: u128,
}

impl ChartLayer {
    fn new(rows: usize) -> Self {
        Self { columns: vec![0], counts: vec![0; rows], occupied: 0 }
    }

    fn is_filled(&self, column: usize, row: usize) -> bool {
        self.columns[column] & (1 << row) != 0
    }

    /// Adds `gain` pieces to a row, and fills `column`, the latest, wherever there is now a piece.
    fn record(&mut self, column: usize, row: usize, gain: i8) {
        self.counts[row] = self.counts[row].saturating_add_signed(gain.into());
        if self.counts[row] > 0 {
            self.occupied |= 1 << row;
        } else {
            self.occupied &= !(1 << row);
        }
        self.columns.resize(column + 1, 0);
        self.columns[column] |= self.occupied;
    }

    fn merge_columns(&mut self) {
        self.columns = self.columns.chunks(2).map(|pair| pair[0] | pair[1]).collect();
    }

    fn merge_rows(&mut self) {
        for column in &mut self.columns {
            *column = merge_bit_pairs(*column);
        }
        self.occupied = merge_bit_pairs(self.occupied);
        let rows = self.counts.len();
        self.counts = self.counts.chunks(2).map(|pair| pair[0] + pair[1]).collect();
        self.counts.resize(rows, 0);
    }
}

/// Returns the number whose bit `n` is set if bit `2n` or bit `2n + 1` of `bits` is. That halves
/// the rows of one column: `0b10_00_11` gives `0b101`.
fn merge_bit_pairs(bits: u128) -> u128 {
    let mut merged = 0;
    for pair in 0..64 {
        if bits & (0b11 << (2 * pair)) != 0 {
            merged |= 1 << pair;
        }
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_climb_stays_within_its_room() {
        let mut chart = Chart::new(1000, 10, 4);
        for cell in 1..=1000 {
            chart.record(Change { cell, pebbles: 1, ghosts: 0 });
        }
        assert_eq!((chart.columns(), chart.turns_per_column), (8, 128));
        assert_eq!((chart.rows(), chart.cells_per_row), (4, 256));
        assert_eq!(chart.holding(0, 0), Holding::Pebble);
        assert_eq!(chart.holding(1, 1), Holding::Nothing);
        assert_eq!(chart.holding(2, 1), Holding::Pebble);
        assert_eq!(chart.holding(7, 3), Holding::Pebble);
    }
}
