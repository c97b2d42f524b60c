//! Works through a stream of items on several threads, and keeps the results in order.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};
use web_time::Instant;

use crate::search::STACK_BYTES;

/// The weight of the items that a thread takes at a time, unless they are slow.
const BATCH_WEIGHT: usize = 64 << 10;
/// Items are slow if less than a batch of them takes this long.
const SLOW: Duration = Duration::from_millis(20);
/// How many batches may be under way for each thread. It bounds the memory that is used.
const BATCHES_PER_THREAD: usize = 3;
/// How long finished results wait for the rest of their batch.
const PATIENCE: Duration = Duration::from_millis(100);

/// Does `work` on each item on up to `threads` threads, and gives the results to `deliver` in the
/// items' order, on this thread. `weigh` gives about the bytes of an item. The queues are bounded,
/// so memory does not grow with the number of items.
///
/// Each thread has an `S` of its own, such as a cache, which `work` is lent with every item.
pub(crate) fn in_order<S: Default, T: Send, R: Send, E>(
    mut items: impl Iterator<Item = T>,
    weigh: fn(&T) -> usize,
    threads: usize,
    work: impl Fn(&S, T) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    // Little input is not worth a thread, and is delivered as it is done.
    let state = S::default();
    let start = Instant::now();
    let mut weight = 0;
    while let Some(item) = items.next() {
        weight += weigh(&item);
        deliver(work(&state, item))?;
        if threads > 1 && (weight >= BATCH_WEIGHT || start.elapsed() > SLOW) {
            // If time and not weight ended this loop, the items are slow, and small batches share
            // them out more evenly.
            let batch_weight = if weight >= BATCH_WEIGHT { BATCH_WEIGHT } else { weight / 16 };
            let next_batch = || take_batch(&mut items, weigh, batch_weight);
            return in_parallel(next_batch, threads, &state, &work, deliver);
        }
    }
    Ok(())
}

/// Takes items until they weigh more than `most`, or have run out.
fn take_batch<T>(
    items: &mut impl Iterator<Item = T>,
    weigh: fn(&T) -> usize,
    most: usize,
) -> Vec<T> {
    let mut batch = Vec::new();
    let mut weight = 0;
    while weight <= most
        && let Some(item) = items.next()
    {
        weight += weigh(&item);
        batch.push(item);
    }
    batch
}

/// Hands out batches to worker threads until `next_batch` gives an empty one. `state` is this
/// thread's.
fn in_parallel<S: Default, T: Send, R: Send, E>(
    mut next_batch: impl FnMut() -> Vec<T>,
    threads: usize,
    state: &S,
    work: &(impl Fn(&S, T) -> R + Sync),
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (sender, receiver) = unbounded::<WorkBatch<T, R>>();
    thread::scope(|scope| {
        // The workers end when the sender is dropped, so it must not outlive this closure.
        let sender = sender;
        let mut workers = 0;
        for _ in 0..threads {
            let serve = || {
                let state = S::default();
                for batch in &receiver {
                    batch.run(|item| work(&state, item));
                }
            };
            let spawned = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, serve);
            workers += usize::from(spawned.is_ok());
        }

        let mut pending = VecDeque::new();
        loop {
            let items = next_batch();
            if items.is_empty() {
                return pending.into_iter().try_for_each(|rest| deliver_batch(&rest, &mut deliver));
            }
            let (batch, results) = WorkBatch::new(items);
            pending.push_back(results);
            if workers == 0 {
                // The system would start no thread, so this one does the work.
                batch.run(|item| work(state, item));
            } else {
                sender.send(batch).expect("the receiver outlives the sender");
            }
            if pending.len() > BATCHES_PER_THREAD * workers
                && let Some(oldest) = pending.pop_front()
            {
                deliver_batch(&oldest, &mut deliver)?;
            }
        }
    })
}

/// Some items for one thread, and where their results go.
struct WorkBatch<T, R> {
    items: Vec<T>,
    results: Arc<Mutex<Vec<R>>>,
    /// Nothing is sent on this channel. It closes when the batch is done and dropped.
    _running: Sender<()>,
}

/// The results of a [`WorkBatch`] that have not yet been delivered.
struct BatchResults<R> {
    results: Arc<Mutex<Vec<R>>>,
    running: Receiver<()>,
}

impl<T, R> WorkBatch<T, R> {
    fn new(items: Vec<T>) -> (Self, BatchResults<R>) {
        let results = Arc::new(Mutex::new(Vec::with_capacity(items.len())));
        let (sender, receiver) = bounded(0);
        let batch = Self { items, results: results.clone(), _running: sender };
        (batch, BatchResults { results, running: receiver })
    }

    fn run(self, work: impl Fn(T) -> R) {
        for item in self.items {
            let result = work(item);
            self.results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        }
    }
}

/// Delivers all of a batch's results. Those that are ready do not wait long for a slow one.
fn deliver_batch<R, E>(
    batch: &BatchResults<R>,
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    loop {
        let is_done = batch.running.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Disconnected);
        let ready =
            std::mem::take(&mut *batch.results.lock().unwrap_or_else(PoisonError::into_inner));
        ready.into_iter().try_for_each(&mut deliver)?;
        if is_done {
            return Ok(());
        }
    }
}
