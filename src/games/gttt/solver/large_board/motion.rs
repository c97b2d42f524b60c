//! The motions of the plane that take cells to cells.

use crate::syntax::Cell;

/// One of the eight rotations and mirror images, and then a shift. The default moves nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Motion {
    /// The rotation or mirror image, as for [`Cell::turned`].
    pub(crate) kind: u8,
    pub(crate) dx: i64,
    pub(crate) dy: i64,
}

impl Motion {
    pub(crate) fn image(self, cell: Cell) -> Cell {
        cell.turned(self.kind).offset(self.dx, self.dy)
    }

    /// The images of `cells`, sorted.
    pub(crate) fn images(self, cells: &[Cell]) -> Vec<Cell> {
        let mut images: Vec<Cell> = cells.iter().map(|&cell| self.image(cell)).collect();
        images.sort_unstable();
        images
    }

    /// The motion that does this one, and then `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        // This cell has eight different images, so its image tells a kind.
        let probe = Cell::new(1, 2);
        let turned = probe.turned(self.kind).turned(next.kind);
        let kind = (0..8).find(|&kind| probe.turned(kind) == turned);
        let shift = next.image(Cell::new(self.dx, self.dy));
        Self { kind: kind.expect("two turns make a turn"), dx: shift.x, dy: shift.y }
    }
}
