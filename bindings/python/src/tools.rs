//! What the program's commands do.

use std::collections::BTreeMap;
use std::ffi::OsString;

use kifu::bindings::{self, Noted, Refusal};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::objects::messages;
use crate::options::Options;

/// The fields of `kifu.Report`.
type Report<'py> =
    (usize, Option<&'static str>, Option<String>, bool, bool, Vec<Bound<'py, PyAny>>);

#[pyfunction]
pub fn check<'py>(py: Python<'py>, text: &str, options: &Options) -> PyResult<Vec<Report<'py>>> {
    let fields = |report: kifu::Report| {
        let is_valid = report.is_valid();
        let is_undecided = report.messages.iter().any(|message| message.kind == "undecided");
        let found = messages(py, report.messages)?;
        Ok((report.line, report.game, report.title, is_valid, is_undecided, found))
    };
    options.run(py, |options| Ok(kifu::check(text, options)))?.into_iter().map(fields).collect()
}

#[pyfunction]
pub fn decode(py: Python<'_>, bytes: &[u8], options: &Options) -> PyResult<String> {
    options.run(py, |options| bindings::decode(bytes, options))
}

#[pyfunction]
pub fn format(py: Python<'_>, text: &str, options: &Options) -> PyResult<String> {
    options.run(py, |options| Ok(kifu::format(text, options)?))
}

#[pyfunction]
pub fn solve(py: Python<'_>, text: &str, heuristic: bool, options: &Options) -> PyResult<String> {
    options.run(py, |options| match heuristic {
        true => bindings::solve_roughly(text, options),
        false => Ok(kifu::solve(text, options)?),
    })
}

#[pyfunction]
pub fn verify(py: Python<'_>, proof: &str, options: &Options) -> PyResult<String> {
    options.run(py, |options| kifu::verify(proof, options).map_err(Refusal::Because))
}

#[pyfunction]
pub fn import_graph(py: Python<'_>, text: &str, options: &Options) -> PyResult<Noted> {
    options.run(py, |options| bindings::import(text, options))
}

#[pyfunction]
pub fn mark(
    py: Python<'_>,
    problems: &str,
    roster: &str,
    papers: Vec<(String, PyBackedBytes)>,
    options: &Options,
) -> PyResult<Noted> {
    let papers = papers.iter().map(|(file, bytes)| (&**file, &**bytes));
    options.run(py, |options| bindings::mark(problems, roster, papers, options))
}

#[pyfunction]
pub fn table(
    py: Python<'_>,
    subject: &str,
    records: Option<&str>,
    arguments: BTreeMap<String, Option<String>>,
    options: &Options,
) -> PyResult<Noted> {
    options.run(py, |options| bindings::table(subject, records, arguments, options))
}

/// The program. It takes over the process's signals and standard streams.
#[pyfunction]
pub fn run(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| bindings::run(arguments))
}
