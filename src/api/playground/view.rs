//! What the page shows of a position.

use std::time::Duration;

use serde::Serialize;

use super::navigation::{find_users_turn, text_cursor};
use super::protocol::{RecordState, Side, TextCursor};
use super::screen::{BoardView, Screen, area_of_stones, named_places};
use super::wording::capitalised;
use super::{Playground, Served};
use crate::draw::{BoardArea, vector};
use crate::model::Outcome;
use crate::play::{Illustrations, Limits, Position};
use crate::syntax::{Place, SETUP};
use crate::text::text;
use crate::tools::editor::{OpenRecord, TextRange};
use crate::tools::tree::{Destination, GameTree, TreeCursor};

/// The time for working out what is drawn on the board, which the user waits for at every tap.
const ILLUSTRATING_TIME: Duration = Duration::from_millis(200);

/// All that the page shows of the position at the cursor.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PositionView {
    /// The one cursor that stands for this position, wherever near its move the caret is.
    cursor: TextCursor,
    /// The number of the record in its text, counted from 1.
    record: usize,
    /// The name of the game.
    game: &'static str,
    title: Option<String>,
    /// The settings, in a few words.
    brief: String,
    /// The settings, in sentences.
    summary: String,
    /// What a player must bring about, in a sentence.
    objective: String,
    /// The shapes to be made, as SVG.
    targets: Vec<String>,
    status: String,
    /// Who makes the next move or choice.
    decider: Option<Side>,
    over: bool,
    winner: Option<Side>,
    /// Whether the game has only one player.
    solitaire: bool,
    /// Whether a move from here takes two taps.
    needs_two_taps: bool,
    /// Whether the game can start from stones that the user has put on the board.
    has_setup: bool,
    /// Whether moves have been made since the problem that the record poses.
    tries_problem: bool,
    board: BoardView,
    /// Where the stones are, if the board is endless.
    extent: Option<BoardArea>,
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
    pub(super) line: String,
    /// The move in words.
    pub(super) label: String,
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

/// Whether tapping `place` after some `taps` makes a legal move, or needs a further tap.
fn may_tap(position: &dyn Position, taps: &[Place], place: Place) -> bool {
    let meant = position.tapped(&[taps, &[place]].concat());
    meant.is_empty() || meant.into_iter().any(|action| position.after(&action).is_some())
}

/// Whether the first tap of some move leaves it unfinished.
fn needs_two_taps(position: &dyn Position) -> bool {
    position.picture().contents().into_iter().any(|(place, _)| position.tapped(&[place]).is_empty())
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

/// Whether the way to `cursor` passes a problem, and has a move after it.
fn tries_problem(tree: &GameTree, cursor: TreeCursor) -> bool {
    let Some(problem) = tree.problem() else { return false };
    let has_moved = tree.steps(cursor) > tree.steps(TreeCursor::after(problem));
    has_moved && tree.ancestors(cursor.node).any(|id| id == problem)
}

impl Playground {
    /// The position at the cursor, after the `taps` of a move that is not finished.
    pub(super) fn view(
        &self,
        state: &RecordState,
        taps: &[String],
        screen: Screen,
    ) -> Served<PositionView> {
        let open = self.open(state)?;
        let position = open.position()?;
        let taps = named_places(position, taps)?;
        let tree = open.workbench.tree();
        let cursor = open.workbench.cursor();
        let dialect = open.workbench.dialect();
        let go = |destination| find_users_turn(tree, cursor, destination, state.travel());
        let can_go = |destination| go(destination).is_ok_and(|found| found != cursor);
        let winner = match position.outcome() {
            Outcome::Won(winner) => Some(winner.into()),
            _ => None,
        };
        let mut picture = screen.picture_of(position);
        self.illustrations(&open).add_to(&mut picture, position);
        let targets = position.targets();
        Ok(PositionView {
            cursor: text_cursor(&open.record, tree, cursor),
            record: open.record.chunk.number,
            game: dialect.name,
            title: open.title().map(str::to_owned),
            brief: self.say(&position.brief()),
            summary: self.say(&position.summary()),
            objective: self.say(&position.objective()),
            targets: targets.iter().map(|cells| vector::shape(cells).document()).collect(),
            status: self.say(&position.status()),
            decider: position.decider().map(Side::from),
            over: position.outcome() != Outcome::Open,
            winner,
            solitaire: position.mover().is_none(),
            needs_two_taps: needs_two_taps(position),
            has_setup: dialect.settings.iter().any(|key| key.name == SETUP.name),
            tries_problem: tries_problem(tree, cursor),
            board: self.board(&picture, screen, |place| may_tap(position, &taps, place)),
            extent: area_of_stones(position),
            stages: self.stages(&open, screen)?,
            choices: self.choices(position),
            branches: branches(&open),
            statement: open.record.range(tree.span(cursor)),
            turns: TurnRange {
                first: tree.turn(go(Destination::First)?).min(tree.turn(cursor)),
                current: tree.turn(cursor),
                last: tree.turn(tree.end_of_line(cursor)),
            },
            back: can_go(Destination::Back),
            forward: can_go(Destination::Forward),
            fault: open.first_error.as_ref().map(|error| self.say(&error.in_words())),
        })
    }

    /// The threats and pairs that the record claims or shows, as far as a moment is enough to tell.
    fn illustrations(&self, open: &OpenRecord<'_>) -> Illustrations {
        if !open.workbench.tree().has_claim_or_show() {
            return Illustrations::default();
        }
        let budget = self.limits.budget.at_most(ILLUSTRATING_TIME);
        Illustrations::of(&open.record.chunk, &Limits { budget, ..self.reading_limits() })
    }

    /// The captioned pictures of the move that gave the position. No cell of them can be tapped.
    fn stages(&self, open: &OpenRecord<'_>, screen: Screen) -> Served<Vec<StageView>> {
        let mut stages = Vec::new();
        for (caption, picture) in open.workbench.stages()? {
            let board = self.board(&picture, screen, |_| false);
            stages.push(StageView { caption: self.say(&caption), board });
        }
        Ok(stages)
    }

    /// The choices that are pending, each with what it gives.
    fn choices(&self, position: &dyn Position) -> Vec<MoveOption> {
        let mut options = Vec::new();
        if position.chooser().is_none() {
            return options;
        }
        for action in position.legal_moves().unwrap_or_default() {
            let Some(after) = position.after(&action) else { continue };
            let choice = capitalised(&position.move_in_words(&action));
            let status = after.status();
            let label = text!("{choice}: {status}", "{choice}: {status}"; choice, status);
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
