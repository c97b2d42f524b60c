//! Searching on every core, by ABDADA (Weill, "The ABDADA Distributed Minimax-Search Algorithm"):
//! every thread runs the same search, and puts off the positions that another is at.
//!
//! `race` does that, with `Busy` to tell the threads where the others are. `parallel_map` is for
//! work that divides into separate items. A *node* is a position that a search visits, and a
//! *share* is how many a thread may visit in one call. A solver calls again and again, and grows
//! its table between the calls, which it cannot do while threads use it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError};

use super::{Key, Search};

/// A share of fewer nodes than this is not worth starting threads for.
const SMALLEST_THREADED_SHARE: u64 = 1 << 12;

/// The bytes of each thread's stack, which are enough for the deepest search and the deepest record.
pub(crate) const STACK_BYTES: usize = 8 << 20;

/// The positions that some thread is searching now. The others leave those for last, which is all
/// the sharing of work that there is. A wrong answer from here costs only time.
pub(crate) struct Busy(Vec<AtomicU64>);

impl Busy {
    /// Makes the set with no position in it. It has far more slots than threads, so that two busy
    /// positions seldom share one.
    pub(crate) fn new() -> Self {
        Self((0..1024).map(|_| AtomicU64::new(0)).collect())
    }

    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.index as usize % self.0.len()]
    }

    /// Whether some thread seems to be searching the position of `key`.
    pub(crate) fn has(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.check
    }

    /// Runs `work` with `key` marked as busy. A caller gives `None` for a position that is not
    /// worth marking, as when it has no other threads.
    #[inline(always)]
    pub(crate) fn during<T>(&self, key: Option<Key>, work: impl FnOnce() -> T) -> T {
        if let Some(key) = key {
            self.slot(key).store(key.check, Relaxed);
        }
        let result = work();
        if let Some(key) = key {
            self.slot(key).store(0, Relaxed);
        }
        result
    }
}

/// A search was told to stop before it had an answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// Counts one thread's nodes, and stops it when its share is spent or the search is over.
pub(crate) struct Meter<'a> {
    /// The nodes that this thread has searched.
    pub(crate) nodes: u64,
    /// Whether other threads are on the same search.
    pub(crate) shared: bool,
    /// The nodes between two looks at the clock, a power of two. Slow nodes call for fewer.
    pub(crate) period: u64,
    /// The nodes that this thread may search.
    share: u64,
    search: &'a Search,
    /// Set once any thread of the search has ended.
    finished: &'a AtomicBool,
}

impl<'a> Meter<'a> {
    fn new(search: &'a Search, share: u64, finished: &'a AtomicBool) -> Self {
        Self { nodes: 0, shared: false, period: 256, share, search, finished }
    }

    /// Counts one node, and fails if the thread must stop.
    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let is_time_to_look = self.nodes & (self.period - 1) == 0;
        if is_time_to_look && self.must_stop() { Err(Stopped) } else { Ok(()) }
    }

    fn must_stop(&self) -> bool {
        self.nodes > self.share || self.finished.load(Relaxed) || self.search.check().is_err()
    }
}

/// Runs the same `work` on each of the search's threads, for about `share` nodes each. Gives the
/// first answer, if there is any, and the nodes that all the threads spent. There is no answer if
/// the share or the budget ran out first.
pub(crate) fn race<T: Send>(
    search: &Search,
    share: u64,
    work: impl Fn(&mut Meter<'_>) -> Result<T, Stopped> + Sync,
) -> (Option<T>, u64) {
    let threads = if share < SMALLEST_THREADED_SHARE { 1 } else { search.threads() };
    let finished = AtomicBool::new(false);
    let results = on_threads(threads, || {
        let mut meter = Meter { shared: threads > 1, ..Meter::new(search, share, &finished) };
        let answer = work(&mut meter).ok();
        // Even with no answer, the others stop too, or this thread would wait for them.
        finished.store(true, Relaxed);
        (answer, meter.nodes)
    });
    let nodes = results.iter().map(|(_, nodes)| nodes).sum();
    let first_answer = results.into_iter().find_map(|(answer, _)| answer);
    (first_answer, nodes)
}

/// Does as [`race`] does, but on this thread only, so that `work` can change state of its own and
/// not just a shared table. The search of gttt's large boards needs that.
pub(crate) fn on_this_thread<T>(
    search: &Search,
    share: u64,
    work: impl FnOnce(&mut Meter<'_>) -> Result<T, Stopped>,
) -> (Option<T>, u64) {
    let finished = AtomicBool::new(false);
    let mut meter = Meter::new(search, share, &finished);
    let answer = work(&mut meter).ok();
    (answer, meter.nodes)
}

/// Does `work` on each item, on all the search's threads, and gives the results in order.
pub(crate) fn parallel_map<T: Send, R: Send>(
    search: &Search,
    items: Vec<T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let threads = search.threads().min(items.len());
    let waiting = Mutex::new(items.into_iter().enumerate());
    // The lock is held only to take an item, so a panic in `work` cannot spoil the list.
    let next_item = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let results_by_thread = on_threads(threads, || {
        let mut results = Vec::new();
        while let Some((index, item)) = next_item() {
            results.push((index, work(item)));
        }
        results
    });
    let mut results: Vec<_> = results_by_thread.into_iter().flatten().collect();
    results.sort_unstable_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Runs `work` on this thread, and on as many of the other `threads` as the system will start.
/// Gives what each of them returned.
fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let mut others = Vec::new();
        for _ in 1..threads {
            let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
            if let Ok(thread) = builder.spawn_scoped(scope, &work) {
                others.push(thread);
            }
        }
        let mut results = vec![work()];
        for thread in others {
            match thread.join() {
                Ok(result) => results.push(result),
                Err(panic) => std::panic::resume_unwind(panic),
            }
        }
        results
    })
}
