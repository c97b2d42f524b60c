//! `kifu run`.

use serde_json::json;

use crate::cli::arguments::{Format, Sources};
use crate::cli::console::CommandError;
use crate::cli::inputs::Record;
use crate::cli::{Session, status};
use crate::play::{Context, Depth, Observation, Observer, record};
use crate::tools::report::{Checked, Narrator, position_text};

/// Gathers each `show` for JSON.
struct Shown(Vec<serde_json::Value>);

impl Observer for Shown {
    fn note(&mut self, note: Observation<'_>) {
        if let Observation::Shown(fact, answer) = note {
            self.0.push(json!({ "fact": fact, "value": answer.ok().map(|answer| answer.value.to_string()) }));
        }
    }
}

impl Session {
    pub(in crate::cli) fn run(
        &mut self,
        sources: &Sources,
        format: Format,
        steps: bool,
    ) -> Result<(), CommandError> {
        let mut is_first = true;
        self.each(sources, |session, record| {
            if format == Format::Json {
                return session.run_as_json(record);
            }
            if record.chunk.number > 0 && !std::mem::take(&mut is_first) {
                session.console.print("\n")?;
            }
            session.narrate(record, steps)
        })
    }

    fn narrate(
        &mut self,
        Record { file, chunk }: &Record,
        steps: bool,
    ) -> Result<(), CommandError> {
        let (style, mut failure) = (self.console.style, None);
        let mut narrator = Narrator::new(style, steps, |text| {
            self.console.print_or_stop(text, &mut failure, &self.limits.budget.interrupt)
        });
        let played =
            record::play(chunk, Context::new(&self.limits, Depth::Shows).watched_by(&mut narrator));
        let chart = narrator.chart();
        failure.map_or(Ok(()), Err)?;
        let Some(played) = &played else { return Ok(()) };
        if let Some(position) = played.position() {
            let with_status = |chart| format!("{chart}  {}\n", style.say(&position.status()));
            self.console
                .print(&chart.map_or_else(|| position_text(position, style), with_status))?;
        }
        let checked = Checked { file, chunk, played, answer: None };
        self.diagnose(&checked);
        self.console.print(&checked.line(style))?;
        self.console.flush()
    }

    fn run_as_json(&mut self, Record { file, chunk }: &Record) -> Result<(), CommandError> {
        let mut shown = Shown(Vec::new());
        let Some(played) =
            &record::play(chunk, Context::new(&self.limits, Depth::Shows).watched_by(&mut shown))
        else {
            return Ok(());
        };
        let checked = Checked { file, chunk, played, answer: None };
        self.console.raise(status(checked.verdict()));
        self.console.print(&checked.json(self.console.style.language, [("shown", shown.0.into())]))
    }
}
