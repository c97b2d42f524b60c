//! A sheet of problems: posing it, judging attempts, and marking a class.

use serde::{Deserialize, Serialize};

use super::protocol::{RecordState, Side};
use super::view::BoardView;
use super::{Playground, Served};
use crate::api::error::CallError;
use crate::api::marking;
use crate::play::Demand;
use crate::search::ProgressSink;
use crate::text::limits::PROBLEMS;
use crate::text::{Chunk, Diagnostic, Records, Text, printable, text};
use crate::tools::marking::{FileContent, HandedFile, MarkSheet, MarkingOptions, SheetFormat};
use crate::tools::problem::{Grade, Problem};
use crate::tools::solve::Solution;
use crate::tools::workbench::AttemptStatus;

/// A problem as the page poses it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PosedProblem {
    number: usize,
    heading: String,
    question: String,
    /// Whether the answer is a value, and not moves.
    asks: bool,
    /// The side that the computer plays.
    defender: Option<Side>,
    /// A picture to show in place of the position, which would give the answer away.
    still: Option<BoardView>,
    /// The record that an attempt goes on from.
    text: String,
}

/// What a student has done for one problem.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ProblemAttempt {
    number: usize,
    answer: AttemptedAnswer,
}

/// A student's answer, in the form that its problem wants.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum AttemptedAnswer {
    /// The answer to an `ask`, as it was typed.
    Value(String),
    /// The answer to goals, which is the moves that lead to the cursor.
    Moves(RecordState),
}

/// How an attempt stands, and why.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AttemptVerdict {
    grade: AttemptGrade,
    note: Option<String>,
}

/// How an attempt stands. The page keeps these names in the browser's storage.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum AttemptGrade {
    Open,
    OnCourse,
    Right,
    Wrong,
    Undecided,
}

/// A file that has been handed in.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HandedInFile {
    file: String,
    #[cfg_attr(test, ts(optional))]
    text: Option<String>,
    /// Why the file has no text, if it has none.
    #[cfg_attr(test, ts(optional))]
    why: Option<String>,
}

/// The marks of a class.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ClassMarks {
    csv: String,
    /// A line of JSON for each student.
    rows: String,
    /// What the teacher should know of how the class was read.
    notices: Vec<String>,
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

impl Playground {
    /// The problems of a sheet, as the page shows them to a student. A record that poses none is
    /// left out.
    pub(super) fn problems(&self, sheet: &str) -> Vec<PosedProblem> {
        let limits = self.reading_limits();
        let problems = Records::of(sheet)
            .take(PROBLEMS + 1)
            .filter_map(|chunk| Problem::read(&chunk, &limits));
        let posed = |problem: Problem| {
            let start = &problem.task.start;
            // A problem with an aim, such as `goal win`, is played against the computer, which
            // takes the side that is not to move.
            let defender = problem.task.aim().and(start.decider()).map(|side| side.other().into());
            // What is shown may stand before the moves whose outcome is asked for.
            let is_still = problem.shown.chooser().is_some() && start.chooser().is_none();
            PosedProblem {
                number: problem.number,
                heading: self.say(&problem.heading()),
                question: self.say(&problem.question()),
                asks: matches!(problem.task.demand, Demand::Ask(..)),
                defender,
                still: is_still.then(|| self.board(&problem.picture(), |_| false)),
                text: problem.text.clone(),
            }
        };
        problems.map(posed).collect()
    }

    /// Says how a student's attempt stands so far. An attempt by moves may still be unfinished.
    pub(super) fn judge(&self, sheet: &str, attempt: &ProblemAttempt) -> Served<AttemptVerdict> {
        let problem = Problem::read(&record_of(sheet, attempt.number)?, &self.limits)
            .ok_or_else(|| no_problem(attempt.number))?;
        let status = match &attempt.answer {
            AttemptedAnswer::Value(typed) => problem.mark_short(typed).into(),
            AttemptedAnswer::Moves(state) => {
                self.open(state)?.sound_workbench()?.attempt_status(&problem)
            }
        };
        let (grade, note) = match status {
            AttemptStatus::Open => (AttemptGrade::Open, None),
            AttemptStatus::OnCourse => (AttemptGrade::OnCourse, None),
            AttemptStatus::Solved => (AttemptGrade::Right, None),
            AttemptStatus::Failed(mark) if mark.grade == Grade::Undecided => {
                (AttemptGrade::Undecided, mark.note)
            }
            AttemptStatus::Failed(mark) => (AttemptGrade::Wrong, mark.note),
        };
        Ok(AttemptVerdict { grade, note: note.map(|note| self.say(&note)) })
    }

    /// The model answer to the problem with this number, or why there is none.
    pub(super) fn solution(&self, sheet: &str, number: usize) -> Served<String> {
        let found = Solution::find(&record_of(sheet, number)?, &self.limits, self.style());
        let Solution { model, played, .. } = found.ok_or_else(|| no_problem(number))?;
        let why =
            || played.diagnostics.last().map_or_else(|| no_problem(number), Diagnostic::in_words);
        Ok(model.ok_or_else(why)?)
    }

    /// The text that `kifu mark` reads. It is what a student hands in: a line such as `name Ann`,
    /// and then each attempt after its label, such as `Q1`.
    pub(super) fn answers(&self, name: &str, attempts: &[ProblemAttempt]) -> Served<String> {
        let name = printable(name.trim());
        let mut all = self.say(&text!("name {name}\n", "氏名 {name}\n"));
        for ProblemAttempt { number, answer } in attempts {
            let answer = match answer {
                AttemptedAnswer::Value(typed) => typed.trim().to_owned(),
                AttemptedAnswer::Moves(state) => self.open(state)?.sound_workbench()?.attempt(),
            };
            all += &self.say(&text!("Q{number} {answer}\n", "問{number} {answer}\n"));
        }
        Ok(all)
    }

    /// Marks the files that a class has handed in, for its teacher. An empty `roster` means that
    /// there is none.
    pub(super) fn mark(
        &self,
        sheet: &str,
        roster: &str,
        papers: &[HandedInFile],
    ) -> Served<ClassMarks> {
        let files = papers.iter().map(|paper| {
            self.progress.update(&Text::verbatim(&paper.file));
            let content = match &paper.text {
                Some(text) => FileContent::text(text),
                None => FileContent::Unreadable(Text::verbatim(paper.why.as_deref().unwrap_or(""))),
            };
            HandedFile { path: paper.file.clone(), content, modified: 0, is_named: false }
        });
        let roster = (!roster.is_empty()).then(|| FileContent::text(roster));
        let options = MarkingOptions::default();
        let style = self.style();
        let marks = marking::mark(sheet, roster, files, options, &self.limits, style);
        let marks = marks.map_err(why_not_marked)?;
        Ok(ClassMarks {
            csv: marks.render(SheetFormat::Csv, style),
            rows: marks.render(SheetFormat::Json, style),
            notices: marks.notices.iter().map(|notice| style.say(&notice.text)).collect(),
        })
    }
}

/// Says why a class could not be marked, with the first error if the problems have any.
fn why_not_marked(error: CallError) -> Text {
    match error {
        CallError::Because(why) => Text::verbatim(why),
        CallError::Messages(error) => {
            let first = error.messages.iter().find(|found| found.severity == "error");
            let first = first.map_or("", |found| &found.message);
            MarkSheet::problems_have_errors().then(&Text::verbatim(first))
        }
    }
}
