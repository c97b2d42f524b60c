//! Simulated annealing of [`Timelines`], by which `heuristic` improves a schedule, that is, a list
//! of moves that clears the board. A *timeline* is the moves of one node, each in a numbered
//! *round*.
//!
//! A *sweep* redraws the timeline of every node in turn: `sampler` picks the cheapest, given a
//! price for each move, a price for holding a pebble, and random noise. From sweep to sweep of a
//! *run* the prices rise against the noise, and time is cut into ever more rounds.
//!
//! The constants here were tuned on the ISCAS85 benchmark circuits.

use super::super::problem::{Objective, PebblingProblem, Schedule};
use super::sampler::{SweepParameters, TimelineSampler, TrialRounds};
use super::timelines::Timelines;
use crate::games::pebble_graph::graph::AdjacencyLists;
use crate::search::Search;

/// No more rounds than this are added, since every redrawing passes over them.
const MOST_ADDED_ROUNDS: usize = 1 << 13;

/// The share of a run after which moves become so dear that only turns are saved.
const FINAL_STAGE: f32 = 0.96;

/// The bytes that a run takes for each node, and for each move of its schedule.
const BYTES_PER_NODE: usize = 240;
const BYTES_PER_MOVE: usize = 80;

/// A number that goes from `start` to `end` in the course of a run, by a steady factor.
#[derive(Clone, Copy)]
struct GeometricRamp {
    start: f32,
    end: f32,
}

impl GeometricRamp {
    /// Returns the number when this share of the run is `done`.
    fn at(self, done: f32) -> f32 {
        self.start * (self.end / self.start).powf(done)
    }
}

/// How the [`SweepParameters`] change during a run. This is a schedule in annealing's own sense,
/// and has no moves.
struct CoolingSchedule {
    /// The rounds, as a multiple of those of the first schedule.
    rounds: GeometricRamp,
    move_price: GeometricRamp,
    pebble_price: GeometricRamp,
    /// The logarithm of how many times dearer a pebble is at the peak than on an empty board.
    steepness: GeometricRamp,
    trials: TrialRounds,
}

const FOR_FEWEST_PEBBLES: CoolingSchedule = CoolingSchedule {
    rounds: GeometricRamp { start: 3.0, end: 53.0 },
    move_price: GeometricRamp { start: 1.1, end: 2.1 },
    pebble_price: GeometricRamp { start: 9.0, end: 460.0 },
    steepness: GeometricRamp { start: 8.0, end: 65.0 },
    trials: TrialRounds { overall: 12, per_window: 3 },
};

const FOR_LEAST_COST: CoolingSchedule = CoolingSchedule {
    rounds: GeometricRamp { start: 5.0, end: 30.0 },
    move_price: GeometricRamp { start: 1.1, end: 30.0 },
    pebble_price: GeometricRamp { start: 3.0, end: 450.0 },
    steepness: GeometricRamp { start: 20.0, end: 65.0 },
    trials: TrialRounds { overall: 8, per_window: 5 },
};

impl CoolingSchedule {
    /// Returns the parameters of a sweep when this share of the run is `done` and the timelines
    /// have this `peak`. A `penalty` above 1 makes pebbles dearer and moves cheaper.
    fn parameters(&self, done: f32, peak: usize, penalty: f32) -> SweepParameters {
        let final_factor = if done > FINAL_STAGE { 4.0 } else { 1.0 };
        SweepParameters {
            move_price: self.move_price.at(done) / penalty.max(1.0).powf(0.2) * final_factor,
            pebble_price: self.pebble_price.at(done) * penalty,
            steepness: (self.steepness.at(done) / peak as f32).min(2.5),
            trials: self.trials,
        }
    }
}

/// What the runs of annealing on one problem share.
pub(super) struct Annealer<'a> {
    pub(super) problem: &'a PebblingProblem,
    /// For each node, those that need it.
    pub(super) users: &'a AdjacencyLists,
    /// The schedule from which a run starts.
    pub(super) first: &'a Schedule,
    /// A cost that no schedule is below.
    pub(super) least_cost: u64,
    pub(super) objective: Objective,
    /// The bytes that one run may take.
    pub(super) memory: usize,
    pub(super) search: &'a Search,
}

impl Annealer<'_> {
    /// Returns about how much memory a run takes at its start, when a node has at most two moves.
    pub(super) fn least_bytes(problem: &PebblingProblem) -> usize {
        run_bytes(problem, 2 * problem.len())
    }

    /// Makes one run, and returns the best schedule that it met. `progress` is given the sweeps so
    /// far, and returns the share of the run that is done. The run ends when that reaches 1, or
    /// when its time or memory is used up.
    pub(super) fn run(&self, seed: u64, progress: impl Fn(u32) -> f32) -> Schedule {
        let problem = self.problem;
        let cooling = match self.objective {
            Objective::LeastCost => FOR_LEAST_COST,
            Objective::FewestPebbles | Objective::FewestPebblesAtLeastCost => FOR_FEWEST_PEBBLES,
        };
        let mut timelines = Timelines::new(problem, self.users, self.first);
        let first_rounds = timelines.rounds;
        let mut sampler = TimelineSampler::new(seed);
        let mut best = timelines.clone();
        let mut best_score = None;
        // Under a supply, this factor on the price of pebbles steers the peak toward the supply.
        let mut penalty = 1_f32;

        for sweep in 0.. {
            // 1. Cut time finer, once that would add a quarter to the rounds.
            let done = progress(sweep);
            let rounds = (cooling.rounds.at(done) * first_rounds as f32) as usize;
            let rounds = rounds.min(first_rounds + MOST_ADDED_ROUNDS);
            if rounds >= timelines.rounds * 5 / 4 && done < 1.0 {
                timelines.stretch(rounds);
            }

            // 2. Keep the timelines if they are the best so far.
            let loads = timelines.loads();
            let peak = loads.iter().copied().max().unwrap_or(0);
            let cost = timelines.cost();
            let score = problem.score(self.objective, peak, cost);
            if best_score.is_none_or(|best_score| score < best_score) {
                best_score = Some(score);
                best.lines.clone_from(&timelines.lines);
            }

            // 3. Stop at the end of the run or of the budget, or if nothing could be better.
            let has_supply = self.objective == Objective::LeastCost;
            let is_perfect = has_supply && peak <= problem.supply && cost == self.least_cost;
            let is_too_large = run_bytes(problem, timelines.turns()) > self.memory;
            if done >= 1.0 || is_perfect || is_too_large || self.search.check().is_err() {
                break;
            }

            // 4. Set the prices, and redraw each node.
            if has_supply {
                let step = if peak > problem.supply { 1.04 } else { 0.96 };
                penalty = (penalty * step).clamp(1e-3, 100.0);
            }
            let parameters = cooling.parameters(done, peak, penalty);
            sampler.prepare(&timelines, &loads, &parameters);
            for index in 0..problem.len() {
                if index % 256 == 255 && self.search.check().is_err() {
                    break;
                }
                // Sweeps go up and down the graph by turns.
                let node = if sweep % 2 == 0 { index } else { problem.len() - 1 - index };
                sampler.redraw(&mut timelines, node, &parameters);
            }
        }
        best.schedule()
    }
}

/// Returns about how much memory a run takes while its timelines have so many `turns`.
fn run_bytes(problem: &PebblingProblem, turns: usize) -> usize {
    problem.needs.bytes() + BYTES_PER_NODE * problem.len() + BYTES_PER_MOVE * turns
}
