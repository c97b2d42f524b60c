//! The budget and language of one call.

use std::time::Duration;

use kifu::Language;
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;

/// The most MiB of memory and the most threads that can be asked for.
const MOST_MEMORY: u64 = u32::MAX as u64;
const MOST_THREADS: u64 = 1024;

/// The options of one call, checked.
#[pyclass(frozen, module = "kifu._engine")]
pub struct Options(pub kifu::Options);

#[pymethods]
impl Options {
    /// Checks the keyword arguments of a call. `time` is in seconds and `memory` in MiB, and an
    /// argument that is `None` keeps its default.
    #[new]
    #[pyo3(signature = (*, time=None, memory=None, threads=None, max_steps=None, lang=None))]
    fn new(
        time: Option<f64>,
        memory: Option<Bound<'_, PyAny>>,
        threads: Option<Bound<'_, PyAny>>,
        max_steps: Option<Bound<'_, PyAny>>,
        lang: Option<&str>,
    ) -> PyResult<Self> {
        let mut options = kifu::bindings::default_options();
        if let Some(time) = time {
            options.time = seconds(time)?;
        }
        if let Some(memory) = memory {
            let mebibytes = count("memory", &memory, MOST_MEMORY)? as usize;
            options.memory = mebibytes.saturating_mul(1 << 20);
        }
        if let Some(threads) = threads {
            options.threads = count("threads", &threads, MOST_THREADS)? as usize;
        }
        if let Some(max_steps) = max_steps {
            options.max_steps = count("max_steps", &max_steps, u64::MAX)?;
        }
        options.language = match lang {
            None | Some("en") => Language::English,
            Some("ja") => Language::Japanese,
            Some(_) => return Err(PyValueError::new_err("lang must be 'en' or 'ja'")),
        };
        Ok(Self(options))
    }
}

/// Reads the argument `time`.
pub fn seconds(time: f64) -> PyResult<Duration> {
    let wrong = |_| PyValueError::new_err("time must be a number of seconds, such as 60 or 0.5");
    Duration::try_from_secs_f64(time).map_err(wrong)
}

/// Reads the argument called `name`, which may be any kind of integer from 1 to `most`. It takes an
/// object and not a `u64`, so that a negative or huge number gets this `ValueError` and not pyo3's
/// `OverflowError`.
fn count(name: &str, given: &Bound<'_, PyAny>, most: u64) -> PyResult<u64> {
    match given.extract::<u64>() {
        Ok(count) if (1..=most).contains(&count) => Ok(count),
        // It is no integer at all.
        Err(error) if !error.is_instance_of::<PyOverflowError>(given.py()) => Err(error),
        _ => Err(PyValueError::new_err(format!("{name} must be from 1 to {most}"))),
    }
}
