//! What a player still needs: for each placement that the other has not touched, its empty cells.
//!
//! In a *family* of such sets, none contains another, since the larger could never be finished
//! first. The loops here avoid branches, which the processor could not predict. A function that
//! takes a `list` keeps its result there, so that a node allocates nothing.
//!
//! For example, take the family {a, b}, {b, c, d}, {a, c, d}. It becomes {b}, {c, d} if its own
//! player takes a, and {b, c, d} if the other player does. The tree search makes every move in this
//! way.

use crate::search::{Bits, Key, with_bit_instructions};

/// The attacker's family, and the defender's.
#[derive(Clone, Copy)]
pub(crate) struct Families<'a, S> {
    pub(crate) ours: &'a [S],
    pub(crate) theirs: &'a [S],
}

impl<'a, S: Bits> Families<'a, S> {
    /// The families of a game that the defender cannot win.
    pub(crate) fn weak(ours: &'a [S]) -> Self {
        Self { ours, theirs: &[] }
    }

    /// The number of sets in both families.
    pub(crate) fn count(self) -> usize {
        self.ours.len() + self.theirs.len()
    }

    /// The *live* cells, which are those that are in some set of either family.
    #[inline(always)]
    pub(crate) fn cells(self) -> S {
        union(self.ours) | union(self.theirs)
    }

    /// The hash by which a table knows the two families, once each set is `renamed`. The order of
    /// the sets does not matter.
    #[inline(always)]
    pub(super) fn key_by(self, renamed: impl Fn(S) -> S) -> Key {
        let key_of = |sets: &[S]| {
            let mut key = Key::default();
            for &set in sets {
                key = key.with(renamed(set).hashed(Key::default()));
            }
            key
        };
        key_of(self.ours).then(0).with(key_of(self.theirs))
    }

    /// The nodes that a search may take between two looks at the clock. A node can cost the square
    /// of the number of sets.
    pub(crate) fn period(self) -> u64 {
        let sets = self.count().max(1) as u64;
        ((1 << 26) / sets.pow(2)).clamp(1, 256).next_power_of_two()
    }

    /// Whether another cell is as good as `cell` for either player, since it is in all of this
    /// one's sets. This is the fact *domination*, which the book's page "How the solvers work"
    /// proves. The search need not try such a cell. Of two cells that are in the same sets, the
    /// first is kept.
    #[inline]
    pub(crate) fn is_dominated(self, cell: S) -> bool {
        let dominating = with_bit_instructions(
            #[inline(always)]
            || common(self.ours, cell) & common(self.theirs, cell),
        );
        let is_twin = |other| (common(self.ours, other) & common(self.theirs, other)).meets(cell);
        (dominating ^ cell).cells().map(S::one).any(|other| other < cell || !is_twin(other))
    }
}

/// The family of the player who has the stones `own`, where the other player has `other`. It leaves
/// out the sets that need more than `moves`.
pub(crate) fn of<S: Bits>(placements: &[S], own: S, other: S, moves: u32) -> Vec<S> {
    let open = placements.iter().filter(|placement| !placement.meets(other));
    let needs = open.map(|&placement| placement & !own);
    let mut needs: Vec<S> = needs.filter(|need| need.count() <= moves).collect();
    needs.sort_by_key(|need| need.count());
    let mut family: Vec<S> = Vec::with_capacity(needs.len());
    for need in needs {
        if !family.iter().any(|&smaller| is_subset(smaller, need)) {
            family.push(need);
        }
    }
    family
}

#[inline(always)]
fn is_subset<S: Bits>(part: S, whole: S) -> bool {
    !part.meets(!whole)
}

/// Copies the sets that are `kept` to the start of `room`, and counts them. Every set is written,
/// and the next overwrites one that is not kept, so `room` must be longer than those that are.
#[inline(always)]
fn copy_kept<S: Bits>(sets: &[S], room: &mut [S], kept: impl Fn(S) -> bool) -> usize {
    let mut count = 0;
    for &set in sets {
        room[count] = set;
        count += usize::from(kept(set));
    }
    count
}

/// Makes `list` long enough for a family that comes from `sets`.
#[inline(always)]
fn room_for<'a, S: Bits>(sets: &[S], list: &'a mut Vec<S>) -> &'a mut [S] {
    if list.len() <= sets.len() {
        list.resize(sets.len() + 1, S::NONE);
    }
    list
}

