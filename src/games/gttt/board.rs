//! The board: its size, how its edges are joined, and where a shape lies on it.
//!
//! Where edges are joined, a cell past the edge is a *copy* of one on the board: on a 4x3 torus,
//! `e1` is a copy of `a1`. A *twist* is a join that turns the board upside down, as on a Möbius
//! strip. The *torus paper* is this game's source, which the book's page "Sources and errata"
//! names.

use std::fmt;

use super::{Animal, Surface, TurnSizes};
use crate::syntax::{Cell, Colour};

/// A board. The cells of a finite one are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GtttBoard {
    Finite { width: usize, height: usize, surface: Surface },
    Infinite,
}

/// Why the torus paper calls a game undefined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Undefined {
    /// The animal does not fit inside the board's rectangle.
    DoesNotFit,
    /// The animal has more cells than the `most` stones that a player gets.
    TooLarge { most: usize },
}

/// The word that follows a board's size, for each surface but the plane.
const SURFACE_WORDS: [(&str, Surface); 4] = [
    ("torus", Surface::Torus),
    ("cylinder", Surface::Cylinder),
    ("mobius", Surface::Mobius),
    ("klein", Surface::Klein),
];

/// The surface that `word` names when it follows a board's size.
pub(super) fn surface_named(word: &str) -> Option<Surface> {
    let (_, surface) = SURFACE_WORDS.into_iter().find(|&(name, _)| name == word)?;
    Some(surface)
}

impl GtttBoard {
    pub(super) fn new(width: usize, height: usize, surface: Surface) -> Self {
        Self::Finite { width, height, surface }
    }

    pub(super) fn plane(width: usize, height: usize) -> Self {
        Self::new(width, height, Surface::Plane)
    }

    /// The numbers of columns and of rows, if the board is finite.
    pub(super) fn size(self) -> Option<(usize, usize)> {
        match self {
            Self::Finite { width, height, .. } => Some((width, height)),
            Self::Infinite => None,
        }
    }

    /// The number of cells, if the board is finite.
    pub(super) fn cell_count(self) -> Option<usize> {
        self.size().map(|(width, height)| width * height)
    }

    /// How the board's edges are joined. The infinite board is a plane.
    pub(super) fn surface(self) -> Surface {
        match self {
            Self::Finite { surface, .. } => surface,
            Self::Infinite => Surface::Plane,
        }
    }

    /// Every cell in reading order. The infinite board gives none.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let (width, height) = self.size().unwrap_or_default();
        (0..width * height).map(move |index| Cell::from_index(index, width))
    }

    /// The cell of the board that `cell` is, or is a copy of across joined edges.
    #[inline(always)]
    pub(super) fn locate(self, cell: Cell) -> Option<Cell> {
        match self {
            Self::Finite { width, height, surface } => surface.locate(cell, width, height),
            Self::Infinite => Some(cell),
        }
    }

    /// The cells that `shape` covers with its top left corner at `corner`, if they are all on the
    /// board and all different. Across joined edges it may be longer than the board.
    pub(super) fn place(self, shape: &Animal, corner: Cell) -> Option<Vec<Cell>> {
        let cells = shape.cells.iter().map(|cell| self.locate(corner.offset(cell.x, cell.y)));
        let cells: Vec<Cell> = cells.collect::<Option<_>>()?;
        let may_overlap = self.surface() != Surface::Plane && !self.has_room_for(shape);
        if may_overlap && (1..cells.len()).any(|index| cells[..index].contains(&cells[index])) {
            return None;
        }
        Some(cells)
    }

    /// Whether `shape`, as it is turned, lies inside the board's rectangle.
    fn has_room_for(self, shape: &Animal) -> bool {
        let (columns, rows) = shape.size();
        self.size().is_none_or(|(width, height)| columns <= width && rows <= height)
    }

    /// Whether `shape`, as it is turned, can lie somewhere on the board. An orientation that cannot
    /// is left out of the game.
    pub(super) fn admits(self, shape: &Animal) -> bool {
        if self.has_room_for(shape) {
            return true;
        }
        // Whether a shape overlaps itself across a twist depends on its row.
        let rows_to_try = match self {
            Self::Finite { height, surface, .. } if surface.is_twisted() => height as i64,
            _ => 1,
        };
        (1..=rows_to_try).any(|y| self.place(shape, Cell::new(1, y)).is_some())
    }

    /// Why the torus paper calls the game of `animal` on this board undefined, if it does. A record
    /// of such a game gets a notice, and a table does not solve it.
    pub(super) fn undefined(
        self,
        animal: &Animal,
        turns: TurnSizes,
        first: Colour,
    ) -> Option<Undefined> {
        let (width, height) = self.size()?;
        let (columns, rows) = animal.size();
        if columns.max(rows) > width.max(height) || columns.min(rows) > width.min(height) {
            return Some(Undefined::DoesNotFit);
        }
        let cells = width * height;
        let first_players =
            (0..cells).filter(|&placed| turns.after(first, placed as u64).is_ours).count();
        // With several stones a turn, the second player may be the one who has room to win.
        let most = first_players.max(cells - first_players);
        (animal.cells.len() > most).then_some(Undefined::TooLarge { most })
    }
}

impl fmt::Display for GtttBoard {
    /// Writes the board as the setting `board` gives it, such as `4x3 torus`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Finite { width, height, surface } = *self else { return f.write_str("infinite") };
        write!(f, "{width}x{height}")?;
        match SURFACE_WORDS.into_iter().find(|&(_, named)| named == surface) {
            Some((word, _)) => write!(f, " {word}"),
            None => Ok(()),
        }
    }
}
