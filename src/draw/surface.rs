use crate::syntax::Cell;

/// How the edges of a board of squares are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    /// Not at all.
    Plane,
    /// Each to the opposite one.
    Torus,
    /// The left to the right.
    Cylinder,
    /// The left to the right, upside down.
    Mobius,
    /// As on the Möbius strip, and the top to the bottom.
    Klein,
}

impl Surface {
    pub(crate) fn is_twisted(self) -> bool {
        matches!(self, Self::Mobius | Self::Klein)
    }

    pub(crate) fn joins_top(self) -> bool {
        matches!(self, Self::Torus | Self::Klein)
    }

    /// The cell of a `width` by `height` board that `cell` is, or is a copy of.
    #[inline(always)]
    pub(crate) fn locate(self, cell: Cell, width: usize, height: usize) -> Option<Cell> {
        let cell = match self {
            Self::Plane => cell,
            Self::Torus => return Some(cell.wrapped(width, height)),
            Self::Cylinder => Cell::new(cell.wrapped(width, height).x, cell.y),
            Self::Mobius => cell.twisted(width, height),
            Self::Klein => cell.twisted(width, height).wrapped(width, height),
        };
        cell.index(width, height).map(|_| cell)
    }
}
