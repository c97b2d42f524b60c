//! The picture of a board whose cells have names of their own, and may be of any shape.

use super::{Highlight, Spot};
use crate::syntax::{Cell, Name};

/// Some named cells, each at its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tiling {
    pub(crate) shape: TileShape,
    /// There is at least one tile, and no two have one place. The other fields hold their indices.
    pub(crate) tiles: Vec<Tile>,
    /// Some sets of cells, each of which is drawn as a line through its cells in their order.
    pub(crate) lines: Vec<Vec<usize>>,
    /// The cells of some sets that one more stone would complete.
    pub(crate) threatened: Vec<Vec<usize>>,
    /// The stone that the card of a proof gives as its move.
    pub(crate) played: Option<usize>,
}

/// One cell of a tiling.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    pub(crate) name: Name,
    /// Its column and row. Rows go downward.
    pub(crate) place: Cell,
    pub(crate) spot: Spot,
}

/// The shape of every cell of a tiling, which also says what its columns and rows mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TileShape {
    #[default]
    Squares,
    /// Each row starts half a cell to the right of the one above, as on a board of Hex.
    Hexagons,
    /// A triangle points up if its column and row add up to an even number, and otherwise down.
    Triangles,
    /// The cells are circles, as far apart as their places are in proportion.
    Points,
    /// The cells are boxes that do not touch, since their places mean nothing.
    List,
}

impl TileShape {
    pub(crate) const ALL: [Self; 5] =
        [Self::Squares, Self::Hexagons, Self::Triangles, Self::Points, Self::List];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Squares => "squares",
            Self::Hexagons => "hexagons",
            Self::Triangles => "triangles",
            Self::Points => "points",
            Self::List => "list",
        }
    }
}

impl Tile {
    /// Whether the tile points up, if it is a triangle.
    pub(super) fn points_up(&self) -> bool {
        (self.place.x + self.place.y) % 2 == 0
    }
}

impl Tiling {
    pub(crate) fn new(shape: TileShape, tiles: Vec<Tile>) -> Self {
        Self { shape, tiles, lines: Vec::new(), threatened: Vec::new(), played: None }
    }

    /// Highlights the tiles that have these `indices`.
    pub(crate) fn mark(&mut self, indices: impl IntoIterator<Item = usize>, highlight: Highlight) {
        for index in indices {
            self.tiles[index].spot.mark = Some(highlight);
        }
    }
}
