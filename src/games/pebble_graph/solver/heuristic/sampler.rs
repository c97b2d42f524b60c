//! Draws one node's whole timeline again, given those of its neighbours.
//!
//! Each move has a price, and so has holding a pebble between two rounds, which rises exponentially
//! with the load there. Viterbi's algorithm finds the cheapest timeline among some random rounds,
//! after Gumbel noise is taken off the price of each move: this is the perturb-and-MAP sampling of
//! Papandreou and Yuille.
//!
//! A *timeline* is the moves of one node, each in a numbered *round*, and a *load* is the number of
//! pebbles between two rounds (see `timelines`). A *holding* is what a node has: nothing, a pebble
//! or a ghost. `annealing` makes the *sweeps*, each of which calls `prepare` once and then `redraw`
//! for every node.

use std::ops::Range;

use super::timelines::{TimedMove, Timelines};
use crate::draw::Holding;
use crate::search::Bits;

/// The cost of what cannot be done.
const NEVER: f32 = f32::INFINITY;

/// The noise is drawn from a table of 2 to this power values, so one random word gives three draws.
const NOISE_BITS: usize = 10;
const NOISE_VALUES: usize = 1 << NOISE_BITS;

/// No move is priced below this share of a typical one. The noise would otherwise fill the timeline
/// of a cheap node with moves that serve nothing.
const LEAST_SHARE_OF_PRICE: f32 = 0.3;

/// The place of each holding in an array that has something for each.
const NOTHING: usize = Holding::Nothing as usize;
const PEBBLE: usize = Holding::Pebble as usize;
const GHOST: usize = Holding::Ghost as usize;

/// What the timelines of one sweep are drawn under. The noise is the unit of price, so higher
/// prices are a lower temperature.
pub(super) struct SweepParameters {
    /// The price of a typical move.
    pub(super) move_price: f32,
    /// The price of holding one more pebble from the first round to the last.
    pub(super) pebble_price: f32,
    /// The logarithm of how many times dearer a round gets with each pebble.
    pub(super) steepness: f32,
    pub(super) trials: TrialRounds,
}

/// How many random rounds are tried for a node's moves.
#[derive(Clone, Copy)]
pub(super) struct TrialRounds {
    /// So many are spread over all the rounds.
    pub(super) overall: usize,
    /// So many more are tried in each window.
    pub(super) per_window: usize,
}

/// What matters to a node in each of 64 rounds, as a bit for each round.
#[derive(Clone, Copy, Default)]
struct RoundMarks {
    /// Another node moves, and needs this one's pebble.
    needed: u64,
    /// Any move will be tried.
    any_move: u64,
    /// Only making a ghost will be tried.
    ghost_only: u64,
}

/// One round of Viterbi's algorithm.
struct ViterbiStep {
    round: usize,
    /// For each holding, what the cheapest way to have it after the round held before the round.
    previous: [Holding; 3],
}

/// Redraws timelines, and keeps the prices in step with them. Its lists are reused from node to
/// node.
pub(super) struct TimelineSampler {
    random: fastrand::Rng,
    /// The quantiles of the Gumbel distribution.
    noise: [f32; NOISE_VALUES],
    /// The price of one more pebble before each round.
    prices: Vec<f32>,
    /// The factor by which one more pebble raises a price.
    price_factor: f32,
    /// The ghosts in each round, or empty if their limit cannot matter. A ghost counts in the
    /// rounds that make it and end it.
    ghosts: Vec<u32>,
    marks: Vec<RoundMarks>,
    /// The node's *windows*: the ranges of rounds in which all that it needs has a pebble.
    windows: Vec<Range<usize>>,
    /// Where `find_windows` builds the next `windows`.
    narrower_windows: Vec<Range<usize>>,
    steps: Vec<ViterbiStep>,
    /// The timeline that `trace_back` has made, until it replaces the node's own.
    new_line: Vec<TimedMove>,
}

