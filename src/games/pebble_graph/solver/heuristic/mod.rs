//! Good schedules, with no guarantee. Several are constructed, and the best is then improved, as far
//! as time and memory allow.
//!
//! A *schedule* is a list of moves that clears the board, and the *supply* is the most pebbles that
//! it may use at once. The *straight* one pebbles no node twice, so it has the least cost but a high
//! peak.
//!
//! | file | job |
//! | --- | --- |
//! | `construction` | tries each way to construct a schedule |
//! | `output_order` | lowers the peak with no node pebbled twice |
//! | `orders` | finds orders of the nodes in which few are needed at once |
//! | `knill`, `blocks` | plans the cheapest checkpoints for a supply |
//! | `checkpoints` | makes Bennett's strategy, which reaches smaller supplies |
//! | `polish`, `stays`, `eager`, `loads` | takes the waste out of a constructed schedule |
//! | `improvement` | anneals a small problem whole, and a large one by `windows` |
//! | `annealing`, `sampler`, `timelines` | again and again chooses the moves of one node afresh |

mod annealing;
mod blocks;
mod checkpoints;
mod construction;
mod eager;
mod improvement;
mod knill;
mod loads;
mod orders;
mod output_order;
mod polish;
mod sampler;
mod stays;
#[cfg(test)]
mod tests;
mod timelines;
mod windows;

use std::time::Duration;

use super::problem::{NodeMove, Objective, PebblingProblem, Schedule, ScheduleScore};
use crate::search::{Decided, Pacer, Search, Undecided, check_system_memory};
use crate::text::{Remedy, text};

/// With no more nodes than this, the exact search is quicker than the annealing that would bound
/// it.
const FEW_NODES: usize = 16;
/// With no more nodes than this, a quick schedule is only a bound for the exact search. With more,
/// that search cannot run, and the schedule may be all there is.
const SEARCHABLE_NODES: usize = 128;

/// How much is done to find a schedule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// Schedules are only constructed. The result does not depend on the time, if that suffices.
    Construct,
    /// The best of those is then improved, until the time is up or nothing more is gained.
    Improve,
}

/// Returns a schedule that is found in a fixed number of steps, and so is always the same unless
/// the budget runs out. The exact search takes it as the clearing to beat.
pub(super) fn quick_schedule(
    problem: &PebblingProblem,
    objective: Objective,
    search: &Search,
) -> Schedule {
    let mut heuristic = Heuristic::new(problem, objective, Duration::ZERO, search);
    // A search that has run out of time still has the best schedule so far.
    let _ = if problem.len() > SEARCHABLE_NODES {
        heuristic.construct()
    } else {
        heuristic.try_all_checkpoints()
    };
    if problem.len() > FEW_NODES {
        heuristic.anneal_once();
    }
    heuristic.best
}

/// Returns the best schedule that all the threads find in the search's time, leaving
/// `time_per_move` unspent for each of its moves. It is undecided if none is found within the
/// supply.
pub(super) fn good_schedule(
    problem: &PebblingProblem,
    objective: Objective,
    time_per_move: Duration,
    search: &Search,
) -> Decided<Schedule> {
    let heuristic = Heuristic::run(problem, objective, Effort::Improve, time_per_move, search)?;
    if heuristic.best.peak > problem.supply {
        return Err(heuristic.why_over_supply());
    }
    Ok(heuristic.best)
}

/// Does as [`good_schedule`] with some `effort`, but returns the best schedule even if it passes
/// the supply.
pub(super) fn nearest_schedule(
    problem: &PebblingProblem,
    objective: Objective,
    effort: Effort,
    search: &Search,
) -> Decided<Schedule> {
    Ok(Heuristic::run(problem, objective, effort, Duration::ZERO, search)?.best)
}

/// The best schedule of a problem so far, and the ways to improve on it.
struct Heuristic<'a> {
    problem: &'a PebblingProblem,
    objective: Objective,
    /// The time that must be left, for each move of the best schedule, when the search ends.
    time_per_move: Duration,
    search: &'a Search,
    /// The cheapest schedule that there could be, from which annealing starts.
    straight: Schedule,
    best: Schedule,
    /// Whether some method has been passed over for want of memory.
    has_lacked_memory: bool,
}

