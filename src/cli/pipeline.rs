use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{RecvTimeoutError, Sender, bounded, unbounded};

/// The weight of items that a thread takes at a time, unless they are slow.
const BATCH: usize = 64 << 10;
/// Items are slow if less than a batch of them takes this long.
const SLOW: Duration = Duration::from_millis(20);
/// Deeply nested records need more than a thread's usual stack.
const STACK: usize = 8 << 20;

/// How long finished results wait for the rest of their batch.
const PATIENCE: Duration = Duration::from_millis(100);

/// Some items, where their results go, and a channel that closes when all are there.
type Job<T, R> = (Vec<T>, Arc<Mutex<Vec<R>>>, Sender<()>);

/// Does `work` on each item on up to `threads` threads, and gives the results to `deliver` in the
/// items' order. The queues are bounded, so memory does not grow with the number of items.
pub(super) fn in_order<T: Send, R: Send, E>(
    mut items: impl Iterator<Item = T>,
    weigh: fn(&T) -> usize,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    // Little input is not worth a thread, and is delivered as it is done.
    let (mut weight, start) = (0, Instant::now());
    while let Some(item) = items.next() {
        weight += weigh(&item);
        deliver(work(item))?;
        if threads > 1 && (weight >= BATCH || start.elapsed() > SLOW) {
            let batch = if weight >= BATCH { BATCH } else { weight / 16 };
            return in_parallel(items, weigh, batch, threads, &work, deliver);
        }
    }
    Ok(())
}

fn in_parallel<T: Send, R: Send, E>(
    mut items: impl Iterator<Item = T>,
    weigh: fn(&T) -> usize,
    most: usize,
    threads: usize,
    work: &(impl Fn(T) -> R + Sync),
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (jobs, waiting) = unbounded::<Job<T, R>>();
    let run = |(batch, results, _done): Job<T, R>| {
        for item in batch {
            let result = work(item);
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        }
    };
    thread::scope(|scope| {
        let spawn = |_| {
            let serve = || waiting.iter().for_each(run);
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, serve).ok()
        };
        let workers = (0..threads).filter_map(spawn).count();
        let (jobs, mut pending) = (jobs, VecDeque::new());
        loop {
            let mut weight = 0;
            let batch: Vec<T> = std::iter::from_fn(|| {
                (weight <= most).then(|| items.next())?.inspect(|item| weight += weigh(item))
            })
            .collect();
            let is_last = batch.is_empty();
            let ((done, finished), results) =
                (bounded(0), Arc::new(Mutex::new(Vec::with_capacity(batch.len()))));
            pending.push_back((results.clone(), finished));
            // If the system would start no thread, this one does the work.
            if workers == 0 {
                run((batch, results, done))
            } else {
                drop(jobs.send((batch, results, done)))
            }
            while pending.len() > if is_last { 0 } else { 3 * workers } {
                let (results, finished) = &pending[0];
                let is_whole =
                    finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Disconnected);
                let ready =
                    std::mem::take(&mut *results.lock().unwrap_or_else(PoisonError::into_inner));
                ready.into_iter().try_for_each(&mut deliver)?;
                if is_whole {
                    pending.pop_front();
                }
            }
            if is_last {
                return Ok(());
            }
        }
    })
}
