//! Large searches run one at a time, since each uses all the threads and memory allowed. The one
//! that is running holds a *permit*. Small searches need none, and so do not wait.
//!
//! Each `Budget` and its copies share one `SearchQueue`, and each `Search` has a `Ticket`. A search
//! waits for the permit once it has run long enough to count as large. The queue also keeps the
//! transposition table that one holder leaves for the next.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::{Key, SavedTable};

/// The queue for the one permit that the copies of a budget share.
#[derive(Default)]
pub(super) struct SearchQueue {
    state: Mutex<QueueState>,
    /// Wakes a search when the permit is given back.
    freed: Condvar,
}

#[derive(Default)]
struct QueueState {
    /// Whether some search holds the permit.
    is_taken: bool,
    /// The transposition table that an earlier holder left, and a hash of what its keys mean, such
    /// as the size of the board. A later search uses the table only if its own hash is the same.
    saved: Option<(Key, SavedTable)>,
}

/// The right to be the large search, until this is dropped.
pub(super) struct Permit {
    queue: Arc<SearchQueue>,
    /// How long the search waited for it, which is not taken off its time.
    waited: Duration,
}

/// One search's place in the queue, which all its threads share.
#[derive(Default)]
pub(super) struct Ticket {
    permit: OnceLock<Permit>,
    /// Lets one thread ask at a time. A second would wait for a permit that its own search holds.
    asking: Mutex<()>,
}

/// What a search does if another holds the permit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum IfTaken {
    /// It blocks until the permit is free, as a search does that has become large.
    Wait,
    /// It carries on, with one thread and no saved table.
    GoWithout,
}

impl Ticket {
    /// Gives the permit, and asks the `queue` for it if the search does not hold it yet. The search
    /// then keeps it until it ends. There is none only if another search holds it, and this one
    /// goes without.
    pub(super) fn permit(&self, queue: &Arc<SearchQueue>, if_taken: IfTaken) -> Option<&Permit> {
        if let Some(permit) = self.permit.get() {
            return Some(permit);
        }
        let _asking = self.asking.lock().unwrap_or_else(PoisonError::into_inner);
        // Another thread of this search may have got it in the meantime.
        if let Some(permit) = self.permit.get() {
            return Some(permit);
        }
        let permit = queue.take_permit(if_taken)?;
        Some(self.permit.get_or_init(|| permit))
    }

    /// How long the search waited for the permit, or `None` if it does not hold it.
    pub(super) fn waited(&self) -> Option<Duration> {
        self.permit.get().map(|permit| permit.waited)
    }
}

impl SearchQueue {
    /// Locks the state, even if a thread has panicked with the lock. Each change is one assignment,
    /// so the state cannot be left half changed.
    fn lock(&self) -> MutexGuard<'_, QueueState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the permit once it is free, or gives `None` at once if it is taken and the search goes
    /// without.
    fn take_permit(self: &Arc<Self>, if_taken: IfTaken) -> Option<Permit> {
        let asked = Instant::now();
        let mut state = self.lock();
        while state.is_taken {
            if if_taken == IfTaken::GoWithout {
                return None;
            }
            state = self.freed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        state.is_taken = true;
        Some(Permit { queue: self.clone(), waited: asked.elapsed() })
    }
}

impl Permit {
    /// Takes the table that an earlier holder left, with what its keys mean.
    pub(super) fn take_table(&self) -> Option<(Key, SavedTable)> {
        self.queue.lock().saved.take()
    }

    /// Leaves a table for the next holder, in place of any other.
    pub(super) fn save_table(&self, meaning: Key, table: SavedTable) {
        self.queue.lock().saved = Some((meaning, table));
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.queue.lock().is_taken = false;
        self.queue.freed.notify_one();
    }
}
