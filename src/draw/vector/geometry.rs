//! Points and rectangles of a drawing. Lengths are in pixels, and y grows downward.

#[derive(Clone, Copy, Default)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

pub(super) const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// Returns the point that is `dx` to the right of this one and `dy` below it.
    pub(super) fn moved(self, dx: f64, dy: f64) -> Self {
        point(self.x + dx, self.y + dy)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Rect {
    /// The top left corner.
    pub(super) corner: Point,
    pub(super) width: f64,
    pub(super) height: f64,
}

impl Rect {
    pub(super) fn new(corner: Point, width: f64, height: f64) -> Self {
        Self { corner, width, height }
    }

    pub(super) fn around(centre: Point, width: f64, height: f64) -> Self {
        Self::new(centre.moved(-width / 2.0, -height / 2.0), width, height)
    }

    pub(super) fn centre(self) -> Point {
        self.corner.moved(self.width / 2.0, self.height / 2.0)
    }

    /// Returns the bottom right corner.
    pub(super) fn far_corner(self) -> Point {
        self.corner.moved(self.width, self.height)
    }

    /// Returns this rectangle with each side moved inward by `inset`.
    pub(super) fn shrunk(self, inset: f64) -> Self {
        Self::around(self.centre(), self.width - 2.0 * inset, self.height - 2.0 * inset)
    }
}

/// Returns the greatest of some lengths, or 0 if there are none.
pub(super) fn longest(lengths: impl IntoIterator<Item = f64>) -> f64 {
    lengths.into_iter().fold(0.0, f64::max)
}
