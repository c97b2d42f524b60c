//! A board of at most 128 cells, in the form in which it is searched.

use std::cmp::Reverse;

use crate::hypergraph::StoneGame;
use crate::hypergraph::proof::checker::CellNames;
use crate::hypergraph::solver::tree_search::{MOST_CELLS, MOST_SETS};
use crate::syntax::Colour;

/// Some cells, and each player's sets of them.
pub(crate) struct Hypergraph {
    cell_count: usize,
    /// Black's sets and White's. Each has a set once, in the order of their cells.
    sets: [Vec<u128>; 2],
}

/// A game that can give each cell of a small board a bit, as its proofs do. The methods are called only
/// for a board of at most 128 cells.
pub(crate) trait WholeBoardGame: StoneGame {
    /// The stones of `colour`.
    fn bits_of(&self, colour: Colour) -> u128;

    /// What a proof calls the cells.
    fn cell_names(&self) -> CellNames;

    /// The symmetries that the game's proof checker knows. Each gives the image of every cell.
    fn proof_symmetries(&self) -> Vec<Vec<usize>>;
}

impl Hypergraph {
    /// The hypergraph that has Black's and White's `sets`, unless there are too many to search.
    pub(crate) fn new(cell_count: usize, mut sets: [Vec<u128>; 2]) -> Option<Self> {
        for sets in &mut sets {
            sets.sort_unstable_by_key(|set| Reverse(set.reverse_bits()));
            sets.dedup();
        }
        let is_small = cell_count <= MOST_CELLS && sets.iter().all(|sets| sets.len() <= MOST_SETS);
        is_small.then_some(Self { cell_count, sets })
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// Every cell, as one set.
    pub(crate) fn all_cells(&self) -> u128 {
        u128::MAX.unbounded_shr((MOST_CELLS - self.cell_count) as u32)
    }

    pub(crate) fn sets_of(&self, player: Colour) -> &[u128] {
        &self.sets[player as usize]
    }

    /// The number of sets of the player who has more.
    pub(crate) fn most_sets(&self) -> usize {
        self.sets[0].len().max(self.sets[1].len())
    }
}
