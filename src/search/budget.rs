use std::collections::TryReserveError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use super::Legacy;
use super::turn::{Queue, Ticket, Turn};
use crate::text::{Remedy, Text, text};

/// How far past its time a budget may run before it refuses even the smallest search.
const GRACE: Duration = Duration::from_millis(250);

/// How long a search may run before it must wait for its turn.
const SMALL: Duration = Duration::from_millis(50);

/// Where a long search says how it is getting on.
pub(crate) trait ProgressSink: Send + Sync {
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
    pub(crate) progress: Option<Arc<dyn ProgressSink>>,
    /// It picks among moves that seem equally good. No exact answer depends on it.
    pub(crate) seed: u64,
    /// How far past its time the searches so far have run.
    overdraft: Duration,
    queue: Arc<Queue>,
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
            seed: 0,
            overdraft: Duration::ZERO,
            queue: Arc::default(),
        }
    }

    /// Runs a search, and takes its time off the budget.
    pub(crate) fn spend<T>(&mut self, work: impl FnOnce(&Search) -> T) -> T {
        let search = Search::new(self.clone());
        let result = work(&search);
        search.progress().inspect(|progress| progress.finish());
        let spent = search.elapsed();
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
        Search::new(self.clone().apart())
    }

    /// A copy with no more than `time`.
    pub(crate) fn at_most(&self, time: Duration) -> Self {
        Self { time: self.time.min(time), ..self.clone() }
    }

    /// A copy that does not take turns with the others.
    pub(crate) fn apart(self) -> Self {
        Self { queue: Arc::default(), ..self }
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
    ticket: Arc<Ticket>,
}

impl Search {
    fn new(budget: Budget) -> Self {
        Self { budget, start: Instant::now(), ticket: Arc::default() }
    }

    pub(crate) fn memory(&self) -> usize {
        self.budget.memory
    }

    pub(crate) fn seed(&self) -> u64 {
        self.budget.seed
    }

    /// One, while another search has the turn.
    pub(crate) fn threads(&self) -> usize {
        self.turn(false).map_or(1, |_| self.budget.threads)
    }

    fn turn(&self, waits: bool) -> Option<&Turn> {
        self.ticket.turn(&self.budget.queue, waits)
    }

    /// The table that the last search left. A search that needs the memory for something else drops
    /// it.
    pub(crate) fn inherit(&self) -> Option<Legacy> {
        self.turn(false)?.swap(None)
    }

    /// Leaves a table for the next search.
    pub(crate) fn bequeath(&self, table: Legacy) {
        self.turn(false).map(|turn| turn.swap(Some(table)));
    }

    fn elapsed(&self) -> Duration {
        self.start.elapsed().saturating_sub(self.ticket.waited().unwrap_or_default())
    }

    pub(crate) fn remaining(&self) -> Duration {
        self.budget.time.saturating_sub(self.elapsed())
    }

    /// The same search, with the memory for one of so many tables.
    pub(crate) fn split(&self, tables: usize) -> Self {
        Self {
            budget: Budget { memory: self.memory() / tables, ..self.budget.clone() },
            start: self.start,
            ticket: self.ticket.clone(),
        }
    }

    /// The same search, ending `reserve` sooner, so as to leave time for work that must follow.
    pub(crate) fn leaving(&self, reserve: Duration) -> Self {
        Self {
            budget: self.budget.at_most(self.budget.time.saturating_sub(reserve)),
            start: self.start,
            ticket: self.ticket.clone(),
        }
    }

    /// Fails once the search must stop. One that is no longer small first waits for its turn.
    pub(crate) fn check(&self) -> Decided<()> {
        let elapsed = self.elapsed();
        if self.budget.interrupted() {
            return Err(Undecided(text!("the search was interrupted", "探索を中断しました")));
        } else if elapsed >= self.budget.time {
            return Err(Undecided::out_of_time());
        } else if elapsed > SMALL {
            self.turn(true);
        }
        Ok(())
    }

    fn progress(&self) -> Option<&dyn ProgressSink> {
        self.budget.progress.as_deref().filter(|_| self.ticket.waited().is_some())
    }

    pub(crate) fn report(&self, doing: impl FnOnce() -> Text) {
        self.progress().inspect(|progress| progress.update(&doing()));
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
        if bytes > 1 << 20 {
            drop(self.search.inherit());
            if bytes > self.search.memory() {
                return Err(Undecided::out_of_memory());
            }
        }
        Ok(())
    }
}

pub(crate) type Decided<T> = Result<T, Undecided>;

/// Why a question was left open.
#[derive(Clone, Debug)]
pub(crate) struct Undecided(pub(crate) Text);

impl Undecided {
    fn out_of_time() -> Self {
        Self(
            text!("the search ran out of time", "探索が時間切れになりました")
                .advising(Remedy::MoreTime, |option| {
                    text!("`{option}` gives it more", "`{option}` で延ばせます")
                }),
        )
    }

    pub(crate) fn out_of_memory() -> Self {
        Self(
            text!("the search ran out of memory", "探索のメモリが足りません")
                .advising(Remedy::MoreMemory, |option| {
                    text!("`{option}` gives it more", "`{option}` で増やせます")
                }),
        )
    }

    /// Adds what the search did establish.
    pub(crate) fn knowing(self, known: &Text) -> Self {
        Self(self.0.then(known))
    }
}

/// The system may refuse memory that the budget allows, as under `ulimit`.
impl From<TryReserveError> for Undecided {
    fn from(_: TryReserveError) -> Self {
        Self(text!(
            "the search ran out of memory, since the system would give it no more",
            "システムからこれ以上メモリを確保できないため、探索を打ち切りました"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_search_with_the_turn_has_the_threads_and_the_table() {
        let mut budget = Budget::new(Duration::MAX, 1 << 20, 4);
        budget.clone().spend(|first| {
            first.bequeath(Legacy::Narrow(Default::default()));
            let second =
                budget.clone().spend(|second| (second.threads(), second.inherit().is_some()));
            assert_eq!((first.threads(), second), (4, (1, false)));
        });
        assert_eq!(budget.spend(|next| [(); 2].map(|()| next.inherit().is_some())), [true, false]);
    }
}
