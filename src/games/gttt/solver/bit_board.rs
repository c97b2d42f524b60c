//! A game as the sets of bits that the shared engine searches, and its proofs name.
//!
//! On a board of at most 128 cells, each cell has a bit, in reading order. On a larger finite board, only
//! the cells that are empty in the position in hand have bits, and those must be at most 128.

use crate::games::gttt::{Animal, Gttt, StoneRules, Target, Terms};
use crate::hypergraph::StoneGame;
use crate::hypergraph::solver::tree_search::MOST_CELLS;
use crate::hypergraph::solver::{Hypergraph, Part, WholeBoardEngine};
use crate::search::{Bits, Decided, Search};
use crate::syntax::{Cell, Colour};

/// An animal with more cells has too many parts to try.
const MOST_CELLS_WITH_PARTS: usize = 8;

/// A part with fewer cells is made on every board that is worth a search.
const FEWEST_CELLS_OF_A_PART: usize = 4;

impl Terms {
    /// An engine whose bits are all the cells, unless the board has too many cells or placements to be
    /// searched whole.
    pub(crate) fn engine<'a>(&self, search: &'a Search) -> Option<WholeBoardEngine<'a>> {
        let cells = self.board.cell_count().filter(|&cells| cells <= MOST_CELLS)?;
        let blacks = self.placements_as_bits();
        let whites = if self.rules == StoneRules::Weak { Vec::new() } else { blacks.clone() };
        Some(WholeBoardEngine::new(Hypergraph::new(cells, [blacks, whites])?, search))
    }

    /// The placements of a board of at most 128 cells. Across joined edges some may come twice.
    fn placements_as_bits(&self) -> Vec<u128> {
        let (width, height) = self.board.size().expect("only a finite board has bits");
        let bits_of =
            |cells: Vec<Cell>| u128::of(cells.iter().filter_map(|cell| cell.index(width, height)));
        self.placements_from(self.board).map(bits_of).collect()
    }

    /// The cell that a set of one stands for in [`Self::engine`].
    pub(crate) fn cell_of_bit(&self, bit: u128) -> Cell {
        let (width, _) = self.board.size().expect("only a finite board has bits");
        Cell::from_index(bit.first(), width)
    }

    /// The smaller animals inside the game's, if it has just one.
    pub(super) fn part_animals(&self) -> Vec<Animal> {
        match &self.target.figures()[..] {
            [animal] if animal.cells.len() <= MOST_CELLS_WITH_PARTS => {
                animal.parts(FEWEST_CELLS_OF_A_PART).into_iter().collect()
            }
            _ => Vec::new(),
        }
    }

    /// Those animals as the parts of a board of at most 128 cells.
    pub(super) fn parts(&self) -> Vec<Part> {
        let part = |animal: Animal| {
            let name = format!("\"{}\"", animal.shape());
            let terms = Self::new(self.board, Target::Animals(vec![animal]));
            Part { name, sets: terms.placements_as_bits() }
        };
        self.part_animals().into_iter().map(part).collect()
    }
}

impl Gttt {
    /// The cells that have bits, in the order of those.
    pub(crate) fn cells_with_bits(&self) -> Vec<Cell> {
        let mut cells = Vec::from_iter(self.terms.board.cells());
        if !self.is_searchable() {
            cells.retain(|cell| self.is_empty(cell));
        }
        cells
    }

    /// An engine for this position of a large board, whose bits are its empty cells, unless those are too
    /// many.
    pub(crate) fn engine_of_empty_cells<'a>(
        &self,
        search: &'a Search,
    ) -> Decided<Option<WholeBoardEngine<'a>>> {
        let cells = self.cells_with_bits();
        if self.is_searchable() || cells.is_empty() || cells.len() > MOST_CELLS {
            return Ok(None);
        }
        let bits_of =
            |need: &Vec<Cell>| u128::of((0..cells.len()).filter(|&bit| need.contains(&cells[bit])));
        let mut sets = [Vec::new(), Vec::new()];
        for player in Colour::BOTH.into_iter().filter(|&player| self.has_sets(player)) {
            sets[player as usize] = self.open_needs(player, search)?.iter().map(bits_of).collect();
        }
        Ok(Hypergraph::new(cells.len(), sets).map(|board| WholeBoardEngine::new(board, search)))
    }
}
