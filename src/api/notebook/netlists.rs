//! The tools that take another program's file, such as a netlist, which need not be text.

use serde::Deserialize;
use serde_json::json;

use super::{CallError, WithWarnings, unreadable_file};
use crate::api::{Error, Options};
use crate::model::{CompileError, CompileOptions, ImportDetail};
use crate::search::Undecided;
use crate::text::{Code, Diagnostic, ForeignFile, Locator, Message, Span};
use crate::tools::{compile, import};

/// A tool's name, and its input.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Conversion {
    Compile { work: Option<u64>, measure: bool, schedule: bool },
    Import { gates: bool },
}

/// Runs a tool on the `bytes` of a file. `request` is a JSON object whose one key is the tool's name,
/// and whose value is the tool's input. An example is `{"import": {"gates": false}}`.
pub fn convert(request: &str, bytes: &[u8], options: &Options) -> Result<WithWarnings, CallError> {
    let file = ForeignFile::read(bytes, None).map_err(|why| unreadable_file(&why, options))?;
    match serde_json::from_str(request)? {
        Conversion::Compile { work, measure, schedule } => {
            let most_work = work.map(|work| usize::try_from(work).unwrap_or(usize::MAX));
            let wanted =
                CompileOptions { most_work, may_measure: measure, wants_schedule: schedule };
            compile(&file, wanted, options)
        }
        Conversion::Import { gates } => import(&file, ImportDetail::with_gates(gates), options),
    }
}

/// Gives a JSON object with the circuit, its size, and its schedule if that was wanted.
fn compile(
    file: &ForeignFile,
    wanted: CompileOptions,
    options: &Options,
) -> Result<WithWarnings, CallError> {
    let compiled = compile::compile(file, wanted, &options.limits().budget);
    let compiled = compiled.map_err(|error| no_circuit(error, file, options))?;
    let mut fields = json!(compiled.size);
    fields["qasm"] = compiled.qasm.into();
    fields["schedule"] = compiled.schedule.into();
    Ok(WithWarnings { text: fields.to_string(), warnings: Vec::new() })
}

/// The error for a netlist's `file` that gave no circuit. It is undecided if none was found.
pub(super) fn no_circuit(error: CompileError, file: &ForeignFile, options: &Options) -> Error {
    let error = match error {
        CompileError::Invalid(error) => error,
        CompileError::NotFound(Undecided(why)) => {
            Diagnostic::new(Code::UNDECIDED, Span::default(), why)
        }
    };
    Error { messages: messages(&[error], file, options) }
}

fn import(
    file: &ForeignFile,
    detail: ImportDetail,
    options: &Options,
) -> Result<WithWarnings, CallError> {
    let imported = import::import(file, detail, &options.limits());
    let messages = messages(&imported.diagnostics, file, options);
    let Some(record) = imported.record else { return Err(Error { messages }.into()) };
    if record.played.errors > 0 {
        return Err(options.error(&record.played.diagnostics, &record.chunk).into());
    }
    let warnings = messages.iter().map(Message::to_string).collect();
    Ok(WithWarnings { text: record.text, warnings })
}

/// Words the `diagnostics` of a `file`.
fn messages(diagnostics: &[Diagnostic], file: &ForeignFile, options: &Options) -> Vec<Message> {
    Message::all(diagnostics, Locator::new(&file.text, 1), options.style())
}
