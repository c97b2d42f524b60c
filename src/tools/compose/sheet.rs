//! Writes the problems that have been made as records, from the easiest to the hardest.
//!
//! Each record is the template with a title, and with more moves before its `ask` or goals. A title
//! is a *topic* and a number, as in "Count the stones, no. 2". The topic is the template's own
//! title, or else names the task, and so tells nothing of any one answer.

use std::sync::Arc;

use super::selection::Candidate;
use crate::model::FactValue;
use crate::play::{Context, Demand, Depth, Limits, Played, Task, record};
use crate::syntax::{Aim, Form, TITLE};
use crate::text::{Chunk, Span, Style, Text, breaks, text};
use crate::tools::format::{quoted_text, tidy};
use crate::tools::solve::MoveList;

/// Some problems of one template. A copy is cheap, so one can be kept after each problem.
#[derive(Clone)]
pub(crate) struct ComposedSheet {
    template: Arc<TemplateText>,
    /// The problems, from the easiest to the hardest.
    problems: Vec<Arc<Candidate>>,
    style: Style,
}

/// A template's text, cut where the title and the new moves go.
struct TemplateText {
    before_title: String,
    /// What follows the title, up to the task.
    after_title: String,
    /// The `ask` or the goals, each on a line.
    task_lines: String,
    title: Option<String>,
    task: Task,
}

impl ComposedSheet {
    /// Makes an empty sheet for a valid template, which poses `task`.
    pub(super) fn new(
        chunk: &Chunk,
        played: &Played,
        task: &Task,
        limits: &Limits,
        style: Style,
    ) -> Self {
        let title_place = title_place(chunk, played.header, limits);
        let task_start = task.spans[0].start();
        let task_lines = task.spans.iter().map(|span| format!("{}\n", span.of(&chunk.text)));
        let template = TemplateText {
            before_title: chunk.text[..title_place.start()].trim_end().to_owned(),
            after_title: chunk.text[title_place.end()..task_start].to_owned(),
            task_lines: task_lines.collect(),
            title: played.title().map(str::to_owned),
            task: task.clone(),
        };
        Self { template: Arc::new(template), problems: Vec::new(), style }
    }

    /// Adds a problem after all those that are no harder.
    pub(super) fn add(&mut self, problem: Candidate) {
        let place = self.problems.partition_point(|other| other.difficulty <= problem.difficulty);
        self.problems.insert(place, Arc::new(problem));
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.problems.is_empty()
    }

    /// The records, with a blank line between each and the next.
    pub(crate) fn text(&self) -> String {
        let numbered = self.problems.iter().zip(1..);
        let records =
            Vec::from_iter(numbered.map(|(problem, number)| self.record(problem, number)));
        records.join("\n")
    }

    /// Warns of a sheet on which every `ask` has one answer, as when no move changes the fact.
    pub(crate) fn warning(&self) -> Option<Text> {
        let Demand::Ask(query, _) = &self.template.task.demand else { return None };
        let [first, _, ..] = &self.problems[..] else { return None };
        if self.problems.iter().any(|problem| problem.answer != first.answer) {
            return None;
        }
        Some(text!(
            "`{query}` has the same value in all of these problems",
            "どの問題でも `{query}` の値は同じです"
        ))
    }

    fn record(&self, problem: &Candidate, number: usize) -> String {
        let TemplateText { before_title, after_title, task_lines, .. } = &*self.template;
        let topic = self.template.topic(problem);
        let title = text!("{topic}, no. {number}", "{topic} その{number}"; topic);
        let title = quoted_text(title.get(self.style.language));

        let mut record = format!("{before_title}\ntitle {title}\n");
        let rest = after_title.trim();
        if !rest.is_empty() {
            record += &format!("{rest}\n");
        }
        let mut list = MoveList::packed();
        for label in &problem.moves {
            record += &list.piece(label.clone());
        }
        record += list.end();
        record += task_lines;
        tidy(&record, self.style)
    }
}

impl TemplateText {
    /// The topic of a problem's title. It depends only on the type of the answer, which is the same
    /// for the whole sheet.
    fn topic(&self, problem: &Candidate) -> Text {
        if let Some(title) = &self.title {
            return Text::verbatim(title);
        }
        let query = match &self.task.demand {
            Demand::Ask(query, _) => query,
            Demand::Goals(goals) => {
                return match goals.aim {
                    Some(Aim::Win(_)) => text!("Find the win", "勝ちを探す"),
                    Some(Aim::Draw) => text!("Hold the draw", "引き分けを守る"),
                    None => text!("Finish from here", "続きを完成させる"),
                };
            }
        };
        let start = &self.task.start;
        match problem.answer {
            Some(FactValue::Score { .. }) => text!("Count the stones", "石を数える"),
            Some(FactValue::Best(_)) if start.mover().is_none() => {
                text!("The fewest turns", "最少の手数")
            }
            Some(FactValue::Best(_)) => text!("Perfect play", "最善を尽くすと"),
            Some(FactValue::Moves(_)) if start.needs_solver(&query.name.value) => {
                text!("Find the moves", "手を探す")
            }
            _ => text!("Read the position", "局面を読む"),
        }
    }
}

/// The text that a new title takes the place of. It is the template's title, or if there is none,
/// the gap after its last setting, together with the separators that follow either. A comment on
/// the line of the last setting stays with that setting.
fn title_place(chunk: &Chunk, header: Span, limits: &Limits) -> Span {
    let mut title = None;
    let mut settings_end = header.end();
    let mut starts = Vec::new();
    record::play_with(chunk, Context::new(limits, Depth::Syntax), |statement, _| {
        let span = statement.span;
        let follows_settings = starts.last().is_none_or(|&start| start < settings_end);
        match &statement.form {
            Form::Setting(setting) if setting.key.name == TITLE.name => title = Some(span),
            Form::Setting(_) => settings_end = span.end(),
            Form::Comment
                if follows_settings && breaks(&chunk.text[settings_end..span.start()]) == 0 =>
            {
                settings_end = span.end();
            }
            _ => {}
        }
        starts.push(span.start());
    });
    let place = title.unwrap_or(Span::new(settings_end, settings_end));
    let next_statement = starts.into_iter().find(|&start| start >= place.end());
    Span::new(place.start(), next_statement.expect("the task follows the settings"))
}
