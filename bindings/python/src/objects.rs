//! The library's values and errors as the package's.

use kifu::bindings::Refusal;
use kifu::{Best, Content, Message, Value};
use pyo3::IntoPyObjectExt;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// Calls something of `_values.py`.
pub fn make<'py>(py: Python<'py>, name: &str, arguments: impl PyCallArgs<'py>) -> Object<'py> {
    py.import("kifu._values")?.call_method1(name, arguments)
}

pub fn value(py: Python<'_>, value: Value) -> Object<'_> {
    let word = |value: Value| make(py, "word", (value.to_string(),));
    match value {
        Value::Number(number) | Value::Best(Best::Turns(number)) => number.into_bound_py_any(py),
        Value::Best(best) => make(py, "Best", (best.to_string(),)),
        Value::YesNo(yes) => make(py, "YesNo", (yes,)),
        Value::Score(black, white) => make(py, "Score", (black, white)),
        Value::Size(width, height) => make(py, "Size", (width, height)),
        Value::Numbers(numbers) => make(py, "List", (numbers,)),
        Value::Names(names) => make(py, "List", (names,)),
        Value::Moves(moves) => {
            let moves = moves.iter().map(|mv| make(py, "Move", (mv.to_string(),)));
            make(py, "List", (moves.collect::<PyResult<Vec<_>>>()?,))
        }
        Value::Board(rows) => {
            let row = |row: Vec<Content>| {
                row.into_iter().map(Value::Content).map(word).collect::<PyResult<Vec<_>>>()
            };
            make(py, "Board", (rows.into_iter().map(row).collect::<PyResult<Vec<_>>>()?,))
        }
        other => word(other),
    }
}

pub fn messages(py: Python<'_>, all: Vec<Message>) -> PyResult<Vec<Bound<'_, PyAny>>> {
    let errors = py.import("kifu._errors")?;
    let object = |Message { severity, kind, code, line, column, message, help, .. }| {
        errors.call_method1("message", (severity, kind, code, line, column, message, help))
    };
    all.into_iter().map(object).collect()
}

pub fn raise(py: Python<'_>, refusal: Refusal) -> PyErr {
    let exception = || {
        let errors = py.import("kifu._errors")?;
        match refusal {
            Refusal::Because(why) => {
                errors.call_method1("Error", (errors.call_method1("with_keywords", (why,))?,))
            }
            Refusal::Messages(error) => {
                let class = if error.is_undecided() { "Undecided" } else { "Error" };
                errors.call_method1(class, ("", messages(py, error.messages)?))
            }
        }
    };
    exception().map_or_else(|failure| failure, PyErr::from_value)
}
