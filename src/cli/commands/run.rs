//! `kifu run`, which checks records and prints what they `show`, and their last positions.

use serde::Serialize;

use crate::cli::arguments::{Format, Sources};
use crate::cli::console::CommandError;
use crate::cli::inputs::Record;
use crate::cli::{Session, status};
use crate::play::{Context, Depth, Observation, Observer, record};
use crate::tools::report::{Checked, Narrator};

/// An observer that gathers each `show`. It serializes as the key that `run` adds to a report.
#[derive(Default, Serialize)]
struct ShowLog {
    shown: Vec<ShowEntry>,
}

#[derive(Serialize)]
struct ShowEntry {
    fact: String,
    /// The value in the notation, unless it is undecided.
    value: Option<String>,
}

impl Observer for ShowLog {
    fn note(&mut self, observation: Observation<'_>) {
        if let Observation::Shown(fact, evaluation) = observation {
            let value = evaluation.ok().map(|found| found.value.to_string());
            self.shown.push(ShowEntry { fact, value });
        }
    }
}

impl Session {
    /// Plays each record, and prints what happens in it. With `steps`, the text has every move, and
    /// not only the end.
    pub(in crate::cli) fn run(
        &mut self,
        sources: &Sources,
        format: Format,
        steps: bool,
    ) -> Result<(), CommandError> {
        let mut separator = "";
        self.each(sources, |session, record| {
            if format == Format::Json {
                return session.run_as_json(record);
            }
            // Chunk 0 is the text before a file's first record, and needs no blank line.
            if record.chunk.number > 0 {
                session.console.print(separator)?;
                separator = "\n";
            }
            session.narrate(record, steps)
        })
    }

    /// Prints each `show` of a record as play reaches it, and then the ending and the verdict.
    fn narrate(&mut self, record: &Record, steps: bool) -> Result<(), CommandError> {
        let style = self.console.style;
        let mut failure = None;
        let mut narrator = Narrator::new(style, |text| {
            self.console.print_or_stop(text, &mut failure, &self.limits.budget.interrupt)
        });
        if steps {
            narrator.tell_steps();
        }
        let context = Context::new(&self.limits, Depth::Shows).watched_by(&mut narrator);
        let Some(played) = record::play(&record.chunk, context) else { return Ok(()) };
        // A record that never reached a position has no ending, and prints only its verdict.
        let ending = played.position().map(|last| narrator.finish(last));
        if let Some(failure) = failure {
            return Err(failure);
        }

        self.console.print(&ending.unwrap_or_default())?;
        let checked = Checked::new(&record.file, &record.chunk, &played);
        self.diagnose(&checked);
        self.console.print(&checked.line(style))?;
        self.console.flush()
    }

    /// Prints a record's report as one line of JSON, with the value of each `show` added.
    fn run_as_json(&mut self, record: &Record) -> Result<(), CommandError> {
        let mut log = ShowLog::default();
        let context = Context::new(&self.limits, Depth::Shows).watched_by(&mut log);
        let Some(played) = record::play(&record.chunk, context) else { return Ok(()) };
        let checked = Checked::new(&record.file, &record.chunk, &played);
        self.console.raise(status(checked.verdict()));
        self.console.print(&checked.json(self.console.style, log))
    }
}
