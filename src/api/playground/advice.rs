//! What the solvers say of a position: hints, values, the computer's moves, and best play.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::play::{RecordChange, make_move};
use super::protocol::{ProgressReport, RecordState};
use super::view::named_places;
use super::{JOB_TIME, Playground, Served};
use crate::model::{Best, Outcome};
use crate::play::{Limits, Position};
use crate::search::{ProgressSink, Undecided};
use crate::syntax::{Action, Colour, Place};
use crate::text::{Text, joined, text};
use crate::tools::annotate::Review;
use crate::tools::editor::OpenRecord;
use crate::tools::solve::{
    ChosenMove, Hint, PerfectPlay, PlayLimit, Strength, THINKING, hint, value_of,
};

/// The milliseconds that each move gets in each round of valuing, so that the easy ones show first.
const VALUING_ROUNDS: [u64; 4] = [50, 500, 5000, 50_000];
/// The time between two reports of the values so far.
const REPORT_INTERVAL: Duration = Duration::from_millis(250);
/// The time for finding a game's mistakes.
const REVIEWING_TIME: Duration = Duration::from_secs(15);
/// The most moves that a hint names.
const MAX_HINTED_MOVES: usize = 12;
/// The most moves that best play is written out for.
const MAX_WRITTEN_MOVES: usize = 1000;

/// How well the computer is to play.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum ComputerStrength {
    Random,
    Hasty,
    Strong,
    Patient,
    /// It thinks for so many seconds.
    Seconds(f64),
}

impl From<ComputerStrength> for Strength {
    fn from(strength: ComputerStrength) -> Self {
        match strength {
            ComputerStrength::Random => Self::Random,
            ComputerStrength::Hasty => Self::Hasty,
            ComputerStrength::Strong => Self::Strong,
            ComputerStrength::Patient => Self::Patient,
            ComputerStrength::Seconds(seconds) => Self::Thinking(thinking_time(seconds)),
        }
    }
}

/// A number of seconds as a time that a job can have.
fn thinking_time(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds.clamp(0.0, JOB_TIME.as_secs_f64()))
}

/// What to play.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PageHint {
    said: String,
    /// The cells to tap for the first move that it names.
    cells: Vec<String>,
}

/// The value of a position, and its best play.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SolveResult {
    said: String,
    /// The statements that claim the value and play it out.
    line: String,
}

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
    /// The value as the notation writes it.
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
    fn by_cell(&self) -> CellValues {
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
            let cell = CellValue { short: abbreviated(value), full: value.to_string(), tone, best };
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

/// The position at the cursor, or if the game is over there, how it ended.
fn unfinished_position<'a>(open: &'a OpenRecord<'_>) -> Result<&'a dyn Position, Text> {
    let position = open.position()?;
    if position.outcome() == Outcome::Open { Ok(position) } else { Err(position.status()) }
}

/// The names of the cells to tap for a move. The page is given them with a hint, so that it can
/// point the move out.
fn taps_for(position: &dyn Position, wanted: &Action) -> Vec<String> {
    let gesture = position.tap_sequences(&[]).into_iter().find(|(_, action)| action == wanted);
    gesture.iter().flat_map(|(taps, _)| taps).map(Place::to_string).collect()
}

impl Playground {
    /// The best moves, or else a guess, after thinking for so many `seconds`.
    pub(super) fn hint(&self, state: &RecordState, seconds: Option<f64>) -> Served<PageHint> {
        let open = self.open(state)?;
        let position = open.position()?;
        // A browser has one thread, so a game for two gets twice the usual time.
        let usual_time = position.mover().map(|_| 2 * THINKING);
        let time = seconds.map(thinking_time).or(usual_time);
        let hint = hint(position, &self.limits.budget, time).map_err(Text::from)?;
        let said = match &hint {
            Hint::Exact { best, moves } => {
                let mut named = joined(moves.iter().take(MAX_HINTED_MOVES), ", ");
                if moves.len() > MAX_HINTED_MOVES {
                    named += ", …";
                }
                text!(
                    "`best` is {best}. Best moves: {named}",
                    "`best` は {best} です。最善手: {named}"
                )
            }
            Hint::Proved { action, guarantee } => guarantee.of_move(action),
            Hint::Guess(guess) => {
                text!("A guess, not proved best: {guess}", "推測（最善とは限りません）: {guess}")
            }
        };
        let first_move = hint.moves().first();
        let cells = first_move.map(|action| taps_for(position, action)).unwrap_or_default();
        Ok(PageHint { said: self.say(&said), cells })
    }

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
        Ok(moves.by_cell())
    }

    fn report_values(&self, moves: &MoveValues) {
        let total = moves.values.len();
        let known = total - moves.unvalued().len();
        let doing = text!("{known} of {total} moves valued", "{total} 手のうち {known} 手を評価");
        self.progress
            .send(&ProgressReport { doing: self.say(&doing), values: Some(moves.by_cell()) });
    }

    /// Makes the computer's move. `seed` picks among moves that seem equally good.
    pub(super) fn reply(
        &self,
        state: &RecordState,
        strength: ComputerStrength,
        seed: u32,
    ) -> Served<RecordChange> {
        let open = self.open(state)?;
        let position = unfinished_position(&open)?;
        let chosen = Strength::from(strength).choose(position, &self.limits.budget, seed.into());
        let ChosenMove { action, is_guess, .. } = chosen.map_err(|why| why.message)?;
        let label = position.label(action.clone());
        let said = if is_guess {
            text!(
                "The computer plays {label}, not proved best",
                "コンピュータの手: {label}（最善とは限りません）"
            )
        } else {
            text!("The computer plays {label}", "コンピュータの手: {label}")
        };
        let mut change = make_move(open, action)?;
        change.said = self.say(&said);
        Ok(change)
    }

    /// Marks the mistakes of the record at the cursor.
    pub(super) fn annotate(&self, state: &RecordState) -> Served<RecordChange> {
        let record = state.record();
        let budget = self.limits.budget.at_most(REVIEWING_TIME);
        let limits = Limits { budget, ..self.limits.clone() };
        let review = match Review::new(&record.chunk, &limits) {
            Some(review) if review.played.errors == 0 => review,
            _ => {
                let reason =
                    text!("mend the record's errors first", "先に棋譜の誤りを直してください");
                return Err(reason.into());
            }
        };
        let annotated = review.text(&record.chunk, self.style());
        let mut change = RecordChange::from(record.replaced_with_comments(&annotated));
        change.said = self.say(&review.summary());
        Ok(change)
    }

    /// The value of the position, and a line that claims it and plays it out.
    pub(super) fn solve(&self, state: &RecordState) -> Served<SolveResult> {
        let open = self.open(state)?;
        let position = unfinished_position(&open)?;
        let mut budget = self.limits.budget.clone();
        let mut solved = PerfectPlay::find(position, &mut budget).map_err(|Undecided(why)| why)?;
        let said = solved.summary();
        self.progress.update(&said);

        // The value is still worth having if the play is too long or too slow to find.
        let limit = PlayLimit::Moves(MAX_WRITTEN_MOVES);
        let _ = solved.play_out(position, &mut budget.at_most(7 * THINKING), limit);
        Ok(SolveResult { said: self.say(&said), line: solved.statements(self.style()) })
    }
}
