//! Pairings, by which a player can be stopped with no search.
//!
//! A record gives one as a *tile* of arrows, in which each cell points at its partner. In
//! `pairing "></<>"` the top row's cells are a pair, and the bottom row's are paired with cells of
//! the tiles on either side. The *unit* is the smallest tile that gives the same pattern. A pairing
//! *blocks* a placement that contains a whole pair.

use std::fmt;

use super::{GtttBoard, Surface};
use crate::syntax::{Cell, Direction, Square};
use crate::text::joined;

/// Pairs of neighbouring cells that repeat from `a1` over the whole board. The torus paper calls
/// this a tatami. A player who answers each stone on its partner never lets the other have a whole
/// pair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pairing {
    /// The width and height of the smallest rectangle that repeats to give the pattern.
    pub(super) unit: (usize, usize),
    /// Where each cell of the unit points, in reading order.
    arrows: Vec<Option<Direction>>,
}

/// A cell of a tile points at a partner that does not point back.
pub(super) struct UnpairedCellError {
    /// The index of the cell, in reading order.
    pub(super) index: usize,
}

impl Pairing {
    /// The pattern that a tile of this `width` gives, with its `arrows` in reading order. Only the
    /// unit is kept, so two tiles of one pattern give equal pairings.
    pub(super) fn new(
        width: usize,
        arrows: Vec<Option<Direction>>,
    ) -> Result<Self, UnpairedCellError> {
        let height = arrows.len() / width;
        let tile = Self { unit: (width, height), arrows };
        for (index, cell) in GtttBoard::plane(width, height).cells().enumerate() {
            if tile.partner(cell).is_some_and(|partner| tile.partner(partner) != Some(cell)) {
                return Err(UnpairedCellError { index });
            }
        }
        let columns = (1..width).find(|&dx| tile.repeats_after(dx, 0)).unwrap_or(width);
        let rows = (1..height).find(|&dy| tile.repeats_after(0, dy)).unwrap_or(height);
        let arrows = GtttBoard::plane(columns, rows).cells().map(|cell| tile.arrow(cell)).collect();
        Ok(Self { unit: (columns, rows), arrows })
    }

    /// Whether the pattern is the same when it is shifted by so many columns and rows.
    fn repeats_after(&self, dx: usize, dy: usize) -> bool {
        let (width, height) = self.unit;
        let mut cells = GtttBoard::plane(width, height).cells();
        cells.all(|cell| self.arrow(cell) == self.arrow(cell.offset(dx as i64, dy as i64)))
    }

    /// Where `cell` points, once the unit is repeated over the whole plane.
    fn arrow(&self, cell: Cell) -> Option<Direction> {
        let (width, height) = self.unit;
        self.arrows[cell.wrapped(width, height).index(width, height)?]
    }

    /// The other half of a cell's pair, which may lie past the board's edge.
    fn partner(&self, cell: Cell) -> Option<Cell> {
        self.step(cell).map(|(dx, dy)| cell.offset(dx, dy))
    }

    /// The columns and rows from a cell to its partner.
    pub(super) fn step(&self, cell: Cell) -> Option<(i64, i64)> {
        self.arrow(cell).map(Direction::step)
    }

    /// The other half of a cell's pair, if it is on `board`. No pair crosses a twisted edge.
    pub(super) fn partner_on(&self, cell: Cell, board: GtttBoard) -> Option<Cell> {
        neighbour(self.partner(cell)?, board)
    }

    /// Whether the pattern meets itself across the edges that are joined without a twist. On a
    /// torus of 5 columns, for one, a unit of 2 columns would leave half a pair at the join.
    pub(super) fn suits(&self, board: GtttBoard) -> bool {
        tile_fits(self.unit, board)
    }

    /// Whether some pair lies wholly in `cells`.
    pub(super) fn has_pair_in(&self, cells: &[Cell], board: GtttBoard) -> bool {
        let mut partners = cells.iter().filter_map(|&cell| self.partner_on(cell, board));
        partners.any(|partner| cells.contains(&partner))
    }
}

/// The cell that a step has `reached`, unless it has left the board or crossed a twisted edge.
pub(super) fn neighbour(reached: Cell, board: GtttBoard) -> Option<Cell> {
    let cell = board.locate(reached)?;
    let has_crossed_a_twist = cell.x != reached.x && board.surface().is_twisted();
    if has_crossed_a_twist { None } else { Some(cell) }
}

/// The columns and rows from one cell to another that touches it, at a side or a corner. A step that
/// stays inside the board is preferred to one across a joined edge.
pub(super) fn step_between(from: Cell, to: Cell, board: GtttBoard) -> Option<(i64, i64)> {
    let steps = Direction::ALL.map(Direction::step);
    let inside = steps.into_iter().find(|&(dx, dy)| from.offset(dx, dy) == to);
    let crosses_edge = |&(dx, dy): &(i64, i64)| neighbour(from.offset(dx, dy), board) == Some(to);
    inside.or_else(|| steps.into_iter().find(crosses_edge))
}

/// Whether a tile of so many columns and rows divides the board wherever a pair can cross its edge.
pub(super) fn tile_fits((columns, rows): (usize, usize), board: GtttBoard) -> bool {
    let GtttBoard::Finite { width, height, surface } = board else { return true };
    let joins_sides = matches!(surface, Surface::Torus | Surface::Cylinder);
    (!joins_sides || width % columns == 0) && (!surface.joins_top() || height % rows == 0)
}

impl fmt::Display for Pairing {
    /// Writes the unit as a quoted diagram holds it, such as `></<>`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, _) = self.unit;
        let square = |arrow: &Option<Direction>| arrow.map_or(Square::Empty, Square::Arrow);
        let rows = self.arrows.chunks(width).map(|row| joined(row.iter().map(square), ""));
        f.write_str(&joined(rows, "/"))
    }
}
