//! Draws a position as a row of cells, and says what tapping a cell means.

use std::collections::BTreeSet;

use super::rules::{Pebble, PebbleMove};
use crate::draw::{Change, Picture, Track};
use crate::model::Pictures;
use crate::syntax::Place;

/// The longest board that is shown whole.
const LONGEST_WHOLE: u64 = 64;
/// How many pebbles a picture of a longer board shows below the latest move, and again above it.
const NEAREST_PEBBLES: usize = 32;

impl Pictures for Pebble {
    /// Draws the board, with the cell of the last of `moves` marked. A long board is shown around
    /// that cell, or with no move, around the highest pebble.
    fn picture(&self, moves: &[PebbleMove]) -> Picture {
        let changed = moves.last().map(|mv| mv.cell as u64);
        let cells = self.shown_cells(changed.unwrap_or(self.highest()));
        let pebbles_shown = cells.iter().filter(|&&cell| self.holds(cell)).count() as u64;
        Picture::Track(Track {
            cells: self.cells,
            hidden: self.placed - pebbles_shown,
            supply: self.supply.map(|supply| supply - self.placed),
            shown: cells.into_iter().map(|cell| (cell, self.holds(cell))).collect(),
            changed,
        })
    }

    /// A tap in the playground puts a pebble on an empty cell, and takes one back from a full cell.
    fn tapped(&self, places: &[Place]) -> Vec<PebbleMove> {
        let [Place::Number(cell)] = *places else { return Vec::new() };
        vec![PebbleMove { cell: cell as i64, is_put: !self.holds(cell) }]
    }

    /// Gives what a move adds to the chart of the cells over time.
    fn trace(mv: &PebbleMove) -> Option<Change> {
        let gain = if mv.is_put { 1 } else { -1 };
        Some(Change { cell: mv.cell as u64, pebbles: gain, ghosts: 0 })
    }
}

impl Pebble {
    /// Returns the cells to show. A long board shows its two ends, and the pebbles nearest to
    /// `centre` with the cells that they let change.
    fn shown_cells(&self, centre: u64) -> BTreeSet<u64> {
        let board = 1..=self.cells;
        if self.cells <= LONGEST_WHOLE {
            return board.collect();
        }
        let holds = |&cell: &u64| self.holds(cell);
        let below = (0..centre).rev().filter(holds).take(NEAREST_PEBBLES);
        let above = (centre..=self.highest()).filter(holds).take(NEAREST_PEBBLES);
        let mut cells = BTreeSet::from([1, self.cells]);
        for cell in below.chain(above) {
            cells.extend([cell, cell + 1]);
        }
        cells.retain(|cell| board.contains(cell));
        cells
    }
}
