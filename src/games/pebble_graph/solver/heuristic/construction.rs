//! Constructs schedules in each way that there is, and keeps the best. Nothing is constructed unless
//! the board starts empty. Given the time, the result is always the same.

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
            return self.try_checkpoints(false);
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
        if self.claim_memory(KnillPlanner::BYTES) {
            orders.sort_by_cached_key(|order| orders::total_lifetime(problem, order));
            self.try_knill(&orders[0])?;
            orders
                .insert(1, orders::smoothed(problem, users, &orders[0], &self.shortened_search())?);
            for (index, order) in orders.iter().enumerate().skip(1) {
                if !orders[..index].contains(order) {
                    self.try_knill(order)?;
                }
            }
        }
        self.try_checkpoints(true)?;

        // 3. Whatever peak has been reached, a schedule may as well use it throughout.
        if !self.has_met_supply() {
            self.offer_polished(self.best.clone(), self.best.peak);
        }
        Ok(())
    }

    /// Tries Knill's plans for one `order` of the nodes: those for the supply, or if none of them
    /// meets it, the one for the fewest pebbles.
    fn try_knill(&mut self, order: &[usize]) -> Decided<()> {
        let problem = self.problem;
        let search = &self.shortened_search();
        if self.objective == Objective::LeastCost {
            self.try_knill_for_supply(order, false)?;
            if problem.ghosts == problem.len() {
                self.try_knill_for_supply(order, true)?;
            }
        }
        if self.has_met_supply() {
            return Ok(());
        }
        // A table for smaller rooms tells them apart more finely.
        let mut most_room = problem.len();
        loop {
            let planner = KnillPlanner::new(problem, order, most_room, false, search)?;
            let Some(room) = planner.least_room(self.most_turns(1)) else { return Ok(()) };
            if 4 * room > most_room {
                self.offer_plan(planner.moves(room, self.most_turns(1)));
                return Ok(());
            }
            most_room = 2 * room;
        }
    }

    fn try_knill_for_supply(&mut self, order: &[usize], has_ghosts: bool) -> Decided<()> {
        let supply = self.problem.supply;
        let search = &self.shortened_search();
        let planner = KnillPlanner::new(self.problem, order, 2 * supply, has_ghosts, search)?;
        let mut rooms =
            Vec::from(ROOMS_PER_SUPPLY.map(|multiple| (supply as f64 * multiple) as usize));
        rooms.dedup();
        for room in rooms {
            search.check()?;
            let peak = self.offer_plan(planner.moves(room, self.most_turns(MOST_WASTE)));
            if peak.is_some_and(|peak| peak > supply) {
                break;
            }
        }
        Ok(())
    }

    /// Offers the `moves` of a plan polished, if there are any, and returns the peak that they come to.
    fn offer_plan(&mut self, moves: Option<Vec<NodeMove>>) -> Option<usize> {
        Some(self.offer_polished(self.problem.schedule(moves?), self.spendable_pebbles()))
    }

    /// Tries Bennett's strategy by each plan. Those that come near the best are polished if it `may_polish`, and
    /// otherwise this takes little memory.
    pub(super) fn try_checkpoints(&mut self, may_polish: bool) -> Decided<()> {
        let working_bytes = CheckpointPlan::working_bytes(self.problem);
        let least_bytes = working_bytes + self.straight.turns() * size_of::<NodeMove>();
        // Annealing does better on a small problem, so it is left half of the time.
        let reserve =
            if self.can_anneal_whole() { self.search.remaining() / 2 } else { Duration::ZERO };
        for plan in CheckpointPlan::all(self.problem) {
            if self.is_perfect() || !self.claim_memory(least_bytes) {
                break;
            }
            // Where Knill's plan meets the supply, one with fixed levels does no better.
            if may_polish && self.has_met_supply() && !plan.is_flat() {
                break;
            }
            let search = self.shortened_search().leaving(reserve);
            let most_turns = self.most_turns(if may_polish { MOST_WASTE } else { 1 });
            let Ok(found) = plan.schedule(self.problem, most_turns, &search) else { break };
            let Some(schedule) = found else { continue };
            if may_polish && schedule.peak < 2 * self.best.peak {
                self.offer_polished(schedule, self.spendable_pebbles());
            } else {
                self.offer(schedule);
            }
        }
        self.shortened_search().check()
    }

    /// Offers `schedule` polished, with spare pebbles spent up to the peak `pebbles`, and returns the
    /// peak that it comes to. It is polished both with ghosts and without, so that ghosts never make
    /// the result worse.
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
            && self.claim_memory(turns.saturating_mul(bytes_per_move))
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
