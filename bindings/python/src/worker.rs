//! Runs a call that may be long, so that other Python threads go on and Ctrl-C stops it.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use kifu::bindings::CallError;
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
        work: impl FnOnce(&kifu::Options) -> Result<T, CallError> + Send,
    ) -> PyResult<T> {
        // Nothing is sent on this channel. It closes when the work ends, even by a panic.
        let (sender, receiver) = mpsc::channel::<()>();
        let work = move || {
            let _sender = sender;
            work(&self.0)
        };
        let result = py.detach(move || {
            thread::scope(|scope| {
                let worker = thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work)?;
                let signals = self.watch_signals(&receiver);
                let result = worker.join();
                signals?;
                result.map_err(|_| PyRuntimeError::new_err("kifu has panicked, which is a bug"))
            })
        })?;
        result.map_err(|error| raise(py, error))
    }

    /// Lets Python handle signals until `working` closes. If a handler raises an exception, as that
    /// of Ctrl-C does, this cancels the work and returns the exception.
    fn watch_signals(&self, working: &Receiver<()>) -> PyResult<()> {
        while working.recv_timeout(WATCH) == Err(RecvTimeoutError::Timeout) {
            if let Err(exception) = Python::attach(|py| py.check_signals()) {
                self.0.cancel.cancel();
                return Err(exception);
            }
        }
        Ok(())
    }
}

/// Panics, so that a test can see that Python gets an exception and does not crash.
#[pyfunction]
pub fn panic(py: Python<'_>) -> PyResult<()> {
    Options(kifu::Options::default()).run(py, |_| panic!("on purpose"))
}
