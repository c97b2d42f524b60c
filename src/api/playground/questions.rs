//! The problems of a text as questions for a student: posing them, judging answers, and writing
//! what is handed in.

use serde::{Deserialize, Serialize};

use super::protocol::{RecordState, Side};
use super::screen::{BoardView, Screen};
use super::wording::{answer_in_words, sentence};
use super::{Playground, Served};
use crate::play::{Demand, Limits};
use crate::search::Undecided;
use crate::text::limits::PROBLEMS;
use crate::text::{Chunk, Records, Text, joined, printable, text};
use crate::tools::problem::{Grade, NoProblem, Problem, problem_alone, problem_identity};
use crate::tools::solve::model_answer;
use crate::tools::workbench::AttemptStatus;

/// The questions that a text poses.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct QuestionSheet {
    /// The text that students are given: the questions in order, and nothing that could give an
    /// answer away.
    pub(super) for_students: String,
    questions: Vec<Question>,
    /// A sentence for each record that is no question, if any other is one.
    pub(super) left_out: Vec<String>,
    /// Whether an error may be all that keeps some record from being a question.
    has_faulty_record: bool,
}

/// A problem as the page poses it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Question {
    /// The question's number, counted from 1.
    number: usize,
    /// The number of its record in the text, which also counts the records that are no questions.
    record: usize,
    title: Option<String>,
    /// Its number, title and points.
    heading: String,
    /// What the student is to do.
    task: String,
    /// Whether the answer is a value, and not moves.
    asks: bool,
    /// A value of the right form, for a question that asks for one.
    example: Option<String>,
    /// The side that the computer plays.
    defender: Option<Side>,
    /// A picture to show in place of the position, which would give the answer away.
    still: Option<BoardView>,
    /// The record that an attempt goes on from.
    text: String,
    /// A text that stays the same when only the question's title, points or number change.
    identity: String,
}

/// A student's answer, in the form that its question wants.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum GivenAnswer {
    /// The answer to an `ask`, as it was typed.
    Value(String),
    /// The answer to goals, which is the moves that lead to the cursor.
    Moves(RecordState),
}

/// How an answer stands, and why.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct AnswerVerdict {
    grade: AnswerGrade,
    /// A sentence on what went wrong, if there is more to say than the grade.
    note: Option<String>,
}

/// How an answer stands. The page keeps these names in the browser's storage.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum AnswerGrade {
    /// The moves do not answer the question yet.
    Open,
    /// The moves keep the win or the draw, which is answer enough, and play can go on.
    OnCourse,
    Right,
    Wrong,
    Undecided,
    /// What was typed is no value, and so is neither right nor wrong.
    Unreadable,
}

/// The solution of a question.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) enum ModelAnswer {
    /// The value that was asked for, in a sentence.
    Value { said: String },
    /// Moves that meet the goals, in the notation that taps write.
    Moves { moves: String },
}

/// The problem of a text that has one record.
pub(super) fn read_problem(record: &str, limits: &Limits) -> Result<Problem, Text> {
    let problem = Records::of(record).last().and_then(|chunk| Problem::read(&chunk, limits));
    problem.ok_or_else(|| text!("this record poses no problem", "この棋譜は問題ではありません"))
}

fn why_left_out(chunk: &Chunk, reason: NoProblem) -> Text {
    let line = chunk.first_line;
    match reason {
        NoProblem::NothingAsked => text!(
            "The record at line {line} asks nothing, and is left out.",
            "{line} 行目からの棋譜は問題ではないため、含めません。"
        ),
        NoProblem::Invalid => text!(
            "The record at line {line} has an error, and is left out.",
            "{line} 行目からの棋譜には誤りがあるため、含めません。"
        ),
    }
}

impl Playground {
    /// The questions of a text. They are numbered in order, whatever other records lie between.
    pub(super) fn questions(&self, text: &str) -> QuestionSheet {
        let limits = self.reading_limits();
        let mut questions = Vec::new();
        let mut left_out = Vec::new();
        let mut has_faulty_record = false;
        for chunk in Records::of(text).filter(|chunk| chunk.number > 0) {
            if questions.len() == PROBLEMS {
                left_out.push(self.say(&text!(
                    "A sheet has at most {PROBLEMS} questions, so the rest are left out.",
                    "問題は {PROBLEMS} 問までのため、残りは含めません。"
                )));
                break;
            }
            match self.question(&chunk, questions.len() + 1, &limits) {
                Ok(question) => questions.push(question),
                Err(reason) => {
                    has_faulty_record |= reason == NoProblem::Invalid;
                    left_out.push(self.say(&why_left_out(&chunk, reason)));
                }
            }
        }
        if questions.is_empty() {
            left_out.clear();
        }
        let for_students = joined(questions.iter().map(|question| &question.text), "\n");
        QuestionSheet { for_students, questions, left_out, has_faulty_record }
    }

