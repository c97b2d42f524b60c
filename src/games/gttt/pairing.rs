use std::fmt;

use super::{Board, Surface};
use crate::syntax::{Cell, Direction, Square};
use crate::text::joined;

/// Dominoes that repeat from `a1` over the whole board: the paper's tatami. A player who answers
/// each stone on its partner never lets the other have a whole domino.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    /// The smallest rectangle that repeats to give the pattern.
    pub(super) unit: (usize, usize),
    /// Where each cell of the unit points, in reading order.
    arrows: Vec<Option<Direction>>,
}

impl Pairing {
    /// The pattern that a tile gives, or the index of a cell whose partner does not point back.
    pub(super) fn new(width: usize, arrows: Vec<Option<Direction>>) -> Result<Self, usize> {
        let height = arrows.len() / width;
        let tile = Self { unit: (width, height), arrows };
        let cells = || Board::plane(width, height).cells();
        if let Some(index) = cells().position(|cell| {
            tile.partner(cell).is_some_and(|other| tile.partner(other) != Some(cell))
        }) {
            return Err(index);
        }
        let period = |side: usize, (dx, dy): (i64, i64)| {
            let repeats = |&shift: &i64| {
                cells()
                    .all(|cell| tile.arrow(cell) == tile.arrow(cell.offset(shift * dx, shift * dy)))
            };
            (1..side as i64).find(repeats).map_or(side, |shift| shift as usize)
        };
        let unit = (period(width, (1, 0)), period(height, (0, 1)));
        Ok(Self {
            unit,
            arrows: Board::plane(unit.0, unit.1).cells().map(|cell| tile.arrow(cell)).collect(),
        })
    }

    fn arrow(&self, cell: Cell) -> Option<Direction> {
        let (width, height) = self.unit;
        self.arrows[cell.wrapped(width, height).index(width, height)?]
    }

    /// The other half of a cell's domino, which may lie past the board's edge.
    pub(super) fn partner(&self, cell: Cell) -> Option<Cell> {
        self.arrow(cell).map(|arrow| cell.offset(arrow.step().0, arrow.step().1))
    }

    /// Whether the pattern meets itself across the board's edges, where those are joined.
    pub(super) fn suits(&self, board: Board) -> bool {
        match board {
            Board::Finite { width, height, surface: Surface::Torus } => {
                width % self.unit.0 == 0 && height % self.unit.1 == 0
            }
            _ => true,
        }
    }

    /// Whether some domino lies wholly in `cells`.
    pub(super) fn is_covered_by(&self, cells: &[Cell], board: Board) -> bool {
        cells
            .iter()
            .filter_map(|&cell| board.locate(self.partner(cell)?))
            .any(|other| cells.contains(&other))
    }
}

impl fmt::Display for Pairing {
    /// As a quoted diagram holds it: `></<>`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row: &[Option<Direction>]| {
            joined(row.iter().map(|arrow| arrow.map_or(Square::Empty, Square::Arrow)), "")
        };
        f.write_str(&joined(self.arrows.chunks(self.unit.0).map(row), "/"))
    }
}
