//! What the threads of a search have in common, which may outlive the search.

use super::{Busy, Transpositions};

/// What the threads of a search have in common. Each entry of its table has `WORDS` words of data.
pub(crate) struct SharedSearch<const WORDS: usize> {
    pub(crate) table: Transpositions<WORDS>,
    pub(crate) busy: Busy,
    /// The number of positions that have been searched with this table.
    pub(crate) nodes: u64,
}

/// A table that one search leaves for the next, by the width of its entries. See
/// [`Search::save_table`](super::Search::save_table).
pub(crate) enum SavedTable {
    OneWord(SharedSearch<1>),
    TwoWords(SharedSearch<2>),
    ThreeWords(SharedSearch<3>),
}

impl<const WORDS: usize> Default for SharedSearch<WORDS> {
    fn default() -> Self {
        Self { table: Transpositions::new(), busy: Busy::new(), nodes: 0 }
    }
}

impl<const WORDS: usize> SharedSearch<WORDS> {
    /// Counts more `nodes`, and grows the table to suit them, as far as `memory` bytes allow.
    pub(crate) fn count(&mut self, nodes: u64, memory: usize) {
        self.nodes += nodes;
        self.table.grow(2 * self.nodes, memory);
    }
}
