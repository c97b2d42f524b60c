//! `kifu find`.

use serde_json::{Map, Value as Json, json};

use crate::cli::arguments::{CheckFormat, Find};
use crate::cli::console::{CommandError, Status};
use crate::cli::inputs::{Record, Unread};
use crate::cli::{Session, pipeline};
use crate::model::FactValue;
use crate::play::{Context, Depth, record};
use crate::search::Undecided;
use crate::text::{Code, Diagnostic, Style, joined, printable, text};
use crate::tools::find::{Filter, Match};
use crate::tools::report::{Checked, csv_row};

const COLUMNS: [&str; 3] = ["file", "line", "turn"];

/// What a record adds to the output.
#[derive(Default)]
struct Searched {
    found: String,
    diagnostics: String,
    is_undecided: bool,
}

impl Session {
    pub(in crate::cli) fn find(&mut self, arguments: &Find) -> Result<(), CommandError> {
        let mut filter = Filter::new(&arguments.claims, &arguments.shown)?;
        (filter.tags, filter.anywhere, filter.symmetric) =
            (arguments.tags.clone(), arguments.anywhere, arguments.symmetric);
        let records =
            self.inputs(&arguments.sources).records(self.encoding, arguments.sources.record);
        let (console, limits) = (&mut self.console, &self.limits);
        let (style, error_style) = (console.style, console.error_style);
        let search = |record: Record| {
            let Record { file, chunk } = &record;
            let Some(mut played) = record::play(chunk, Context::new(limits, Depth::Moves)) else {
                return Searched::default();
            };
            let found =
                if played.errors == 0 { filter.find(chunk, &mut played, limits) } else { Ok(None) };
            let found = found.unwrap_or_else(|Undecided(why)| {
                let message = text!(
                    "whether this record matches is undecided",
                    "この棋譜が条件に合うかどうかは決定できませんでした"
                );
                played.add(Diagnostic::new(Code::UNDECIDED, played.header, message).help(why));
                None
            });
            Searched {
                found: found
                    .map(|found| written(&record, &found, arguments, style))
                    .unwrap_or_default(),
                diagnostics: Checked { file, chunk, played: &played, answer: None }
                    .snippets(error_style),
                is_undecided: played.is_undecided(),
            }
        };
        if arguments.format == CheckFormat::Csv {
            console.print(&csv_row(
                COLUMNS.into_iter().chain(arguments.shown.iter().map(String::as_str)),
            ))?;
        }
        let (mut has_found, mut is_undecided) = (false, false);
        pipeline::in_order(
            records,
            |record| 200 + record.as_ref().map_or(0, |record| record.chunk.text.len()),
            limits.budget.threads,
            |record| record.map(search),
            |searched| match searched {
                Ok(searched) => {
                    (has_found, is_undecided) = (
                        has_found || !searched.found.is_empty(),
                        is_undecided || searched.is_undecided,
                    );
                    console.complain(&searched.diagnostics);
                    console.print(&searched.found)
                }
                Err(Unread { why, .. }) => {
                    console.error(Status::Error, &why);
                    Ok(())
                }
            },
        )?;
        console.raise(match (is_undecided, has_found) {
            (true, _) => Status::Undecided,
            (false, true) => Status::Holds,
            (false, false) => Status::Invalid,
        });
        Ok(())
    }
}

fn written(
    Record { file, chunk }: &Record,
    Match { turn, shown }: &Match,
    arguments: &Find,
    style: Style,
) -> String {
    let (line, facts) = (chunk.first_line, arguments.shown.iter().zip(shown));
    match arguments.format {
        CheckFormat::Json => {
            let place = COLUMNS.map(String::from).into_iter().zip([
                json!(&**file),
                json!(line),
                json!(turn),
            ]);
            format!(
                "{}\n",
                Json::Object(Map::from_iter(
                    place.chain(facts.map(|(fact, value)| (fact.clone(), json!(value))))
                ))
            )
        }
        CheckFormat::Csv => {
            let values = shown.iter().map(|value| {
                joined(value.iter().map(|value: &FactValue| style.notation(value)), "")
            });
            csv_row(
                [file.to_string(), line.to_string(), turn.to_string()].into_iter().chain(values),
            )
        }
        CheckFormat::Text => {
            let facts = joined(
                facts.filter_map(|(fact, value)| {
                    Some(format!("; {fact} {}", style.notation(value.as_ref()?)))
                }),
                "",
            );
            let place = text!("turn {turn}", "{turn} 手目");
            let record =
                format!("{}{}", chunk.lead, chunk.own_text().trim_end()).replace("\r\n", "\n");
            let heading = format!("# {file}:{line}, {}{facts}", style.say(&place));
            joined([&*heading].into_iter().chain(record.split(['\n', '\r'])).map(printable), "\n")
                + "\n\n"
        }
    }
}
