//! The playground's engine, which answers the page's requests.
//!
//! Nothing is kept from one request to the next, so a worker can be ended at any time. A request
//! about a position carries the text and the caret; the engine reads the record there into a tree,
//! works on that, and gives back any new text.
//!
//! Requests and replies are JSON. `protocol` lists the jobs, and generates the page's types from
//! the Rust types.

mod advice;
mod catalogue;
mod marking;
mod mistakes;
mod navigation;
mod play;
mod posing;
mod proofs;
mod protocol;
mod questions;
mod screen;
mod setup;
#[cfg(test)]
mod tests;
mod values;
mod view;
mod why;
mod wording;
mod writing;

use std::sync::Arc;
use std::time::Duration;

use protocol::{PageJob, PageJobResult, PageReply, PageRequest, ProgressReport, RecordState};

use crate::play::Limits;
use crate::search::{Budget, ProgressSink};
use crate::text::{Language, Style, Text, joined};
use crate::tools::editor::{LanguageService, OpenRecord};
use crate::tools::workbench::{RenderedDiagnostics, WorkbenchError};

/// The time for one job. The user can stop a search, so it may go on for this long.
const JOB_TIME: Duration = Duration::from_secs(3600);
/// The memory for one job, which is what a phone can spare.
const JOB_MEMORY: usize = 256 << 20;

/// What a job gives, or why it was refused.
type Served<T> = Result<T, WorkbenchError>;

/// Tells the page how a job is getting on.
#[derive(Clone, Copy)]
struct ProgressNotifier {
    notify: fn(&str),
    language: Language,
}

impl ProgressNotifier {
    fn send(self, report: &ProgressReport) {
        (self.notify)(&to_json(report));
    }
}

impl ProgressSink for ProgressNotifier {
    fn update(&self, doing: &Text) {
        self.send(&ProgressReport { doing: doing.get(self.language).to_owned(), values: None });
    }

    fn finish(&self) {}
}

/// Does one job, in one language.
struct Playground {
    limits: Limits,
    progress: ProgressNotifier,
}

/// Does what `request` asks, and gives the reply. `bytes` are those of a file that goes with the
/// request, and `notify` is given each report of progress. All three messages are JSON.
pub fn serve(request: &str, bytes: &[u8], notify: fn(&str)) -> String {
    let reply = match serde_json::from_str(request) {
        Ok(PageRequest { japanese, job }) => {
            let language = if japanese { Language::Japanese } else { Language::English };
            Playground::new(ProgressNotifier { notify, language }).answer(job, bytes)
        }
        Err(error) => PageReply::Refused(error.to_string()),
    };
    to_json(&reply)
}

fn to_json(message: &impl serde::Serialize) -> String {
    serde_json::to_string(message).expect("a message has only strings for keys")
}

impl Playground {
    fn new(progress: ProgressNotifier) -> Self {
        let mut budget = Budget::new(JOB_TIME, JOB_MEMORY, 1);
        budget.progress = Some(Arc::new(progress));
        Self { limits: Limits { budget, ..Limits::default() }, progress }
    }

    fn answer(&self, job: PageJob, bytes: &[u8]) -> PageReply {
        match self.run(job, bytes) {
            Ok(result) => PageReply::Done(Box::new(result)),
            Err(WorkbenchError::Message(reason)) => PageReply::Refused(self.say(&reason)),
            Err(WorkbenchError::Diagnostics(errors)) => PageReply::Refused(in_words(errors)),
        }
    }

    fn run(&self, job: PageJob, bytes: &[u8]) -> Served<PageJobResult> {
        use {PageJob as Job, PageJobResult as Done};
        Ok(match job {
            Job::Games {} => Done::Games(self.games()),
            Job::Outline { text } => Done::Outline(self.outline(&text)),
            Job::Decode {} => Done::Decode(writing::decode_file(bytes)?),
            Job::Highlight { text } => Done::Highlight(writing::highlight(text)),
            Job::Diagnostics { text } => Done::Diagnostics(self.diagnostics(text)),
            Job::Complete { text, caret } => Done::Complete(self.complete(text, caret)),
            Job::Format { state } => Done::Format(self.format(&state)?),
            Job::Check { text } => Done::Check(self.check(&text)),

            Job::View { state, taps, screen } => {
                Done::View(Box::new(self.view(&state, &taps, screen)?))
            }
            Job::Go { state, to } => Done::Go(self.go(&state, to)?),
            Job::Tap { state, taps } => Done::Tap(self.tap(&state, &taps)?),
            Job::Enter { state, line } => Done::Enter(self.enter(&state, &line)?),
            Job::Figure { state } => Done::Figure(self.figure(&state)?),
            Job::Rematch { state } => Done::Rematch(self.game_of(&state, &[])?),
            Job::Stones { state } => Done::Stones(self.stones(&state)?),
            Job::Arrange { setup, screen } => Done::Arrange(self.arrange(&setup, screen)?),

            Job::Hint { state, seconds } => {
                Done::Hint(self.with_proof(bytes)?.hint(&state, seconds)?)
            }
            Job::Values { state, taps } => Done::Values(self.values(&state, &taps)?),
            Job::Reply { state, strength, seed } => {
                Done::Reply(self.with_proof(bytes)?.reply(&state, strength, seed)?)
            }
            Job::Solve { state } => Done::Solve(self.solve(&state)?),
            Job::Mistakes { state } => Done::Mistakes(self.mistakes(&state)?),
            Job::Why { topic } => Done::Why(self.with_proof(bytes)?.why(&topic)?),
            Job::Proof {} => Done::Proof(self.open_proof(bytes)?),

            Job::Demands { state } => Done::Demands(self.demands(&state)?),
            Job::Pose { state, problem } => Done::Pose(self.pose(&state, &problem)?),
            Job::Remove { text, record } => Done::Remove(posing::without_record(&text, record)),
            Job::Questions { text } => Done::Questions(self.questions(&text)),
            Job::Judge { problem, answer } => Done::Judge(self.judge(&problem, &answer)?),
            Job::Solution { problem } => Done::Solution(self.solution(&problem)?),
            Job::Answers { name, answers } => Done::Answers(self.answers(&name, &answers)?),
            Job::Mark { text, class } => Done::Mark(self.mark(&text, &class, bytes)?),
        })
    }

    fn style(&self) -> Style {
        Style::plain(self.progress.language)
    }

    fn say(&self, text: &Text) -> String {
        self.style().say(text)
    }

    fn language_service(&self) -> LanguageService<'_> {
        LanguageService { limits: &self.limits, style: self.style() }
    }

    /// The limits for reading a record, which the user waits for at every tap.
    fn reading_limits(&self) -> Limits {
        self.language_service().limits_with_few_steps()
    }

    /// Opens the record at the caret, at its position there. The workbench is built anew for each
    /// request, since the engine keeps nothing between them.
    fn open<'a>(&self, state: &'a RecordState) -> Served<OpenRecord<'a>> {
        state.record().open(&self.reading_limits(), self.style())
    }
}

/// The message and the help of each diagnostic, a line for each.
fn in_words(diagnostics: RenderedDiagnostics) -> String {
    let mut lines = Vec::new();
    for message in diagnostics.messages {
        lines.push(message.message);
        lines.extend(message.help);
    }
    joined(lines, "\n")
}
