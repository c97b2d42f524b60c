//! Large searches take turns, since each uses all the threads and memory allowed. Small ones do not
//! wait.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::Legacy;

/// What the copies of a budget share.
#[derive(Default)]
pub(super) struct Queue {
    /// Whether a search has the turn, and what the last one left.
    state: Mutex<(bool, Option<Legacy>)>,
    freed: Condvar,
}

/// The right to be the large search, until this is dropped.
pub(super) struct Turn(Arc<Queue>);

/// One search's place in the queue.
#[derive(Default)]
pub(super) struct Ticket {
    /// With the time that it waited.
    held: OnceLock<(Turn, Duration)>,
    /// Only one of its threads may ask at a time.
    asking: Mutex<()>,
}

impl Ticket {
    /// The turn, if it has that already, or it is free, or it `waits`.
    pub(super) fn turn(&self, queue: &Arc<Queue>, waits: bool) -> Option<&Turn> {
        let ask = || {
            let (_asking, now) =
                (self.asking.lock().unwrap_or_else(PoisonError::into_inner), Instant::now());
            let take = |turn| self.held.get_or_init(|| (turn, now.elapsed()));
            self.held.get().or_else(|| queue.turn(waits).map(take))
        };
        self.held.get().or_else(ask).map(|held| &held.0)
    }

    /// `None` until it has the turn.
    pub(super) fn waited(&self) -> Option<Duration> {
        self.held.get().map(|held| held.1)
    }
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, (bool, Option<Legacy>)> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The turn, if it is free or `waits`.
    fn turn(self: &Arc<Self>, waits: bool) -> Option<Turn> {
        let state = self.freed.wait_while(self.lock(), |state| waits && state.0);
        let is_taken =
            std::mem::replace(&mut state.unwrap_or_else(PoisonError::into_inner).0, true);
        (!is_taken).then(|| Turn(self.clone()))
    }
}

impl Turn {
    /// Takes what was left, and leaves `legacy` in its place.
    pub(super) fn swap(&self, legacy: Option<Legacy>) -> Option<Legacy> {
        std::mem::replace(&mut self.0.lock().1, legacy)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.0.lock().0 = false;
        self.0.freed.notify_one();
    }
}
