//! Python's `table`, which computes what `kifu table` does.

use std::collections::BTreeMap;

use super::{CallError, WithWarnings};
use crate::api::Options;
use crate::text::{Records, quoted, text};
use crate::tools::table::{TableFormat, TableRequest, Tabulation};

/// Computes the table whose subject is `name`, as a line of JSON for each row. Each of the `given`
/// options has its value, unless it is a switch. Only some subjects take their rows from `records`,
/// and the first of those that is invalid is an error.
pub fn table(
    name: &str,
    records: Option<&str>,
    given: BTreeMap<String, Option<String>>,
    options: &Options,
) -> Result<WithWarnings, CallError> {
    let refuse = |why| options.because(&why);
    let request = TableRequest::named(name, given, keyword).map_err(refuse)?;
    let name = quoted(name);
    if request.takes_records() && records.is_none() {
        return Err(refuse(text!("{name} needs records", "{name} には棋譜が必要です")));
    }
    if !request.takes_records() && records.is_some() {
        return Err(refuse(text!("{name} takes no records", "{name} に棋譜は渡せません")));
    }

    let limits = options.limits();
    let mut table = Tabulation::start(&request, &limits.budget, options.style()).map_err(refuse)?;
    table.compute();
    let mut notices = Vec::new();
    for chunk in records.into_iter().flat_map(Records::of) {
        let Some(record) = request.rows_of("records", &chunk, &limits) else { continue };
        if record.played.errors > 0 {
            return Err(options.error(&record.played.diagnostics, &chunk).into());
        }
        notices.extend(record.left_out);
        table.add(record.rows).map_err(refuse)?;
    }

    let printout = table.finish();
    notices.extend(printout.undecided());
    let warnings = notices.iter().map(|notice| options.style().say(notice)).collect();
    Ok(WithWarnings { text: printout.render(TableFormat::Json), warnings })
}

/// Writes an option of a table as Python's keyword argument, such as `animal_size=N`. The games'
/// messages name an option through this.
fn keyword(name: &str, value: Option<&str>) -> String {
    format!("{}={}", name.replace('-', "_"), value.unwrap_or_default())
}
