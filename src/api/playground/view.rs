//! What the page shows of a position.

use serde::Serialize;

use super::navigation::text_cursor;
use super::protocol::{RecordState, Side, TextCursor};
use super::{Playground, Served};
use crate::draw::{Picture, vector};
use crate::model::Outcome;
use crate::play::Position;
use crate::syntax::{Action, Place};
use crate::text::{Text, text};
use crate::tools::editor::{OpenRecord, TextRange};
use crate::tools::tree::Destination;

/// All that the page shows of the position at the cursor.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PositionView {
    /// The name of the game.
    game: &'static str,
    title: Option<String>,
    /// The settings, in a few words.
    brief: String,
    /// The settings, in sentences.
    summary: String,
    /// The shapes to be made, as SVG.
    targets: Vec<String>,
    status: String,
    /// Who makes the next move or choice.
    decider: Option<Side>,
    over: bool,
    /// Whether the game has only one player.
    solitaire: bool,
    board: BoardView,
    /// The stages of the move that gave the position.
    stages: Vec<StageView>,
    /// The choices that are pending.
    choices: Vec<MoveOption>,
    /// The moves that the record has from here, in any line.
    branches: Vec<BranchView>,
    /// The statement that gave the position.
    statement: TextRange,
    turns: TurnRange,
    /// Whether there is a move to go back over.
    back: bool,
    /// Whether there is a move to go on by.
    forward: bool,
    /// The record's first error.
    fault: Option<String>,
}

/// A picture, with the cells that can be tapped on it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BoardView {
    svg: String,
    /// The picture's width and height.
    size: (f64, f64),
    cells: Vec<CellView>,
    /// What each symbol of the picture means.
    key: Vec<String>,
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

/// One stage of a move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct StageView {
    caption: String,
    board: BoardView,
}

/// A move that is on offer.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct MoveOption {
    /// The line to enter for it.
    line: String,
    /// The move and what it gives, in words.
    label: String,
}

/// A move of the record, and the cursor after it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BranchView {
    label: String,
    cursor: TextCursor,
}

/// The turns that can be gone to along a line, and the one at the cursor.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TurnRange {
    first: u64,
    current: u64,
    last: u64,
}

/// The cells of a position's picture that have these names. The page sends each tap as a cell's
/// name, such as `b2`, and the rules need its `Place`.
pub(super) fn named_places(position: &dyn Position, names: &[String]) -> Result<Vec<Place>, Text> {
    let contents = position.picture().contents();
    let mut places = Vec::new();
    for name in names {
        let Some((place, _)) = contents.iter().find(|(place, _)| place.to_string() == *name) else {
            return Err(text!(
                "the board has no cell {name}",
                "盤に {name} というマスはありません"
            ));
        };
        places.push(place.clone());
    }
    Ok(places)
}

/// Whether tapping `place` after some `taps` makes a legal move, or needs a further tap.
fn may_tap(position: &dyn Position, taps: &[Place], place: Place) -> bool {
    let meant = position.tapped(&[taps, &[place]].concat());
    meant.is_empty() || meant.into_iter().any(|action| position.after(&action).is_some())
}

/// The moves that the record already has from the cursor, in any line, so that the page can offer
/// to follow one.
fn branches(open: &OpenRecord<'_>) -> Vec<BranchView> {
    let tree = open.workbench.tree();
    let mut branches = Vec::new();
    for continuation in tree.continuations(open.workbench.cursor()) {
        let cursor = text_cursor(&open.record, tree, continuation.cursor);
        branches.push(BranchView { label: continuation.label.to_string(), cursor });
    }
    branches
}

impl Playground {
    /// The position at the cursor, after the `taps` of a move that is not finished.
    pub(super) fn view(&self, state: &RecordState, taps: &[String]) -> Served<PositionView> {
        let open = self.open(state)?;
        let position = open.position()?;
        let taps = named_places(position, taps)?;
        let tree = open.workbench.tree();
        let cursor = open.workbench.cursor();
        let travel = state.travel();
        let choices = match position.chooser() {
            Some(_) => position.legal_moves().unwrap_or_default(),
            None => Vec::new(),
        };
        let targets = position.targets();
        Ok(PositionView {
            game: open.workbench.dialect().name,
            title: open.title().map(str::to_owned),
            brief: self.say(&position.brief()),
            summary: self.say(&position.summary()),
            targets: targets.iter().map(|cells| vector::shape(cells).document()).collect(),
            status: self.say(&position.status()),
            decider: position.decider().map(Side::from),
            over: position.outcome() != Outcome::Open,
            solitaire: position.mover().is_none(),
            board: self.board(&position.picture(), |place| may_tap(position, &taps, place)),
            stages: self.stages(&open)?,
            choices: self.move_options(position, &choices),
            branches: branches(&open),
            statement: open.record.range(tree.span(cursor)),
            turns: TurnRange {
                first: tree.turn(tree.first(travel)),
                current: tree.turn(cursor),
                last: tree.turn(tree.end_of_line(cursor)),
            },
            back: tree.find(cursor, Destination::Back, travel).is_ok(),
            forward: tree.find(cursor, Destination::Forward, travel).is_ok(),
            fault: open.first_error.as_ref().map(|error| self.say(&error.in_words())),
        })
    }

    /// The captioned pictures of the move that gave the position. No cell of them can be tapped.
    fn stages(&self, open: &OpenRecord<'_>) -> Served<Vec<StageView>> {
        let mut stages = Vec::new();
        for (caption, picture) in open.workbench.stages()? {
            let board = self.board(&picture, |_| false);
            stages.push(StageView { caption: self.say(&caption), board });
        }
        Ok(stages)
    }

    /// Draws a picture. `is_legal` says which of its cells to offer.
    pub(super) fn board(&self, picture: &Picture, is_legal: impl Fn(Place) -> bool) -> BoardView {
        let drawing = vector::picture(picture, self.style().language);
        let mut cells = Vec::new();
        for ((place, area), (_, holds)) in drawing.targets().zip(picture.contents()) {
            let holds = self.say(&holds);
            cells.push(CellView { name: place.to_string(), area, holds, legal: is_legal(place) });
        }
        let meanings = picture.symbols().into_iter().map(|symbol| symbol.meaning());
        let key = meanings.chain(picture.further()).map(|line| self.say(&line)).collect();
        BoardView { svg: drawing.document(), size: drawing.size(), cells, key }
    }

    /// The legal ones among some moves, each with what it gives.
    pub(super) fn move_options(
        &self,
        position: &dyn Position,
        moves: &[Action],
    ) -> Vec<MoveOption> {
        let mut options = Vec::new();
        for action in moves {
            let Some(after) = position.after(action) else { continue };
            let status = after.status();
            let label = text!("{action} gives {status}", "{action} なら {status}"; status);
            options.push(MoveOption { line: action.to_string(), label: self.say(&label) });
        }
        options
    }

    /// The position at the cursor as an SVG document, with the record's title under it.
    pub(super) fn figure(&self, state: &RecordState) -> Served<String> {
        let open = self.open(state)?;
        let mut drawing = vector::picture(&open.position()?.picture(), self.style().language);
        if let Some(title) = open.title() {
            drawing = drawing.captioned(title);
        }
        Ok(drawing.document())
    }
}
