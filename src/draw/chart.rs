use std::sync::Arc;

use crate::syntax::Name;
use crate::text::{Text, text};

/// What a turn adds to a cell, which is counted from 1.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub(crate) cell: u64,
    pub(crate) counters: i8,
    pub(crate) ghosts: i8,
}

/// Time against cells, in bounded space however long the play. When either axis outgrows its room,
/// neighbours merge, and a merged square is filled if any part of it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chart {
    counters: Layer,
    ghosts: Layer,
    room: (usize, usize),
    /// Those of the cells, if they are nodes.
    pub(super) names: Option<Arc<[Name]>>,
    pub(crate) turns: u64,
    /// The highest cell that the chart shows.
    pub(crate) cells: u64,
    pub(crate) turns_per_column: u64,
    pub(crate) cells_per_row: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Layer {
    /// A bit for each row, the lowest cell first. The first column starts at time 0.
    columns: Vec<u128>,
    /// How many each row holds now.
    counts: Vec<u64>,
    occupied: u128,
}

impl Layer {
    fn record(&mut self, (column, row): (usize, usize), change: i8) {
        self.counts[row] = self.counts[row].saturating_add_signed(change.into());
        self.occupied = self.occupied & !(1 << row) | u128::from(self.counts[row] > 0) << row;
        self.columns.resize(column + 1, 0);
        self.columns[column] |= self.occupied;
    }

    fn merge_columns(&mut self) {
        self.columns = self.columns.chunks(2).map(|pair| pair[0] | pair[1]).collect();
    }

    fn merge_rows(&mut self) {
        let halve = |bits: u128| {
            (0..64).fold(0, |all, row| all | u128::from(bits >> (2 * row) & 3 != 0) << row)
        };
        for bits in self.columns.iter_mut().chain([&mut self.occupied]) {
            *bits = halve(*bits);
        }
        let rows = self.counts.len();
        self.counts = self.counts.chunks(2).map(|pair| pair[0] + pair[1]).collect();
        self.counts.resize(rows, 0);
    }
}

impl Chart {
    /// An empty chart with room for so many columns and rows: both even, and at most 128 rows.
    /// It shows the whole of a board of `cells` that fits, and otherwise only as far as play goes.
    pub(crate) fn new(cells: u64, columns: usize, rows: usize) -> Self {
        let layer = Layer { columns: vec![0], counts: vec![0; rows], occupied: 0 };
        Self {
            counters: layer.clone(),
            ghosts: layer,
            room: (columns, rows),
            names: None,
            turns: 0,
            cells: if cells <= rows as u64 { cells } else { 1 },
            turns_per_column: 1,
            cells_per_row: 1,
        }
    }

    pub(super) fn of_nodes(names: Arc<[Name]>, columns: usize, rows: usize) -> Self {
        let chart = Self::new(names.len() as u64, columns, rows);
        Self { names: Some(names), ..chart }
    }

    /// Adds a turn.
    pub(crate) fn record(&mut self, Change { cell, counters, ghosts }: Change) {
        self.cells = self.cells.max(cell);
        while self.rows() > self.room.1 {
            self.counters.merge_rows();
            self.ghosts.merge_rows();
            self.cells_per_row *= 2;
        }
        self.turns += 1;
        if self.turns / self.turns_per_column == self.room.0 as u64 {
            self.counters.merge_columns();
            self.ghosts.merge_columns();
            self.turns_per_column *= 2;
        }
        let square = (
            (self.turns / self.turns_per_column) as usize,
            ((cell - 1) / self.cells_per_row) as usize,
        );
        self.counters.record(square, counters);
        self.ghosts.record(square, ghosts);
    }

    pub(crate) fn rows(&self) -> usize {
        self.cells.div_ceil(self.cells_per_row) as usize
    }

    pub(crate) fn columns(&self) -> usize {
        self.counters.columns.len()
    }

    pub(crate) fn filled(&self, column: usize, row: usize) -> bool {
        self.counters.columns[column] >> row & 1 == 1
    }

    /// Whether a square has a ghost, and no counter.
    pub(super) fn haunted(&self, column: usize, row: usize) -> bool {
        self.ghosts.columns[column] >> row & 1 == 1 && !self.filled(column, row)
    }

    pub(super) fn label(&self, cell: u64) -> String {
        self.names
            .as_ref()
            .map_or_else(|| cell.to_string(), |names| super::shortened(names[cell as usize - 1]))
    }

    /// What one of the cells is called, and several.
    pub(super) fn nouns(&self) -> [Text; 2] {
        match self.names {
            Some(_) => [text!("node", "頂点"), text!("nodes", "頂点")],
            None => [text!("cell", "マス"), text!("cells", "マス")],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_climb_stays_within_its_room() {
        let mut chart = Chart::new(1000, 10, 4);
        (1..=1000).for_each(|cell| chart.record(Change { cell, counters: 1, ghosts: 0 }));
        assert_eq!((chart.columns(), chart.turns_per_column), (8, 128));
        assert_eq!((chart.rows(), chart.cells_per_row), (4, 256));
        assert!(
            chart.filled(0, 0) && !chart.filled(1, 1) && chart.filled(2, 1) && chart.filled(7, 3)
        );
    }
}
