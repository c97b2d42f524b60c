//! What a player still needs: for each placement that the other has not touched, its empty cells.
//!
//! In a *family* of such sets, none contains another, since the larger could never be finished
//! first. The loops here avoid branches, which the processor could not predict.

use crate::search::{Bits, Key, counting};

/// The attacker's family, and the defender's.
#[derive(Clone, Copy)]
pub(super) struct Families<'a, S> {
    pub(super) ours: &'a [S],
    pub(super) theirs: &'a [S],
}

impl<'a, S: Bits> Families<'a, S> {
    /// Those of a game that the defender cannot win.
    pub(super) fn weak(ours: &'a [S]) -> Self {
        Self { ours, theirs: &[] }
    }

    /// The key of the sets, once they are `renamed`.
    #[inline(always)]
    pub(super) fn key_by(self, renamed: impl Fn(S) -> S) -> Key {
        let key = |sets: &[S]| {
            sets.iter()
                .fold(Key::default(), |all, &set| all.with(renamed(set).hashed(Key::default())))
        };
        key(self.ours).then(0).with(key(self.theirs))
    }

    /// The nodes between two looks at the clock, since a node can cost the square of the sets.
    pub(super) fn period(self) -> u64 {
        let sets = (self.ours.len() + self.theirs.len()).max(1) as u64;
        ((1 << 26) / sets.pow(2)).clamp(1, 256).next_power_of_two()
    }

    /// Whether another cell is as good for either player, since it is in all of this one's sets:
    /// swap the two for the rest of the game. Of two that are in the same sets, the first is kept.
    #[inline]
    pub(super) fn is_dominated(self, cell: S) -> bool {
        let both = counting(
            #[inline(always)]
            || common(self.ours, cell) & common(self.theirs, cell),
        );
        let is_twin = |other| (common(self.ours, other) & common(self.theirs, other)).meets(cell);
        (both ^ cell).cells().map(S::one).any(|other| other < cell || !is_twin(other))
    }

    #[inline(always)]
    pub(super) fn cells(self) -> S {
        union(self.ours) | union(self.theirs)
    }
}

/// The family of the player who has `own`, without the sets that need more than `moves`.
pub(super) fn family<S: Bits>(placements: &[S], own: S, other: S, moves: u32) -> Vec<S> {
    let needs = placements.iter().filter(|set| !set.meets(other)).map(|&set| set & !own);
    let mut sets: Vec<_> = needs.filter(|set| set.count() <= moves).collect();
    sets.sort_by_key(|set| set.count());
    let mut family: Vec<S> = Vec::with_capacity(sets.len());
    for set in sets {
        if family.iter().all(|smaller| smaller.meets(!set)) {
            family.push(set);
        }
    }
    family
}

/// Copies the sets that are `kept` to the start of `room`, and counts them.
#[inline(always)]
fn sift<S: Bits>(sets: &[S], room: &mut [S], kept: impl Fn(S) -> bool) -> usize {
    sets.iter().fold(0, |count, &set| {
        room[count] = set;
        count + usize::from(kept(set))
    })
}

/// Room for a family that comes from `sets`.
#[inline(always)]
fn room<'a, S: Bits>(sets: &[S], list: &'a mut Vec<S>) -> &'a mut [S] {
    if list.len() <= sets.len() {
        list.resize(sets.len() + 1, S::NONE);
    }
    list
}

/// The family after its player takes `cell` and has `moves` left. It is kept in `list`.
#[inline]
pub(super) fn advance<'a, S: Bits>(
    sets: &[S],
    cell: S,
    moves: u32,
    list: &'a mut Vec<S>,
) -> &'a mut [S] {
    counting(
        #[inline(always)]
        || {
            let room = room(sets, list);
            let count = sift(sets, room, |set| set.meets(cell));
            let (shrunk, rest) = room.split_at_mut(count);
            shrunk.iter_mut().for_each(|set| *set = *set ^ cell);
            let mut others = sift(sets, rest, |set| !set.meets(cell) & (set.count() <= moves));
            // Few of the others contain a shrunken set, and it is quicker to look for one than to
            // sift again.
            for &smaller in &*shrunk {
                if rest[..others].iter().fold(false, |found, &set| found | !smaller.meets(!set)) {
                    others = keep(&mut rest[..others], |set| smaller.meets(!set)).len();
                }
            }
            &mut room[..count + others]
        },
    )
}

/// Drops the sets that are not `kept`.
#[inline(always)]
pub(super) fn keep<S: Bits>(sets: &mut [S], kept: impl Fn(S) -> bool) -> &mut [S] {
    let count = (0..sets.len()).fold(0, |count, index| {
        sets[count] = sets[index];
        count + usize::from(kept(sets[index]))
    });
    &mut sets[..count]
}

/// The family after the other player takes `cell`.
#[inline(always)]
pub(super) fn block<'a, S: Bits>(sets: &[S], cell: S, list: &'a mut Vec<S>) -> &'a mut [S] {
    let room = room(sets, list);
    let count = sift(sets, room, |set| !set.meets(cell));
    &mut room[..count]
}

/// The sets that need no more than `moves`.
#[inline]
pub(super) fn within<'a, S: Bits>(sets: &[S], moves: u32, list: &'a mut Vec<S>) -> &'a mut [S] {
    counting(
        #[inline(always)]
        || {
            let room = room(sets, list);
            let count = sift(sets, room, |set| set.count() <= moves);
            &mut room[..count]
        },
    )
}

#[inline(always)]
pub(super) fn union<S: Bits>(sets: &[S]) -> S {
    sets.iter().fold(S::NONE, |all, &set| all | set)
}

/// The cells that would win at once.
#[inline(always)]
pub(super) fn threats<S: Bits>(sets: &[S]) -> S {
    sets.iter().fold(S::NONE, |all, &set| all | set.when(set.without_first() == S::NONE))
}

/// The cells that are in every set through `cell`, which is one of them.
#[inline(always)]
fn common<S: Bits>(sets: &[S], cell: S) -> S {
    !sets.iter().fold(S::NONE, |all, &set| all | (!set).when(set.meets(cell)))
}

/// Drops the sets through *twins*, two cells that are in the same sets, since the defender can
/// answer one with the other. Each such pair is given to `found`.
pub(super) fn without_twins<S: Bits>(mut sets: &mut [S], mut found: impl FnMut(S)) -> &mut [S] {
    while let Some(pair) = counting(
        #[inline(always)]
        || twins(sets),
    ) {
        found(pair);
        sets = keep(sets, |set| !set.meets(pair));
    }
    sets
}

#[inline(always)]
fn twins<S: Bits>(sets: &[S]) -> Option<S> {
    for cell in union(sets).cells().map(S::one) {
        for other in (common(sets, cell) ^ cell).cells().map(S::one) {
            if other > cell && common(sets, other).meets(cell) {
                return Some(cell | other);
            }
        }
    }
    None
}
