//! Wins of the weak game in up to three moves. Most nodes are here, so these read a family as it
//! is, with no table and no list of their own.

use super::family;
use crate::search::{Bits, counting};

/// The zone of a win within `moves`, if there is one that takes no more than three.
#[inline]
pub(super) fn win<S: Bits, const N: usize>(sets: &[S], moves: u32) -> Option<S> {
    counting(
        #[inline(always)]
        || {
            let at_once = family::threats(sets).cells().next().map(S::one);
            if at_once.is_some() || moves < 2 {
                return at_once;
            }
            let in_two = fork(sets, S::NONE, S::NONE);
            if in_two.is_some() || moves < 3 {
                return in_two;
            }
            for cell in openings::<S, N>(sets).cells() {
                if let Some(zone) = in_three(sets, S::one(cell)) {
                    return Some(zone);
                }
            }
            None
        },
    )
}

/// The first moves of the wins in three, where there is no quicker one.
pub(super) fn keys<S: Bits, const N: usize>(sets: &[S]) -> S {
    counting(
        #[inline(always)]
        || {
            let mut keys = S::NONE;
            for cell in openings::<S, N>(sets).cells().map(S::one) {
                keys = keys | cell.when(in_three(sets, cell).is_some());
            }
            keys
        },
    )
}

/// Three cells, of which one makes a threat at each of the others, once the attacker has `taken` a
/// cell or none, and the defender has `blocked` one or none.
#[inline(always)]
fn fork<S: Bits>(sets: &[S], taken: S, blocked: S) -> Option<S> {
    let (mut once, mut twice, mut ends) = (S::NONE, S::NONE, S::NONE);
    for &set in sets {
        let pair = pair(set & !taken, blocked);
        (once, twice) = (once | pair, twice | once & pair);
    }
    let centre = S::one(twice.cells().next()?);
    for &set in sets {
        let pair = pair(set & !taken, blocked);
        ends = ends | (pair ^ centre).when(pair.meets(centre));
    }
    Some(centre | S::of(ends.cells().take(2)))
}

/// The set, if it is two cells and neither is `blocked`.
#[inline(always)]
fn pair<S: Bits>(set: S, blocked: S) -> S {
    set.when((set.count() == 2) & !set.meets(blocked))
}

/// The zone of a win in three that starts on `cell`, where there is no quicker one.
#[inline(always)]
fn in_three<S: Bits>(sets: &[S], cell: S) -> Option<S> {
    let mut threat = S::NONE;
    for &set in sets {
        threat = threat | (pair(set, S::NONE) & !cell).when(set.meets(cell));
    }
    let mut zone = fork(sets, cell, threat)?;
    let mut replies = zone.when(threat == S::NONE);
    while let Some(reply) = replies.cells().next() {
        let other = fork(sets, cell, S::one(reply))?;
        (zone, replies) = (zone | other, replies & other);
    }
    Some(zone | cell | threat)
}

/// The cells after which two sets of two would meet.
#[inline(always)]
fn openings<S: Bits, const N: usize>(sets: &[S]) -> S {
    let (mut paired, mut neighbours, mut openings) = (S::NONE, [S::NONE; N], S::NONE);
    for &set in sets {
        paired = paired | pair(set, S::NONE);
    }
    for &set in sets {
        let (triple, mut rest) = (set.when(set.count() == 3), set);
        for _ in 0..3 {
            let cell = rest.first() % N;
            let others = triple & !S::one(cell);
            openings = openings | S::one(cell).when(others.meets(paired | neighbours[cell]));
            (neighbours[cell], rest) = (neighbours[cell] | others, rest.without_first());
        }
    }
    openings
}
