//! Helps to compose problems, by telling which boards are short enough to work out by hand.

use super::Pebble;
use crate::model::{Composition, Solver};
use crate::search::{Decided, Search};

/// The longest board on which a problem may leave the shortest clearings. Such a position takes a
/// search, which is quick up to here.
const MOST_CELLS_BY_HAND: u64 = 16;

impl Composition for Pebble {
    fn lookahead(&self, search: &Search) -> Decided<Option<u64>> {
        if self.cells > MOST_CELLS_BY_HAND {
            return Ok(None);
        }
        Ok(self.best(search)?.value.turns())
    }
}
