use super::{Busy, Key, Transpositions};

/// What the threads of a search have in common.
pub(crate) struct SharedSearch<const WORDS: usize> {
    pub(crate) table: Transpositions<WORDS>,
    pub(crate) busy: Busy,
    /// The positions that have been searched.
    pub(crate) nodes: u64,
}

/// What one search may leave for the next, by the width of its entries.
pub(crate) enum Legacy {
    /// With its positions so far, and the settings under which its keys mean what they do.
    Single(Transpositions<1>, u64, Key),
    /// The keys of these two mean the same in any game.
    Narrow(SharedSearch<2>),
    Wide(SharedSearch<3>),
}

impl<const WORDS: usize> Default for SharedSearch<WORDS> {
    fn default() -> Self {
        Self { table: Transpositions::new(), busy: Busy::new(), nodes: 0 }
    }
}

impl<const WORDS: usize> SharedSearch<WORDS> {
    /// Counts more nodes, and makes room for what they will store.
    pub(crate) fn count(&mut self, nodes: u64, memory: usize) {
        self.nodes += nodes;
        self.table.grow(2 * self.nodes, memory);
    }
}
