use std::fmt;

use super::{Board, Surface};
use crate::syntax::{Cell, Direction, Square};
use crate::text::joined;

/// Pairs of neighbouring cells that repeat from `a1` over the whole board: the paper's tatami. A
/// player who answers each stone on its partner never lets the other have a whole pair.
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

    /// The other half of a cell's pair, which may lie past the board's edge.
    fn partner(&self, cell: Cell) -> Option<Cell> {
        self.step(cell).map(|(dx, dy)| cell.offset(dx, dy))
    }

    /// The step from a cell to its partner.
    pub(super) fn step(&self, cell: Cell) -> Option<(i64, i64)> {
        self.arrow(cell).map(Direction::step)
    }

    /// The other half of a cell's pair on a board, if it is there. No pair crosses a twisted edge.
    pub(super) fn mate(&self, cell: Cell, board: Board) -> Option<Cell> {
        neighbour(self.partner(cell)?, board)
    }

    /// Whether the pattern meets itself across the edges that are joined without a twist.
    pub(super) fn suits(&self, board: Board) -> bool {
        fits(self.unit, board)
    }

    /// Whether some pair lies wholly in `cells`.
    pub(super) fn is_covered_by(&self, cells: &[Cell], board: Board) -> bool {
        cells.iter().filter_map(|&cell| self.mate(cell, board)).any(|other| cells.contains(&other))
    }
}

/// The cell that a step has reached, unless it has left the board or crossed a twisted edge.
pub(super) fn neighbour(reached: Cell, board: Board) -> Option<Cell> {
    board.locate(reached).filter(|cell| cell.x == reached.x || !board.surface().is_twisted())
}

/// Whether a tile of this size divides the board wherever a pair can cross its edge.
pub(super) fn fits((columns, rows): (usize, usize), board: Board) -> bool {
    let ((width, height), surface) = (board.size().unwrap_or_default(), board.surface());
    let joins_sides = matches!(surface, Surface::Torus | Surface::Cylinder);
    (!joins_sides || width % columns == 0) && (!surface.joins_top() || height % rows == 0)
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
