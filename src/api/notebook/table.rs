//! Python's `table`, which computes what `kifu table` does.

use std::collections::BTreeMap;

use super::netlists::no_circuit;
use super::{CallError, WithWarnings, unreadable_file};
use crate::api::Options;
use crate::text::{ForeignFile, Records, quoted, text};
use crate::tools::table::{TableFormat, TableRequest, Tabulation};

/// Computes the table whose subject is `name`, as a line of JSON for each row. Each of the `given`
/// options has its value, unless it is a switch. Only some subjects take their rows from a `source`,
/// which is the bytes of records or of a netlist. The first record that is invalid is an error.
pub fn table(
    name: &str,
    source: Option<&[u8]>,
    given: BTreeMap<String, Option<String>>,
    options: &Options,
) -> Result<WithWarnings, CallError> {
    let refuse = |why| options.because(&why);
    let mut request = TableRequest::named(name, given, keyword).map_err(refuse)?;
    let name = quoted(name);
    if request.takes_records() && source.is_none() {
        return Err(refuse(text!("{name} needs records", "{name} には棋譜が必要です")));
    }
    if !request.takes_records() && source.is_some() {
        return Err(refuse(text!("{name} takes no records", "{name} に棋譜は渡せません")));
    }

    let file = source.map(|bytes| ForeignFile::read(bytes, None)).transpose();
    let file = file.map_err(|why| unreadable_file(&why, options))?;
    let mut records = file.as_ref().map(|file| file.text.clone());
    let netlist = file.and_then(|file| request.netlist(file));
    if let Some(netlist) = &netlist {
        request = netlist.request(request);
        records = None;
    }

    let limits = options.limits();
    let mut table = Tabulation::start(&request, &limits.budget, options.style()).map_err(refuse)?;
    table.compute();
    if let Some(netlist) = &netlist {
        let invalid = |error| no_circuit(error, &netlist.file, options);
        table.add(netlist.rows(&request, None, &limits).map_err(invalid)?).map_err(refuse)?;
    }
    let mut notices = Vec::new();
    for chunk in records.as_deref().into_iter().flat_map(Records::of) {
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