/// The family after its own player takes `cell`, and has `moves` left.
#[inline]
pub(crate) fn advance<'a, S: Bits>(
    sets: &[S],
    cell: S,
    moves: u32,
    list: &'a mut Vec<S>,
) -> &'a mut [S] {
    with_bit_instructions(
        #[inline(always)]
        || {
            // The sets through the cell come first, and shrink.
            let room = room_for(sets, list);
            let shrunk_count = copy_kept(sets, room, |set| set.meets(cell));
            let (shrunk, rest) = room.split_at_mut(shrunk_count);
            for set in shrunk.iter_mut() {
                *set = *set ^ cell;
            }

            // The others stay if there is still time for them, and they contain no shrunken set.
            // Few do contain one, so it is quicker to look for any before dropping them.
            let mut rest_count =
                copy_kept(sets, rest, |set| !set.meets(cell) & (set.count() <= moves));
            for &smaller in &*shrunk {
                let others = &mut rest[..rest_count];
                if others.iter().fold(false, |found, &set| found | is_subset(smaller, set)) {
                    rest_count = retain(others, |set| !is_subset(smaller, set)).len();
                }
            }
            &mut room[..shrunk_count + rest_count]
        },
    )
}

/// Moves the sets that are `kept` to the start of `sets`, and gives that part.
#[inline(always)]
fn retain<S: Bits>(sets: &mut [S], kept: impl Fn(S) -> bool) -> &mut [S] {
    let mut count = 0;
    for index in 0..sets.len() {
        sets[count] = sets[index];
        count += usize::from(kept(sets[index]));
    }
    &mut sets[..count]
}

/// The family after the other player takes `cell`.
#[inline(always)]
pub(crate) fn block<'a, S: Bits>(sets: &[S], cell: S, list: &'a mut Vec<S>) -> &'a mut [S] {
    let room = room_for(sets, list);
    let count = copy_kept(sets, room, |set| !set.meets(cell));
    &mut room[..count]
}

/// The sets that need no more than `moves`. The search by zones uses them to try the shortest wins
/// first.
#[inline]
pub(crate) fn within<'a, S: Bits>(sets: &[S], moves: u32, list: &'a mut Vec<S>) -> &'a mut [S] {
    with_bit_instructions(
        #[inline(always)]
        || {
            let room = room_for(sets, list);
            let count = copy_kept(sets, room, |set| set.count() <= moves);
            &mut room[..count]
        },
    )
}

/// The cells that are in any of `sets`.
#[inline(always)]
pub(crate) fn union<S: Bits>(sets: &[S]) -> S {
    sets.iter().fold(S::NONE, |all, &set| all | set)
}

/// The cells that would win at once.
#[inline(always)]
pub(crate) fn threats<S: Bits>(sets: &[S]) -> S {
    sets.iter().fold(S::NONE, |all, &set| all | set.when(!has_several(set)))
}

/// The cells of the sets that have at most two. A stone on one of them makes a threat.
#[inline(always)]
pub(super) fn forcing_cells<S: Bits>(sets: &[S]) -> S {
    let small = sets.iter().filter(|set| !has_several(set.without_first()));
    small.fold(S::NONE, |all, &set| all | set)
}

/// Whether `set` has two cells or more.
#[inline(always)]
pub(super) fn has_several<S: Bits>(set: S) -> bool {
    set.without_first() != S::NONE
}

/// The cells that are in every set through `cell`. That cell is one of them. Domination and twins
/// are both read off this.
#[inline(always)]
fn common<S: Bits>(sets: &[S], cell: S) -> S {
    let missed = sets.iter().fold(S::NONE, |all, &set| all | (!set).when(set.meets(cell)));
    !missed
}

/// Drops the sets through *twins*, which are two cells that are in the same sets, since the
/// defender can answer one with the other. Each such pair is given to `found`.
pub(crate) fn without_twins<S: Bits>(mut sets: &mut [S], mut found: impl FnMut(S)) -> &mut [S] {
    while let Some(pair) = with_bit_instructions(
        #[inline(always)]
        || find_twins(sets),
    ) {
        found(pair);
        sets = retain(sets, |set| !set.meets(pair));
    }
    sets
}

/// Some two cells that are in just the same sets, as a set of two.
#[inline(always)]
fn find_twins<S: Bits>(sets: &[S]) -> Option<S> {
    for cell in union(sets).cells().map(S::one) {
        for other in (common(sets, cell) ^ cell).cells().map(S::one) {
            if other > cell && common(sets, other).meets(cell) {
                return Some(cell | other);
            }
        }
    }
    None
}
