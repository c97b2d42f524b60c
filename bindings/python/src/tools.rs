//! The functions of the module, which do what the program's commands do.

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

/// Runs any tool whose request is JSON.
#[pyfunction]
pub fn call(
    py: Python<'_>,
    request: &str,
    text: &str,
    options: &Options,
) -> PyResult<TextAndWarnings> {
    Ok(options.run(py, |options| bindings::call(request, text, options))?.into())
}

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

#[pyfunction]
pub fn format(py: Python<'_>, text: &str, options: &Options) -> PyResult<String> {
    options.run(py, |options| Ok(kifu::format(text, options)?))
}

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

#[pyfunction]
pub fn table(
    py: Python<'_>,
    subject: &str,
    records: Option<&str>,
    arguments: BTreeMap<String, Option<String>>,
    options: &Options,
) -> PyResult<TextAndWarnings> {
    Ok(options.run(py, |options| bindings::table(subject, records, arguments, options))?.into())
}

/// Runs the program, and gives its exit status. It takes over the process's signals and standard streams.
#[pyfunction]
pub fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| bindings::run(arguments))
}
