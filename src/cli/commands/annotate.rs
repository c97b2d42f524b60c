//! `kifu annotate`.

use serde_json::json;

use crate::cli::arguments::{Format, Sources};
use crate::cli::console::CommandError;
use crate::cli::inputs::Record;
use crate::cli::{Session, status};
use crate::model::Best;
use crate::tools::annotate::{Review, Step};
use crate::tools::report::Checked;

impl Session {
    pub(in crate::cli) fn annotate(
        &mut self,
        sources: &Sources,
        format: Format,
    ) -> Result<(), CommandError> {
        let mut separator = "";
        self.each(sources, |session, Record { file, chunk }| {
            let (style, review) = (session.console.style, Review::new(chunk, &session.limits));
            let Some(review) = review else {
                // The comments that open a file.
                return session.console.print_record(if format == Format::Text {
                    chunk.own_text()
                } else {
                    ""
                });
            };
            let checked = Checked { file, chunk, played: &review.played, answer: None };
            if format == Format::Json {
                let more = [
                    ("mistakes", json!(review.mistakes())),
                    ("moves", review.steps.iter().map(step).collect()),
                ];
                session.console.raise(status(checked.verdict()));
                return session.console.print(&checked.json(style.language, more));
            } else if review.played.errors == 0 {
                session.console.print(std::mem::replace(&mut separator, "\n"))?;
                session.console.print_record(&review.text(chunk, style))?;
            }
            session.diagnose(&checked);
            session.console.flush()
        })
    }
}

fn step(Step { label, before, after, better, .. }: &Step) -> serde_json::Value {
    let [before, after] = [before, after].map(|value| value.as_ref().map(Best::to_string));
    let better = better.map(|(label, _)| label.action.to_string());
    json!({ "turn": label.turn, "move": label.action.to_string(), "before": before, "after": after, "better": better })
}
