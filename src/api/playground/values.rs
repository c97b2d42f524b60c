//! The value of a move on each cell, for the page to write on the board.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use web_time::Instant;

use super::protocol::{ProgressReport, RecordState};
use super::screen::named_places;
use super::{Playground, Served};
use crate::model::Best;
use crate::play::Position;
use crate::syntax::{Action, Colour, Place};
use crate::text::{Style, text};
use crate::tools::solve::value_of;

/// The milliseconds that each move gets in each round of valuing, so that the easy ones show first.
const VALUING_ROUNDS: [u64; 4] = [50, 500, 5000, 50_000];
/// The time between two reports of the values so far.
const REPORT_INTERVAL: Duration = Duration::from_millis(250);

/// The value of each cell that has one, by the cell's name.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct CellValues(BTreeMap<String, CellValue>);

/// What playing on a cell gives.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct CellValue {
    /// The value in few enough letters to fit on the cell.
    short: String,
    /// The value in words.
    full: String,
    tone: ValueTone,
    /// Whether no move is better.
    best: bool,
}

/// How a value is for the player who is to move.
#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum ValueTone {
    Good,
    Even,
    Bad,
}

/// The moves of a position, while they are being valued.
struct MoveValues {
    /// The moves that a tap on each cell leads to.
    moves_by_cell: BTreeMap<String, Vec<Action>>,
    /// The value of each move, once it is known.
    values: BTreeMap<Action, Option<Best>>,
    player: Option<Colour>,
}

impl MoveValues {
    /// The moves that can be made by going on from some `taps`, with no value yet.
    fn new(position: &dyn Position, taps: &[Place]) -> Self {
        let mut moves_by_cell = BTreeMap::<_, Vec<_>>::new();
        let mut values = BTreeMap::new();
        for (gesture, action) in position.tap_sequences(taps) {
            moves_by_cell.entry(gesture[taps.len()].to_string()).or_default().push(action.clone());
            values.insert(action, None);
        }
        Self { moves_by_cell, values, player: position.decider() }
    }

    /// The moves that have no value yet.
    fn unvalued(&self) -> Vec<Action> {
        self.values
            .iter()
            .filter(|(_, value)| value.is_none())
            .map(|(action, _)| action.clone())
            .collect()
    }

    /// The best value of some moves, once all of them have one.
    fn best_of<'a>(&self, moves: impl Iterator<Item = &'a Action>) -> Option<Best> {
        let values: Vec<Best> = moves.map(|action| self.values[action]).collect::<Option<_>>()?;
        values.into_iter().min_by_key(|value| value.rank(self.player))
    }

    /// The values so far. A cell has the best value of its moves.
    fn by_cell(&self, style: Style) -> CellValues {
        let overall = self.best_of(self.values.keys());
        let mut cells = BTreeMap::new();
        for (name, moves) in &self.moves_by_cell {
            let Some(value) = self.best_of(moves.iter()) else { continue };
            let tone = match value.rank(self.player).0 {
                Ordering::Less => ValueTone::Good,
                Ordering::Equal => ValueTone::Even,
                Ordering::Greater => ValueTone::Bad,
            };
            let best = overall == Some(value);
            let full = style.say(&value.in_words());
            let cell = CellValue { short: abbreviated(value), full, tone, best };
            cells.insert(name.clone(), cell);
        }
        CellValues(cells)
    }
}

/// A value in few enough letters to fit on a cell: `●3` for `● in 3`, and `●+2` for `● by 2`.
fn abbreviated(value: Best) -> String {
    match value {
        Best::Draw => "=".into(),
        Best::Impossible => "×".into(),
        Best::Within(winner, moves) => format!("{winner}{moves}"),
        Best::Lead(winner, lead) => format!("{winner}+{lead}"),
        Best::Turns(_) | Best::Wins(_) => value.to_string(),
    }
}

impl Playground {
    /// The value of each cell that could be tapped after `taps`. The page is told of the values as
    /// they are found.
    pub(super) fn values(&self, state: &RecordState, taps: &[String]) -> Served<CellValues> {
        let open = self.open(state)?;
        let position = open.position()?;
        let mut moves = MoveValues::new(position, &named_places(position, taps)?);
        let mut last_report = Instant::now();
        for time in VALUING_ROUNDS.map(Duration::from_millis) {
            for action in moves.unvalued() {
                if last_report.elapsed() + time > REPORT_INTERVAL {
                    self.report_values(&moves);
                    last_report = Instant::now();
                }
                let mut budget = self.limits.budget.at_most(time);
                budget.progress = None;
                moves.values.insert(action.clone(), value_of(position, action, &mut budget));
            }
        }
        Ok(moves.by_cell(self.style()))
    }

    fn report_values(&self, moves: &MoveValues) {
        let total = moves.values.len();
        let known = total - moves.unvalued().len();
        let doing = text!("{known} of {total} moves valued", "{total} 手のうち {known} 手を評価");
        self.progress.send(&ProgressReport {
            doing: self.say(&doing),
            values: Some(moves.by_cell(self.style())),
        });
    }
}
