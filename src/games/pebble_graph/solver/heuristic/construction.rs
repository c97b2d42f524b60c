//! Constructs schedules in each way that there is, and keeps the best. Nothing is constructed unless
//! the board starts empty. Given the time, the result is always the same.

use std::collections::VecDeque;
use std::time::Duration;

use super::super::problem::{NodeMove, Objective, Schedule};
use super::checkpoints::CheckpointPlan;
use super::knill::KnillPlanner;
use super::output_order::{best_eager_schedule, eager_schedule};
use super::polish::{Spending, polished};
use super::stays::Stays;
use super::{Heuristic, orders};
use crate::search::Decided;

/// The most turns that are spent to keep within a supply.
const MOST_TURNS: usize = 10_000_000;

/// About how many nodes and needs are visited in the search for a good order of the outputs. Ten times
/// as many are if that is the only way to lower the peak, or may well meet the supply.
const WORK_ON_OUTPUTS: usize = 2_000_000;

/// Polishing lowers a plan's peak. So plans are made for these multiples of the supply in turn, until
/// one no longer fits.
const ROOMS_PER_SUPPLY: [f64; 8] = [1.0, 1.02, 1.05, 1.1, 1.2, 1.4, 1.7, 2.0];

/// A schedule is given up once it has so many times the turns of the best, since polishing would not
/// make up for that.
const MOST_WASTE: usize = 10;

/// About how long polishing takes for each move, before it can stop.
const TIME_TO_POLISH_A_MOVE: Duration = Duration::from_micros(1);

