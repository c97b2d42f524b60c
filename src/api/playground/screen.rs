//! A picture as the page's screen shows it, and the names by which the page taps its cells.

use serde::{Deserialize, Serialize};

use super::Playground;
use crate::draw::vector::{self, Drawing};
use crate::draw::{BoardArea, Grid, Highlight, Picture};
use crate::play::Position;
use crate::syntax::{Cell, Place};
use crate::text::{Text, text};

/// The most columns, and the most rows, that are drawn of an endless board.
const MOST_LINES: u8 = 48;
/// The columns and rows around the last move that stand for stones too far apart to show together.
const LINES_AROUND_LAST_MOVE: u8 = 9;

/// What the page has room for.
#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Screen {
    /// How many cells of a finger's width fit side by side.
    across: usize,
    /// The part of an endless board that is in view, once the page has chosen one.
    area: Option<BoardArea>,
}

impl Screen {
    pub(super) const SMALLEST: Self = Self { across: 0, area: None };

    /// The position's picture, or of an endless board the part that is in view.
    pub(super) fn picture_of(self, position: &dyn Position) -> Picture {
        let Some(area) = self.area else { return position.picture() };
        position.picture_of_area(BoardArea {
            columns: area.columns.clamp(1, MOST_LINES),
            rows: area.rows.clamp(1, MOST_LINES),
            ..area
        })
    }
}

/// A picture, with the cells that can be tapped on it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BoardView {
    svg: String,
    /// The picture's width and height.
    size: (f64, f64),
    cells: Vec<CellView>,
    /// Whether the cells are squares of a grid, and not places for pebbles.
    is_grid: bool,
    /// What each symbol of the picture means.
    key: Vec<String>,
    /// A sentence that says that some stones or nodes are out of view, if any are.
    further: Option<String>,
}

/// One cell of a picture.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CellView {
    name: String,
    /// The cell's left, top, width and height, as fractions of the picture's width and height.
    area: [f64; 4],
    /// What the cell holds, in words.
    holds: String,
    /// Whether a tap on it can lead to a legal move.
    legal: bool,
}

impl Playground {
    /// Draws a picture. `is_legal` says which of its cells to offer.
    pub(super) fn board(
        &self,
        picture: &Picture,
        screen: Screen,
        is_legal: impl Fn(Place) -> bool,
    ) -> BoardView {
        let drawing = self.drawing(picture, screen);
        let mut cells = Vec::new();
        for ((place, area), (_, holds)) in drawing.targets().zip(picture.contents()) {
            let holds = self.say(&holds);
            cells.push(CellView { name: place.to_string(), area, holds, legal: is_legal(place) });
        }
        BoardView {
            svg: drawing.document(),
            size: drawing.size(),
            cells,
            is_grid: matches!(picture, Picture::Grid(_)),
            key: picture.symbols().into_iter().map(|symbol| self.say(&symbol.meaning())).collect(),
            further: out_of_view(picture).map(|sentence| self.say(&sentence)),
        }
    }

    /// Lays a picture out as a figure would, except that a line of cells is made fit for a finger.
    pub(super) fn drawing(&self, picture: &Picture, screen: Screen) -> Drawing {
        let language = self.style().language;
        match picture {
            Picture::Track(track) => vector::track_in_rows(track, screen.across, language),
            Picture::Grid(_) | Picture::Tiling(_) | Picture::Network(_) => {
                vector::picture(picture, language)
            }
        }
    }
}

/// Says that a picture leaves some stones or nodes out, if it does.
fn out_of_view(picture: &Picture) -> Option<Text> {
    picture.further()?;
    Some(match picture {
        Picture::Grid(_) | Picture::Tiling(_) => text!(
            "Some stones are out of view; ◎ shows them.",
            "画面の外にも石があります。◎ で表示できます。"
        ),
        Picture::Track(_) | Picture::Network(_) => text!(
            "Only the part near the last move is shown.",
            "直前の手の近くだけを表示しています。"
        ),
    })
}

/// The area that holds the stones of an endless board, with a margin. If they are too far apart for
/// that, it is the area around the last move. Any other board has none.
pub(super) fn area_of_stones(position: &dyn Position) -> Option<BoardArea> {
    if !position.is_endless() {
        return None;
    }
    let Picture::Grid(grid) = position.picture() else { return None };
    whole_area(&grid).or_else(|| area_around_last_move(&grid))
}

fn whole_area(grid: &Grid) -> Option<BoardArea> {
    let span = |lines: &[i64]| {
        let span = u8::try_from(lines.last()? - lines.first()? + 1).ok()?;
        (span <= MOST_LINES).then_some(span)
    };
    let columns = span(&grid.columns)?;
    let rows = span(&grid.rows)?;
    Some(BoardArea { left: grid.columns[0], top: grid.rows[0], columns, rows })
}

fn area_around_last_move(grid: &Grid) -> Option<BoardArea> {
    let last_move = grid
        .cells()
        .find(|(_, spot)| matches!(spot.mark, Some(Highlight::Placed | Highlight::Winning)));
    let (centre, _) = last_move.or_else(|| grid.cells().find(|(_, spot)| spot.stone.is_some()))?;
    let margin = i64::from(LINES_AROUND_LAST_MOVE / 2);
    Some(BoardArea {
        left: centre.x - margin,
        top: centre.y - margin,
        columns: LINES_AROUND_LAST_MOVE,
        rows: LINES_AROUND_LAST_MOVE,
    })
}

/// The cells of a position that have these names. The page sends each tap as a cell's name, such as
/// `b2`, and the rules need its `Place`.
pub(super) fn named_places(position: &dyn Position, names: &[String]) -> Result<Vec<Place>, Text> {
    let contents = position.picture().contents();
    let mut places = Vec::new();
    for name in names {
        let place = if position.is_endless() {
            point_named(name).map(Place::Point)
        } else {
            contents
                .iter()
                .map(|(place, _)| place)
                .find(|place| place.to_string() == *name)
                .cloned()
        };
        places.push(place.ok_or_else(|| {
            text!("the board has no cell {name}", "盤に {name} というマスはありません")
        })?);
    }
    Ok(places)
}

/// The cell of an endless board that has a name such as `(3, -2)`. It need not be in any picture.
fn point_named(name: &str) -> Option<Cell> {
    let (x, y) = name.strip_prefix('(')?.strip_suffix(')')?.split_once(", ")?;
    Some(Cell::new(x.parse().ok()?, y.parse().ok()?))
}
