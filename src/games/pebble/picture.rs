use std::collections::BTreeSet;

use super::Pebble;
use crate::draw::Track;

/// The longest board that is shown whole.
const WHOLE: u64 = 64;
/// How many pebbles a picture of a longer one shows, below the latest move and again above it.
const NEAREST: usize = 32;

impl Pebble {
    /// A long board shows its two ends, and its pebbles with the cells that they let change.
    pub(super) fn track(&self, changed: Option<u64>) -> Track {
        let cells: BTreeSet<u64> = if self.cells <= WHOLE {
            (1..=self.cells).collect()
        } else {
            let centre = changed.unwrap_or(self.highest());
            let holds = |cell: &u64| self.holds(*cell);
            let below = (0..centre).rev().filter(holds).take(NEAREST);
            let above = (centre..=self.highest()).filter(holds).take(NEAREST);
            let near = below.chain(above).flat_map(|cell| [cell, cell + 1]);
            near.chain([1, self.cells]).filter(|cell| (1..=self.cells).contains(cell)).collect()
        };
        let shown: Vec<_> = cells.into_iter().map(|cell| (cell, self.holds(cell))).collect();
        Track {
            cells: self.cells,
            hidden: self.placed - shown.iter().filter(|(_, held)| *held).count() as u64,
            supply: self.pebbles.map(|pebbles| pebbles - self.placed),
            shown,
            changed,
        }
    }
}
