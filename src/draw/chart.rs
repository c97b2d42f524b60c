/// Time against cells, in bounded space however long the play. When either axis outgrows its room,
/// neighbours merge, and a merged square is filled if any part of it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chart {
    /// A bit for each row, the lowest cell first. The first column starts at time 0.
    columns: Vec<u128>,
    /// How many counters each row holds now.
    counts: Vec<u64>,
    occupied: u128,
    room: (usize, usize),
    pub(crate) turns: u64,
    /// The highest cell that the chart shows.
    pub(crate) cells: u64,
    pub(crate) turns_per_column: u64,
    pub(crate) cells_per_row: u64,
}

impl Chart {
    /// An empty chart with room for so many columns and rows: both even, and at most 128 rows.
    /// It shows the whole of a board of `cells` that fits, and otherwise only as far as play goes.
    pub(crate) fn new(cells: u64, columns: usize, rows: usize) -> Self {
        Self {
            columns: vec![0],
            counts: vec![0; rows],
            occupied: 0,
            room: (columns, rows),
            turns: 0,
            cells: if cells <= rows as u64 { cells } else { 1 },
            turns_per_column: 1,
            cells_per_row: 1,
        }
    }

    /// Adds a turn that puts a counter on `cell`, or takes one off.
    pub(crate) fn record(&mut self, cell: u64, put: bool) {
        self.cells = self.cells.max(cell);
        while self.rows() > self.room.1 {
            self.merge_rows();
        }
        let row = ((cell - 1) / self.cells_per_row) as usize;
        self.counts[row] = if put { self.counts[row] + 1 } else { self.counts[row] - 1 };
        self.occupied = self.occupied & !(1 << row) | u128::from(self.counts[row] > 0) << row;
        self.turns += 1;
        if self.turns / self.turns_per_column == self.room.0 as u64 {
            self.columns = self.columns.chunks(2).map(|pair| pair[0] | pair[1]).collect();
            self.turns_per_column *= 2;
        }
        let column = (self.turns / self.turns_per_column) as usize;
        self.columns.resize(column + 1, 0);
        self.columns[column] |= self.occupied;
    }

    fn merge_rows(&mut self) {
        let halve = |bits: u128| {
            (0..64).fold(0, |all, row| all | u128::from(bits >> (2 * row) & 3 != 0) << row)
        };
        for bits in self.columns.iter_mut().chain([&mut self.occupied]) {
            *bits = halve(*bits);
        }
        self.counts = self.counts.chunks(2).map(|pair| pair[0] + pair[1]).collect();
        self.counts.resize(self.room.1, 0);
        self.cells_per_row *= 2;
    }

    pub(crate) fn rows(&self) -> usize {
        self.cells.div_ceil(self.cells_per_row) as usize
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns.len()
    }

    pub(crate) fn filled(&self, column: usize, row: usize) -> bool {
        self.columns[column] >> row & 1 == 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_climb_stays_within_its_room() {
        let mut chart = Chart::new(1000, 10, 4);
        (1..=1000).for_each(|cell| chart.record(cell, true));
        assert_eq!((chart.columns(), chart.turns_per_column), (8, 128));
        assert_eq!((chart.rows(), chart.cells_per_row), (4, 256));
        assert!(
            chart.filled(0, 0) && !chart.filled(1, 1) && chart.filled(2, 1) && chart.filled(7, 3)
        );
    }
}
