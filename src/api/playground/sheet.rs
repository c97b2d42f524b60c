//! A sheet of problems: posing it, judging attempts, and marking a class.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::desk::Desk;
use super::{Engine, Reply};
use crate::api::error::Refusal;
use crate::api::marking;
use crate::play::Demand;
use crate::text::limits::PROBLEMS;
use crate::text::{Chunk, Diagnostic, Records, Text, joined, printable, text};
use crate::tools::problem::{Grade, Problem, Sheet, SheetFormat};
use crate::tools::solve::Solution;
use crate::tools::workbench::{Objection, Standing};

/// What a student has done for one problem.
#[derive(Deserialize)]
pub(super) struct Attempt {
    number: usize,
    #[serde(flatten)]
    answer: Answer,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Answer {
    /// For an `ask`.
    Value(String),
    /// For goals: the moves that lead to its cursor.
    Desk(Desk),
}

/// A file that has been handed in: its text, or why it has none.
#[derive(Deserialize)]
pub(super) struct Paper {
    file: String,
    text: Option<String>,
    #[serde(default)]
    why: String,
}

fn record_of(sheet: &str, number: usize) -> Result<Chunk, Text> {
    let found = Records::of(sheet).find(|chunk| chunk.number == number);
    found.ok_or_else(|| no_problem(number))
}

fn no_problem(number: usize) -> Text {
    text!(
        "record {number} does not end with `ask` or `goal`, so it is no problem",
        "{number} 件目の棋譜は `ask` や `goal` で終わっていないため、問題ではありません"
    )
}

impl Engine {
    pub(super) fn problems(&self, sheet: &str) -> Json {
        let limits = self.assistant().small_steps();
        let problems = Records::of(sheet)
            .take(PROBLEMS + 1)
            .filter_map(|chunk| Problem::read(&chunk, &limits));
        let posed = |problem: Problem| {
            let start = &problem.task.start;
            let defender = problem.task.aim().and(start.decider()).map(|side| side.other().name());
            // What is shown may stand before the moves whose outcome is asked for.
            let still = problem.shown.chooser().filter(|_| start.chooser().is_none());
            json!({
                "number": problem.number,
                "heading": self.say(&problem.heading()),
                "question": self.say(&problem.question()),
                "asks": matches!(problem.task.demand, Demand::Ask(..)),
                "defender": defender,
                "still": still.map(|_| self.board(&problem.picture(), |_| false)),
                "text": problem.text,
            })
        };
        problems.map(posed).collect()
    }

    pub(super) fn judge(&self, sheet: &str, &Attempt { number, ref answer }: &Attempt) -> Reply {
        let problem = Problem::read(&record_of(sheet, number)?, &self.limits)
            .ok_or_else(|| no_problem(number))?;
        let standing = match answer {
            Answer::Value(typed) => problem.mark_short(typed).into(),
            Answer::Desk(desk) => self.bookmark(desk).workbench()?.standing(&problem),
        };
        let (grade, note) = match standing {
            Standing::Open => ("open", None),
            Standing::OnCourse => ("onCourse", None),
            Standing::Solved => ("right", None),
            Standing::Failed(mark) if mark.grade == Grade::Undecided => ("undecided", mark.note),
            Standing::Failed(mark) => ("wrong", mark.note),
        };
        Ok(json!({ "grade": grade, "note": note.map(|note| self.say(&note)) }))
    }

    pub(super) fn solution(&self, sheet: &str, number: usize) -> Reply {
        let found = Solution::find(&record_of(sheet, number)?, &self.limits, self.style());
        let Solution { model, played, .. } = found.ok_or_else(|| no_problem(number))?;
        let why =
            || played.diagnostics.last().map_or_else(|| no_problem(number), Diagnostic::in_words);
        Ok(model.ok_or_else(why)?.into())
    }

    /// The text that `kifu mark` reads.
    pub(super) fn answers(&self, name: &str, attempts: &[Attempt]) -> Reply {
        let part = |Attempt { number, answer }: &Attempt| {
            let answer = match answer {
                Answer::Value(typed) => typed.trim().to_owned(),
                Answer::Desk(desk) => self.bookmark(desk).workbench()?.attempt(),
            };
            Ok(self.say(&text!("Q{number} {answer}\n", "問{number} {answer}\n")))
        };
        let name = printable(name.trim());
        let parts = attempts.iter().map(part).collect::<Result<String, Objection>>()?;
        Ok((self.say(&text!("name {name}\n", "氏名 {name}\n")) + &parts).into())
    }

    pub(super) fn mark(&self, sheet: &str, roster: &str, papers: &[Paper]) -> Reply {
        let papers = papers.iter().map(|Paper { file, text, why }| {
            (self.herald.notify)(&json!({ "doing": file }).to_string());
            (&**file, text.clone().ok_or_else(|| Text::verbatim(why)))
        });
        let word = |refusal| match refusal {
            Refusal::Because(why) => Text::verbatim(why),
            Refusal::Messages(error) => {
                let first = error.messages.iter().find(|found| found.severity == "error");
                Sheet::unsound()
                    .then(&Text::verbatim(joined(first.map(|found| &found.message), "")))
            }
        };
        let (marks, strays) =
            marking::mark(sheet, roster, papers, &self.limits, self.style()).map_err(word)?;
        Ok(
            json!({ "csv": marks.render(SheetFormat::Csv), "rows": marks.render(SheetFormat::Json), "strays": strays }),
        )
    }
}
