//! Running a call that may be long.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use kifu::bindings::Refusal;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::objects::raise;
use crate::options::Options;

/// The time between two looks for Ctrl-C.
const WATCH: Duration = Duration::from_millis(50);
/// Deeply nested records need more than a thread's usual stack.
const STACK: usize = 8 << 20;

impl Options {
    /// Does `work` without the GIL. Python handles signals only on the thread that called, so that
    /// one waits and watches for them, while the work has a thread of its own.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&kifu::Options) -> Result<T, Refusal> + Send,
    ) -> PyResult<T> {
        let (options, (working, finished)) = (&self.0, mpsc::channel::<()>());
        let work = move || {
            let _working = working;
            work(options)
        };
        let done = py.detach(move || {
            thread::scope(|scope| {
                let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
                let mut signal = Ok(());
                while signal.is_ok()
                    && finished.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout)
                {
                    signal = Python::attach(|py| py.check_signals())
                        .inspect_err(|_| options.cancel.cancel());
                }
                let panicked = |_| PyRuntimeError::new_err("kifu has panicked, which is a bug");
                signal.and(worker.join().map_err(panicked))
            })
        });
        done?.map_err(|refusal| raise(py, refusal))
    }
}

/// Panics, so that a test can see that the interpreter survives.
#[pyfunction]
pub fn panic(py: Python<'_>) -> PyResult<()> {
    Options(kifu::Options::default()).run(py, |_| panic!("on purpose"))
}
