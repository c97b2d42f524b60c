//! Improves a schedule by steps that cannot make it worse, and that take about linear time.
//!
//! A constructed schedule is regular, and so wasteful: it recomputes what is not wanted, holds
//! pebbles too long, and uses the whole supply only at a few moments. Each step here mends one of
//! those faults, and may make room for another to do more.

use super::super::problem::{PebblingProblem, Schedule};
use super::eager::cleaned_eagerly;
use super::stays::Stays;
use crate::search::Search;

/// The most times that the steps are repeated.
const MOST_PASSES: usize = 20;

/// What polishing may use up, to save moves.
#[derive(Clone, Copy)]
pub(super) struct Spending {
    /// The peak up to which spare pebbles are spent on keeping nodes.
    pub(super) pebbles: usize,
    pub(super) ghosts: bool,
}

/// Returns a schedule that costs no more than the given one, and whose peak is no higher than
/// its or than `spending` allows. It stops early if the time runs out. The board must start empty.
pub(super) fn polished(
    problem: &PebblingProblem,
    schedule: &Schedule,
    spending: Spending,
    search: &Search,
) -> Schedule {
    let mut schedule = schedule.clone();
    for pass in 0..MOST_PASSES {
        if search.check().is_err() {
            break;
        }
        let mut stays = Stays::new(problem, &schedule.moves);
        // The first pass only makes room, so that the second knows how much there is to spend.
        if spending.pebbles > 0 && pass > 0 {
            stays.bridge_gaps(spending.pebbles);
        }
        stays.drop_unused();
        if spending.ghosts {
            stays.leave_ghosts();
            stays.drop_unused();
        }
        let tidier = problem.schedule(cleaned_eagerly(problem, &stays.moves()));
        let has_gained = tidier.cost < schedule.cost || tidier.peak < schedule.peak;
        schedule = tidier;
        let is_hopeless = 0 < spending.pebbles && spending.pebbles < schedule.peak;
        if (pass > 0 && !has_gained) || (pass > 1 && is_hopeless) {
            break;
        }
    }
    schedule
}
