//! Schedules that pebble no node twice, and yet have a low peak.
//!
//! Such a schedule can clean a node up once every output that depends on it has been made. So its peak
//! depends on the order of the outputs, which is found here by local search.

use super::super::problem::{NodeMove, PebblingProblem, Schedule};
use super::eager::cleaned_eagerly;
use crate::draw::Holding;
use crate::search::Search;

/// The most orders of the outputs that are tried, for each pair of outputs.
const TRIES_PER_PAIR: usize = 10;

/// Returns the schedule that pebbles each node once, in this `order`, and cleans up eagerly.
pub(super) fn eager_schedule(problem: &PebblingProblem, order: &[usize]) -> Schedule {
    let puts = order.iter().map(|&node| NodeMove::new(node, Holding::Pebble));
    let spare = order.iter().rev().filter(|&&node| problem.goal[node] != Holding::Pebble);
    let takes = spare.map(|&node| NodeMove::new(node, Holding::Nothing));
    problem.schedule(cleaned_eagerly(problem, &Vec::from_iter(puts.chain(takes))))
}

/// Returns an [`eager_schedule`] whose peak is `low_enough`, or else the best after visiting about so
/// many nodes and needs as `work`. It tries the outputs backward, and then moves one at a time to another place among them,
/// keeping each change that does not raise the peak.
pub(super) fn best_eager_schedule(
    problem: &PebblingProblem,
    low_enough: usize,
    work: usize,
    search: &Search,
) -> Schedule {
    let schedule_of = |outputs: &[usize]| {
        eager_schedule(problem, &problem.needs.postorder(outputs.iter().copied()))
    };
    let mut outputs = Vec::from_iter(problem.outputs());
    let mut best = schedule_of(&outputs);
    let pairs = outputs.len().saturating_mul(outputs.len() - 1) / 2;
    let affordable = 1 + work / (problem.len() + problem.needs.total());
    let mut random = fastrand::Rng::with_seed(0);
    for attempt in 0..affordable.min(pairs.saturating_mul(TRIES_PER_PAIR)) {
        if best.peak <= low_enough || search.check().is_err() {
            break;
        }
        let mut changed = outputs.clone();
        if attempt == 0 {
            changed.reverse();
        } else {
            let moved = changed.remove(random.u32(..outputs.len() as u32) as usize);
            changed.insert(random.u32(..outputs.len() as u32) as usize, moved);
        }
        let schedule = schedule_of(&changed);
        if schedule.peak <= best.peak {
            outputs = changed;
            best = schedule;
        }
    }
    best
}
