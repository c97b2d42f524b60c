use std::collections::VecDeque;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded};

/// The weight of items that a thread takes at a time.
const BATCH: usize = 64 << 10;
/// Deeply nested records need more than a thread's usual stack.
const STACK: usize = 8 << 20;

type Job<T, R> = (Vec<T>, Sender<Vec<R>>);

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
    let mut weight = 0;
    while let Some(item) = items.next() {
        weight += weigh(&item);
        deliver(work(item))?;
        if threads > 1 && weight >= BATCH {
            return in_parallel(items, weigh, threads, &work, deliver);
        }
    }
    Ok(())
}

fn in_parallel<T: Send, R: Send, E>(
    mut items: impl Iterator<Item = T>,
    weigh: fn(&T) -> usize,
    threads: usize,
    work: &(impl Fn(T) -> R + Sync),
    mut deliver: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (jobs, waiting) = bounded::<Job<T, R>>(threads);
    thread::scope(|scope| {
        let spawn = |_| {
            let waiting = waiting.clone();
            let serve = move || {
                waiting.iter().for_each(|(batch, done)| {
                    drop(done.send(batch.into_iter().map(work).collect()))
                })
            };
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, serve).ok()
        };
        let workers = (0..threads).filter_map(spawn).count();
        let (jobs, mut pending) = (jobs, VecDeque::<Receiver<Vec<R>>>::new());
        loop {
            let mut weight = 0;
            let batch: Vec<T> = std::iter::from_fn(|| {
                (weight < BATCH).then(|| items.next())?.inspect(|item| weight += weigh(item))
            })
            .collect();
            let is_last = batch.is_empty();
            let (done, result) = bounded(1);
            pending.push_back(result);
            // If the system would start no thread, this one does the work.
            if workers == 0 {
                drop(done.send(batch.into_iter().map(work).collect()))
            } else {
                drop(jobs.send((batch, done)))
            }
            while pending.len() > if is_last { 0 } else { 3 * workers } {
                pending
                    .pop_front()
                    .and_then(|result| result.recv().ok())
                    .into_iter()
                    .flatten()
                    .try_for_each(&mut deliver)?;
            }
            if is_last {
                return Ok(());
            }
        }
    })
}
