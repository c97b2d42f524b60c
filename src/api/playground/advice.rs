//! What the solvers say of a position: hints, the computer's moves, and best play.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::navigation::text_cursor;
use super::play::{RecordChange, make_move};
use super::protocol::RecordState;
use super::wording::{computers_move, hint_in_words, sentence, value_in_words};
use super::{JOB_TIME, Playground, Served};
use crate::model::Outcome;
use crate::play::Position;
use crate::search::{ProgressSink, Undecided};
use crate::syntax::{Action, Place};
use crate::text::{Text, text};
use crate::tools::editor::OpenRecord;
use crate::tools::solve::{ChosenMove, Hint, PerfectPlay, PlayLimit, Strength, THINKING, hint};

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
    /// Whether the advice is proved, so that there is a reason to give for it.
    proved: bool,
}

/// The value of a position, and its best play.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SolveResult {
    said: String,
    /// The statements that claim the value and play it out.
    line: String,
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
        let first_move = hint.moves().first();
        let cells = first_move.map(|action| taps_for(position, action)).unwrap_or_default();
        let proved = !matches!(hint, Hint::Guess(_));
        Ok(PageHint { said: self.say(&hint_in_words(&hint, position)), cells, proved })
    }

    /// Makes the computer's move. `seed` picks among moves that seem equally good.
    ///
    /// If the line at the cursor goes on, the computer plays as it did there. So a user who plays
    /// a game over again leaves it as it was, until they themselves play something else.
    pub(super) fn reply(
        &self,
        state: &RecordState,
        strength: ComputerStrength,
        seed: u32,
    ) -> Served<RecordChange> {
        let open = self.open(state)?;
        let position = unfinished_position(&open)?;
        let tree = open.workbench.tree();
        let cursor = open.workbench.cursor();
        let mut continuations = tree.continuations(cursor).into_iter();
        if let Some(earlier) =
            continuations.find(|next| tree[next.step].line == tree[cursor.node].line)
        {
            let mut change = RecordChange::from(text_cursor(&open.record, tree, earlier.cursor));
            change.said = self.say(&computers_move(&earlier.label.action));
            return Ok(change);
        }

        // A proof is there to be played, so the computer does not play down to a low strength.
        let has_proof = !self.limits.budget.proofs.is_empty();
        let strength = if has_proof { Strength::Strong } else { strength.into() };
        let chosen = strength.choose(position, &self.limits.budget, seed.into());
        let ChosenMove { action, guarantee, .. } = chosen.map_err(|why| why.message)?;
        let mut said = computers_move(&action);
        if let Some(guarantee) = guarantee {
            let promise = sentence(&guarantee.of_move(&action));
            said = text!("{said} {promise}", "{said}{promise}"; said, promise);
        }
        let mut change = make_move(state, open, &action)?;
        change.said = self.say(&said);
        Ok(change)
    }

    /// The value of the position, and a line that claims it and plays it out.
    pub(super) fn solve(&self, state: &RecordState) -> Served<SolveResult> {
        let open = self.open(state)?;
        let position = unfinished_position(&open)?;
        let mut budget = self.limits.budget.clone();
        let mut solved = PerfectPlay::find(position, &mut budget).map_err(|Undecided(why)| why)?;
        let said = value_in_words(solved.best.value);
        self.progress.update(&said);

        // The value is still worth having if the play is too long or too slow to find.
        let limit = PlayLimit::Moves(MAX_WRITTEN_MOVES);
        let _ = solved.play_out(position, &mut budget.at_most(7 * THINKING), limit);
        Ok(SolveResult { said: self.say(&said), line: solved.statements(position, self.style()) })
    }
}
