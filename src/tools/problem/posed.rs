use super::Script;
use super::marker::Findings;
use crate::play::{
    Context, Demand, Depth, Limits, MainLine, Observation, Played, Position, Task, record,
};
use crate::syntax::{Action, Dialect, Labelled};
use crate::text::limits::PROBLEMS;
use crate::text::{Chunk, Span, Style, Text, text};
use crate::tools::format::tidy;
use crate::tools::report::Checked;
use crate::tools::solve::{RecordOutline, outline};

/// A record that ends with an `ask` or with goals.
pub(crate) struct Problem {
    /// Its place in its file, counted from 1.
    pub(crate) number: usize,
    pub(crate) title: Option<String>,
    pub(crate) points: u64,
    pub(crate) task: Task,
    /// The position that a student is shown: for an `ask`, that before the last collapse.
    pub(crate) shown: Box<dyn Position>,
    /// The moves and choices from there on.
    pub(super) since: Vec<Labelled>,
    pub(super) dialect: &'static Dialect,
    pub(super) terms: Vec<(&'static str, String)>,
    pub(super) opening: Vec<Action>,
    /// Its settings, main line and demands: all that a short answer follows.
    pub(crate) text: String,
    /// Each `ask` or `goal` in the standard spelling.
    pub(super) demands: Vec<String>,
    pub(super) limits: Limits,
    pub(super) findings: Findings,
}

impl Problem {
    /// The problems of a sheet, whose records each come with the name of their file; `None` if any
    /// has errors. Each record is shown to `hear`. One that the solver cannot vouch for is still set.
    pub(crate) fn set<'a>(
        records: impl IntoIterator<Item = (&'a str, &'a Chunk)>,
        limits: &Limits,
        mut hear: impl FnMut(&Checked<'_>),
    ) -> Result<Option<Vec<Self>>, Text> {
        let (mut problems, mut is_sound) = (Vec::new(), true);
        for (file, chunk) in records {
            let Some(played) = &record::play(chunk, Context::new(limits, Depth::Claims)) else {
                continue;
            };
            let checked = Checked { file, chunk, played, answer: None };
            hear(&checked);
            is_sound &= played.errors == 0;
            if is_sound {
                let name = checked.name();
                let no_problem = text!(
                    "{name} does not end with `ask` or `goal`, so it is no problem",
                    "{name} は `ask` や `goal` で終わっていないため、問題ではありません"
                );
                problems.push(Self::read(chunk, limits).ok_or(no_problem)?);
            }
        }
        if problems.len() > PROBLEMS {
            return Err(text!(
                "a sheet can have at most {PROBLEMS} problems",
                "問題は {PROBLEMS} 問までです"
            ));
        }
        Ok(is_sound.then_some(problems))
    }

    /// The problem that a record poses, if its moves can be played. Its claims are not judged.
    pub(crate) fn read(chunk: &Chunk, limits: &Limits) -> Option<Self> {
        let (mut before_collapse, mut since) = (None, Vec::new());
        let mut observer = MainLine::new(|note| match note {
            Observation::Moved(_, _, position, _) if position.chooser().is_some() => {
                (before_collapse, since) = (Some(position.copy()), Vec::new());
            }
            Observation::Moved(_, label, ..) if before_collapse.is_some() => since.push(label),
            _ => {}
        });
        let context = Context::new(limits, Depth::Moves).watched_by(&mut observer);
        let RecordOutline { played, text } = outline(chunk, context, Style::default())?;
        let task = played.task().filter(|_| played.errors == 0)?.clone();
        let script = Script::read(chunk, usize::MAX, limits)?;
        let (shown, since) =
            match before_collapse.filter(|_| matches!(task.demand, Demand::Ask(..))) {
                Some(position) => (position, since),
                None => (task.start.copy(), Vec::new()),
            };
        Some(Self {
            number: chunk.number,
            title: played.title().map(str::to_owned),
            points: played.interpreter.as_ref()?.caption().points.unwrap_or(1),
            demands: demands(&played, chunk),
            dialect: played.dialect()?,
            terms: script.terms,
            opening: script.moves,
            limits: limits.clone(),
            findings: Findings::default(),
            task,
            shown,
            since,
            text,
        })
    }
}

/// A record's `ask` or goals, each in the standard spelling.
pub(super) fn demands(played: &Played, chunk: &Chunk) -> Vec<String> {
    let (Some(interpreter), header) = (&played.interpreter, played.header.of(&chunk.text)) else {
        return Vec::new();
    };
    let spell = |span: &Span| {
        let record = tidy(&format!("{header}\n{}", span.of(&chunk.text)), false);
        record.split_once('\n').map(|(_, demand)| demand.trim_end().to_owned()).unwrap_or_default()
    };
    interpreter.task().iter().flat_map(|task| &task.spans).map(spell).collect()
}
