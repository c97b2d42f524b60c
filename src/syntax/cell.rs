//! The places on a board: cells of a grid, and numbered or named places.

use std::fmt;

use super::Name;

/// A cell of a grid, counted from 1 at the top left. Cells sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    // The row comes first, so that the derived order is reading order.
    pub(crate) y: i64,
    pub(crate) x: i64,
}

impl Cell {
    pub(crate) const fn new(x: i64, y: i64) -> Self {
        Self { y, x }
    }

    /// Gives the cell at `index` in the reading order of a board `width` cells wide.
    pub(crate) fn from_index(index: usize, width: usize) -> Self {
        Self::new((index % width) as i64 + 1, (index / width) as i64 + 1)
    }

    /// Gives the cell's place in a board's reading order, if it is on that board.
    pub(crate) fn index(self, width: usize, height: usize) -> Option<usize> {
        let inside = (1..=width as i64).contains(&self.x) && (1..=height as i64).contains(&self.y);
        inside.then(|| (self.y - 1) as usize * width + (self.x - 1) as usize)
    }

    pub(crate) fn offset(self, dx: i64, dy: i64) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// Gives the cell's image under one of the eight symmetries of the square. In `symmetry`, bit 0
    /// negates x, bit 1 negates y, and bit 2 then swaps the two. So 0 changes nothing.
    pub(crate) fn turned(self, symmetry: u8) -> Self {
        let x = if symmetry & 1 == 0 { self.x } else { -self.x };
        let y = if symmetry & 2 == 0 { self.y } else { -self.y };
        if symmetry & 4 == 0 { Self::new(x, y) } else { Self::new(y, x) }
    }

    /// Gives the cell of a `width` by `height` torus that this one is a copy of. On a 3x3 torus,
    /// `(4, 0)` is `(1, 3)`.
    #[inline]
    pub(crate) fn wrapped(self, width: usize, height: usize) -> Self {
        let wrap = |value: i64, side: i64| {
            // Most cells are on the board already, and need no division.
            if (1..=side).contains(&value) {
                value
            } else {
                (value.rem_euclid(side) + side - 1) % side + 1
            }
        };
        Self::new(wrap(self.x, width as i64), wrap(self.y, height as i64))
    }

    /// Brings the cell between the left and right sides of a `width` by `height` Möbius strip. Its
    /// row is turned over each time that it passes the seam, so on a 3x3 strip `(4, 1)` is
    /// `(1, 3)`. The row may still be off the board.
    pub(crate) fn twisted(self, width: usize, height: usize) -> Self {
        let from_edge = self.x.saturating_sub(1);
        let laps = from_edge.div_euclid(width as i64);
        let x = from_edge.rem_euclid(width as i64) + 1;
        let y = if laps % 2 == 0 { self.y } else { (height as i64 + 1).saturating_sub(self.y) };
        Self::new(x, y)
    }

    /// Gives the number of columns and of rows that a shape takes. Unlike a board's cells, those of
    /// a shape are counted from 0.
    pub(crate) fn extent(cells: &[Self]) -> (i64, i64) {
        let mut width = 0;
        let mut height = 0;
        for cell in cells {
            width = width.max(cell.x + 1);
            height = height.max(cell.y + 1);
        }
        (width, height)
    }

    /// Gives the letter of column `x`, if it has one.
    pub(crate) fn column_letter(x: i64) -> Option<char> {
        (1..=26).contains(&x).then(|| char::from(b'a' + (x - 1) as u8))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::column_letter(self.x) {
            Some(letter) if self.y >= 0 => write!(f, "{letter}{}", self.y),
            _ => write!(f, "({}, {})", self.x, self.y),
        }
    }
}

/// The name of a place on a board, as it is written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// A cell that is written like `c2`.
    Cell(Cell),
    /// A cell that is written like `(3, 2)`.
    Point(Cell),
    /// A cell of a board that is one row.
    Number(u64),
    /// A place that the record has declared.
    Name(Name),
}

impl Place {
    /// Gives the cell of a grid that this is, however it is written.
    pub(crate) fn cell(&self) -> Option<Cell> {
        match self {
            Self::Cell(cell) | Self::Point(cell) => Some(*cell),
            Self::Number(_) | Self::Name(_) => None,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Point(cell) => write!(f, "({}, {})", cell.x, cell.y),
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

/// Two cells that a claim pairs with each other, written `d4-e4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CellPair(pub(crate) [Place; 2]);

impl fmt::Display for CellPair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self([one, other]) = self;
        write!(f, "{one}-{other}")
    }
}
