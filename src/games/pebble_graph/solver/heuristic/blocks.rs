//! Cuts an order of the nodes into *blocks*, between which few pebbles must be kept. `knill` plans
//! with whole blocks, since there are too many nodes to plan with each.
//!
//! A *place* is an index in the order. *Boundary* i is the place where block i starts, and the last
//! boundary is the end of the order.

use std::ops::Range;

use super::super::problem::PebblingProblem;
use crate::draw::Holding;

/// An order of a problem's nodes, in blocks.
pub(super) struct Blocks<'a> {
    /// The nodes, each after all that it needs.
    pub(super) order: &'a [usize],
    /// For each place, the last place that needs its pebble. For an output, which is needed for
    /// good, it is the number of nodes.
    pub(super) last_use: Vec<usize>,
    pub(super) boundaries: Vec<usize>,
    /// `kept_before[i][j]` counts the places before boundary i that are needed from boundary j on.
    kept_before: Vec<Vec<usize>>,
    /// `widths[i][n]` is the [width](Self::width) of n blocks from boundary i on.
    widths: Vec<Vec<usize>>,
}

impl<'a> Blocks<'a> {
    /// Cuts `order` into `count` blocks of about equal length, or into single nodes if there are no
    /// more than that.
    pub(super) fn new(problem: &PebblingProblem, order: &'a [usize], count: usize) -> Self {
        let last_use = last_uses(problem, order);
        let boundaries = narrow_cuts(&last_use, count.min(order.len()));
        let mut kept_before = vec![vec![0; boundaries.len()]];
        for &[start, end] in boundaries.array_windows() {
            // Each place of the block is counted at the last boundary up to which it is needed, and
            // then at all before that.
            let mut needed_until = vec![0; boundaries.len()];
            for &last in &last_use[start..end] {
                needed_until[boundaries.partition_point(|&boundary| boundary <= last) - 1] += 1;
            }
            let mut kept = kept_before[kept_before.len() - 1].clone();
            let mut needed = 0;
            for boundary in (0..boundaries.len()).rev() {
                needed += needed_until[boundary];
                kept[boundary] += needed;
            }
            kept_before.push(kept);
        }
        let mut blocks = Self { order, last_use, boundaries, kept_before, widths: Vec::new() };
        for start in 0..blocks.len() {
            let mut widths = vec![0];
            for block in start..blocks.len() {
                let width = blocks.kept(&(start..block)) + blocks.places(&(block..block + 1)).len();
                widths.push(width.max(widths[widths.len() - 1]));
            }
            blocks.widths.push(widths);
        }
        blocks
    }

    /// Returns the number of blocks.
    pub(super) fn len(&self) -> usize {
        self.boundaries.len() - 1
    }

    /// Returns the places of some `blocks`.
    pub(super) fn places(&self, blocks: &Range<usize>) -> Range<usize> {
        self.boundaries[blocks.start]..self.boundaries[blocks.end]
    }

    /// Returns enough pebbles to go through some `blocks` in order, if each node's pebble is freed after
    /// its last use.
    pub(super) fn width(&self, blocks: &Range<usize>) -> usize {
        self.widths[blocks.start][blocks.len()]
    }

    /// Returns how many nodes of some `blocks` are needed after them, or are outputs.
    pub(super) fn kept(&self, blocks: &Range<usize>) -> usize {
        self.kept_before[blocks.end][blocks.end] - self.kept_before[blocks.start][blocks.end]
    }
}

/// Returns [`Blocks::last_use`] for this `order`.
pub(super) fn last_uses(problem: &PebblingProblem, order: &[usize]) -> Vec<usize> {
    let mut last_use_of_node = vec![0; problem.len()];
    for (place, &node) in order.iter().enumerate() {
        for need in problem.needs.of(node) {
            last_use_of_node[need] = place;
        }
    }
    let last_use = |&node: &usize| match problem.goal[node] {
        Holding::Pebble => order.len(),
        _ => last_use_of_node[node],
    };
    order.iter().map(last_use).collect()
}

/// Returns the boundaries of so many `parts` of an order whose places have this `last_use`. The
/// parts are about even, and are cut where the fewest pebbles must be kept.
pub(super) fn narrow_cuts(last_use: &[usize], parts: usize) -> Vec<usize> {
    let length = last_use.len();
    let kept = pebbles_kept(last_use);
    let leeway = length / parts / 3;
    let mut boundaries = vec![0];
    for part in 1..parts {
        let even = part * length / parts;
        let nearby = even - leeway..=even + leeway;
        let narrowest = nearby.min_by_key(|&place| (kept[place], place.abs_diff(even)));
        boundaries.push(narrowest.unwrap_or(even));
    }
    boundaries.push(length);
    boundaries
}

/// Returns, for each place, how many of the nodes before it are needed there or later. Those are
/// the pebbles that a cut at that place would have to keep.
fn pebbles_kept(last_use: &[usize]) -> Vec<usize> {
    let mut freed_at = vec![0; last_use.len() + 1];
    for &last in last_use {
        freed_at[last] += 1;
    }
    let mut kept = Vec::with_capacity(last_use.len());
    let mut count = 0;
    for freed in &freed_at[..last_use.len()] {
        kept.push(count);
        count = count + 1 - freed;
    }
    kept
}
