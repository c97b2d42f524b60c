//! The picture of a board of squares.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Surface;
use crate::syntax::{Cell, Colour, Place};
use crate::text::joined;

/// A board of squares, or the part of an endless one that holds its stones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Grid {
    /// The x of each column that is shown, ascending. Only an endless board skips any.
    pub(crate) columns: Vec<i64>,
    /// The y of each row that is shown, ascending.
    pub(crate) rows: Vec<i64>,
    /// The squares that are shown, in reading order.
    pub(crate) spots: Vec<Spot>,
    pub(crate) edges: Edges,
    /// How many stones of an endless board lie outside the part that is shown.
    pub(crate) hidden: u64,
    /// The pairs of quantum stones, which a drawing joins by lines.
    pub(crate) links: Vec<Link>,
    /// If a pairing is shown, the columns and rows of the smallest rectangle that repeats to give it.
    pub(crate) unit: Option<(usize, usize)>,
    /// The cells of some placements that one more stone would complete.
    pub(crate) threatened: Vec<Vec<Cell>>,
}

/// A rectangle of the cells of an endless board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct BoardArea {
    /// The x of its first column.
    pub(crate) left: i64,
    /// The y of its first row.
    pub(crate) top: i64,
    pub(crate) columns: u8,
    pub(crate) rows: u8,
}

/// What lies past the outermost squares of a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Edges {
    /// The board ends there.
    #[default]
    Walls,
    /// Past some edges lie the squares at the opposite one.
    Joined(Surface),
    /// The board has no edges, and its squares go on without end.
    None,
}

/// All that is shown in one square of a grid. In quantum reversi a move puts a pair of quantum
/// stones in two squares, and one square may hold several.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot {
    pub(crate) stone: Option<Stone>,
    /// The colour of each quantum stone and the number of its move, the oldest first.
    pub(crate) quantum: Vec<(Colour, u64)>,
    pub(crate) mark: Option<Highlight>,
    /// The step, in columns and rows, to the square that a pairing pairs with this one.
    pub(crate) partner: Option<(i64, i64)>,
    /// What this square shares with its partner, if the two are too far apart to be joined.
    pub(crate) pair_label: Option<PairLabel>,
}

/// The name of a pair whose squares do not touch. Counted from 0, it displays as `A` to `Z`, and
/// then `A2`, `B2` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PairLabel(pub(crate) usize);

impl fmt::Display for PairLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = char::from(b'A' + (self.0 % 26) as u8);
        match self.0 / 26 {
            0 => write!(f, "{letter}"),
            round => write!(f, "{letter}{}", round + 1),
        }
    }
}

/// An ordinary stone, which fills its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stone {
    pub(crate) colour: Colour,
    /// The move that placed the stone, where a figure should show that.
    pub(crate) number: Option<u64>,
}

/// Why a square stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Highlight {
    /// The last move put a stone there.
    Placed,
    /// Its stone has just been flipped.
    Flipped,
    /// It collapses with a cycle of quantum stones.
    Cycle,
    /// It is part of the winning shape.
    Winning,
    /// It is part of the shape by which its player has lost.
    Losing,
    /// It is not as a claim says it is.
    Differs,
    /// It is empty, and one more stone there would win.
    Threat,
}

impl Highlight {
    /// The highlight of the set that has ended a game. In one of avoidance, that set loses.
    pub(crate) fn of_completed_set(is_avoidance: bool) -> Self {
        if is_avoidance { Self::Losing } else { Self::Winning }
    }

    pub(super) fn is_of_completed_set(self) -> bool {
        matches!(self, Self::Winning | Self::Losing)
    }
}

/// The line that joins a pair of quantum stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) ends: [Cell; 2],
    /// The move that placed the pair.
    pub(crate) number: u64,
    pub(crate) in_cycle: bool,
}

impl Grid {
    /// Makes an empty board, whose cells are counted from 1.
    pub(crate) fn new(width: usize, height: usize) -> Self {
        Self::showing((1..=width as i64).collect(), (1..=height as i64).collect())
    }

    /// Makes an empty board that shows only these columns and rows, which must ascend.
    pub(crate) fn showing(columns: Vec<i64>, rows: Vec<i64>) -> Self {
        let spots = vec![Spot::default(); columns.len() * rows.len()];
        Self { columns, rows, spots, ..Self::default() }
    }

    /// Makes an empty area of an endless board.
    pub(crate) fn of_area(area: BoardArea) -> Self {
        let columns = (area.left..).take(area.columns.into()).collect();
        let rows = (area.top..).take(area.rows.into()).collect();
        Self { edges: Edges::None, ..Self::showing(columns, rows) }
    }

    /// Returns how many columns and rows are shown.
    pub(crate) fn size(&self) -> (usize, usize) {
        (self.columns.len(), self.rows.len())
    }

    /// Returns the column and row at which a cell is shown, counted from 0.
    pub(crate) fn locate(&self, cell: Cell) -> Option<(usize, usize)> {
        let column = self.columns.binary_search(&cell.x).ok()?;
        let row = self.rows.binary_search(&cell.y).ok()?;
        Some((column, row))
    }

    /// Returns a cell's spot, if the cell is shown.
    pub(crate) fn spot_mut(&mut self, cell: Cell) -> Option<&mut Spot> {
        let (column, row) = self.locate(cell)?;
        self.spots.get_mut(row * self.columns.len() + column)
    }

    /// Highlights those of `cells` that are shown.
    pub(crate) fn mark(&mut self, cells: impl IntoIterator<Item = Cell>, highlight: Highlight) {
        for cell in cells {
            if let Some(spot) = self.spot_mut(cell) {
                spot.mark = Some(highlight);
            }
        }
    }

    /// Returns each cell that is shown with its spot, in reading order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (Cell, &Spot)> {
        let in_row = |&y| self.columns.iter().map(move |&x| Cell::new(x, y));
        self.rows.iter().flat_map(in_row).zip(&self.spots)
    }

    /// Returns the name by which a move refers to a cell. A cell of an endless board is named by
    /// its coordinates, and any other by a name such as `b2`.
    pub(crate) fn name(&self, cell: Cell) -> Place {
        if self.edges == Edges::None { Place::Point(cell) } else { Place::Cell(cell) }
    }

    /// Returns a column's letter, or its number if it has no letter or the board is endless.
    pub(crate) fn column_label(&self, x: i64) -> String {
        match Cell::column_letter(x) {
            Some(letter) if self.edges != Edges::None => letter.into(),
            _ => x.to_string(),
        }
    }

    /// Writes the board as a quoted diagram holds it: `q..q/.WB./.BW./.q..`. `q` is a square with
    /// quantum stones. A board is written so as a fact's value, and as a setting.
    pub(crate) fn sketch(&self) -> String {
        let letter = |spot: &Spot| match spot.stone {
            Some(stone) => stone.colour.letter(),
            None if spot.quantum.is_empty() => '.',
            None => 'q',
        };
        let rows = self.spots.chunks(self.columns.len());
        joined(rows.map(|row| String::from_iter(row.iter().map(letter))), "/")
    }
}
