//! Searching on every core, by ABDADA (Weill, "The ABDADA Distributed Minimax-Search Algorithm"):
//! every thread runs the same search, and puts off the positions that another is at.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError};

use super::{Key, Search};

/// The positions that some thread is searching now. The others leave those for last, which is all
/// the sharing of work that there is. A wrong answer from here costs only time.
pub(crate) struct Busy(Vec<AtomicU64>);

impl Busy {
    pub(crate) fn new() -> Self {
        Self((0..1024).map(|_| AtomicU64::new(0)).collect())
    }

    fn slot(&self, key: Key) -> &AtomicU64 {
        &self.0[key.0 as usize % self.0.len()]
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        self.slot(key).load(Relaxed) == key.1
    }

    /// Runs `work` with `key` marked, if there is one.
    #[inline(always)]
    pub(crate) fn during<T>(&self, key: Option<Key>, work: impl FnOnce() -> T) -> T {
        key.inspect(|&key| self.slot(key).store(key.1, Relaxed));
        let result = work();
        key.inspect(|&key| self.slot(key).store(0, Relaxed));
        result
    }
}

/// A search was told to stop before it had an answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

/// Counts one thread's nodes, and stops it when its share is spent or the search is over.
pub(crate) struct Meter<'a> {
    pub(crate) nodes: u64,
    /// Whether other threads are on the same search.
    pub(crate) shared: bool,
    /// The nodes between two looks at the clock, a power of two. Slow nodes call for fewer.
    pub(crate) period: u64,
    share: u64,
    search: &'a Search,
    finished: &'a AtomicBool,
}

impl<'a> Meter<'a> {
    fn new(search: &'a Search, share: u64, finished: &'a AtomicBool) -> Self {
        Self { nodes: 0, shared: false, period: 256, share, search, finished }
    }

    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Stopped> {
        self.nodes += 1;
        let stop = self.nodes & (self.period - 1) == 0
            && (self.nodes > self.share
                || self.finished.load(Relaxed)
                || self.search.check().is_err());
        if stop { Err(Stopped) } else { Ok(()) }
    }
}

/// Runs the same `work` on each thread, for about `share` nodes each. Gives the first answer, if
/// any, and the nodes spent. A small share is not worth starting threads for.
pub(crate) fn race<T: Send>(
    search: &Search,
    share: u64,
    work: impl Fn(&mut Meter<'_>) -> Result<T, Stopped> + Sync,
) -> (Option<T>, u64) {
    let threads = if share < 1 << 12 { 1 } else { search.threads() };
    let finished = AtomicBool::new(false);
    let run = || {
        let mut meter = Meter { shared: threads > 1, ..Meter::new(search, share, &finished) };
        let answer = work(&mut meter).ok();
        // Even with no answer, the others stop too, or this thread would wait for them.
        finished.store(true, Relaxed);
        (answer, meter.nodes)
    };
    let results = on_threads(threads, run).into_iter();
    results.fold((None, 0), |(first, nodes), (answer, more)| (first.or(answer), nodes + more))
}

/// As [`race`], on this thread only, for work that keeps more than a table of what it finds.
pub(crate) fn alone<T>(
    search: &Search,
    share: u64,
    work: impl FnOnce(&mut Meter<'_>) -> Result<T, Stopped>,
) -> (Option<T>, u64) {
    let finished = AtomicBool::new(false);
    let mut meter = Meter::new(search, share, &finished);
    (work(&mut meter).ok(), meter.nodes)
}

/// Does `work` on each item, on all the search's threads, and gives the results in order.
pub(crate) fn each<T: Send, R: Send>(
    search: &Search,
    items: Vec<T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let (threads, items) =
        (search.threads().min(items.len()), Mutex::new(items.into_iter().enumerate()));
    let next = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    let run = || Vec::from_iter(std::iter::from_fn(next).map(|(index, item)| (index, work(item))));
    let mut done = Vec::from_iter(on_threads(threads, run).into_iter().flatten());
    done.sort_unstable_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Runs `work` on this thread, and on as many of the others as the system will start.
fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let spawn =
            |_| std::thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, &work).ok();
        let helpers: Vec<_> = (1..threads).filter_map(spawn).collect();
        let own = work();
        let others = helpers
            .into_iter()
            .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        [own].into_iter().chain(others).collect()
    })
}