    fn question(
        &self,
        chunk: &Chunk,
        number: usize,
        limits: &Limits,
    ) -> Result<Question, NoProblem> {
        let text = problem_alone(chunk, limits)?;
        let identity = problem_identity(&text, limits).ok_or(NoProblem::Invalid)?;
        let mut problem = read_problem(&text, limits).map_err(|_| NoProblem::Invalid)?;
        problem.number = number;

        let start = &problem.task.start;
        // A problem with an aim, such as `goal win`, is played against the computer, which takes
        // the side that is not to move.
        let defender = problem.task.aim().and(start.decider()).map(|side| side.other().into());
        // What is shown may stand before the moves whose outcome is asked for.
        let is_still = problem.shown.chooser().is_some() && start.chooser().is_none();
        Ok(Question {
            number,
            record: chunk.number,
            title: problem.title.clone(),
            heading: self.say(&problem.heading()),
            task: self.say(&problem.question_at_board()),
            asks: problem.asks_for_value(),
            example: problem.example_answer().map(|example| self.say(&example)),
            defender,
            still: is_still.then(|| self.board(&problem.picture(), Screen::SMALLEST, |_| false)),
            text,
            identity,
        })
    }

    /// Says how a student's answer stands. An answer by moves may still be unfinished.
    pub(super) fn judge(&self, problem: &str, answer: &GivenAnswer) -> Served<AnswerVerdict> {
        let problem = read_problem(problem, &self.limits)?;
        let status = match answer {
            GivenAnswer::Value(typed) if !problem.can_read(typed) => {
                return Ok(AnswerVerdict { grade: AnswerGrade::Unreadable, note: None });
            }
            GivenAnswer::Value(typed) => {
                let mut mark = problem.mark_short(typed);
                // The note would only say again that the value is wrong.
                if mark.grade == Grade::Wrong && problem.is_exact_value(typed) {
                    mark.note = None;
                }
                mark.into()
            }
            GivenAnswer::Moves(state) => {
                self.open(state)?.sound_workbench()?.attempt_status(&problem)
            }
        };
        let (grade, note) = match status {
            AttemptStatus::Open => (AnswerGrade::Open, None),
            AttemptStatus::OnCourse => (AnswerGrade::OnCourse, None),
            AttemptStatus::Solved => (AnswerGrade::Right, None),
            AttemptStatus::Failed(mark) if mark.grade == Grade::Undecided => {
                (AnswerGrade::Undecided, None)
            }
            AttemptStatus::Failed(mark) => (AnswerGrade::Wrong, mark.note),
        };
        Ok(AnswerVerdict { grade, note: note.map(|note| self.say(&sentence(&note))) })
    }

    /// The solution of a question, or why there is none.
    pub(super) fn solution(&self, problem: &str) -> Served<ModelAnswer> {
        let Problem { task, .. } = read_problem(problem, &self.limits)?;
        let found = self.limits.budget.clone().spend(|search| match &task.demand {
            Demand::Ask(query, _) => {
                let value = task.value(query, search)?;
                Ok(ModelAnswer::Value { said: self.say(&answer_in_words(&value)) })
            }
            Demand::Goals(_) => {
                let moves = model_answer(&task, |position, mv| position.as_shown(mv), search)?;
                Ok(ModelAnswer::Moves { moves })
            }
        });
        Ok(found.map_err(|Undecided(why)| why)?)
    }

    /// The text that a student hands in, which `kifu mark` reads: a line such as `name Ann`, and
    /// then the answer to each question in order, after a label such as `Q1`.
    pub(super) fn answers(&self, name: &str, answers: &[Option<GivenAnswer>]) -> Served<String> {
        let name = printable(name.trim());
        let mut all = self.say(&text!("name {name}\n", "氏名 {name}\n"));
        for (number, answer) in (1..).zip(answers) {
            let answer = match answer {
                Some(GivenAnswer::Value(typed)) => typed.trim().to_owned(),
                Some(GivenAnswer::Moves(state)) => self.open(state)?.sound_workbench()?.attempt(),
                None => String::new(),
            };
            all += &self.say(&text!("Q{number} {answer}\n", "問{number} {answer}\n"));
        }
        Ok(all)
    }
}
