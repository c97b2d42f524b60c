//! Improves on the constructed schedules by simulated annealing. A *run* of annealing is a series of
//! *sweeps*, each of which chooses the moves of every node afresh.

use std::time::Duration;

use super::super::problem::Objective;
use super::Heuristic;
use super::annealing::Annealer;
use super::polish::{Spending, polished};
use super::windows::annealed_by_windows;
use crate::draw::Holding;
use crate::search::parallel_map;
use crate::text::text;

/// The sweeps of one run of annealing, after which a fresh start gains more.
const SWEEPS: u32 = 20_000;
/// The sweeps of the one run that a quick schedule makes.
const QUICK_SWEEPS: u32 = 2000;
/// Annealing stops once so many fresh starts in a row have gained nothing.
const PATIENCE: u32 = 6;
/// With more nodes than this, annealing a whole problem seldom finds a cheaper schedule than a
/// constructed one that meets the supply.
const MANY_NODES_FOR_COST: usize = 1200;
/// With more nodes than this, it seldom finds one with a lower peak either.
const MANY_NODES_FOR_PEAK: usize = 20_000;
/// With no more nodes than this, a window would be most of the problem.
const FEW_NODES_FOR_WINDOWS: usize = 400;
/// The lengths of window that are tried, in turn.
const WINDOW_LENGTHS: [usize; 3] = [400, 1600, 6400];
/// About how long it takes, for each move, to make timelines of a schedule and to turn them back.
/// Neither step looks at the clock.
const TIME_TO_CONVERT_A_MOVE: Duration = Duration::from_nanos(500);

impl Heuristic<'_> {
    /// Improves the best schedule until the time is up, or nothing more is gained.
    pub(super) fn improve(&mut self) {
        if self.objective == Objective::FewestPebblesAtLeastCost {
            return;
        }
        let problem = self.problem;
        if self.has_met_supply() && problem.len() > FEW_NODES_FOR_WINDOWS {
            let reserve = if self.can_anneal_whole() {
                self.search.remaining() / 4 * 3
            } else {
                Duration::ZERO
            };
            self.anneal_windows(reserve);
        }
        if self.can_anneal_whole() {
            self.anneal_until_stuck();
        }
    }

    /// Returns whether annealing the whole problem may beat what can be constructed.
    pub(super) fn can_anneal_whole(&self) -> bool {
        let most_nodes =
            if self.has_met_supply() { MANY_NODES_FOR_COST } else { MANY_NODES_FOR_PEAK };
        self.problem.len() <= most_nodes || !self.problem.starts_empty()
    }

    /// Anneals the best schedule by windows of each length in turn, until none of them gains, or only
    /// the time in `reserve` is left.
    fn anneal_windows(&mut self, reserve: Duration) {
        // Where construction found no use for ghosts, they would only slow the search down.
        let mut problem = self.problem.clone();
        if problem.starts_empty() && self.best.moves.iter().all(|mv| mv.to != Holding::Ghost) {
            problem.ghosts = 0;
        }
        let problem = &problem;
        // Polishing keeps to a limit on ghosts only where it made them itself.
        let may_polish =
            problem.starts_empty() && (problem.ghosts == 0 || problem.ghosts == problem.len());
        let spending = Spending { pebbles: problem.supply, ghosts: problem.ghosts > 0 };
        let mut fruitless_passes = 0;
        for (seed, length) in (0..).zip(WINDOW_LENGTHS.into_iter().cycle()) {
            let search = self.shortened_search().leaving(reserve);
            let is_stuck = fruitless_passes == WINDOW_LENGTHS.len();
            if is_stuck || self.is_perfect() || search.check().is_err() {
                break;
            }
            let mut schedule = annealed_by_windows(problem, &self.best, length, seed, &search);
            let has_gained = schedule.cost < self.best.cost;
            if has_gained && may_polish && self.can_polish(schedule.turns()) {
                schedule = polished(problem, &schedule, spending, &search);
            }
            self.offer(schedule);
            fruitless_passes = if has_gained { 0 } else { fruitless_passes + 1 };
            self.report();
        }
    }

    /// Tells whoever is waiting how good the best schedule is.
    fn report(&self) {
        let peak = self.best.peak;
        let turns = self.best.turns();
        self.search
            .report(|| text!("{turns} turns with {peak} pebbles", "石 {peak} 個で {turns} 手"));
    }

    /// Makes one short run of annealing, with a fixed seed. That keeps `quick_schedule` the same
    /// from call to call.
    pub(super) fn anneal_once(&mut self) {
        let has_memory = self.has_memory_for(Annealer::least_bytes(self.problem));
        if self.is_perfect() || !has_memory || self.search.check().is_err() {
            return;
        }
        let annealer = Annealer {
            problem: self.problem,
            users: &self.problem.needs.reversed(),
            first: &self.straight,
            least_cost: self.straight.cost,
            objective: self.objective,
            memory: self.spare_memory(),
            search: self.search,
        };
        let annealed = annealer.run(0, |sweeps| sweeps as f32 / QUICK_SWEEPS as f32);
        self.offer(annealed);
    }

    /// Anneals on as many threads as there is memory for, and starts afresh with new seeds until
    /// the time is up or [`PATIENCE`] starts in a row have gained nothing.
    fn anneal_until_stuck(&mut self) {
        let bytes_per_run = Annealer::least_bytes(self.problem);
        let fits = |&runs: &usize| self.has_memory_for(runs * bytes_per_run);
        let Some(runs) = (1..=self.search.threads()).rev().find(fits) else {
            self.has_lacked_memory = true;
            return;
        };
        let time_to_convert = TIME_TO_CONVERT_A_MOVE * self.straight.turns() as u32;
        let mut users = None;
        let mut next_seed = 0;
        let mut fruitless_starts = 0;
        while fruitless_starts < PATIENCE && !self.is_perfect() {
            let search = self.shortened_search().leaving(time_to_convert);
            let time = search.remaining();
            if search.check().is_err() {
                break;
            }
            let annealer = Annealer {
                problem: self.problem,
                users: users.get_or_insert_with(|| self.problem.needs.reversed()),
                first: &self.straight,
                least_cost: self.straight.cost,
                objective: self.objective,
                memory: self.spare_memory() / runs,
                search: &search,
            };
            // A run cools faster if it would not otherwise end in time.
            let progress = |sweeps: u32| {
                let share_of_time = 1.0 - search.remaining().div_duration_f32(time);
                (sweeps as f32 / SWEEPS as f32).max(share_of_time)
            };
            let seeds = Vec::from_iter(next_seed..next_seed + runs as u64);
            next_seed += runs as u64;
            let found = parallel_map(&search, seeds, |seed| annealer.run(seed, progress));

            let before = self.score(&self.best);
            for schedule in found {
                self.offer(schedule);
            }
            let has_gained = self.score(&self.best) < before;
            fruitless_starts = if has_gained { 0 } else { fruitless_starts + 1 };
            self.report();
        }
    }
}
