//! Bennett's strategy, for any graph: cut the work into parts, keep from each only what later ones
//! need, and at the end undo the parts. Each level of that saves pebbles and about doubles the
//! turns.

use super::problem::{Problem, Schedule};
use crate::draw::Holding;
use crate::search::Pacer;

/// One way to cut.
#[derive(Clone, Copy)]
pub(super) struct Cutting {
    pub(super) levels: u32,
    pub(super) parts: usize,
    /// Whether the outputs are made one at a time, each from nothing but the earlier ones.
    pub(super) apart: bool,
}

struct Builder<'a, 's> {
    problem: &'a Problem,
    parts: usize,
    is_held: Vec<bool>,
    /// Scratch for each node: the latest cone that had it, and its place there.
    marks: Vec<(usize, usize)>,
    cones: usize,
    moves: Vec<(u32, Holding)>,
    most_turns: usize,
    pacer: &'a mut Pacer<'s>,
}

impl Cutting {
    /// Those worth trying for so many nodes, with the fewest levels first.
    pub(super) fn all(nodes: usize) -> impl Iterator<Item = Self> {
        (0..=nodes.ilog2()).flat_map(move |levels| {
            // So many parts would make them as many as the nodes of the smallest.
            let even = (nodes as f64).powf(1.0 / f64::from(levels + 1));
            let mut counts = Vec::from(
                [1.0, 0.7, 0.4, 1.4].map(|factor| ((even * factor).ceil() as usize).max(2)),
            );
            counts.dedup();
            counts.truncate(if levels == 0 { 1 } else { 4 });
            counts
                .into_iter()
                .flat_map(move |parts| [false, true].map(|apart| Self { levels, parts, apart }))
        })
    }

    /// A clearing of the empty board, unless it takes too many turns or too long.
    pub(super) fn schedule(
        self,
        problem: &Problem,
        most_turns: usize,
        pacer: &mut Pacer<'_>,
    ) -> Option<Schedule> {
        let (is_held, marks) = (vec![false; problem.len()], vec![(0, 0); problem.len()]);
        let mut builder = Builder {
            problem,
            parts: self.parts,
            is_held,
            marks,
            cones: 0,
            moves: Vec::new(),
            most_turns,
            pacer,
        };
        let outputs = Vec::from_iter(problem.outputs());
        let group = if self.apart { 1 } else { outputs.len() };
        outputs.chunks(group).try_for_each(|targets| builder.make(targets, self.levels))?;
        Some(problem.schedule(builder.moves))
    }
}

impl Builder<'_, '_> {
    /// Puts pebbles on `targets`, and leaves all else as it was.
    fn make(&mut self, targets: &[usize], levels: u32) -> Option<()> {
        let needs = &self.problem.needs;
        self.cones += 1;
        let is_new = |node: usize| {
            !self.is_held[node]
                && std::mem::replace(&mut self.marks[node].0, self.cones) != self.cones
        };
        let cone = needs.postorder(targets.iter().copied(), is_new);
        self.pacer
            .add(200 * cone.len() + 50)
            .ok()
            .filter(|()| self.moves.len() <= self.most_turns)?;
        // For each place in the cone, the last that needs it. The targets are needed for good.
        let mut last_use = vec![0; cone.len()];
        for (place, &node) in cone.iter().enumerate() {
            self.marks[node].1 = place;
            needs
                .of(node)
                .filter(|&need| !self.is_held[need])
                .for_each(|need| last_use[self.marks[need].1] = place);
        }
        targets.iter().for_each(|&target| last_use[self.marks[target].1] = cone.len());
        let nodes = |places: std::ops::Range<usize>, wanted: &dyn Fn(usize) -> bool| {
            Vec::from_iter(places.filter(|&place| wanted(last_use[place])).map(|place| cone[place]))
        };
        if levels == 0 || cone.len() <= 2 {
            let spare = nodes(0..cone.len(), &|last| last < cone.len());
            self.moves.extend(cone.iter().map(|&node| (node as u32, Holding::Counter)));
            self.moves.extend(spare.iter().rev().map(|&node| (node as u32, Holding::Nothing)));
            targets.iter().for_each(|&target| self.is_held[target] = true);
            return Some(());
        }
        let cuts = cuts(&last_use, self.parts.min(cone.len()));
        for part in cuts.windows(2) {
            self.make(&nodes(part[0]..part[1], &|last| last >= part[1]), levels - 1)?;
        }
        for part in cuts.windows(2).rev() {
            self.unmake(
                &nodes(part[0]..part[1], &|last| (part[1]..cone.len()).contains(&last)),
                levels - 1,
            )?;
        }
        Some(())
    }

    /// Plays backward what would make `targets`.
    fn unmake(&mut self, targets: &[usize], levels: u32) -> Option<()> {
        let start = self.moves.len();
        targets.iter().for_each(|&target| self.is_held[target] = false);
        self.make(targets, levels)?;
        targets.iter().for_each(|&target| self.is_held[target] = false);
        self.moves[start..].reverse();
        for (_, to) in &mut self.moves[start..] {
            *to = if *to == Holding::Counter { Holding::Nothing } else { Holding::Counter };
        }
        Some(())
    }
}

/// Where each part starts, and the last ends: about evenly, and where the fewest pebbles must be
/// kept.
fn cuts(last_use: &[usize], parts: usize) -> Vec<usize> {
    let length = last_use.len();
    let mut endings = vec![0; length];
    last_use.iter().filter(|&&last| last < length).for_each(|&last| endings[last] += 1);
    let kept = Vec::from_iter(endings.iter().scan(0, |kept, ending| {
        let before = *kept;
        *kept = before + 1 - ending;
        Some(before)
    }));
    let cut = |part: usize| {
        let (even, leeway) = (part * length / parts, length / parts / 3);
        (even - leeway..=even + leeway)
            .min_by_key(|&place| (kept[place], place.abs_diff(even)))
            .unwrap_or(even)
    };
    [0].into_iter().chain((1..parts).map(cut)).chain([length]).collect()
}
