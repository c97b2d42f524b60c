//! A problem, as it is read from a teacher's record.
//!
//! The other files of this folder add methods to `Problem`: `wording` poses it to a student, and
//! `answer`, `remarks` and `judge` read and mark what comes back.

use super::Transcript;
use super::judge::SolverCache;
use super::start::ProblemStart;
use crate::play::{
    Context, Demand, Depth, Interpreter, Limits, MainLine, Observation, Played, Position, Task,
    record,
};
use crate::syntax::Labelled;
use crate::text::limits::PROBLEMS;
use crate::text::{Chunk, Style, Text, text};
use crate::tools::format::tidy;
use crate::tools::report::Checked;
use crate::tools::solve::{RecordOutline, outline};

/// A record that ends with an `ask` or with goals.
pub(crate) struct Problem {
    /// The problem's place in its file, counted from 1.
    pub(crate) number: usize,
    pub(crate) title: Option<String>,
    pub(crate) points: u64,
    pub(crate) task: Task,
    /// The position that a student is shown. It is the one at the record's end, except for an `ask`
    /// in a record that has a collapse. There it is the position before the last collapse, which
    /// the student has to work out.
    pub(crate) shown: Box<dyn Position>,
    /// The moves and choices that lead from the position shown to the one that is asked about.
    pub(super) moves_since_shown: Vec<Labelled>,
    /// The record's settings, main line, and `ask` or goals. An answer that is only moves is added
    /// to this text, to make a record that can be played.
    pub(crate) text: String,
    /// Each `ask` or `goal`, in the standard spelling.
    pub(super) demands: Vec<String>,
    /// The game, settings and moves with which a student's whole record must begin.
    pub(super) start: ProblemStart,
    /// The interpreter at the end of the record, where a value is read.
    pub(super) interpreter: Box<dyn Interpreter>,
    pub(super) limits: Limits,
    pub(super) cache: SolverCache,
}

impl Problem {
    /// Sets a sheet of problems, as a teacher does: reads and checks its records, which each come
    /// with the name of their file. It gives `None` if any has errors, and fails if one poses no
    /// problem or there are too many. Each record is shown to `report`, for its diagnostics. A
    /// problem that the solver cannot vouch for is still set.
    pub(crate) fn set<'a>(
        records: impl IntoIterator<Item = (&'a str, &'a Chunk)>,
        limits: &Limits,
        mut report: impl FnMut(&Checked<'_>),
    ) -> Result<Option<Vec<Self>>, Text> {
        let mut problems = Vec::new();
        let mut has_errors = false;
        for (file, chunk) in records {
            let Some(played) = &record::play(chunk, Context::new(limits, Depth::Claims)) else {
                continue;
            };
            let checked = Checked::new(file, chunk, played);
            report(&checked);
            has_errors |= played.errors > 0;
            if has_errors {
                continue;
            }
            let Some(problem) = Self::read(chunk, limits) else {
                let name = checked.name();
                return Err(text!(
                    "{name} does not end with `ask` or `goal`, so it is no problem",
                    "{name} は `ask` や `goal` で終わっていないため、問題ではありません"
                ));
            };
            problems.push(problem);
        }
        if problems.len() > PROBLEMS {
            return Err(text!(
                "a sheet can have at most {PROBLEMS} problems",
                "問題は {PROBLEMS} 問までです"
            ));
        }
        Ok(if has_errors { None } else { Some(problems) })
    }

    /// The problem that a record poses, if its moves can be played. Its claims are not judged.
    pub(crate) fn read(chunk: &Chunk, limits: &Limits) -> Option<Self> {
        let mut before_collapse = None;
        let mut moves_since = Vec::new();
        let mut observer = MainLine::new(|observation| {
            let Observation::Moved(_, label, position, _) = observation else { return };
            if position.chooser().is_some() {
                before_collapse = Some(position.copy());
                moves_since.clear();
            } else if before_collapse.is_some() {
                moves_since.push(label);
            }
        });
        let context = Context::new(limits, Depth::Moves).watched_by(&mut observer);
        let RecordOutline { played, text } = outline(chunk, context, Style::default())?;
        if played.errors > 0 {
            return None;
        }
        let task = played.task()?.clone();

        let shown = match (before_collapse, &task.demand) {
            (Some(position), Demand::Ask(..)) => position,
            _ => {
                moves_since.clear();
                task.start.copy()
            }
        };
        let main_line = Transcript::read(chunk, usize::MAX, limits, Depth::Moves)?;
        let title = played.title().map(str::to_owned);
        let demands = spelled_demands(&played, chunk);
        let interpreter = played.interpreter?;
        Some(Self {
            number: chunk.number,
            title,
            points: interpreter.common_settings().points.unwrap_or(1),
            task,
            shown,
            moves_since_shown: moves_since,
            text,
            demands,
            start: ProblemStart::of(&main_line)?,
            interpreter,
            limits: limits.clone(),
            cache: SolverCache::default(),
        })
    }

    /// Whether the answer is a value, and not moves.
    pub(crate) fn asks_for_value(&self) -> bool {
        matches!(self.task.demand, Demand::Ask(..))
    }
}

/// A record's `ask` or goals, each in the standard spelling. They are quoted to students, and
/// compared to find which problem a student's record answers.
pub(super) fn spelled_demands(played: &Played, chunk: &Chunk) -> Vec<String> {
    let Some(task) = played.interpreter.as_ref().and_then(|interpreter| interpreter.task()) else {
        return Vec::new();
    };
    let header = played.header.of(&chunk.text);
    let mut demands = Vec::new();
    for span in &task.spans {
        // The formatter needs a `game` line to read a statement, so one is lent to it.
        let record = tidy(&format!("{header}\n{}", span.of(&chunk.text)), Style::default());
        let (_header, demand) = record.split_once('\n').unwrap_or_default();
        demands.push(demand.trim_end().to_owned());
    }
    demands
}
