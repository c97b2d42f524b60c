use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use crate::text::{Text, text};

/// How far past its time a budget may run before it refuses even the smallest search.
const GRACE: Duration = Duration::from_millis(250);

/// Where a long search says how it is getting on.
pub(crate) trait Progress: Send + Sync {
    fn update(&self, doing: &Text);
    fn finish(&self);
}

/// What the solvers may use for one record or one cell of a table.
#[derive(Clone)]
pub(crate) struct Budget {
    pub(crate) time: Duration,
    /// In bytes.
    pub(crate) memory: usize,
    pub(crate) threads: usize,
    /// Set from outside to stop the work in hand.
    pub(crate) interrupt: Arc<AtomicBool>,
    pub(crate) progress: Option<Arc<dyn Progress>>,
    /// How far past its time the searches so far have run.
    overdraft: Duration,
    /// Copies of a budget take turns, since each search uses all the threads and memory allowed.
    turn: Arc<Mutex<()>>,
}

impl Default for Budget {
    /// Where there are no threads, as in a browser, it has one.
    fn default() -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self::new(Duration::from_secs(60), 1024 << 20, threads)
    }
}

impl Budget {
    pub(crate) fn new(time: Duration, memory: usize, threads: usize) -> Self {
        Self {
            time,
            memory,
            threads,
            interrupt: Arc::default(),
            progress: None,
            overdraft: Duration::ZERO,
            turn: Arc::default(),
        }
    }

    /// Runs a search, and takes its time off the budget.
    pub(crate) fn spend<T>(&mut self, work: impl FnOnce(&Search) -> T) -> T {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let search = self.search();
        let result = work(&search);
        self.progress.iter().for_each(|progress| progress.finish());
        let spent = search.start.elapsed();
        self.overdraft += spent.saturating_sub(self.time);
        self.time = self.time.saturating_sub(spent);
        result
    }

    /// As [`Self::spend`], for a question that a record can ask any number of times. A search looks
    /// at the clock only now and then, so small ones succeed with no time left, but only for a
    /// little while.
    pub(crate) fn answer<T>(&mut self, work: impl FnOnce(&Search) -> Decided<T>) -> Decided<T> {
        if self.overdraft > GRACE { Err(Undecided::out_of_time()) } else { self.spend(work) }
    }

    /// A search that starts now, for work too short to wait its turn.
    pub(crate) fn search(&self) -> Search {
        Search { budget: self.clone(), start: Instant::now() }
    }

    /// A copy with no more than `time`.
    pub(crate) fn at_most(&self, time: Duration) -> Self {
        Self { time: self.time.min(time), ..self.clone() }
    }

    /// A copy that does not take turns with the others.
    pub(crate) fn apart(self) -> Self {
        Self { turn: Arc::default(), ..self }
    }

    /// A copy that nothing stops from outside.
    pub(crate) fn uninterrupted(&self) -> Self {
        Self { interrupt: Arc::default(), ..self.clone() }
    }

    pub(crate) fn interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }
}

/// A budget whose clock is running.
pub(crate) struct Search {
    budget: Budget,
    start: Instant,
}

impl Search {
    pub(crate) fn memory(&self) -> usize {
        self.budget.memory
    }

    pub(crate) fn threads(&self) -> usize {
        self.budget.threads
    }

    pub(crate) fn remaining(&self) -> Duration {
        self.budget.time.saturating_sub(self.start.elapsed())
    }

    /// The same search, with the memory for one of so many tables.
    pub(crate) fn split(&self, tables: usize) -> Self {
        Self {
            budget: Budget { memory: self.memory() / tables, ..self.budget.clone() },
            start: self.start,
        }
    }

    /// Fails once the search must stop.
    pub(crate) fn check(&self) -> Decided<()> {
        if self.budget.interrupted() {
            Err(Undecided(text!("the search was interrupted", "探索を中断しました")))
        } else if self.remaining().is_zero() {
            Err(Undecided::out_of_time())
        } else {
            Ok(())
        }
    }

    pub(crate) fn report(&self, doing: impl FnOnce() -> Text) {
        if let Some(progress) = &self.budget.progress {
            progress.update(&doing());
        }
    }
}

/// Counts work that is not a search of positions, and looks at the clock every few milliseconds of
/// it.
pub(crate) struct Pacer<'a> {
    search: &'a Search,
    work: usize,
}

impl<'a> Pacer<'a> {
    pub(crate) fn new(search: &'a Search) -> Self {
        Self { search, work: 0 }
    }

    /// Adds about so many machine operations, and fails once the search must stop.
    #[inline]
    pub(crate) fn add(&mut self, work: usize) -> Decided<()> {
        self.work += work;
        if self.work < 1 << 22 {
            return Ok(());
        }
        self.work = 0;
        self.search.check()
    }

    /// Fails if so many bytes are more than the search may hold. It may always hold a little.
    pub(crate) fn hold(&self, bytes: usize) -> Decided<()> {
        if bytes > self.search.memory().max(1 << 20) {
            Err(Undecided::out_of_memory())
        } else {
            Ok(())
        }
    }
}

pub(crate) type Decided<T> = Result<T, Undecided>;

/// Why a question was left open.
#[derive(Clone, Debug)]
pub(crate) struct Undecided(pub(crate) Text);

impl Undecided {
    fn out_of_time() -> Self {
        Self(text!(
            "the search ran out of time; `--time` gives it more",
            "探索が時間切れになりました。`--time` で延ばせます"
        ))
    }

    pub(crate) fn out_of_memory() -> Self {
        Self(text!(
            "the search ran out of memory; `--memory` gives it more",
            "探索のメモリが足りません。`--memory` で増やせます"
        ))
    }

    /// Adds what the search did establish.
    pub(crate) fn knowing(self, known: &Text) -> Self {
        Self(self.0.then(known))
    }
}
