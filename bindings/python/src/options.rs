//! The budget and language of one call.

use std::time::Duration;

use kifu::Language;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pyclass(frozen, module = "kifu._engine")]
pub struct Options(pub kifu::Options);

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (*, time=None, memory=None, threads=None, max_steps=None, lang=None))]
    fn new(
        time: Option<f64>,
        memory: Option<i64>,
        threads: Option<i64>,
        max_steps: Option<i64>,
        lang: Option<&str>,
    ) -> PyResult<Self> {
        let mut options = kifu::bindings::default_options();
        options.time = time.map_or(Ok(options.time), seconds)?;
        options.memory = count("memory", memory, u32::MAX.into())?
            .map_or(options.memory, |memory| (memory as usize).saturating_mul(1 << 20));
        options.threads = count("threads", threads, 1024)?.map_or(options.threads, |n| n as usize);
        options.max_steps = count("max_steps", max_steps, i64::MAX)?.unwrap_or(options.max_steps);
        options.language = match lang {
            None | Some("en") => Language::English,
            Some("ja") => Language::Japanese,
            Some(_) => return Err(PyValueError::new_err("lang must be 'en' or 'ja'")),
        };
        Ok(Self(options))
    }
}

pub fn seconds(time: f64) -> PyResult<Duration> {
    let wrong = |_| PyValueError::new_err("time must be a number of seconds, such as 60 or 0.5");
    Duration::try_from_secs_f64(time).map_err(wrong)
}

fn count(name: &str, given: Option<i64>, most: i64) -> PyResult<Option<u64>> {
    match given {
        Some(count) if !(1..=most).contains(&count) => {
            Err(PyValueError::new_err(format!("{name} must be from 1 to {most}")))
        }
        _ => Ok(given.map(i64::unsigned_abs)),
    }
}
