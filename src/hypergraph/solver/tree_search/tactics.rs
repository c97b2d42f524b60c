//! Wins of the weak game in up to three moves, with none missed. Most nodes are here, so these
//! functions read a family as it is, with no table and no list of their own.
//!
//! A win in one is a *threat*, which is a set of one cell. A win in two is a *fork*, which is two
//! sets of two cells that meet. A win in three is a move that leaves a fork after every reply.
//!
//! In the *weak* game the defender only blocks. The attacker's *family* has a *set* for each
//! placement that is still open to them, which is its empty cells.

use super::family;
use crate::search::{Bits, with_bit_instructions};

/// The zone of a win within `moves`, if there is one that takes no more than three.
#[inline]
pub(super) fn win<S: Bits, const N: usize>(sets: &[S], moves: u32) -> Option<S> {
    with_bit_instructions(
        #[inline(always)]
        || {
            let in_one = family::threats(sets).cells().next().map(S::one);
            if in_one.is_some() || moves < 2 {
                return in_one;
            }
            let in_two = fork(sets, S::NONE, S::NONE);
            if in_two.is_some() || moves < 3 {
                return in_two;
            }
            for cell in fork_makers::<S, N>(sets).cells() {
                if let Some(zone) = win_in_three(sets, S::one(cell)) {
                    return Some(zone);
                }
            }
            None
        },
    )
}

/// The first moves of the wins in three, where there is no quicker win. Where the defender can win
/// too, a win in three must start with one of these, so no other move is tried.
pub(super) fn first_moves_of_wins_in_three<S: Bits, const N: usize>(sets: &[S]) -> S {
    with_bit_instructions(
        #[inline(always)]
        || {
            let mut first_moves = S::NONE;
            for cell in fork_makers::<S, N>(sets).cells().map(S::one) {
                first_moves = first_moves | cell.when(win_in_three(sets, cell).is_some());
            }
            first_moves
        },
    )
}

/// The three cells of a fork, once the attacker has `taken` a cell or none, and the defender has
/// `blocked` one or none. A stone on the fork's centre makes a threat at each of its two ends.
#[inline(always)]
fn fork<S: Bits>(sets: &[S], taken: S, blocked: S) -> Option<S> {
    let mut in_one_pair = S::NONE;
    let mut in_two_pairs = S::NONE;
    for &set in sets {
        let pair = if_open_pair(set & !taken, blocked);
        in_two_pairs = in_two_pairs | (in_one_pair & pair);
        in_one_pair = in_one_pair | pair;
    }
    let centre = S::one(in_two_pairs.cells().next()?);

    let mut ends = S::NONE;
    for &set in sets {
        let pair = if_open_pair(set & !taken, blocked);
        ends = ends | (pair ^ centre).when(pair.meets(centre));
    }
    Some(centre | S::of(ends.cells().take(2)))
}

/// The set itself if it is two cells and neither is `blocked`, and otherwise the empty set.
#[inline(always)]
fn if_open_pair<S: Bits>(set: S, blocked: S) -> S {
    set.when((set.count() == 2) & !set.meets(blocked))
}

/// The zone of a win in three that starts on `cell`, where there is no quicker win.
#[inline(always)]
fn win_in_three<S: Bits>(sets: &[S], cell: S) -> Option<S> {
    // The move makes at most one threat, or it would be the centre of a fork.
    let mut threat = S::NONE;
    for &set in sets {
        threat = threat | (if_open_pair(set, S::NONE) & !cell).when(set.meets(cell));
    }

    // A threat forces the reply. With none, the reply must spoil every fork that has been found.
    let mut zone = fork(sets, cell, threat)?;
    let mut replies = zone.when(threat == S::NONE);
    while let Some(reply) = replies.cells().next() {
        let other_fork = fork(sets, cell, S::one(reply))?;
        zone = zone | other_fork;
        replies = replies & other_fork;
    }
    Some(zone | cell | threat)
}

/// The cells on which a stone would leave two sets of two that meet. Such a cell is in a set of
/// three, whose other cells meet a set of two, or meet another set of three through that cell. A
/// win in three can start on no other cell.
#[inline(always)]
fn fork_makers<S: Bits, const N: usize>(sets: &[S]) -> S {
    let mut in_pairs = S::NONE;
    for &set in sets {
        in_pairs = in_pairs | if_open_pair(set, S::NONE);
    }

    // For each cell, the other cells of the sets of three through it that have been seen so far.
    let mut neighbours = [S::NONE; N];
    let mut makers = S::NONE;
    for &set in sets {
        // A set of another size counts as empty, and so goes through the loop with no effect.
        let triple = set.when(set.count() == 3);
        let mut rest = set;
        for _ in 0..3 {
            let cell = rest.first() % N;
            let others = triple & !S::one(cell);
            makers = makers | S::one(cell).when(others.meets(in_pairs | neighbours[cell]));
            neighbours[cell] = neighbours[cell] | others;
            rest = rest.without_first();
        }
    }
    makers
}
