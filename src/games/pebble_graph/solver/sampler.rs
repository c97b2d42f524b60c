//! Draws one node's whole timeline again, given those of its neighbours.
//!
//! Each change has a price, and so has holding a pebble between two rounds, which rises
//! exponentially with the load there. Viterbi's algorithm finds the cheapest timeline among some
//! random rounds, after Gumbel noise is taken off the price of each change: the perturb-and-MAP
//! sampling of Papandreou and Yuille.

use super::timelines::Timelines;
use crate::draw::Holding::{self, Counter, Ghost, Nothing};
use crate::search::Bits;

const NEVER: f32 = f32::INFINITY;

/// What timelines are drawn under. The noise is the unit of price.
pub(super) struct Climate {
    pub(super) change: f32,
    /// That of holding one more pebble from start to end.
    pub(super) pressure: f32,
    /// How many times dearer a round gets with each pebble, as a logarithm.
    pub(super) steepness: f32,
    /// The random rounds that are tried: in all the time, and in each stretch where the node could
    /// change.
    pub(super) tries: (usize, usize),
}

/// A bit for each of 64 rounds.
#[derive(Clone, Copy, Default)]
struct Marks {
    /// Another node needs this one's pebble.
    needed: u64,
    /// Any change will be tried.
    open: u64,
    /// Only a ghost will be tried.
    free: u64,
}

pub(super) struct Sampler {
    random: fastrand::Rng,
    noise: [f32; 1024],
    /// Of one more pebble before each round, and the factor by which that raises it.
    prices: Vec<f32>,
    factor: f32,
    /// The ghosts in each round, if their limit matters. One counts in the rounds that make and end
    /// it.
    ghosts: Vec<u32>,
    marks: Vec<Marks>,
    windows: [Vec<(usize, usize)>; 2],
    /// For each round that is tried, what the cheapest way to each holding held before it.
    trail: Vec<(usize, [Holding; 3])>,
    line: Vec<(usize, Holding)>,
}

/// In eight lanes, so that it can be done eight at a time.
fn sum(prices: &[f32]) -> f32 {
    let (chunks, rest) = prices.as_chunks::<8>();
    let lanes = chunks
        .iter()
        .fold([0.0; 8], |lanes, chunk| std::array::from_fn(|lane| lanes[lane] + chunk[lane]));
    lanes.iter().chain(rest).sum()
}

impl Sampler {
    pub(super) fn new(seed: u64) -> Self {
        let noise = std::array::from_fn(|index| -(-((index as f32 + 0.5) / 1024.0).ln()).ln());
        let (prices, ghosts, marks, windows, trail, line) = Default::default();
        Self {
            random: fastrand::Rng::with_seed(seed),
            noise,
            prices,
            factor: 1.0,
            ghosts,
            marks,
            windows,
            trail,
            line,
        }
    }

    /// Sets the prices for a sweep over the nodes.
    pub(super) fn prepare(
        &mut self,
        timelines: &Timelines<'_>,
        loads: &[usize],
        climate: &Climate,
    ) {
        let (peak, problem) = (loads.iter().copied().max().unwrap_or(0), timelines.problem);
        let by_load = Vec::from_iter(
            (0..=peak).map(|load| (-climate.steepness * (peak - load) as f32).max(-25.0).exp()),
        );
        self.prices = loads.iter().map(|&load| by_load[load]).collect();
        let scale = climate.pressure / sum(&self.prices);
        self.prices.iter_mut().for_each(|price| *price *= scale);
        self.factor = climate.steepness.exp();
        self.marks.resize(timelines.rounds.div_ceil(64), Marks::default());
        if (1..problem.len()).contains(&problem.ghosts) {
            self.ghosts = vec![0; timelines.rounds];
            (0..problem.len()).for_each(|node| self.count_ghosts(timelines, node, 1));
        }
    }

    fn count_ghosts(&mut self, timelines: &Timelines<'_>, node: usize, gain: i32) {
        if !self.ghosts.is_empty() {
            for (start, end) in timelines.spans(node, Ghost) {
                self.ghosts[start.saturating_sub(1)..=end]
                    .iter_mut()
                    .for_each(|count| *count = count.wrapping_add_signed(gain));
            }
        }
    }

    pub(super) fn redraw(&mut self, timelines: &mut Timelines<'_>, node: usize, climate: &Climate) {
        self.count_ghosts(timelines, node, -1);
        self.find_windows(timelines, node);
        self.mark(timelines, node, climate.tries);
        let (costs, mut holding) =
            (self.walk(timelines, node, climate.change), timelines.problem.goal[node]);
        if costs[holding as usize] < NEVER {
            self.line.clear();
            for &(round, before) in self.trail.iter().rev() {
                self.line.extend((before[holding as usize] != holding).then_some((round, holding)));
                holding = before[holding as usize];
            }
            self.line.reverse();
            self.reprice(timelines, node);
            std::mem::swap(&mut timelines.lines[node], &mut self.line);
        }
        self.count_ghosts(timelines, node, 1);
    }

