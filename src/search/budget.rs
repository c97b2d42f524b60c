//! What a solver may use, and how it learns that it must stop.
//!
//! A [`Budget`] is what is left for a record. Each question turns it into a [`Search`], whose clock
//! is running. A solver that must stop gives [`Undecided`], and never a guess.
//!
//! Large searches run one at a time, since each uses all the threads and memory, and the one that
//! is running holds the *permit* (see `queue`). It may leave its transposition table to the next.

use std::collections::TryReserveError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use super::queue::{IfTaken, Permit, SearchQueue, Ticket};
use super::{Key, ProvedStrategy, SavedTable};
use crate::text::{Remedy, Text, text};

/// How far past its time a budget may run before it refuses even the smallest search.
const GRACE: Duration = Duration::from_millis(250);

/// How long a search may run before it counts as large, and must wait for the permit.
const SMALL: Duration = Duration::from_millis(50);

/// The machine operations that a [`Pacer`] counts between two looks at the clock.
const WORK_BETWEEN_CHECKS: usize = 1 << 22;

/// The bytes that any search may hold, whatever its budget.
const FREE_BYTES: usize = 1 << 20;

/// Where a long search says how it is getting on. A front end implements it, as the program does
/// with its spinner.
pub(crate) trait ProgressSink: Send + Sync {
    /// Shows what the search is doing, in place of what it last said.
    fn update(&self, doing: &Text);
    /// Hears that the search has ended.
    fn finish(&self);
}

/// What the solvers may use for one record, or for one entry of a table that `kifu table` computes.
#[derive(Clone)]
pub(crate) struct Budget {
    /// The time that is left, from which `spend` takes that of each search.
    pub(crate) time: Duration,
    /// The bytes that one search may hold.
    pub(crate) memory: usize,
    pub(crate) threads: usize,
    /// A flag that is set from outside to stop the work in hand.
    pub(crate) interrupt: Arc<AtomicBool>,
    pub(crate) progress: Option<Arc<dyn ProgressSink>>,
    /// What is being solved, which comes before each report of progress, if that needs saying.
    topic: Option<Arc<Text>>,
    /// The seed that picks among moves that seem equally good. No exact answer depends on it.
    pub(crate) seed: u64,
    /// The verified proofs that are consulted before a solver is.
    pub(crate) proofs: Vec<Arc<dyn ProvedStrategy>>,
    /// How far past its time the searches so far have run. `answer` refuses to search once this
    /// passes `GRACE`.
    overdraft: Duration,
    /// The queue for the permit, which all copies of the budget share.
    queue: Arc<SearchQueue>,
}

impl Default for Budget {
    /// A minute, a gibibyte, and a thread for each core. Where there are no threads, as in a
    /// browser, the budget has one.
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
            topic: None,
            seed: 0,
            proofs: Vec::new(),
            overdraft: Duration::ZERO,
            queue: Arc::default(),
        }
    }

    /// Runs a search, and takes its time off the budget.
    pub(crate) fn spend<T>(&mut self, work: impl FnOnce(&Search) -> T) -> T {
        let search = Search::new(self.clone());
        let result = work(&search);
        if let Some(progress) = search.progress() {
            progress.finish();
        }
        let spent = search.elapsed();
        self.overdraft += spent.saturating_sub(self.time);
        self.time = self.time.saturating_sub(spent);
        result
    }

    /// Does as [`Self::spend`] does, for a question that a record can ask any number of times. A
    /// search looks at the clock only now and then, so small ones succeed with no time left, but
    /// only for a little while.
    pub(crate) fn answer<T>(&mut self, work: impl FnOnce(&Search) -> Decided<T>) -> Decided<T> {
        if self.overdraft > GRACE { Err(Undecided::out_of_time()) } else { self.spend(work) }
    }

    /// A search that starts now and waits for no other. Its time is not taken off the budget. It is
    /// for work that stands alone, such as checking a proof or exporting a position.
    pub(crate) fn search(&self) -> Search {
        Search::new(self.clone().apart())
    }

    /// A copy of the budget with no more than `time`. What the copy spends is not taken off the
    /// original.
    pub(crate) fn at_most(&self, time: Duration) -> Self {
        Self { time: self.time.min(time), ..self.clone() }
    }

    /// A copy of the budget whose reports of progress start with `topic`, such as a cell of a table.
    pub(crate) fn about(&self, topic: Text) -> Self {
        Self { topic: Some(Arc::new(topic)), ..self.clone() }
    }

    /// The same budget with a queue of its own, so that its searches wait for no others. The
    /// language server uses it, so that the work on one document does not hold up another.
    pub(crate) fn apart(self) -> Self {
        Self { queue: Arc::default(), ..self }
    }

    /// A copy of the budget that nothing stops from outside. The workbench replays statements that
    /// it has already accepted with it, since that must not stop halfway.
    pub(crate) fn uninterrupted(&self) -> Self {
        Self { interrupt: Arc::default(), ..self.clone() }
    }

    /// Whether the work in hand has been told to stop.
    pub(crate) fn interrupted(&self) -> bool {
        self.interrupt.load(Ordering::Relaxed)
    }
}

