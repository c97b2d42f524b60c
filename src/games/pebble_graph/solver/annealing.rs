//! Simulated annealing of [`Timelines`]: prices rise against the noise, and time is cut ever finer.
//!
//! The figures here were tuned on the ISCAS85 circuits.

use super::problem::{Aim, Schedule};
use super::sampler::{Climate, Sampler};
use super::timelines::Timelines;
use crate::search::Search;

/// No more rounds than this are added, since every redrawing passes over them.
const ROUNDS: usize = 1 << 13;

/// Each figure at the start and at the end. Between them it changes by a steady factor.
struct Cooling {
    /// As a multiple of those of the first schedule.
    rounds: [f32; 2],
    change: [f32; 2],
    pressure: [f32; 2],
    /// Between no load and the peak.
    steepness: [f32; 2],
    tries: (usize, usize),
}

const FOR_PEBBLES: Cooling = Cooling {
    rounds: [3.0, 53.0],
    change: [1.1, 2.1],
    pressure: [9.0, 460.0],
    steepness: [8.0, 65.0],
    tries: (12, 3),
};
const FOR_TURNS: Cooling = Cooling {
    rounds: [5.0, 30.0],
    change: [1.1, 30.0],
    pressure: [3.0, 450.0],
    steepness: [20.0, 65.0],
    tries: (8, 5),
};

/// The share of a run after which only turns are pared.
const PARING: f32 = 0.96;

/// Improves on `timelines` while `progress`, which is given the sweeps so far, is below 1. Gives
/// the best that it met.
pub(super) fn anneal(
    mut timelines: Timelines<'_>,
    aim: Aim,
    seed: u64,
    search: &Search,
    progress: impl Fn(u32) -> f32,
) -> Schedule {
    let (problem, first_rounds, fewest_turns) =
        (timelines.problem, timelines.rounds, timelines.problem.straight().moves.len());
    let cooling = if aim == Aim::Turns { FOR_TURNS } else { FOR_PEBBLES };
    let (mut sampler, mut best, mut best_score) =
        (Sampler::new(seed), timelines.clone(), (usize::MAX, 0));
    // Under a supply, this steers the peak toward it.
    let mut push = 1_f32;
    for sweep in 0.. {
        let done = progress(sweep);
        let now = |[start, end]: [f32; 2]| start * (end / start).powf(done);
        let rounds =
            ((now(cooling.rounds) * first_rounds as f32) as usize).min(first_rounds + ROUNDS);
        if rounds >= timelines.rounds * 5 / 4 && done < 1.0 {
            timelines.stretch(rounds);
        }
        let loads = timelines.loads();
        let peak = loads.iter().copied().max().unwrap_or(0);
        let score = problem.score(aim, peak, timelines.turns());
        if score < best_score {
            best_score = score;
            best.lines.clone_from(&timelines.lines);
        }
        if done >= 1.0
            || search.check().is_err()
            || (aim == Aim::Turns && score == (problem.supply, fewest_turns))
        {
            break;
        } else if aim == Aim::Turns {
            push = (push * if peak > problem.supply { 1.04 } else { 0.96 }).clamp(1e-3, 100.0);
        }
        let climate = Climate {
            change: now(cooling.change) / push.max(1.0).powf(0.2)
                * if done > PARING { 4.0 } else { 1.0 },
            pressure: now(cooling.pressure) * push,
            steepness: (now(cooling.steepness) / peak as f32).min(2.5),
            tries: cooling.tries,
        };
        sampler.prepare(&timelines, &loads, &climate);
        for index in
            (0..problem.len()).take_while(|index| index % 256 < 255 || search.check().is_ok())
        {
            sampler.redraw(
                &mut timelines,
                if sweep % 2 == 0 { index } else { problem.len() - 1 - index },
                &climate,
            );
        }
    }
    best.schedule()
}
