//! A tiling for a terminal: each cell's name after its stone, about where a drawing has it.

use std::collections::{BTreeMap, BTreeSet};

use super::LINE_WIDTH;
use crate::draw::{Highlight, Tile, TileShape, Tiling, shortened};
use crate::syntax::Place;
use crate::text::Style;

/// The widest tiling whose cells are printed at their places. A wider one is printed as a list.
const WIDEST: usize = 2 * LINE_WIDTH;

impl Style {
    /// Prints a line for each row. Each ends with a comment on its highlights.
    pub(super) fn tiling(self, tiling: &Tiling) -> String {
        let longest_name = tiling
            .tiles
            .iter()
            .map(|tile| shortened(&tile.name).chars().count())
            .max()
            .unwrap_or(0);
        // A cell is a sign, a space, a name and two spaces, made even so that it can be halved.
        let cell_width = (longest_name + 4).next_multiple_of(2);

        let mut out = String::new();
        for row in rows(tiling, cell_width).into_values() {
            let mut used = 0;
            let mut highlighted: BTreeMap<Highlight, Vec<Place>> = BTreeMap::new();
            for (start, tile) in row {
                let name = shortened(&tile.name);
                out += &" ".repeat(start + 2 - used);
                out += &format!("{} {}", self.sign(tile, tiling.shape), self.dim(&name));
                used = start + 4 + name.chars().count();
                if let Some(highlight) = tile.spot.mark {
                    highlighted.entry(highlight).or_default().push(Place::Name(tile.name.clone()));
                }
            }
            out += &self.comment_on_highlights(highlighted);
            out += "\n";
        }
        out
    }

    /// Prints a cell's stone. An empty triangle shows which way it points.
    fn sign(self, tile: &Tile, shape: TileShape) -> String {
        if shape != TileShape::Triangles || tile.spot.stone.is_some() {
            return self.spot(&tile.spot);
        }
        self.dim(if tile.points_up() { "^" } else { "v" })
    }
}

/// The tiles of each row, by the column of the terminal in which each starts.
fn rows(tiling: &Tiling, cell_width: usize) -> BTreeMap<i64, BTreeMap<usize, &Tile>> {
    let columns = Vec::from_iter(BTreeSet::from_iter(tiling.tiles.iter().map(|tile| tile.place.x)));
    let half_cells = |tile: &Tile| match tiling.shape {
        TileShape::Hexagons => 2 * tile.place.x + tile.place.y,
        // Points may be far apart, so only the columns that have one are counted.
        TileShape::Points => 2 * columns.partition_point(|&x| x < tile.place.x) as i64,
        TileShape::Squares | TileShape::Triangles | TileShape::List => 2 * tile.place.x,
    };
    let leftmost = tiling.tiles.iter().map(half_cells).min().unwrap_or(0);
    let start_of = |tile: &Tile| (half_cells(tile) - leftmost) as usize * cell_width / 2;
    let is_a_list =
        tiling.shape == TileShape::List || tiling.tiles.iter().any(|tile| start_of(tile) > WIDEST);

    let per_line = (LINE_WIDTH / cell_width).max(1);
    let mut rows: BTreeMap<i64, BTreeMap<usize, &Tile>> = BTreeMap::new();
    for (index, tile) in tiling.tiles.iter().enumerate() {
        let (row, start) = if is_a_list {
            ((index / per_line) as i64, index % per_line * cell_width)
        } else {
            (tile.place.y, start_of(tile))
        };
        rows.entry(row).or_default().insert(start, tile);
    }
    rows
}
