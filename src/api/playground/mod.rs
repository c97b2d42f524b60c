//! The playground's engine. A request and its reply are JSON, which `bindings/web/src/protocol.ts`
//! describes. Nothing is kept from one request to the next, so a worker can be ended at any time.

mod advice;
mod catalogue;
mod desk;
mod line;
mod sheet;
mod view;
mod writing;

use std::sync::Arc;
use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::play::Limits;
use crate::search::{Budget, ProgressSink};
use crate::syntax::Colour;
use crate::text::{Language, Style, Text, joined};
use crate::tools::editor::{Assistant, Caret};
use crate::tools::solve::Strength;
use crate::tools::workbench::Objection;
use desk::Desk;

/// A search can be stopped, so it may go on for this long.
const TIME: Duration = Duration::from_secs(3600);
/// What a phone can spare.
const MEMORY: usize = 256 << 20;

#[derive(Deserialize)]
struct Request {
    japanese: bool,
    job: Job,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Job {
    Games {},
    Sample {},
    Outline { text: String },
    Decode {},
    Highlight { text: String },
    Findings { text: String },
    Complete { text: String, caret: Caret },
    Format { text: String },
    Check { text: String },
    View { desk: Desk, taps: Vec<String> },
    Go { desk: Desk, to: desk::Destination },
    Tap { desk: Desk, taps: Vec<String> },
    Enter { desk: Desk, line: String },
    Figure { desk: Desk },
    Hint { desk: Desk, thinking: Option<Duration> },
    Values { desk: Desk, taps: Vec<String> },
    Reply { desk: Desk, strength: Strength, seed: u32 },
    Solve { desk: Desk },
    Annotate { desk: Desk },
    Problems { sheet: String },
    Judge { sheet: String, attempt: sheet::Attempt },
    Solution { sheet: String, number: usize },
    Answers { name: String, attempts: Vec<sheet::Attempt> },
    Mark { sheet: String, roster: String, papers: Vec<sheet::Paper> },
}

type Reply = Result<Json, Objection>;

/// Tells the page of a job's progress, in JSON.
#[derive(Clone, Copy)]
struct Herald {
    notify: fn(&str),
    language: Language,
}

impl ProgressSink for Herald {
    fn update(&self, doing: &Text) {
        (self.notify)(&json!({ "doing": doing.get(self.language) }).to_string());
    }

    fn finish(&self) {}
}

struct Engine {
    limits: Limits,
    herald: Herald,
}

/// Does what `request` asks, with `bytes` for a file that goes with it, and gives the reply.
pub fn serve(request: &str, bytes: &[u8], notify: fn(&str)) -> String {
    let Request { japanese, job } = match serde_json::from_str(request) {
        Ok(request) => request,
        Err(error) => return json!({ "refused": error.to_string() }).to_string(),
    };
    let language = if japanese { Language::Japanese } else { Language::English };
    let (herald, mut budget) = (Herald { notify, language }, Budget::new(TIME, MEMORY, 1));
    budget.progress = Some(Arc::new(herald));
    let engine = Engine { limits: Limits { budget, ..Limits::default() }, herald };
    match engine.run(job, bytes) {
        Ok(done) => json!({ "done": done }),
        Err(objection) => json!({ "refused": engine.word(objection) }),
    }
    .to_string()
}

impl Engine {
    fn run(&self, job: Job, bytes: &[u8]) -> Reply {
        match job {
            Job::Games {} => Ok(self.games()),
            Job::Sample {} => Ok(catalogue::sample()),
            Job::Outline { text } => Ok(self.outline(&text)),
            Job::Decode {} => writing::decoded(bytes),
            Job::Highlight { text } => Ok(writing::highlight(text)),
            Job::Findings { text } => Ok(self.findings(text)),
            Job::Complete { text, caret } => Ok(self.complete(text, caret)),
            Job::Format { text } => self.format(text),
            Job::Check { text } => Ok(self.check(&text)),
            Job::View { desk, taps } => self.view(&desk, &taps),
            Job::Go { desk, to } => self.go(&desk, to),
            Job::Tap { desk, taps } => self.tap(&desk, &taps),
            Job::Enter { desk, line } => self.enter(&desk, &line),
            Job::Figure { desk } => self.figure(&desk),
            Job::Hint { desk, thinking } => self.hint(&desk, thinking),
            Job::Values { desk, taps } => self.values(&desk, &taps),
            Job::Reply { desk, strength, seed } => self.reply(&desk, strength, seed),
            Job::Solve { desk } => self.solve(&desk),
            Job::Annotate { desk } => self.annotate(&desk),
            Job::Problems { sheet } => Ok(self.problems(&sheet)),
            Job::Judge { sheet, attempt } => self.judge(&sheet, &attempt),
            Job::Solution { sheet, number } => self.solution(&sheet, number),
            Job::Answers { name, attempts } => self.answers(&name, &attempts),
            Job::Mark { sheet, roster, papers } => self.mark(&sheet, &roster, &papers),
        }
    }

    fn style(&self) -> Style {
        Style::plain(self.herald.language)
    }

    fn say(&self, text: &Text) -> String {
        self.style().say(text)
    }

    fn assistant(&self) -> Assistant<'_> {
        Assistant { limits: &self.limits, style: self.style() }
    }

    fn word(&self, objection: Objection) -> String {
        match objection {
            Objection::Because(why) => self.say(&why),
            Objection::Remarks(remarks) => {
                let lines = remarks
                    .messages
                    .into_iter()
                    .flat_map(|found| [Some(found.message), found.help]);
                joined(lines.flatten(), "\n")
            }
        }
    }
}

/// A colour as the page names it.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Side {
    Black,
    White,
}

impl From<Side> for Colour {
    fn from(side: Side) -> Self {
        Self::BOTH[side as usize]
    }
}
