//! The functions of the module, which do what the program's commands do.
//!
//! The package's own functions call these, once they have read any files. Each is a thin wrapper of
//! a function of `kifu` or `kifu::bindings`.

use std::collections::BTreeMap;
use std::ffi::OsString;

use kifu::bindings::{self, WithWarnings};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::objects::messages;
use crate::options::Options;

/// The fields of a `kifu.Report`, which reach Python as a dict.
#[derive(IntoPyObject)]
pub struct ReportFields<'py> {
    line: usize,
    game: Option<&'static str>,
    title: Option<String>,
    valid: bool,
    undecided: bool,
    messages: Vec<Bound<'py, PyAny>>,
}

/// A result and its warnings, which reach Python as a pair.
#[derive(IntoPyObject)]
pub struct TextAndWarnings(String, Vec<String>);

impl From<WithWarnings> for TextAndWarnings {
    fn from(result: WithWarnings) -> Self {
        Self(result.text, result.warnings)
    }
}

/// Runs a tool on `text`, and gives its output and its warnings. `request` is a JSON object whose
/// one key names the tool, such as `{"export": {"format": "moves"}}`.
#[pyfunction]
pub fn call(
    py: Python<'_>,
    request: &str,
    text: &str,
    options: &Options,
) -> PyResult<TextAndWarnings> {
    Ok(options.run(py, |options| bindings::call(request, text, options))?.into())
}

/// Plays every record of a text and judges its claims, and gives the fields of a `kifu.Report` for
/// each.
#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    text: &str,
    options: &Options,
) -> PyResult<Vec<ReportFields<'py>>> {
    let mut all = Vec::new();
    for report in options.run(py, |options| Ok(kifu::check(text, options)))? {
        all.push(ReportFields {
            valid: report.is_valid(),
            undecided: report.messages.iter().any(|message| message.kind == "undecided"),
            line: report.line,
            game: report.game,
            title: report.title,
            messages: messages(py, report.messages)?,
        });
    }
    Ok(all)
}

/// Runs a tool on the bytes of another program's file, as [`call`] does on a text.
#[pyfunction]
pub fn convert(
    py: Python<'_>,
    request: &str,
    file: &[u8],
    options: &Options,
) -> PyResult<TextAndWarnings> {
    Ok(options.run(py, |options| bindings::convert(request, file, options))?.into())
}

/// Turns a file's bytes into text, and finds their encoding as the program would.
#[pyfunction]
pub fn decode(py: Python<'_>, bytes: &[u8], options: &Options) -> PyResult<String> {
    options.run(py, |options| bindings::decode(bytes, options))
}

/// Gives the bytes of a figure's file, and its warnings.
#[pyfunction]
pub fn draw(
    py: Python<'_>,
    request: &str,
    text: &str,
    options: &Options,
) -> PyResult<(Vec<u8>, Vec<String>)> {
    let file = options.run(py, |options| bindings::draw(request, text, options))?;
    Ok((file.bytes, file.warnings))
}

/// Rewrites a text in the standard spelling.
#[pyfunction]
pub fn format(py: Python<'_>, text: &str, options: &Options) -> PyResult<String> {
    options.run(py, |options| Ok(kifu::format(text, options)?))
}

/// Marks a class's answers, and gives a line of JSON for each student, and the warnings. Each of
/// the `files` is a path, its bytes, and a number that is greater if it was changed later. Each of
/// the `columns` is what a form's column holds, such as `Q1`, and its heading. An empty `roster` is
/// none. With `latest`, the later of two different answers counts.
#[pyfunction]
pub fn mark(
    py: Python<'_>,
    problems: &str,
    roster: &[u8],
    files: Vec<(String, PyBackedBytes, u64)>,
    columns: Vec<(String, String)>,
    latest: bool,
    options: &Options,
) -> PyResult<TextAndWarnings> {
    let files = files.iter().map(|(path, bytes, modified)| bindings::AnswerFile {
        path,
        bytes,
        modified: *modified,
    });
    let request = bindings::MarkRequest {
        problems,
        roster,
        files: files.collect(),
        columns: &columns,
        latest,
    };
    Ok(options.run(py, |options| bindings::mark(&request, options))?.into())
}

/// Computes the table called `subject`, and gives a line of JSON for each row, and the warnings.
/// `arguments` has the table's options by name, with `None` as the value of a switch.
#[pyfunction]
pub fn table(
    py: Python<'_>,
    subject: &str,
    source: Option<&[u8]>,
    arguments: BTreeMap<String, Option<String>>,
    options: &Options,
) -> PyResult<TextAndWarnings> {
    Ok(options.run(py, |options| bindings::table(subject, source, arguments, options))?.into())
}

/// Runs the program, and gives its exit status. It takes over the process's signals and standard
/// streams. The `kifu` command that pip installs calls this.
#[pyfunction]
pub fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| bindings::run(arguments))
}
