//! What the threads of a search have in common, which may outlive the search.

use super::{Busy, Transpositions};

/// What the threads of a search have in common. Each entry of its table has `WORDS` words of data.
pub(crate) struct SharedSearch<const WORDS: usize> {
    /// What has been found about each position.
    pub(crate) table: Transpositions<WORDS>,
    /// The positions that threads are at, which the others put off.
    pub(crate) busy: Busy,
    /// The number of positions that have been searched with this table.
    pub(crate) nodes: u64,
}

/// A table that one search leaves for the next, by the width of its entries. See
/// [`Search::save_table`](super::Search::save_table). The next question is often about a position
/// that the last one searched. Quantum reversi has entries of one word, and games of stones have more.
pub(crate) enum SavedTable {
    OneWord(SharedSearch<1>),
    TwoWords(SharedSearch<2>),
    ThreeWords(SharedSearch<3>),
    FiveWords(SharedSearch<5>),
}

impl<const WORDS: usize> Default for SharedSearch<WORDS> {
    fn default() -> Self {
        Self { table: Transpositions::new(), busy: Busy::new(), nodes: 0 }
    }
}

impl<const WORDS: usize> SharedSearch<WORDS> {
    /// Counts more `nodes`, and grows the table to suit them, as far as `memory` bytes allow. It
    /// aims at two entries for each node. A solver calls this between two runs of its threads.
    pub(crate) fn count(&mut self, nodes: u64, memory: usize) {
        self.nodes += nodes;
        self.table.grow(2 * self.nodes, memory);
    }
}