impl<'a> Heuristic<'a> {
    fn new(
        problem: &'a PebblingProblem,
        objective: Objective,
        time_per_move: Duration,
        search: &'a Search,
    ) -> Self {
        let straight = problem.straight_schedule();
        Self {
            problem,
            objective,
            time_per_move,
            search,
            best: straight.clone(),
            straight,
            has_lacked_memory: false,
        }
    }

    /// Constructs schedules, and with enough `effort` improves the best. It fails only if the
    /// straight schedule itself does not fit in the memory.
    fn run(
        problem: &'a PebblingProblem,
        objective: Objective,
        effort: Effort,
        time_per_move: Duration,
        search: &'a Search,
    ) -> Decided<Self> {
        let mut heuristic = Self::new(problem, objective, time_per_move, search);
        Pacer::new(search).hold(heuristic.bytes())?;
        if heuristic.construct().is_ok() && effort == Effort::Improve {
            heuristic.improve();
        }
        Ok(heuristic)
    }

    fn score(&self, schedule: &Schedule) -> ScheduleScore {
        self.problem.score(self.objective, schedule.peak, schedule.cost)
    }

    /// Returns a peak that no lower one would improve on.
    fn low_enough(&self) -> usize {
        match self.objective {
            Objective::LeastCost => self.problem.supply,
            _ => self.problem.least_peak(),
        }
    }

    /// Returns whether no schedule could be better than the best so far.
    fn is_perfect(&self) -> bool {
        self.best.cost == self.straight.cost && self.best.peak <= self.low_enough()
    }

    /// Returns whether there is a supply to meet, and the best schedule so far meets it.
    fn has_met_supply(&self) -> bool {
        self.objective == Objective::LeastCost && self.best.peak <= self.problem.supply
    }

    /// Keeps `schedule` if it is better than the best so far, and there is the time to print it.
    fn offer(&mut self, schedule: Schedule) {
        let is_affordable = schedule.turns() <= self.affordable_turns().max(self.best.turns());
        if is_affordable && self.score(&schedule) < self.score(&self.best) {
            self.best = schedule;
        }
    }

    /// Returns the search, less the time that the moves of the best schedule will take afterwards.
    /// That is the time to replay and print them, which must fit in the budget too.
    fn shortened_search(&self) -> Search {
        self.search.leaving(self.time_per_move * self.best.turns() as u32)
    }

    /// Returns the most moves that there is still the time for afterwards. A longer schedule could
    /// not be printed within the budget, however few pebbles it took.
    fn affordable_turns(&self) -> usize {
        if self.time_per_move.is_zero() {
            return usize::MAX;
        }
        self.search.remaining().div_duration_f64(self.time_per_move) as usize
    }

    /// Returns about how much memory the problem and the two schedules take.
    fn bytes(&self) -> usize {
        self.problem.bytes() + (self.straight.turns() + self.best.turns()) * size_of::<NodeMove>()
    }

    fn spare_memory(&self) -> usize {
        self.search.memory().saturating_sub(self.bytes())
    }

    /// Returns whether both the budget and the system have so many more bytes to give.
    fn has_memory_for(&self, bytes: usize) -> bool {
        bytes <= self.spare_memory() && check_system_memory(bytes).is_ok()
    }

    /// Does as [`Self::has_memory_for`], for a method that is passed over if the answer is no.
    fn fits_in_memory(&mut self, bytes: usize) -> bool {
        let has_memory = self.has_memory_for(bytes);
        self.has_lacked_memory |= !has_memory;
        has_memory
    }

    /// Says that the best schedule needs more than the supply, and what might find a better one.
    fn why_over_supply(&self) -> Undecided {
        let peak = self.best.peak;
        let why = text!(
            "the best that was found needs {peak} pebbles",
            "見つかった最良の手順には石が {peak} 個必要です"
        );
        let why = why.advising(Remedy::MoreTime, |option| {
            text!("`{option}` gives the search more", "`{option}` で探索を延ばせます")
        });
        if self.has_lacked_memory {
            Undecided(why.then(&Undecided::out_of_memory().0))
        } else {
            Undecided(why)
        }
    }
}
