//! The tools, for a binding that passes each request as JSON.
//!
//! A tool is offered to Python by a variant of [`ToolCall`] and an arm of [`call`]. The extension
//! module itself does not change.

use std::convert::Infallible;

use serde::Deserialize;
use serde_json::json;

use super::{CallError, WithWarnings};
use crate::api::{Error, Options, append_output};
use crate::model::VerifyError;
use crate::play::Played;
use crate::search::{Search, Undecided};
use crate::syntax::LineMemo;
use crate::text::{Chunk, Code, Diagnostic, Locator, Message, Records, Span, text};
use crate::tools::annotate::AnnotateRequest;
use crate::tools::compose::{self, ComposeRequest};
use crate::tools::explain::ExplainRequest;
use crate::tools::export::ExportRequest;
use crate::tools::find::{FindRequest, RecordFinder};
use crate::tools::report::json_line;
use crate::tools::solve::{self, SolveRequest};
use crate::tools::{Tool, ToolOutput, pipeline};

/// A tool's name, and its input.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum ToolCall {
    Annotate(AnnotateRequest),
    Compose(ComposeRequest),
    Explain(ExplainRequest),
    Export(ExportRequest),
    Find(FindRequest),
    Solve(SolveRequest),
    /// `Options` always has a time, so the caller must say whether that is the user's own.
    Verify {
        is_time_given: bool,
    },
}

/// Runs a tool on a text. `request` is a JSON object whose one key is the tool's name, and whose
/// value is the tool's input. An example is `{"export": {"format": "moves"}}`.
pub fn call(request: &str, text: &str, options: &Options) -> Result<WithWarnings, CallError> {
    match serde_json::from_str(request)? {
        ToolCall::Annotate(request) => run_tool(&request, text, "\n", options),
        ToolCall::Compose(request) => compose(request, text, options),
        ToolCall::Explain(request) => run_tool(&request, text, "\n", options),
        ToolCall::Export(request) => run_tool(&request, text, "\n", options),
        ToolCall::Find(request) => find(request, text, options),
        ToolCall::Solve(request) => run_tool(&request, text, "", options),
        ToolCall::Verify { is_time_given } => {
            let mut search = options.limits().budget.search();
            if !is_time_given {
                // A true proof may take longer to check than the default time.
                search = search.without_time_limit();
            }
            verify(text, &search, options)
        }
    }
}

/// The text that a tool makes of each record, with `separator` between two of them. The first
/// record that gives no result is an error.
fn run_tool<T: Tool>(
    tool: &T,
    text: &str,
    separator: &str,
    options: &Options,
) -> Result<WithWarnings, CallError> {
    if tool.takes_one_record() {
        refuse_second_record(text, options)?;
    }
    let limits = options.limits();
    let mut result = WithWarnings::default();
    for chunk in Records::of(text) {
        let output = tool.run(&chunk, &limits, options.style());
        let Some(output) = output.map_err(|why| options.because(&why))? else {
            // This chunk is the preamble, the comments before the first record.
            if T::KEEPS_PREAMBLE {
                result.text += chunk.own_text();
            }
            continue;
        };
        if chunk.number > 1 {
            result.text += separator;
        }
        let notices = append_output(&output, &chunk, options, &mut result.text)?;
        result.warn_of(output.played(), &chunk, options);
        result.warnings.extend(notices.iter().map(|notice| options.style().say(notice)));
    }
    Ok(result)
}

/// Fails if the text has several records, for a job that can use only one, such as composing from a
/// template or exporting another program's file.
fn refuse_second_record(text: &str, options: &Options) -> Result<(), CallError> {
    if Records::of(text).any(|chunk| chunk.number > 1) {
        return Err(options.because(&text!(
            "this takes one record, and the text has another",
            "扱える棋譜は一つですが、もう一つあります"
        )));
    }
    Ok(())
}