/// A budget whose clock is running.
pub(crate) struct Search {
    budget: Budget,
    start: Instant,
    /// What holds the permit, once the search has it. Searches that `with_budget` makes share it.
    ticket: Arc<Ticket>,
}

impl Search {
    fn new(budget: Budget) -> Self {
        Self { budget, start: Instant::now(), ticket: Arc::default() }
    }

    /// The bytes that the search may hold.
    pub(crate) fn memory(&self) -> usize {
        self.budget.memory
    }

    /// The seed with which a guess picks among moves that seem equally good.
    pub(crate) fn seed(&self) -> u64 {
        self.budget.seed
    }

    /// The verified proofs that may settle a question with no search.
    pub(crate) fn proofs(&self) -> &[Arc<dyn ProvedStrategy>] {
        &self.budget.proofs
    }

    /// The threads that the search may use, which is one while another search holds the permit.
    /// Asking takes the permit if it is free.
    pub(crate) fn threads(&self) -> usize {
        match self.permit(IfTaken::GoWithout) {
            Some(_) => self.budget.threads,
            None => 1,
        }
    }

    fn permit(&self, if_taken: IfTaken) -> Option<&Permit> {
        self.ticket.permit(&self.budget.queue, if_taken)
    }

    /// Leaves a table for the next search, unless another search holds the permit. `meaning` stands
    /// for all that the table's keys leave unsaid, such as the game and the size of its board.
    pub(crate) fn save_table(&self, meaning: Key, table: SavedTable) {
        if let Some(permit) = self.permit(IfTaken::GoWithout) {
            permit.save_table(meaning, table);
        }
    }

    /// The table that the last search saved, if its keys have this `meaning`. Any other is dropped.
    pub(crate) fn take_table(&self, meaning: Key) -> Option<SavedTable> {
        let (saved_meaning, table) = self.permit(IfTaken::GoWithout)?.take_table()?;
        (saved_meaning == meaning).then_some(table)
    }

    /// Drops the table that the last search saved, since this one needs the memory.
    pub(crate) fn drop_saved_table(&self) {
        if let Some(permit) = self.permit(IfTaken::GoWithout) {
            permit.take_table();
        }
    }

    /// The time that the search has run, not counting its wait for the permit.
    fn elapsed(&self) -> Duration {
        self.start.elapsed().saturating_sub(self.ticket.waited().unwrap_or_default())
    }

    /// The time that the search has left.
    pub(crate) fn remaining(&self) -> Duration {
        self.budget.time.saturating_sub(self.elapsed())
    }

    /// The same search, with the memory for one of so many tables. Writing a proof, for one, gives
    /// half of the memory to the search and half to the proof's text.
    pub(crate) fn split(&self, tables: usize) -> Self {
        self.with_budget(Budget { memory: self.memory() / tables, ..self.budget.clone() })
    }

    /// The same search, ending `reserve` sooner, so as to leave time for work that must follow.
    pub(crate) fn leaving(&self, reserve: Duration) -> Self {
        self.with_budget(self.budget.at_most(self.budget.time.saturating_sub(reserve)))
    }

    /// The same search, ending at most `time` from now, for a part of the work that may be dropped.
    pub(crate) fn ending_within(&self, time: Duration) -> Self {
        self.leaving(self.remaining().saturating_sub(time))
    }

    /// The same search, which only an interruption can stop. Proofs are checked with it, unless the
    /// user has given a time.
    pub(crate) fn without_time_limit(&self) -> Self {
        self.with_budget(Budget { time: Duration::MAX, ..self.budget.clone() })
    }

    /// The same search, which consults no proof.
    pub(crate) fn without_proofs(&self) -> Self {
        self.with_budget(Budget { proofs: Vec::new(), ..self.budget.clone() })
    }

    /// The same search under other limits. It keeps the clock and the ticket, so that it neither
    /// gains time nor waits for a permit that it already holds.
    fn with_budget(&self, budget: Budget) -> Self {
        Self { budget, start: self.start, ticket: self.ticket.clone() }
    }

