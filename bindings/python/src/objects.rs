//! Turns the library's values and errors into the package's Python objects.
//!
//! The classes are written in Python, in `kifu/_values.py` and `kifu/_errors.py`, so they are
//! looked up by name.

use kifu::bindings::CallError;
use kifu::{Best, Message, Value};
use pyo3::IntoPyObjectExt;
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// Calls the class or function of `_values.py` that has this `name`.
pub fn make<'py>(py: Python<'py>, name: &str, arguments: impl PyCallArgs<'py>) -> Object<'py> {
    py.import("kifu._values")?.call_method1(name, arguments)
}

/// The Python object for a fact's value.
pub fn value(py: Python<'_>, value: Value) -> Object<'_> {
    // `word` in `_values.py` gives a `Colour` for a stone, and leaves any other word a `str`.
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
        Value::Pairs(pairs) => {
            let pairs = pairs.into_iter().map(|[one, other]| make(py, "Pair", (one, other)));
            make(py, "List", (pairs.collect::<PyResult<Vec<_>>>()?,))
        }
        Value::Board(rows) => {
            let mut board = Vec::new();
            for row in rows {
                let cells = row.into_iter().map(|content| word(Value::Content(content)));
                board.push(cells.collect::<PyResult<Vec<_>>>()?);
            }
            make(py, "Board", (board,))
        }
        other => word(other),
    }
}

/// A `kifu.Message` for each of the messages.
pub fn messages(py: Python<'_>, all: Vec<Message>) -> PyResult<Vec<Bound<'_, PyAny>>> {
    let errors = py.import("kifu._errors")?;
    let object = |Message { severity, kind, code, line, column, message, help, .. }| {
        errors.call_method1("Message", (severity, kind, code, line, column, message, help))
    };
    all.into_iter().map(object).collect()
}

/// The exception for a failed call, or else the one that was raised while making it.
pub fn raise(py: Python<'_>, error: CallError) -> PyErr {
    match exception(py, error) {
        Ok(exception) => PyErr::from_value(exception),
        Err(failure) => failure,
    }
}

/// Makes a `kifu.Error` or a `kifu.Undecided`. Either takes a reason in words, and then any
/// messages that point into a text. The reason is left empty where there are such messages.
fn exception(py: Python<'_>, error: CallError) -> Object<'_> {
    let errors = py.import("kifu._errors")?;
    match error {
        CallError::Because(why) => errors.call_method1("Error", (why,)),
        CallError::Messages(error) => {
            let class = if error.is_undecided() { "Undecided" } else { "Error" };
            errors.call_method1(class, ("", messages(py, error.messages)?))
        }
    }
}
