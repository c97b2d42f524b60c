//! A table, asked for by name.

use std::collections::BTreeMap;

use super::{CallError, WithWarnings};
use crate::api::{Error, Options};
use crate::model::{TableOptions, TableSubject, check_table_size};
use crate::play::{Context, Depth, GameKind, record};
use crate::search::each;
use crate::text::{Records, Text, joined, quoted, text};
use crate::tools::report::Checked;
use crate::tools::table::{Printout, TableFormat};

/// The rows as lines of JSON. Each of the `given` options has its value, unless it is a switch.
pub fn table(
    name: &str,
    records: Option<&str>,
    given: BTreeMap<String, Option<String>>,
    options: &Options,
) -> Result<WithWarnings, CallError> {
    let (limits, refuse) = (options.limits(), |why| options.because(&why));
    let subject = subject(name, records.is_some()).map_err(refuse)?;
    let arguments = arguments(subject, given).map_err(refuse)?;
    let table = (subject.table)(&arguments, &limits.budget).map_err(refuse)?;
    let (mut printout, work) = Printout::of(table, options.style());
    let is_wanted = |_: &_| !limits.budget.interrupted();
    let rows = each(&limits.budget.search(), work.take_while(is_wanted).collect(), |work| {
        (!limits.budget.interrupted()).then(work)
    });
    printout.rows.extend(rows.into_iter().flatten());
    let mut notes = Vec::new();
    if let Some((records, left_out)) = records.zip(subject.left_out) {
        for chunk in Records::of(records) {
            let Some(played) = &record::play(&chunk, Context::new(&limits, Depth::Claims)) else {
                continue;
            };
            let invalid = || Error { messages: options.messages(&played.diagnostics, &chunk) };
            let position = played.valid_position().ok_or_else(invalid)?;
            match position.rows(subject.name, played.title(), &arguments, &limits.budget) {
                Some(rows) => printout.rows.extend(rows),
                None => notes.push(left_out(
                    &Checked { file: "records", chunk: &chunk, played, answer: None }.name(),
                )),
            }
            check_table_size(printout.rows.len() as u64).map_err(refuse)?;
        }
    }
    notes.extend(printout.undecided());
    let notes = notes.iter().map(|note| options.style().say(note));
    Ok(WithWarnings { text: printout.render(TableFormat::Json), warnings: notes.collect() })
}

fn subject(name: &str, has_records: bool) -> Result<&'static TableSubject, Text> {
    let found = GameKind::subjects().find(|subject| subject.name == name);
    let (name, all) = (quoted(name), joined(GameKind::subjects().map(|known| known.name), ", "));
    match found {
        Some(subject) if subject.left_out.is_some() == has_records => Ok(subject),
        Some(_) if has_records => {
            Err(text!("{name} takes no records", "{name} に棋譜は渡せません"))
        }
        Some(_) => Err(text!("{name} needs records", "{name} には棋譜が必要です")),
        None => Err(text!(
            "there is no table {name}; the tables are {all}",
            "{name} という表はありません。あるのは {all} です"
        )),
    }
}

fn arguments(
    subject: &TableSubject,
    given: BTreeMap<String, Option<String>>,
) -> Result<TableOptions, Text> {
    let argument = |(name, value): (String, Option<String>)| {
        let Some(parameter) = subject.parameters.iter().find(|known| known.name == name) else {
            let name = quoted(&format!("--{name}"));
            let all =
                joined(subject.parameters.iter().map(|known| format!("`--{}`", known.name)), ", ");
            return Err(text!(
                "this table has no {name}, but {all}",
                "この表に {name} はありません。あるのは {all} です"
            ));
        };
        match (parameter.value, value) {
            (Some(_), None) => Err(parameter.missing()),
            (None, Some(_)) => Err(text!(
                "`--{name}` is a switch, and takes no value",
                "`--{name}` に値は指定できません"
            )),
            (_, value) => Ok((parameter.name, value.unwrap_or_default())),
        }
    };
    given.into_iter().map(argument).collect::<Result<_, _>>().map(TableOptions)
}
