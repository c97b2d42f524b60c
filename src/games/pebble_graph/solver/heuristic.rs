//! Good schedules, with no guarantee: the best of the straight schedule, Bennett's strategy and
//! simulated annealing, as far as time and memory allow.
//!
//! A *schedule* is a list of moves that clears the board, and the *supply* is the most pebbles that
//! it may use at once. The *straight* one pebbles no node twice, so it has the fewest turns but a
//! high peak. `checkpoints` makes Bennett's strategy by several *plans*. A *run* of `annealing` is
//! a series of *sweeps*, each of which chooses the moves of every node afresh.

use std::time::Duration;

use super::annealing::Annealer;
use super::checkpoints::CheckpointPlan;
use super::problem::{NodeMove, Objective, PebblingProblem, Schedule, ScheduleScore};
use crate::search::{Decided, Pacer, Search, Undecided, check_system_memory, parallel_map};
use crate::text::{Remedy, text};

/// The sweeps of one run of annealing, after which a fresh start gains more.
const SWEEPS: u32 = 20_000;
/// The sweeps of the one run that a [`quick_schedule`] makes.
const QUICK_SWEEPS: u32 = 2000;
/// Annealing stops once so many fresh starts in a row have gained nothing.
const PATIENCE: u32 = 6;
/// The most turns that are spent to keep within a supply.
const MOST_TURNS: usize = 10_000_000;
/// With no more nodes than this, the exact search is quicker than the annealing that would bound
/// it.
const FEW_NODES: usize = 16;
/// With more nodes than this, annealing seldom has the time to beat Bennett's strategy.
const MANY_NODES: usize = 20_000;
/// About how long it takes, for each move, to make timelines of a schedule and to turn them back.
/// Neither step looks at the clock.
const TIME_TO_CONVERT_A_MOVE: Duration = Duration::from_nanos(500);

/// Returns a schedule that is found in a fixed number of steps, and so is always the same unless
/// the budget runs out. The exact search takes it as the clearing to beat.
pub(super) fn quick_schedule(
    problem: &PebblingProblem,
    objective: Objective,
    search: &Search,
) -> Schedule {
    let mut heuristic = Heuristic::new(problem, objective, Duration::ZERO, search);
    for plan in CheckpointPlan::all(problem) {
        if heuristic.try_checkpoints(plan).is_err() {
            break;
        }
    }
    if problem.len() > FEW_NODES {
        heuristic.anneal_once();
    }
    heuristic.best
}

/// Returns the best schedule that all the threads find in the search's time, leaving
/// `time_per_move` unspent for each of its moves. They stop sooner if they stop gaining. It is
/// undecided if none is found within the supply.
pub(super) fn good_schedule(
    problem: &PebblingProblem,
    objective: Objective,
    time_per_move: Duration,
    search: &Search,
) -> Decided<Schedule> {
    let mut heuristic = Heuristic::new(problem, objective, time_per_move, search);
    Pacer::new(search).hold(heuristic.bytes())?;
    // Bennett's strategy goes first, and tries no further plan once only this much time is left.
    let time_for_annealing =
        if problem.len() > MANY_NODES { Duration::ZERO } else { search.remaining() / 2 };
    for plan in CheckpointPlan::all(problem) {
        let has_time = heuristic.shortened_search().remaining() > time_for_annealing;
        if !has_time || heuristic.try_checkpoints(plan).is_err() {
            break;
        }
    }
    heuristic.anneal_until_stuck();
    if heuristic.best.peak > problem.supply {
        return Err(heuristic.why_over_supply());
    }
    Ok(heuristic.best)
}

/// The best schedule of a problem so far, and the ways to improve on it.
struct Heuristic<'a> {
    problem: &'a PebblingProblem,
    objective: Objective,
    /// The time that must be left, for each move of the best schedule, when the search ends.
    time_per_move: Duration,
    search: &'a Search,
    /// The shortest schedule that there could be, from which annealing starts.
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

    fn score(&self, schedule: &Schedule) -> ScheduleScore {
        self.problem.score(self.objective, schedule.peak, schedule.turns())
    }

    /// Returns whether no schedule could be better than the best so far.
    fn is_perfect(&self) -> bool {
        let low_enough = match self.objective {
            Objective::FewestTurns => self.problem.supply,
            Objective::FewestPebbles => self.problem.least_peak(),
        };
        self.best.turns() == self.straight.turns() && self.best.peak <= low_enough
    }

    /// Keeps `schedule` if it is better than the best so far.
    fn offer(&mut self, schedule: Schedule) {
        if self.score(&schedule) < self.score(&self.best) {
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

    /// Tries Bennett's strategy by one `plan`. Fails if the time runs out.
    fn try_checkpoints(&mut self, plan: CheckpointPlan) -> Decided<()> {
        if self.is_perfect() {
            return Ok(());
        }
        let working_bytes = CheckpointPlan::working_bytes(self.problem);
        if !self.has_memory_for(working_bytes + self.straight.turns() * size_of::<NodeMove>()) {
            self.has_lacked_memory = true;
            return Ok(());
        }
        let turns_in_memory = (self.spare_memory() - working_bytes) / size_of::<NodeMove>();
        let most_turns = self.useful_turns().min(turns_in_memory).min(self.affordable_turns());
        let found = plan.schedule(self.problem, most_turns, &self.shortened_search())?;
        if let Some(schedule) = found
            && schedule.turns() <= self.affordable_turns()
        {
            self.offer(schedule);
        }
        Ok(())
    }

    /// Returns the most turns that a new schedule could take and still be wanted.
    fn useful_turns(&self) -> usize {
        let nodes = self.problem.len();
        match self.objective {
            Objective::FewestTurns if self.best.peak <= self.problem.supply => self.best.turns(),
            Objective::FewestTurns => MOST_TURNS,
            // With no supply to meet, no more turns are spent than fit in a record, unless the
            // graph itself is near that limit.
            Objective::FewestPebbles => (MOST_TURNS / 4).clamp(9 * nodes, 200 * nodes),
        }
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

    /// Makes one short run of annealing, with a fixed seed. That keeps `quick_schedule` the same
    /// from call to call.
    fn anneal_once(&mut self) {
        let has_memory = self.has_memory_for(Annealer::least_bytes(self.problem));
        if self.is_perfect() || !has_memory || self.search.check().is_err() {
            return;
        }
        let annealer = Annealer {
            problem: self.problem,
            users: &self.problem.needs.reversed(),
            first: &self.straight,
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
            let peak = self.best.peak;
            let turns = self.best.turns();
            search
                .report(|| text!("{turns} turns with {peak} pebbles", "石 {peak} 個で {turns} 手"));
        }
    }
}
