//! Sets a position up from stones that the user puts on the board, with no regard to turns.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::protocol::{RecordState, Side};
use super::screen::{BoardView, Screen, named_places};
use super::{Playground, Served, in_words};
use crate::draw::{Edges, Grid, Picture, Spot, Stone};
use crate::play::Depth;
use crate::syntax::{Cell, Colour, FIRST, SETUP, SettingKey};
use crate::text::{Text, text};
use crate::tools::problem::game_alone;
use crate::tools::workbench::{EnterOptions, RenderedDiagnostics, SilentObserver, Workbench};

/// The most columns, and the most rows, that the stones of a setup may span on an endless board.
const WIDEST_SETUP: i64 = 100;

/// A position that is being set up.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StoneSetup {
    /// The game's settings, with no `setup` or `first`.
    game: String,
    /// The colour of each stone, by the name of its cell.
    stones: BTreeMap<String, Side>,
    /// Who is to move.
    first: Side,
}

/// What a setup looks like, and the record that starts from it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ArrangedBoard {
    board: BoardView,
    record: String,
    /// Why no game can start from these stones, if none can.
    fault: Option<String>,
}

impl Playground {
    /// The settings of the game at the cursor, as a record with no moves. It has no title, and none
    /// of the settings that are `left_out`.
    pub(super) fn game_of(&self, state: &RecordState, left_out: &[&SettingKey]) -> Served<String> {
        let open = self.open(state)?;
        let tree = open.workbench.tree();
        let start = tree.text_up_to(tree.start().node);
        Ok(game_alone(&start, left_out, &self.limits).ok_or_else(no_setup)?)
    }

    /// The ordinary stones of the position at the cursor, from which a setup begins.
    pub(super) fn stones(&self, state: &RecordState) -> Served<StoneSetup> {
        let open = self.open(state)?;
        let position = open.position()?;
        let Picture::Grid(grid) = position.picture() else { return Err(no_setup().into()) };
        if grid.hidden > 0 {
            return Err(too_far_apart().into());
        }
        let mut stones = BTreeMap::new();
        for (cell, spot) in grid.cells() {
            if let Some(stone) = spot.stone {
                stones.insert(grid.name(cell).to_string(), stone.colour.into());
            }
        }
        let first = position.mover().unwrap_or(Colour::Black).into();
        Ok(StoneSetup { game: self.game_of(state, &[&SETUP, &FIRST])?, stones, first })
    }

    /// Draws a setup, and writes its record. The stones are drawn even if the rules refuse them,
    /// since the user may be halfway through.
    pub(super) fn arrange(&self, setup: &StoneSetup, screen: Screen) -> Served<ArrangedBoard> {
        let workbench = self.start_game(&setup.game)?;
        let start = workbench.position()?;
        let Picture::Grid(mut grid) = screen.picture_of(start) else {
            return Err(no_setup().into());
        };
        let names = Vec::from_iter(setup.stones.keys().cloned());
        let places = named_places(start, &names)?;
        let cells = places.iter().filter_map(|place| place.cell());
        let stones = Vec::from_iter(cells.zip(setup.stones.values().map(|&side| side.into())));
        put_stones(&mut grid, &stones);

        let mut record = setup.game.clone();
        if let Some(diagram) = diagram_of(&grid, &stones)? {
            record += &format!("setup \"{diagram}\"\n");
        }
        if let Side::White = setup.first {
            record += "first ○\n";
        }
        let fault = self.start_game(&record).err().map(in_words);
        let board = self.board(&Picture::Grid(grid), screen, |_| false);
        Ok(ArrangedBoard { board, record, fault })
    }

    /// Opens a record that has only settings.
    fn start_game(&self, settings: &str) -> Result<Workbench, RenderedDiagnostics> {
        let options = EnterOptions { ends_settings: true, ..Depth::Moves.into() };
        let (workbench, _warnings) =
            Workbench::open(settings, options, &mut SilentObserver, &self.limits, self.style())?;
        Ok(workbench)
    }
}

/// Makes these the only stones of a grid.
fn put_stones(grid: &mut Grid, stones: &[(Cell, Colour)]) {
    grid.spots.fill(Spot::default());
    for &(cell, colour) in stones {
        match grid.spot_mut(cell) {
            Some(spot) => spot.stone = Some(Stone { colour, number: None }),
            None => grid.hidden += 1,
        }
    }
}

/// The diagram for a `setup`: the whole of a finite `board`, or the smallest rectangle that holds
/// the stones of an endless one. An endless board with no stones needs none.
fn diagram_of(board: &Grid, stones: &[(Cell, Colour)]) -> Result<Option<String>, Text> {
    if board.edges != Edges::None {
        return Ok(Some(board.sketch()));
    }
    if stones.is_empty() {
        return Ok(None);
    }
    let columns = lines_spanned(stones.iter().map(|(cell, _)| cell.x).collect())?;
    let rows = lines_spanned(stones.iter().map(|(cell, _)| cell.y).collect())?;
    let mut grid = Grid::showing(columns, rows);
    put_stones(&mut grid, stones);
    Ok(Some(grid.sketch()))
}

/// Every column or row from the least of these to the greatest. There must be at least one.
fn lines_spanned(mut lines: Vec<i64>) -> Result<Vec<i64>, Text> {
    lines.sort_unstable();
    let least = lines[0];
    let greatest = lines[lines.len() - 1];
    if greatest - least >= WIDEST_SETUP {
        return Err(too_far_apart());
    }
    Ok(Vec::from_iter(least..=greatest))
}

fn no_setup() -> Text {
    text!("this game cannot be set up by hand", "このゲームでは盤面を編集できません")
}

fn too_far_apart() -> Text {
    text!("the stones are too far apart for a setup", "石が離れすぎていて、初期配置にできません")
}