impl TimelineSampler {
    pub(super) fn new(seed: u64) -> Self {
        let gumbel_quantile = |index: usize| {
            let probability = (index as f32 + 0.5) / NOISE_VALUES as f32;
            -(-probability.ln()).ln()
        };
        Self {
            random: fastrand::Rng::with_seed(seed),
            noise: std::array::from_fn(gumbel_quantile),
            prices: Vec::new(),
            price_factor: 1.0,
            ghosts: Vec::new(),
            marks: Vec::new(),
            windows: Vec::new(),
            narrower_windows: Vec::new(),
            steps: Vec::new(),
            new_line: Vec::new(),
        }
    }

    /// Sets the prices for a sweep over `timelines`, which have these `loads`.
    pub(super) fn prepare(
        &mut self,
        timelines: &Timelines<'_>,
        loads: &[usize],
        parameters: &SweepParameters,
    ) {
        let peak = loads.iter().copied().max().unwrap_or(0);
        // The exponent has a floor, so that no price rounds to zero.
        let relative_price =
            |load: usize| (-parameters.steepness * (peak - load) as f32).max(-25.0).exp();
        let price_by_load = Vec::from_iter((0..=peak).map(relative_price));
        self.prices = loads.iter().map(|&load| price_by_load[load]).collect();
        let scale = parameters.pebble_price / sum(&self.prices);
        for price in &mut self.prices {
            *price *= scale;
        }
        self.price_factor = parameters.steepness.exp();
        self.marks.resize(timelines.rounds.div_ceil(64), RoundMarks::default());

        let problem = timelines.problem;
        if 0 < problem.ghosts && problem.ghosts < problem.len() {
            self.ghosts = vec![0; timelines.rounds];
            for node in 0..problem.len() {
                self.count_ghosts(timelines, node, 1);
            }
        }
    }

    /// Gives `node` a new timeline, which fits those of all the other nodes. If the rounds that are
    /// tried allow none, the old one stays.
    pub(super) fn redraw(
        &mut self,
        timelines: &mut Timelines<'_>,
        node: usize,
        parameters: &SweepParameters,
    ) {
        self.count_ghosts(timelines, node, -1);
        self.find_windows(timelines, node);
        self.mark_needed_rounds(timelines, node);
        self.mark_random_rounds(timelines.rounds, parameters.trials);
        self.mark_present_rounds(timelines, node);
        let costs = self.viterbi(timelines, node, parameters.move_price);
        let goal = timelines.problem.goal[node];
        if costs[goal as usize] < NEVER {
            self.trace_back(goal);
            self.reprice(timelines, node);
            std::mem::swap(&mut timelines.lines[node], &mut self.new_line);
        }
        self.count_ghosts(timelines, node, 1);
    }

    /// Adds `gain` to the count of each round in which `node` has a ghost.
    fn count_ghosts(&mut self, timelines: &Timelines<'_>, node: usize, gain: i32) {
        if self.ghosts.is_empty() {
            return;
        }
        for span in timelines.spans(node, Holding::Ghost) {
            let rounds = span.start.saturating_sub(1)..timelines.rounds.min(span.end + 1);
            for count in &mut self.ghosts[rounds] {
                *count = count.wrapping_add_signed(gain);
            }
        }
    }

    /// Finds the windows of `node`, by intersecting the spans in which each of its needs is
    /// pebbled.
    fn find_windows(&mut self, timelines: &Timelines<'_>, node: usize) {
        self.windows.clear();
        self.windows.push(0..timelines.rounds);
        for need in timelines.problem.needs.of(node) {
            self.narrower_windows.clear();
            let mut rest = &self.windows[..];
            for span in timelines.spans(need, Holding::Pebble) {
                while let [window, later @ ..] = rest {
                    let common = span.start.max(window.start)..span.end.min(window.end);
                    if !common.is_empty() {
                        self.narrower_windows.push(common);
                    }
                    if window.end > span.end {
                        break;
                    }
                    rest = later;
                }
            }
            std::mem::swap(&mut self.windows, &mut self.narrower_windows);
        }
    }

