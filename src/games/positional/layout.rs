//! Where a game's cells are drawn.
//!
//! The settings `place` and `tiling` say so. With no `place`, names such as `b2` give their own column
//! and row, and any others make a list.

use rustc_hash::FxHashMap;

use super::dialect::{PLACE, TILING};
use super::names::{NamedCells, square_named};
use super::settings::{bad, index_of};
use crate::draw::TileShape;
use crate::model::{Settings, within_limit};
use crate::syntax::{Cell, Literal, Setting};
use crate::text::{Code, Diagnostic, Spanned, text};

/// The largest absolute value of a place's column or row.
const FARTHEST_PLACE: u64 = 1000;

/// The most sets that are drawn as lines through their points, since more would hide one another.
const MOST_LINES: usize = 40;

/// The fewest cells in a full row of a list.
const SHORTEST_ROW: usize = 8;

/// The shape and the places of a game's cells.
pub(super) struct Layout {
    pub(super) shape: TileShape,
    /// The column and row of each cell.
    pub(super) places: Vec<Cell>,
    /// Whether `place` settings gave those.
    pub(super) is_placed: bool,
    /// The sets that are drawn as lines, each through its cells in the order of the record.
    pub(super) lines: Vec<Vec<usize>>,
}

impl Layout {
    /// Reads the layout of `cells`, whose `sets` are as the record lists them.
    pub(super) fn read(
        settings: &Settings<'_>,
        cells: &NamedCells,
        sets: &[Vec<usize>],
    ) -> Result<Self, Diagnostic> {
        let tiling = settings.choice(&TILING)?;
        let mut shape =
            TileShape::ALL.into_iter().find(|shape| shape.name() == tiling).unwrap_or_default();
        let given = given_places(settings, cells)?;
        let is_placed = given.is_some();
        let places = match given.or_else(|| places_of_names(cells)) {
            Some(places) => places,
            None => {
                if shape == TileShape::Squares {
                    shape = TileShape::List;
                }
                places_in_rows(cells.len())
            }
        };
        let has_lines = shape == TileShape::Points && is_placed && sets.len() <= MOST_LINES;
        let lines = if has_lines { sets.to_vec() } else { Vec::new() };
        Ok(Self { shape, places, is_placed, lines })
    }
}

/// The places that the record gives, which must be one for each cell, or else none at all.
fn given_places(
    settings: &Settings<'_>,
    cells: &NamedCells,
) -> Result<Option<Vec<Cell>>, Diagnostic> {
    let Some(first) = settings.get(&PLACE) else { return Ok(None) };
    let mut places = vec![None; cells.len()];
    let mut taken = FxHashMap::default();
    for setting in settings.each(&PLACE) {
        let (cell, place) = read_place(setting, cells)?;
        if let Some(earlier) = taken.insert(place, setting.span()) {
            let message = text!("two cells have this place", "二つのマスが同じ位置にあります");
            let label = text!("the other is here", "もう一方はここです");
            return Err(bad(setting.span(), message).related(earlier, label));
        }
        places[cell] = Some(place);
    }
    if let Some(unplaced) = places.iter().position(Option::is_none) {
        let name = cells.name(unplaced);
        let message = text!(
            "this cell has a place, so every cell needs one, and `{name}` has none",
            "位置を指定するならすべてのマスに必要ですが、`{name}` にはありません"
        );
        let help = text!(
            "add one such as `place {name} (3, 2)`",
            "`place {name} (3, 2)` のように書いてください"
        );
        return Err(Diagnostic::new(Code::MISSING_SETTING, first.span(), message).help(help));
    }
    Ok(places.into_iter().collect())
}

/// The cell and the place of one `place` setting.
fn read_place(setting: &Setting, cells: &NamedCells) -> Result<(usize, Cell), Diagnostic> {
    let [
        Spanned { value: Literal::Name(name), span },
        Spanned { value: Literal::Point(place), .. },
    ] = &setting.values[..]
    else {
        unreachable!("the grammar gives `place` a name and a point");
    };
    let distance = place.x.unsigned_abs().max(place.y.unsigned_abs());
    let what = || text!("a place's distance from column 0 or row 0", "位置の列と行の絶対値");
    within_limit(what, distance, FARTHEST_PLACE, setting.span())?;
    Ok((index_of(name, *span, cells)?, *place))
}

/// The places that the names give, if each is like `b2`. Names that share one letter, such as `v1` to
/// `v9`, are only a list, and so are any that would leave most of their grid blank.
fn places_of_names(cells: &NamedCells) -> Option<Vec<Cell>> {
    let places: Vec<Cell> = cells.all().iter().map(square_named).collect::<Option<_>>()?;
    let extent = |coordinate: fn(&Cell) -> i64| {
        Some(places.iter().map(coordinate).max()? - places.iter().map(coordinate).min()? + 1)
    };
    let columns = extent(|place| place.x)?;
    let rows = extent(|place| place.y)?;
    let is_dense = columns * rows <= 4 * places.len().max(SHORTEST_ROW) as i64;
    // `a1` and `A1` are two cells with one square.
    let is_shared = |index: usize| places[..index].contains(&places[index]);
    (columns > 1 && is_dense && !(0..places.len()).any(is_shared)).then_some(places)
}

/// Places for so many cells in their order, in rows of one length.
fn places_in_rows(count: usize) -> Vec<Cell> {
    let row_length = count.isqrt().max(SHORTEST_ROW);
    (0..count).map(|index| Cell::from_index(index, row_length)).collect()
}