    /// Fails once the search must stop. A search that is no longer small waits here for the permit.
    pub(crate) fn check(&self) -> Decided<()> {
        if self.budget.interrupted() {
            return Err(Undecided(text!("the search was interrupted", "探索を中断しました")));
        }
        let elapsed = self.elapsed();
        if elapsed >= self.budget.time {
            return Err(Undecided::out_of_time());
        }
        if elapsed > SMALL {
            self.permit(IfTaken::Wait);
        }
        Ok(())
    }

    /// Where the search may report. Only the one that holds the permit is heard.
    fn progress(&self) -> Option<&dyn ProgressSink> {
        let holds_permit = self.ticket.waited().is_some();
        if holds_permit { self.budget.progress.as_deref() } else { None }
    }

    /// Says what the search is `doing`, if anyone is listening. `doing` is a closure so that the
    /// words are made only then.
    pub(crate) fn report(&self, doing: impl FnOnce() -> Text) {
        let Some(progress) = self.progress() else { return };
        let mut doing = doing();
        if let Some(topic) = self.budget.topic.as_deref() {
            doing = text!("{topic}: {doing}", "{topic}: {doing}"; topic, doing);
        }
        progress.update(&doing);
    }
}

/// Words how many positions a search has visited, for a report of progress.
pub(crate) fn positions_in_words(nodes: u64) -> Text {
    if nodes < 1_000_000 {
        return text!("{nodes} positions", "{nodes} 局面");
    }
    let millions = nodes as f64 / 1e6;
    text!("{millions:.1} million positions", "{millions:.1} 百万局面")
}

/// Counts work that is not a search of positions, and looks at the clock every few milliseconds of
/// it. Looking at every step would cost more than the step.
pub(crate) struct Pacer<'a> {
    search: &'a Search,
    /// The work since the last look at the clock.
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
        if self.work < WORK_BETWEEN_CHECKS {
            return Ok(());
        }
        self.work = 0;
        self.search.check()
    }

    /// Fails if so many `bytes`, which are all that the caller holds, are more than the search may
    /// hold. It may always hold a little. Beyond that, the table that an earlier search saved is
    /// dropped, so that the two together do not pass the limit.
    pub(crate) fn hold(&self, bytes: usize) -> Decided<()> {
        if bytes > FREE_BYTES {
            self.search.drop_saved_table();
            if bytes > self.search.memory() {
                return Err(Undecided::out_of_memory());
            }
        }
        Ok(())
    }
}

/// The answer to a question, unless the budget ran out first.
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

    /// The reason for a search that needs more memory than its budget allows.
    pub(crate) fn out_of_memory() -> Self {
        Self(
            text!("the search ran out of memory", "探索のメモリが足りません")
                .advising(Remedy::MoreMemory, |option| {
                    text!("`{option}` gives it more", "`{option}` で増やせます")
                }),
        )
    }

    /// Adds what the search did establish. A user whose search ran out of time is then still told,
    /// say, that no win takes 5 moves or fewer.
    pub(crate) fn knowing(self, known: &Text) -> Self {
        Self(self.0.then(known))
    }
}

/// Fails unless the system would give so many more `bytes`. It is for work that takes its memory in
/// many small pieces, which cannot each be asked for with `try_reserve`.
pub(crate) fn check_system_memory(bytes: usize) -> Result<(), TryReserveError> {
    let mut probe = Vec::<u8>::new();
    probe.try_reserve_exact(bytes)?;
    // The compiler would otherwise leave out a request whose memory is never used.
    std::hint::black_box(probe);
    Ok(())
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

    fn table() -> SavedTable {
        SavedTable::TwoWords(Default::default())
    }

    #[test]
    fn only_the_search_with_the_permit_has_the_threads_and_the_table() {
        let mut budget = Budget::new(Duration::MAX, 1 << 20, 4);
        let meaning = Key::default();
        budget.clone().spend(|first| {
            first.save_table(meaning, table());
            budget.clone().spend(|second| {
                assert_eq!(second.threads(), 1);
                assert!(second.take_table(meaning).is_none());
            });
            assert_eq!(first.threads(), 4);
        });
        budget.spend(|next| {
            assert!(next.take_table(meaning).is_some());
            assert!(next.take_table(meaning).is_none());
        });
    }

    #[test]
    fn a_table_whose_keys_mean_something_else_is_dropped() {
        let search = Budget::default().search();
        let meaning = Key::default();
        search.save_table(meaning, table());
        assert!(search.take_table(meaning.then(1)).is_none());
        assert!(search.take_table(meaning).is_none());
    }
}
