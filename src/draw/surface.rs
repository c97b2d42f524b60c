//! The surfaces that a board of squares makes when its edges are joined.
//!
//! The rules of gttt use this to find a cell past an edge, as the drawing of a board does. It is
//! here since `draw` may not import from `games`.

use crate::syntax::Cell;

/// How the edges of a board of squares are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    /// No edge is joined.
    Plane,
    /// Each edge is joined to the opposite one.
    Torus,
    /// The left edge is joined to the right.
    Cylinder,
    /// The left edge is joined to the right, upside down.
    Mobius,
    /// The sides are joined as on the Möbius strip, and the top to the bottom.
    Klein,
}

impl Surface {
    /// Whether crossing the left or the right edge turns the board upside down.
    pub(crate) fn is_twisted(self) -> bool {
        matches!(self, Self::Mobius | Self::Klein)
    }

    /// Whether the top edge is joined to the bottom.
    pub(crate) fn joins_top(self) -> bool {
        matches!(self, Self::Torus | Self::Klein)
    }

    /// Returns the cell of a `width` by `height` board that `cell` is, or is a copy of. It is
    /// `None` past an edge that is not joined. On a 3 by 3 torus, for example, column 4 is a copy
    /// of column 1.
    #[inline(always)]
    pub(crate) fn locate(self, cell: Cell, width: usize, height: usize) -> Option<Cell> {
        let cell = match self {
            Self::Plane => cell,
            Self::Torus => return Some(cell.wrapped(width, height)),
            Self::Cylinder => Cell::new(cell.wrapped(width, height).x, cell.y),
            Self::Mobius => cell.twisted(width, height),
            Self::Klein => cell.twisted(width, height).wrapped(width, height),
        };
        let is_on_board = cell.index(width, height).is_some();
        is_on_board.then_some(cell)
    }
}
