use std::fmt;

use super::Animal;
use crate::syntax::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Board {
    Finite { width: usize, height: usize, surface: Surface },
    Infinite,
}

/// How the edges of a finite board are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    /// Not at all.
    Plane,
    /// Each to the opposite one.
    Torus,
}

/// A condition of the paper's that an animal and a board do not meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undefined {
    DoesNotFit,
    /// It has more cells than the first player gets.
    TooLarge {
        most: usize,
    },
}

impl Surface {
    pub(super) fn board(self, width: usize, height: usize) -> Board {
        Board::Finite { width, height, surface: self }
    }
}

impl Board {
    pub(crate) fn plane(width: usize, height: usize) -> Self {
        Surface::Plane.board(width, height)
    }

    /// Columns and rows.
    pub(crate) fn size(self) -> Option<(usize, usize)> {
        match self {
            Self::Finite { width, height, .. } => Some((width, height)),
            Self::Infinite => None,
        }
    }

    /// The infinite board is a plane.
    pub(super) fn surface(self) -> Surface {
        match self {
            Self::Finite { surface, .. } => surface,
            Self::Infinite => Surface::Plane,
        }
    }

    /// Every cell in reading order; none for the infinite board.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let (width, height) = self.size().unwrap_or_default();
        (0..width * height).map(move |index| Cell::from_index(index, width))
    }

    /// The cell of the board that `cell` is, or is a copy of.
    #[inline(always)]
    pub(super) fn locate(self, cell: Cell) -> Option<Cell> {
        match self {
            Self::Finite { width, height, surface: Surface::Plane } => {
                cell.index(width, height).map(|_| cell)
            }
            Self::Finite { width, height, surface: Surface::Torus } => {
                Some(cell.wrapped(width, height))
            }
            Self::Infinite => Some(cell),
        }
    }

    /// The cells that `shape` covers with its corner at `corner`, if they are all on the board.
    pub(super) fn place(self, shape: &Animal, corner: Cell) -> Option<Vec<Cell>> {
        shape.cells.iter().map(|cell| self.locate(corner.offset(cell.x, cell.y))).collect()
    }

    /// Whether `shape` can lie on the board as it is turned. On a torus it may be longer than the
    /// board, so long as it does not overlap itself.
    pub(super) fn admits(self, shape: &Animal) -> bool {
        let (columns, rows) = shape.size();
        if self.size().is_none_or(|(width, height)| columns <= width && rows <= height) {
            return true;
        }
        self.place(shape, Cell::new(1, 1)).is_some_and(|mut cells| {
            cells.sort_unstable();
            cells.windows(2).all(|pair| pair[0] != pair[1])
        })
    }

    pub(crate) fn undefined(self, animal: &Animal) -> Option<Undefined> {
        let ((width, height), (columns, rows)) = (self.size()?, animal.size());
        let most = (width * height).div_ceil(2);
        if columns.max(rows) > width.max(height) || columns.min(rows) > width.min(height) {
            Some(Undefined::DoesNotFit)
        } else {
            (animal.cells.len() > most).then_some(Undefined::TooLarge { most })
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite { width, height, surface: Surface::Plane } => {
                write!(f, "{width}x{height}")
            }
            Self::Finite { width, height, surface: Surface::Torus } => {
                write!(f, "{width}x{height} torus")
            }
            Self::Infinite => f.write_str("infinite"),
        }
    }
}
