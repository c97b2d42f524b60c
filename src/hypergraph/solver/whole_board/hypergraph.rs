//! A board in the form in which it is searched.

use std::cell::LazyCell;

use super::WinQuestion;
use crate::hypergraph::StoneGame;
use crate::hypergraph::proof::checker::CellNames;
use crate::hypergraph::solver::tree_search::{MOST_CELLS, MOST_SETS, TableBits};
use crate::syntax::Colour;

/// Some cells, and each player's sets of them. A set is a `B`.
pub(crate) struct Hypergraph<B = u128> {
    cell_count: usize,
    /// Black's sets and White's. Each has a set once, in the order of their cells.
    sets: [Vec<B>; 2],
    /// They are made when they are first wanted, since only a hard question needs them.
    parts: LazyCell<Vec<Part<B>>, MakeParts<B>>,
}

type MakeParts<B> = Box<dyn FnOnce() -> Vec<Part<B>>>;

/// Something smaller to aim for, such as a square of four cells inside an animal of five. Each of the
/// game's sets contains one of its sets, so a player who cannot make the part cannot win.
pub(crate) struct Part<B = u128> {
    /// What a proof calls it.
    pub(crate) name: String,
    pub(crate) sets: Vec<B>,
}

/// A game that can give a bit to each of at most 128 cells, as its proofs do. The methods are called only
/// for a position that allows that.
pub(crate) trait WholeBoardGame: StoneGame {
    /// The stones of `colour`.
    fn bits_of(&self, colour: Colour) -> u128;

    /// What a proof calls the cells.
    fn cell_names(&self) -> CellNames;

    /// The symmetries that the game's proof checker knows. Each gives the image of every cell.
    fn proof_symmetries(&self) -> Vec<Vec<usize>>;
}

impl<B: TableBits> Hypergraph<B> {
    /// The hypergraph that has Black's and White's `sets`, unless there are too many to search.
    pub(crate) fn new(cell_count: usize, mut sets: [Vec<B>; 2]) -> Option<Self> {
        for sets in &mut sets {
            sets.sort_unstable_by_key(|set| set.words().map(|word| !word.reverse_bits()));
            sets.dedup();
        }
        let is_small = cell_count <= B::CELLS && sets.iter().all(|sets| sets.len() <= MOST_SETS);
        is_small.then(|| Self { cell_count, sets, parts: LazyCell::new(Box::new(Vec::new)) })
    }

    /// Gives the board the parts that `make` lists.
    pub(crate) fn set_parts(&mut self, make: impl FnOnce() -> Vec<Part<B>> + 'static) {
        self.parts = LazyCell::new(Box::new(make));
    }

    pub(crate) fn parts(&self) -> &[Part<B>] {
        &self.parts
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.cell_count
    }

    pub(crate) fn sets_of(&self, player: Colour) -> &[B] {
        &self.sets[player as usize]
    }

    /// The sets of which the attacker of `question` is to complete one.
    pub(super) fn sets_wanted(&self, question: WinQuestion<B>) -> &[B] {
        match question.part {
            Some(index) => &self.parts[index].sets,
            None => self.sets_of(question.player),
        }
    }

    /// The number of sets of the player who has more.
    pub(crate) fn most_sets(&self) -> usize {
        self.sets[0].len().max(self.sets[1].len())
    }
}

impl Hypergraph {
    /// Every cell, as one set.
    pub(crate) fn all_cells(&self) -> u128 {
        u128::MAX.unbounded_shr((MOST_CELLS - self.cell_count) as u32)
    }
}
