//! Lets the caller stop a long check. Stopping can only keep a proof from being accepted.

use std::cell::Cell;

use super::LineError;

/// The work between two questions to the caller, which takes a few milliseconds.
const WORK_BETWEEN_QUESTIONS: usize = 1 << 20;

/// Counts the checker's work, and now and then asks the caller whether to stop.
pub(crate) struct Deadline<'a> {
    must_stop: &'a dyn Fn() -> bool,
    /// The work since the last question.
    work: Cell<usize>,
}

impl<'a> Deadline<'a> {
    pub(crate) fn new(must_stop: &'a dyn Fn() -> bool) -> Self {
        Self { must_stop, work: Cell::new(0) }
    }

    /// Counts `work`, which is about the number of cells or sets that are looked at, and fails if
    /// the check must stop. Every loop that a short proof could make long calls this.
    pub(crate) fn spend(&self, work: usize) -> Result<(), LineError> {
        self.work.set(self.work.get() + work + 1);
        if self.work.get() >= WORK_BETWEEN_QUESTIONS {
            self.work.set(0);
            if (self.must_stop)() {
                return Err(LineError::Stopped);
            }
        }
        Ok(())
    }
}
