//! Helps to compose problems, by telling which graphs are small enough to work out by hand.

use super::PebbleGraph;
use crate::model::{Composition, Solver};
use crate::search::{Decided, Search};

/// The largest graph on which a problem may leave the shortest clearings.
const MOST_NODES_BY_HAND: usize = 16;

impl Composition for PebbleGraph {
    fn lookahead(&self, search: &Search) -> Decided<Option<u64>> {
        if self.graph.len() > MOST_NODES_BY_HAND {
            return Ok(None);
        }
        Ok(self.best(search)?.value.turns())
    }
}
