use std::fmt;

use super::{Animal, Turns};
use crate::draw::Surface;
use crate::syntax::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Board {
    Finite { width: usize, height: usize, surface: Surface },
    Infinite,
}

/// A condition of the paper's that an animal and a board do not meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Undefined {
    DoesNotFit,
    /// It has more cells than a player gets.
    TooLarge {
        most: usize,
    },
}

/// The word that follows a board's size, for each surface but the plane.
pub(super) const SURFACES: [(&str, Surface); 4] = [
    ("torus", Surface::Torus),
    ("cylinder", Surface::Cylinder),
    ("mobius", Surface::Mobius),
    ("klein", Surface::Klein),
];

impl Board {
    pub(super) fn new(width: usize, height: usize, surface: Surface) -> Self {
        Self::Finite { width, height, surface }
    }

    pub(crate) fn plane(width: usize, height: usize) -> Self {
        Self::new(width, height, Surface::Plane)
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
            Self::Finite { width, height, surface } => surface.locate(cell, width, height),
            Self::Infinite => Some(cell),
        }
    }

    /// The cells that `shape` covers with its corner at `corner`, if they are all on the board and
    /// all different. Across joined edges it may be longer than the board.
    pub(super) fn place(self, shape: &Animal, corner: Cell) -> Option<Vec<Cell>> {
        let cells = shape.cells.iter().map(|cell| self.locate(corner.offset(cell.x, cell.y)));
        let cells: Vec<_> = cells.collect::<Option<_>>()?;
        let may_overlap = self.surface() != Surface::Plane && !self.holds(shape);
        let overlaps =
            may_overlap && (1..cells.len()).any(|index| cells[..index].contains(&cells[index]));
        (!overlaps).then_some(cells)
    }

    fn holds(self, shape: &Animal) -> bool {
        let (columns, rows) = shape.size();
        self.size().is_none_or(|(width, height)| columns <= width && rows <= height)
    }

    /// Whether `shape` can lie on the board as it is turned. Across a twist, that depends on its
    /// row.
    pub(super) fn admits(self, shape: &Animal) -> bool {
        let rows =
            self.size().filter(|_| self.surface().is_twisted()).map_or(1, |(_, height)| height);
        self.holds(shape) || (1..=rows as i64).any(|y| self.place(shape, Cell::new(1, y)).is_some())
    }

    pub(super) fn undefined(self, animal: &Animal, turns: Turns) -> Option<Undefined> {
        let ((width, height), (columns, rows)) = (self.size()?, animal.size());
        let most = (0..width * height).filter(|&placed| turns.after(placed as u64).is_ours).count();
        // With several stones a turn, the second player may be the one who has room to win.
        let most = most.max(width * height - most);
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
            Self::Finite { width, height, surface } => {
                write!(f, "{width}x{height}")?;
                SURFACES
                    .iter()
                    .filter(|named| named.1 == *surface)
                    .try_for_each(|(word, _)| write!(f, " {word}"))
            }
            Self::Infinite => f.write_str("infinite"),
        }
    }
}