    /// The stretches of rounds in which all that the node needs has a pebble.
    fn find_windows(&mut self, timelines: &Timelines<'_>, node: usize) {
        let [windows, narrower] = &mut self.windows;
        windows.clear();
        windows.push((0, timelines.rounds));
        for need in timelines.problem.needs.of(node) {
            narrower.clear();
            let mut rest = &windows[..];
            for (start, end) in timelines.spans(need, Counter) {
                while let [window, later @ ..] = rest {
                    let common = (start.max(window.0), end.min(window.1));
                    narrower.extend((common.0 < common.1).then_some(common));
                    if window.1 > end {
                        break;
                    }
                    rest = later;
                }
            }
            std::mem::swap(windows, narrower);
        }
    }

    /// Marks the rounds in which the node is needed, and picks those to try: its own, some near
    /// them, and some anywhere.
    fn mark(&mut self, timelines: &Timelines<'_>, node: usize, (overall, each): (usize, usize)) {
        let (Self { marks, random, windows: [windows, _], .. }, rounds) = (self, timelines.rounds);
        let bit = |round: usize| 1 << (round % 64);
        let has_ghosts = timelines.problem.ghosts > 0;
        for &(round, _) in timelines
            .users
            .of(node)
            .flat_map(|user| &timelines.lines[user])
            .filter(|change| change.1 != Ghost)
        {
            marks[round / 64].needed |= bit(round);
            if has_ghosts {
                let soon = (round + random.usize(1..=8)).min(rounds - 1);
                marks[soon / 64].free |= bit(soon);
            }
        }
        for &(start, end) in windows.iter() {
            for _ in 0..((end - start) * overall / rounds + each).min(end - start) {
                let round = random.usize(start..end);
                marks[round / 64].open |= bit(round);
            }
        }
        let mut window = 0;
        for &(round, to) in &timelines.lines[node] {
            let reach = 1 << random.u8(..5);
            if to == Ghost {
                let near = random.usize(round.saturating_sub(reach)..rounds.min(round + reach + 1));
                [round, near].into_iter().for_each(|round| marks[round / 64].free |= bit(round));
            } else {
                while windows[window].1 <= round {
                    window += 1;
                }
                let (start, end) = windows[window];
                let near = random
                    .usize(start.max(round.saturating_sub(reach))..end.min(round + reach + 1));
                [round, near].into_iter().for_each(|round| marks[round / 64].open |= bit(round));
            }
        }
    }

    /// Goes through the marked rounds, and gives the least cost of ending with each holding.
    fn walk(&mut self, timelines: &Timelines<'_>, node: usize, change: f32) -> [f32; 3] {
        const N: usize = Nothing as usize;
        const C: usize = Counter as usize;
        const G: usize = Ghost as usize;
        let (problem, mut old) = (timelines.problem, &timelines.lines[node][..]);
        let (mut costs, mut held, mut since) = ([NEVER; 3], problem.start[node], 0);
        costs[held as usize] = 0.0;
        self.trail.clear();
        let is_full = |ghosts: &[u32], rounds| {
            ghosts.get(rounds).is_some_and(|counts: &[u32]| {
                counts.iter().any(|&count| count as usize >= problem.ghosts)
            })
        };
        for (word, marks) in self.marks.iter_mut().enumerate() {
            let Marks { needed, open, free } = std::mem::take(marks);
            for bit in (needed | open | free).cells() {
                let round = 64 * word + bit;
                if needed.has(bit) {
                    // Only differences matter, and the pebble now has no rival.
                    costs = [NEVER, if costs[C] < NEVER { 0.0 } else { NEVER }, NEVER];
                    continue;
                }
                if costs[C] < NEVER && costs[N].min(costs[G]) < NEVER {
                    costs[C] += sum(&self.prices[since..=round])
                        / if held == Counter { self.factor } else { 1.0 };
                }
                if costs[G] < NEVER && is_full(&self.ghosts, since..round + 1) {
                    costs[G] = NEVER;
                }
                since = round + 1;
                if let [(own, to), later @ ..] = old
                    && *own == round
                {
                    (held, old) = (*to, later);
                }
                let (before, dice, mut from) =
                    (costs, self.random.u32(..), [Nothing, Counter, Ghost]);
                let mut offer = |old: Holding, new: usize| {
                    let cost = before[old as usize] + change
                        - self.noise[(dice >> (10 * new)) as usize % 1024];
                    if cost < costs[new] {
                        (costs[new], from[new]) = (cost, old);
                    }
                };
                if open.has(bit) {
                    offer(Counter, N);
                    offer(if before[G] < before[N] { Ghost } else { Nothing }, C);
                }
                if problem.ghosts > 0 && !is_full(&self.ghosts, round..round + 1) {
                    offer(Counter, G);
                }
                self.trail.push((round, from));
            }
        }
        costs
    }

    /// Moves the prices from the node's old timeline to the new.
    fn reprice(&mut self, timelines: &Timelines<'_>, node: usize) {
        let mut lines = [&timelines.lines[node][..], &self.line[..]];
        let (mut held, mut since) = ([timelines.problem.start[node] == Counter; 2], 0);
        while let Some(round) = lines.iter().filter_map(|line| Some(line.first()?.0)).min() {
            if held[0] != held[1] {
                let factor = if held[1] { self.factor } else { 1.0 / self.factor };
                self.prices[since..=round]
                    .iter_mut()
                    .for_each(|price| *price = (*price * factor).clamp(1e-20, 1e20));
            }
            since = round + 1;
            for (line, held) in lines.iter_mut().zip(&mut held) {
                if let [(own, to), later @ ..] = *line
                    && *own == round
                {
                    (*held, *line) = (*to == Counter, later);
                }
            }
        }
    }
}
