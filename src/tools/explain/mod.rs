//! Says why a value holds, in a record whose claims and variations bear out its comments.
//!
//! The game's `Explanations` makes the argument. `opening` finds the part of the user's record that
//! stands before it, `problem` decides what a problem's answer needs, and `statements` writes it.

mod opening;
mod problem;
mod statements;

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::model::Argument;
use crate::play::{Explained, Limits, Played, Question};
use crate::search::Undecided;
use crate::text::{Chunk, Code, Diagnostic, Records, Style, Text, text};
use crate::tools::format::tidy;
use crate::tools::solve::with_setting;
use crate::tools::{Tool, ToolOutput};
use opening::{MainLineText, Opening, Rewind};
use statements::write_argument;
pub(crate) use statements::{write_alone, write_points};

/// Asks for an explanation of each record.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ExplainRequest {
    /// Asks why `best` holds at the end of the main line, or for the answer if a problem ends it.
    End,
    /// Asks why the last move or choice of the main line is worse than the best.
    LastMove,
}

/// A record that explains another. Whatever could not be decided is among the diagnostics.
#[derive(Serialize)]
pub(crate) struct Explanation {
    /// The explaining record, unless the user's record is invalid or its value is undecided. It
    /// poses no problem, even if the user's record does. A lemma about another game follows it as a
    /// second record.
    #[serde(rename = "explanation")]
    pub(crate) text: Option<String>,
    /// The byte of `text` at which the argument starts. All before it is settings and moves of the
    /// user's record.
    #[serde(skip)]
    pub(crate) argument_start: usize,
    #[serde(skip)]
    pub(crate) played: Played,
}

impl Tool for ExplainRequest {
    type Output = Explanation;

    fn run(
        &self,
        chunk: &Chunk,
        limits: &Limits,
        style: Style,
    ) -> Result<Option<Explanation>, Text> {
        let Some((played, main_line)) = opening::read(chunk, limits) else { return Ok(None) };
        let argued = self.argue(&played, &main_line, limits, style)?;
        let mut explanation = Explanation { text: None, argument_start: 0, played };
        if let Some((opening, explained)) = argued {
            explanation.add(opening, explained, style);
        }
        Ok(Some(explanation))
    }
}

impl ExplainRequest {
    /// Gives the text of the opening and the argument that follows it, unless the record is invalid.
    fn argue(
        self,
        played: &Played,
        main_line: &MainLineText,
        limits: &Limits,
        style: Style,
    ) -> Result<Option<(String, Explained)>, Text> {
        let Some(end) = played.valid_position() else { return Ok(None) };
        let task = played.task();
        let rewind = match (self, task) {
            (Self::LastMove, _) => Rewind::LastMove,
            (Self::End, Some(task)) if problem::depends_on_stages(task) => Rewind::LastChoice,
            (Self::End, _) => Rewind::Nothing,
        };
        let Opening { text, start, moves } = main_line.opening(rewind, end, limits, style);
        let mut budget = limits.budget.at_most(played.time);
        let explained = match (self, task) {
            (Self::LastMove, _) => {
                let action = moves.first().ok_or_else(no_last_move)?;
                budget.spend(|search| start.explain(&Question::Move(action), search))
            }
            (Self::End, Some(task)) => {
                budget.spend(|search| problem::explain_answer(task, &*start, &moves, search))
            }
            (Self::End, None) => budget.spend(|search| start.explain(&Question::Best, search)),
        };
        Ok(Some((text, explained)))
    }
}

/// Argues for the answer to the problem that ends `record`. It is an error if that is invalid.
pub(crate) fn explain_task(record: &str, limits: &Limits) -> Result<Explained, Text> {
    let no_answer =
        || text!("this problem has no answer to explain", "この問題には説明できる答えがありません");
    let chunk = Records::of(record).last().ok_or_else(no_answer)?;
    let (played, main_line) = opening::read(&chunk, limits).ok_or_else(no_answer)?;
    let argued = ExplainRequest::End.argue(&played, &main_line, limits, Style::default())?;
    let (_, explained) = argued.ok_or_else(no_answer)?;
    Ok(explained)
}

fn no_last_move() -> Text {
    text!(
        "the main line does not end with a written move, so there is none to explain",
        "本譜が書かれた手で終わっていないため、説明する手がありません"
    )
}

impl Explanation {
    /// Writes an argument after its `opening`, and reports whatever was left undecided.
    fn add(&mut self, opening: String, explained: Explained, style: Style) {
        let Explained { argument, undecided } = explained;
        let has_argument = !argument.points.is_empty();
        if let Some(Undecided(why)) = undecided {
            let message = if has_argument {
                text!("the explanation is cut short", "説明は途中までです")
            } else {
                text!(
                    "the value is undecided, so there is nothing to explain",
                    "値を決定できなかったため、説明できません"
                )
            };
            self.played
                .add(Diagnostic::new(Code::UNDECIDED, self.played.header, message).help(why));
        }
        if has_argument {
            self.write(opening, &argument, style);
        }
    }

    fn write(&mut self, mut text: String, argument: &Argument, style: Style) {
        for setting in &argument.settings {
            text = with_setting(&opening::without_setting(&text, setting), setting, style);
        }
        self.argument_start = text.len();
        text += &write_argument(argument, style);
        // The opening is tidy already, so this does not move the argument's start.
        self.text = Some(tidy(&text, style));
    }
}

impl ToolOutput for Explanation {
    fn played(&self) -> &Played {
        &self.played
    }

    fn has_result(&self) -> bool {
        self.text.is_some()
    }

    fn write_text(&self, out: &mut dyn fmt::Write) -> Result<Vec<Text>, fmt::Error> {
        out.write_str(self.text.as_deref().unwrap_or_default())?;
        Ok(Vec::new())
    }
}