/// Composes problems from a `template`, a record that ends with an `ask` or with goals.
/// If fewer are found than were asked for, there is a warning, and if none is, an
/// error that is undecided.
fn compose(
    request: ComposeRequest,
    template: &str,
    options: &Options,
) -> Result<WithWarnings, CallError> {
    refuse_second_record(template, options)?;
    let limits = options.limits();
    let mut result = WithWarnings { text: String::new(), warnings: Vec::new() };
    for chunk in Records::of(template) {
        let Some(composition) = compose::compose(request, &chunk, &limits, options.style()) else {
            continue;
        };
        let Some(composer) = composition.composer else {
            return Err(options.error(&composition.played.diagnostics, &chunk).into());
        };
        let mut composer = composer.map_err(|why| options.because(&why))?;
        let filled = composer.fill(|_| ());
        let sheet = composer.sheet();
        if let Err(Undecided(why)) = filled {
            if sheet.is_empty() {
                let none = Diagnostic::new(Code::UNDECIDED, composition.played.header, why);
                return Err(options.error(&[none], &chunk).into());
            }
            result.warnings.push(options.style().say(&why));
        }
        result.warnings.extend(sheet.warning().map(|warning| options.style().say(&warning)));
        result.text = sheet.text();
    }
    Ok(result)
}

/// A line of JSON for each match, with the record's text in place of the name of a file. A record
/// that is invalid or undecided is passed over with a warning.
fn find(request: FindRequest, text: &str, options: &Options) -> Result<WithWarnings, CallError> {
    let finder = RecordFinder::new(request).map_err(|why| options.because(&why))?;
    let limits = options.limits();
    let chunks = Records::of(text).take_while(|_| !limits.budget.interrupted());
    let search = |memo: &LineMemo, chunk: Chunk| {
        let mut result = WithWarnings::default();
        let Some(searched) = finder.search("", &chunk, &limits, memo) else { return result };
        result.warn_of(&searched.played, &chunk, options);
        if let Some(found) = searched.found {
            let mut row = json!(found);
            if let Some(row) = row.as_object_mut() {
                row.shift_remove("file");
                row.insert("record".into(), json!(found.record));
            }
            result.text = json_line(&row);
        }
        result
    };
    let mut all = WithWarnings::default();
    let gather = |result: WithWarnings| {
        all.text += &result.text;
        all.warnings.extend(result.warnings);
        Ok::<_, Infallible>(())
    };
    let weigh = |chunk: &Chunk| chunk.text.len();
    let Ok(()) = pipeline::in_order(chunks, weigh, limits.budget.threads, search, gather);
    Ok(all)
}

/// Checks a proof, and gives the sentence that says what it proves. A check that is cut short fails
/// with an undecided message, so that Python raises `Undecided` and not a plain `Error`.
fn verify(proof: &str, search: &Search, options: &Options) -> Result<WithWarnings, CallError> {
    match solve::verify(&mut proof.as_bytes(), search) {
        Ok(proved) => Ok(WithWarnings { text: options.style().say(&proved), warnings: Vec::new() }),
        Err(VerifyError::Wrong(why)) => Err(options.because(&why)),
        Err(VerifyError::Unreadable(error)) => Err(CallError::Because(error.to_string())),
        Err(VerifyError::Undecided(Undecided(why))) => {
            let unfinished = Diagnostic::new(Code::UNDECIDED, Span::default(), why);
            let messages = Message::all(&[unfinished], Locator::new(proof, 1), options.style());
            Err(Error { messages }.into())
        }
    }
}

impl WithWarnings {
    /// Adds a warning for each of a record's diagnostics.
    fn warn_of(&mut self, played: &Played, chunk: &Chunk, options: &Options) {
        let messages = options.messages(&played.diagnostics, chunk);
        self.warnings.extend(messages.iter().map(warning));
    }
}

/// A message as the text of a warning, with its help on a second line.
pub(super) fn warning(message: &Message) -> String {
    match &message.help {
        Some(help) => format!("{message}\n  {help}"),
        None => message.to_string(),
    }
}
