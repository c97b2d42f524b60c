//! The stones on a board, finite or infinite.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::GtttBoard;
use crate::syntax::{Cell, Colour};

/// A stone on the board.
#[derive(Clone, Copy, Debug)]
pub(super) struct PlacedStone {
    pub(super) colour: Colour,
    /// The number of the move that placed it, which is 0 for a stone of the setup.
    pub(super) turn: u64,
}

/// A [`PlacedStone`] in less room. A finite board has too few cells for a move to pass 16 bits.
#[derive(Clone, Copy, Debug)]
pub(super) struct CompactStone {
    colour: Colour,
    turn: u16,
}

/// The stones on a board.
#[derive(Clone, Debug)]
pub(super) enum Stones {
    Finite {
        width: usize,
        height: usize,
        /// The stone on each cell, in reading order.
        cells: Vec<Option<CompactStone>>,
        count: usize,
    },
    Infinite(Box<SparseStones>),
}

/// Stones anywhere, kept so that those near the latest are found without a look at the rest. A
/// picture of the infinite board shows only those.
#[derive(Clone, Debug, Default)]
pub(super) struct SparseStones {
    cells: FxHashMap<Cell, PlacedStone>,
    /// The columns that hold a stone.
    pub(super) columns: BTreeSet<i64>,
    /// The rows that hold a stone.
    pub(super) rows: BTreeSet<i64>,
    /// The cell that got a stone last, on which a picture is centred.
    pub(super) latest: Option<Cell>,
}

impl Stones {
    /// The stones of an empty `board`.
    pub(super) fn new(board: GtttBoard) -> Self {
        match board.size() {
            Some((width, height)) => {
                Self::Finite { width, height, cells: vec![None; width * height], count: 0 }
            }
            None => Self::Infinite(Box::default()),
        }
    }

    /// The stone on `cell`. A copy of a cell across joined edges has none.
    #[inline(always)]
    pub(super) fn get(&self, cell: Cell) -> Option<PlacedStone> {
        match self {
            Self::Finite { width, height, cells, .. } => {
                let stone = cells[cell.index(*width, *height)?]?;
                Some(PlacedStone { colour: stone.colour, turn: stone.turn.into() })
            }
            Self::Infinite(sparse) => sparse.cells.get(&cell).copied(),
        }
    }

    /// Puts a stone on `cell`, which must be an empty cell of the board.
    #[inline]
    pub(super) fn insert(&mut self, cell: Cell, stone: PlacedStone) {
        match self {
            Self::Finite { width, height, cells, count } => {
                let index = cell.index(*width, *height).expect("the cell is on the board");
                cells[index] = Some(CompactStone { colour: stone.colour, turn: stone.turn as u16 });
                *count += 1;
            }
            Self::Infinite(sparse) => {
                sparse.cells.insert(cell, stone);
                sparse.columns.insert(cell.x);
                sparse.rows.insert(cell.y);
                sparse.latest = Some(cell);
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Finite { count, .. } => *count,
            Self::Infinite(sparse) => sparse.cells.len(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each stone's cell and colour, in reading order.
    pub(super) fn sorted(&self) -> Vec<(Cell, Colour)> {
        let mut stones: Vec<_> = self.iter().map(|(cell, stone)| (cell, stone.colour)).collect();
        stones.sort_unstable();
        stones
    }

    /// The cells that have a stone of `colour`, in reading order.
    pub(super) fn of(&self, colour: Colour) -> Vec<Cell> {
        let own = self.iter().filter(|(_, stone)| stone.colour == colour);
        let mut cells: Vec<Cell> = own.map(|(cell, _)| cell).collect();
        cells.sort_unstable();
        cells
    }

    /// Each stone with its cell, in no particular order.
    pub(super) fn iter(&self) -> Box<dyn Iterator<Item = (Cell, PlacedStone)> + '_> {
        match self {
            Self::Finite { width, cells, .. } => {
                let all = (0..cells.len()).map(|index| Cell::from_index(index, *width));
                Box::new(all.filter_map(|cell| Some((cell, self.get(cell)?))))
            }
            Self::Infinite(sparse) => {
                Box::new(sparse.cells.iter().map(|(&cell, &stone)| (cell, stone)))
            }
        }
    }
}