    /// Marks the rounds in which other nodes need `node`. If there are ghosts, one is tried soon
    /// after each of those rounds.
    fn mark_needed_rounds(&mut self, timelines: &Timelines<'_>, node: usize) {
        let has_ghosts = timelines.problem.ghosts > 0;
        for user in timelines.users.of(node) {
            for &TimedMove { round, to } in &timelines.lines[user] {
                if to == Holding::Ghost {
                    continue;
                }
                self.marks[round / 64].needed |= bit(round);
                if has_ghosts {
                    let soon = (round + self.random.usize(1..=8)).min(timelines.rounds - 1);
                    self.marks[soon / 64].ghost_only |= bit(soon);
                }
            }
        }
    }

    /// Marks some rounds anywhere in the windows, to be tried.
    fn mark_random_rounds(&mut self, rounds: usize, trials: TrialRounds) {
        for window in &self.windows {
            let length = window.end - window.start;
            let count = length * trials.overall / rounds + trials.per_window;
            for _ in 0..count.min(length) {
                let round = self.random.usize(window.clone());
                self.marks[round / 64].any_move |= bit(round);
            }
        }
    }

    /// Marks the round of each move that `node` has now, and a round near it, to be tried. The old
    /// timeline is then always among the choices, and so is a small shift of each move.
    fn mark_present_rounds(&mut self, timelines: &Timelines<'_>, node: usize) {
        let mut window = 0;
        for &TimedMove { round, to } in &timelines.lines[node] {
            let reach = 1 << self.random.u8(..5);
            let mut pick_nearby = |allowed: &Range<usize>| {
                let start = allowed.start.max(round.saturating_sub(reach));
                let end = allowed.end.min(round + reach + 1);
                self.random.usize(start..end)
            };
            if to == Holding::Ghost {
                let nearby = pick_nearby(&(0..timelines.rounds));
                self.marks[round / 64].ghost_only |= bit(round);
                self.marks[nearby / 64].ghost_only |= bit(nearby);
            } else {
                while self.windows[window].end <= round {
                    window += 1;
                }
                let nearby = pick_nearby(&self.windows[window]);
                self.marks[round / 64].any_move |= bit(round);
                self.marks[nearby / 64].any_move |= bit(nearby);
            }
        }
    }

    /// Runs Viterbi's algorithm over the marked rounds, and clears the marks. Returns the least
    /// cost of ending with each holding.
    fn viterbi(&mut self, timelines: &Timelines<'_>, node: usize, move_price: f32) -> [f32; 3] {
        let prices = timelines.problem.prices(node);
        let typical_price = timelines.problem.typical_price() as f32;
        let move_prices = [Holding::Nothing, Holding::Pebble, Holding::Ghost].map(|to| {
            let share = prices.of(to) as f32 / typical_price;
            move_price * share.max(LEAST_SHARE_OF_PRICE)
        });
        let most_ghosts = timelines.problem.ghosts;
        let lacks_ghost_room = |rounds: Range<usize>| match self.ghosts.get(rounds) {
            Some(counts) => counts.iter().any(|&count| count as usize >= most_ghosts),
            None => false,
        };
        // The old timeline is followed along, since the prices count its pebble.
        let mut old_moves = &timelines.lines[node][..];
        let mut old_holding = timelines.problem.start[node];
        let mut costs = [NEVER; 3];
        costs[old_holding as usize] = 0.0;
        let mut first_unpaid = 0;
        self.steps.clear();

        for (word, marks) in self.marks.iter_mut().enumerate() {
            let RoundMarks { needed, any_move, ghost_only } = std::mem::take(marks);
            for bit in (needed | any_move | ghost_only).cells() {
                let round = 64 * word + bit;

                // 1. Where the pebble is needed it has no rival, and only differences in cost
                // matter.
                if needed.has(bit) {
                    let pebble_cost = if costs[PEBBLE] < NEVER { 0.0 } else { NEVER };
                    costs = [NEVER; 3];
                    costs[PEBBLE] = pebble_cost;
                    continue;
                }

                // 2. Pay for what has been held since the last round that was tried.
                if costs[PEBBLE] < NEVER && costs[NOTHING].min(costs[GHOST]) < NEVER {
                    // Where the old timeline has a pebble, the prices already count it, so that
                    // pebble's factor is taken out.
                    let own_factor =
                        if old_holding == Holding::Pebble { self.price_factor } else { 1.0 };
                    costs[PEBBLE] += sum(&self.prices[first_unpaid..=round]) / own_factor;
                }
                if costs[GHOST] < NEVER && lacks_ghost_room(first_unpaid..round + 1) {
                    costs[GHOST] = NEVER;
                }
                first_unpaid = round + 1;
                if let [old, later @ ..] = old_moves
                    && old.round == round
                {
                    old_holding = old.to;
                    old_moves = later;
                }

                // 3. Try each move that this round allows.
                let before = costs;
                let random_bits = self.random.u32(..);
                let mut previous = [Holding::Nothing, Holding::Pebble, Holding::Ghost];
                let mut try_move = |from: Holding, to: usize| {
                    let noise =
                        self.noise[(random_bits >> (NOISE_BITS * to)) as usize % NOISE_VALUES];
                    let cost = before[from as usize] + move_prices[to] - noise;
                    if cost < costs[to] {
                        costs[to] = cost;
                        previous[to] = from;
                    }
                };
                if any_move.has(bit) {
                    try_move(Holding::Pebble, NOTHING);
                    let has_cheaper_ghost = before[GHOST] < before[NOTHING];
                    let from = if has_cheaper_ghost { Holding::Ghost } else { Holding::Nothing };
                    try_move(from, PEBBLE);
                }
                if most_ghosts > 0 && !lacks_ghost_room(round..round + 1) {
                    try_move(Holding::Pebble, GHOST);
                }
                self.steps.push(ViterbiStep { round, previous });
            }
        }
        costs
    }