impl Heuristic<'_> {
    /// Tries each construction, from the quickest on. Fails if the time runs out.
    pub(super) fn construct(&mut self) -> Decided<()> {
        let problem = self.problem;
        if self.is_perfect() || !problem.starts_empty() {
            return Ok(());
        }
        if !self.can_polish(self.straight.turns()) {
            return self.try_all_checkpoints();
        }
        let users = &problem.needs.reversed();

        // 1. Eager clean-up costs nothing, and may be all that is needed.
        let mut orders = Vec::new();
        for order in orders::plain(problem) {
            self.shortened_search().check()?;
            let narrow = orders::narrowed(problem, users, &order);
            self.offer(eager_schedule(problem, &order));
            self.offer(eager_schedule(problem, &narrow));
            orders.extend([narrow, order]);
        }
        let only_lowers_peak = self.objective == Objective::FewestPebblesAtLeastCost;
        if !self.is_perfect() {
            let is_near =
                self.objective == Objective::LeastCost && self.best.peak <= 2 * problem.supply;
            let work = WORK_ON_OUTPUTS * if only_lowers_peak || is_near { 10 } else { 1 };
            let search = self.shortened_search();
            let search = search.ending_within(search.remaining() / 2);
            self.offer(best_eager_schedule(problem, self.low_enough(), work, &search));
        }
        if self.is_perfect() || only_lowers_peak {
            return Ok(());
        }

        // 2. Checkpoints trade moves for pebbles. The narrower the order, the fewer they are.
        if !self.fits_in_memory(KnillPlanner::BYTES) {
            return self.try_all_checkpoints();
        }
        orders.sort_by_cached_key(|order| orders::total_lifetime(problem, order));
        self.try_knill_for_supply(&orders[0])?;

        // 3. Bennett's strategy reaches supplies that are smaller than one of Knill's blocks. It has
        // half of the time now, and what is left later.
        let mut plans = VecDeque::from(CheckpointPlan::all(problem));
        if !self.has_met_supply() {
            self.try_checkpoints(&mut plans, self.search.remaining() / 2);
            self.try_knill_for_fewest_pebbles(&orders[0])?;
        }

        // 4. Other orders, or making each output by itself, may do better.
        orders.insert(1, orders::smoothed(problem, users, &orders[0], &self.shortened_search())?);
        for (index, order) in orders.iter().enumerate().skip(1) {
            if !orders[..index].contains(order) {
                self.try_knill_for_supply(order)?;
                self.try_knill_for_fewest_pebbles(order)?;
            }
        }
        if let Some(flat) = CheckpointPlan::flat(problem) {
            let found =
                flat.schedule(problem, self.most_turns(MOST_WASTE), &self.shortened_search())?;
            self.offer_plan(found.map(|schedule| schedule.moves));
        }
        if !self.has_met_supply() {
            self.try_checkpoints(&mut plans, self.time_for_annealing());
        }

        // 5. The best may not have been polished. Whatever its peak, it may as well use that throughout.
        self.offer_polished(self.best.clone(), self.spendable_pebbles());
        if !self.has_met_supply() {
            self.offer_polished(self.best.clone(), self.best.peak);
        }
        Ok(())
    }

    /// Gives whether Knill's plans have ghosts, for each kind of plan that the game allows.
    fn kinds_of_plan(&self) -> &'static [bool] {
        if self.problem.ghosts == self.problem.len() { &[false, true] } else { &[false] }
    }

    /// Tries Knill's plans for one `order` of the nodes and for the supply, if there is one to meet.
    fn try_knill_for_supply(&mut self, order: &[usize]) -> Decided<()> {
        if self.objective != Objective::LeastCost {
            return Ok(());
        }
        let supply = self.problem.supply;
        let search = &self.shortened_search();
        let mut rooms =
            Vec::from(ROOMS_PER_SUPPLY.map(|multiple| (supply as f64 * multiple) as usize));
        rooms.dedup();
        for &has_ghosts in self.kinds_of_plan() {
            let planner = KnillPlanner::new(self.problem, order, 2 * supply, has_ghosts, search)?;
            for &room in &rooms {
                search.check()?;
                let peak = self.offer_plan(planner.moves(room, self.most_turns(MOST_WASTE)));
                if peak.is_some_and(|peak| peak > supply) {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Tries Knill's plans for one `order` and the fewest pebbles, unless the supply has been met.
    fn try_knill_for_fewest_pebbles(&mut self, order: &[usize]) -> Decided<()> {
        let search = &self.shortened_search();
        for &has_ghosts in self.kinds_of_plan() {
            // A table for smaller rooms tells them apart more finely.
            let mut most_room = 2 * self.best.peak;
            while !self.has_met_supply() {
                let planner =
                    KnillPlanner::new(self.problem, order, most_room, has_ghosts, search)?;
                let Some(pebbles) = planner.fewest_pebbles(self.most_turns(1)) else { break };
                if 4 * pebbles > most_room {
                    self.offer_plan(planner.moves(pebbles, self.most_turns(1)));
                    break;
                }
                most_room = 2 * pebbles;
            }
        }
        Ok(())
    }

    /// Offers the `moves` of a plan polished, if there are any, and returns the peak that they come to.
    fn offer_plan(&mut self, moves: Option<Vec<NodeMove>>) -> Option<usize> {
        Some(self.offer_polished(self.problem.schedule(moves?), self.spendable_pebbles()))
    }

    /// Tries Bennett's strategy by every plan, which is quick on a small problem, and takes little
    /// memory on a large one.
    pub(super) fn try_all_checkpoints(&mut self) -> Decided<()> {
        self.try_checkpoints(
            &mut CheckpointPlan::all(self.problem).into(),
            self.time_for_annealing(),
        );
        self.shortened_search().check()
    }

    /// Tries Bennett's strategy by some `plans` in turn, with no polishing, until only the time in
    /// `reserve` is left. The plans that it does not finish stay in the list.
    fn try_checkpoints(&mut self, plans: &mut VecDeque<CheckpointPlan>, reserve: Duration) {
        let working_bytes = CheckpointPlan::working_bytes(self.problem);
        let least_bytes = working_bytes + self.straight.turns() * size_of::<NodeMove>();
        while let Some(plan) = plans.front()
            && !self.is_perfect()
            && self.fits_in_memory(least_bytes)
        {
            let search = self.shortened_search().leaving(reserve);
            let Ok(found) = plan.schedule(self.problem, self.most_turns(1), &search) else { break };
            plans.pop_front();
            if let Some(schedule) = found {
                self.offer(schedule);
            }
        }
    }

    /// Returns the time that is left to annealing, which does better on a small problem.
    fn time_for_annealing(&self) -> Duration {
        if self.can_anneal_whole() { self.search.remaining() / 2 } else { Duration::ZERO }
    }

    /// Offers `schedule` polished, with spare pebbles spent up to the peak `pebbles`, and returns the
    /// peak that it comes to. It is polished both with ghosts and without, since either may do better.
    fn offer_polished(&mut self, schedule: Schedule, pebbles: usize) -> usize {
        let mut lowest_peak = schedule.peak;
        for ghosts in [false, true] {
            if (!ghosts || self.problem.ghosts > 0) && self.can_polish(schedule.turns()) {
                let spending = Spending { pebbles, ghosts };
                let better = polished(self.problem, &schedule, spending, &self.shortened_search());
                lowest_peak = lowest_peak.min(better.peak);
                self.offer(better);
            }
        }
        self.offer(schedule);
        lowest_peak
    }

    /// Returns the peak up to which polishing may spend pebbles.
    fn spendable_pebbles(&self) -> usize {
        if self.objective == Objective::LeastCost { self.problem.supply } else { 0 }
    }

    /// Returns whether there is the time and the memory to polish a schedule of so many `turns`.
    pub(super) fn can_polish(&mut self, turns: usize) -> bool {
        let needs_per_node = self.problem.needs.total().div_ceil(self.problem.len());
        let bytes_per_move = Stays::BYTES_PER_MOVE + needs_per_node * size_of::<u32>();
        TIME_TO_POLISH_A_MOVE * turns as u32 <= self.shortened_search().remaining()
            && self.fits_in_memory(turns.saturating_mul(bytes_per_move))
    }

    /// Returns the most turns that a new schedule could take and still be wanted, if it may later
    /// shrink by the factor `waste`.
    fn most_turns(&self, waste: usize) -> usize {
        let nodes = self.problem.len();
        let wanted = match self.objective {
            Objective::LeastCost if self.has_met_supply() => waste * self.best.turns(),
            Objective::LeastCost => MOST_TURNS,
            // With no supply to meet, no more turns are spent than fit in a record, unless the
            // graph itself is near that limit.
            _ => (MOST_TURNS / 4).clamp(9 * nodes, 200 * nodes),
        };
        let spare_memory =
            self.spare_memory().saturating_sub(CheckpointPlan::working_bytes(self.problem));
        wanted.min(self.affordable_turns()).min(spare_memory / size_of::<NodeMove>())
    }
}
