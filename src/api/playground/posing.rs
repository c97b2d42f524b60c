//! Makes a problem of the position at the cursor, for a teacher who does not write the notation.
//!
//! A *demand* is the `ask` or the goals that turn a position into a problem.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::protocol::RecordState;
use super::questions::read_problem;
use super::wording::value_in_words;
use super::{Playground, Served};
use crate::model::{Best, Outcome};
use crate::play::{Depth, Position};
use crate::syntax::Colour;
use crate::text::{Records, Text, joined, text};
use crate::tools::problem::position_alone;
use crate::tools::workbench::{SilentObserver, Workbench};

/// The time for solving a position. A class could not be marked on one that takes much longer.
const SOLVING_TIME: Duration = Duration::from_secs(15);

/// The problems that can be made of a position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PossibleDemands {
    /// What the solver found, for the teacher's eyes.
    value: String,
    demands: Vec<PossibleDemand>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PossibleDemand {
    /// The demand in the notation.
    statements: String,
    /// The question that a student would read.
    question: String,
}

/// What the teacher has chosen for a new problem.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct NewProblem {
    /// The `statements` of one of the possible demands.
    demand: String,
    title: String,
    points: u64,
}

impl Playground {
    /// The demands that suit the position. Each has an answer that the solver has found, so no goal
    /// is out of reach.
    pub(super) fn demands(&self, state: &RecordState) -> Served<PossibleDemands> {
        let open = self.open(state)?;
        let position = open.position()?;
        let mut candidates = Vec::new();
        let value = if position.outcome() != Outcome::Open {
            text!(
                "The game is over here. Go back to an earlier position to ask how to play it.",
                "ゲームは終わっています。打ち方を問うには、前の局面に戻ってください。"
            )
        } else if let Ok(best) =
            self.limits.budget.at_most(SOLVING_TIME).spend(|search| position.best(search))
        {
            candidates = demands_for(best.value, position);
            value_in_words(best.value)
        } else {
            text!(
                "This position is too hard for kifu to mark. Play on until the game is nearer its end, or choose a smaller board.",
                "この局面は難しすぎて採点できません。終局に近い局面まで進めるか、小さい盤を選んでください。"
            )
        };
        // A count of stones is worth asking for once some have been played.
        if position.turns() > 0 && position.chooser().is_none() {
            candidates.push("ask score".to_owned());
        }

        let start = self.position_at_cursor(state)?;
        let mut demands = Vec::new();
        for statements in candidates {
            // A game that lacks a fact, such as `score`, cannot read a problem about it.
            if let Ok(problem) = read_problem(&format!("{start}{statements}\n"), &self.limits) {
                let question = self.say(&problem.question_at_board());
                demands.push(PossibleDemand { statements, question });
            }
        }
        Ok(PossibleDemands { value: self.say(&value), demands })
    }

    /// The record of a new problem.
    pub(super) fn pose(&self, state: &RecordState, problem: &NewProblem) -> Served<String> {
        let record = format!("{}{}\n", self.position_at_cursor(state)?, problem.demand);
        let depth = Depth::Moves.into();
        let (mut workbench, _warnings) =
            Workbench::open(&record, depth, &mut SilentObserver, &self.limits, self.style())?;
        let title = joined(problem.title.split_whitespace(), " ");
        if !title.is_empty() {
            let escaped = title.replace('\\', "\\\\").replace('"', "\\\"");
            workbench.set(&format!("title \"{escaped}\""))?;
        }
        if problem.points != 1 {
            workbench.set(&format!("points {}", problem.points))?;
        }
        Ok(workbench.text())
    }

    /// A record whose main line leads to the cursor, and which has nothing else.
    pub(super) fn position_at_cursor(&self, state: &RecordState) -> Served<String> {
        let open = self.open(state)?;
        let workbench = open.sound_workbench()?;
        if workbench.cursor().is_inside_strategy() {
            return Err(inside_strategy().into());
        }
        let way = workbench.tree().text_up_to(workbench.cursor().node);
        Ok(position_alone(&way, &self.limits).ok_or_else(inside_strategy)?)
    }
}

fn inside_strategy() -> Text {
    text!(
        "this position is inside a strategy; go to its start or its end",
        "この局面は戦略の途中です。その最初か最後に移動してください"
    )
}

/// The demands that have an answer in a position with this value, the most natural first.
fn demands_for(best: Best, position: &dyn Position) -> Vec<String> {
    let is_to_play = |player: Colour| position.decider() == Some(player);
    let mut demands = match best {
        Best::Turns(turns) => {
            // `optimal` counts from the empty board, so after some moves the bound is spelled out.
            let fewest = match position.turns() {
                0 => "optimal".to_owned(),
                played => format!("turns <= {}", played + turns),
            };
            vec!["goal result cleared".to_owned(), format!("goal result cleared\ngoal {fewest}")]
        }
        Best::Within(winner, moves) if is_to_play(winner) => {
            vec![format!("goal win in {moves}"), "goal win".to_owned()]
        }
        Best::Lead(winner, _) | Best::Wins(winner) if is_to_play(winner) => {
            vec!["goal win".to_owned()]
        }
        Best::Draw => vec!["goal draw".to_owned()],
        _ => Vec::new(),
    };
    demands.extend(["ask best".to_owned(), "ask winner".to_owned()]);
    demands
}

/// A text without the record that has this number, and without the comments above that record.
pub(super) fn without_record(text: &str, number: usize) -> String {
    let mut kept = String::new();
    for chunk in Records::of(text).filter(|chunk| chunk.number != number) {
        kept += &chunk.lead;
        kept += chunk.own_text();
    }
    kept
}
