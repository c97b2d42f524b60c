use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::board::Board;
use crate::syntax::{Cell, Colour};

/// A stone's colour and turn, which is 0 for those of the setup.
type Stone = (Colour, u64);

/// The stones on a board.
#[derive(Clone, Debug)]
pub(super) enum Stones {
    Finite {
        size: (usize, usize),
        /// In reading order. A finite board has too few cells for a turn to pass 16 bits.
        cells: Vec<Option<(Colour, u16)>>,
        count: usize,
    },
    Infinite(Box<Scatter>),
}

/// Stones anywhere, kept so that those near the latest are found without a look at the rest.
#[derive(Clone, Debug, Default)]
pub(super) struct Scatter {
    cells: FxHashMap<Cell, Stone>,
    /// The columns that hold a stone, and the rows.
    pub(super) lines: [BTreeSet<i64>; 2],
    pub(super) latest: Option<Cell>,
}

impl Stones {
    pub(super) fn new(board: Board) -> Self {
        match board.size() {
            Some(size) => Self::Finite { size, cells: vec![None; size.0 * size.1], count: 0 },
            None => Self::Infinite(Box::default()),
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, cell: Cell) -> Option<Stone> {
        match self {
            Self::Finite { size, cells, .. } => {
                cells[cell.index(size.0, size.1)?].map(|(colour, turn)| (colour, turn.into()))
            }
            Self::Infinite(scatter) => scatter.cells.get(&cell).copied(),
        }
    }

    /// The cell must be an empty one of the board.
    #[inline]
    pub(super) fn insert(&mut self, cell: Cell, (colour, turn): Stone) {
        match self {
            Self::Finite { size, cells, count } => {
                cells[cell.index(size.0, size.1).expect("it is on the board")] =
                    Some((colour, turn as u16));
                *count += 1;
            }
            Self::Infinite(scatter) => {
                scatter.cells.insert(cell, (colour, turn));
                scatter.lines[0].insert(cell.x);
                scatter.lines[1].insert(cell.y);
                scatter.latest = Some(cell);
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Finite { count, .. } => *count,
            Self::Infinite(scatter) => scatter.cells.len(),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// In reading order.
    pub(super) fn sorted(&self) -> Vec<(Cell, Colour)> {
        let mut all = Vec::from_iter(self.iter().map(|(cell, (colour, _))| (cell, colour)));
        all.sort_unstable();
        all
    }

    /// In no particular order.
    pub(super) fn iter(&self) -> Box<dyn Iterator<Item = (Cell, Stone)> + '_> {
        match self {
            Self::Finite { size, cells, .. } => {
                let all = (0..cells.len()).map(|index| Cell::from_index(index, size.0));
                Box::new(all.filter_map(|cell| Some((cell, self.get(cell)?))))
            }
            Self::Infinite(scatter) => {
                Box::new(scatter.cells.iter().map(|(&cell, &stone)| (cell, stone)))
            }
        }
    }
}