    /// Makes the new timeline by following the steps back from the `goal`.
    fn trace_back(&mut self, goal: Holding) {
        self.new_line.clear();
        let mut holding = goal;
        for step in self.steps.iter().rev() {
            let previous = step.previous[holding as usize];
            if previous != holding {
                self.new_line.push(TimedMove { round: step.round, to: holding });
            }
            holding = previous;
        }
        self.new_line.reverse();
    }

    /// Changes the prices wherever just one of the node's old and new timelines holds a pebble. The
    /// load has changed there, and the next node must be drawn against the new one.
    fn reprice(&mut self, timelines: &Timelines<'_>, node: usize) {
        let has_pebble = timelines.problem.start[node] == Holding::Pebble;
        let mut old = TimelineCursor { moves: &timelines.lines[node], has_pebble };
        let mut new = TimelineCursor { moves: &self.new_line, has_pebble };
        let mut start = 0;
        while !old.moves.is_empty() || !new.moves.is_empty() {
            let round = old.next_round().min(new.next_round());
            if old.has_pebble != new.has_pebble {
                let factor =
                    if new.has_pebble { self.price_factor } else { 1.0 / self.price_factor };
                for price in &mut self.prices[start..=round] {
                    // The bounds keep repeated factors from taking an `f32` to zero or infinity.
                    *price = (*price * factor).clamp(1e-20, 1e20);
                }
            }
            start = round + 1;
            old.pass(round);
            new.pass(round);
        }
    }
}

/// A place in a timeline.
struct TimelineCursor<'a> {
    /// The moves that are still to come.
    moves: &'a [TimedMove],
    has_pebble: bool,
}

impl TimelineCursor<'_> {
    /// Returns the round of the next move, or `usize::MAX` if there is none.
    fn next_round(&self) -> usize {
        self.moves.first().map_or(usize::MAX, |mv| mv.round)
    }

    /// Makes the next move, if it is in this `round`.
    fn pass(&mut self, round: usize) {
        if let [mv, later @ ..] = self.moves
            && mv.round == round
        {
            self.has_pebble = mv.to == Holding::Pebble;
            self.moves = later;
        }
    }
}

/// Returns the bit of `round` in its [`RoundMarks`].
fn bit(round: usize) -> u64 {
    1 << (round % 64)
}

/// Adds up `prices` in eight lanes, so that the processor can add eight at a time.
fn sum(prices: &[f32]) -> f32 {
    let (chunks, rest) = prices.as_chunks::<8>();
    let mut lanes = [0.0; 8];
    for chunk in chunks {
        lanes = std::array::from_fn(|lane| lanes[lane] + chunk[lane]);
    }
    lanes.iter().chain(rest).sum()
}
