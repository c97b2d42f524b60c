//! What a player still needs: for each placement that the other has not touched, its empty cells.
//!
//! In a *family* of such sets, none contains another, since the larger could never be finished
//! first.

use crate::search::{Bits, Key, counting};

/// The weight of a set with no cells. One with n cells weighs `WHOLE >> n`, or 1 if that is less.
pub(super) const WHOLE: u64 = 1 << 30;

#[inline]
pub(super) fn weight<S: Bits>(set: S) -> u64 {
    WHOLE >> set.count().min(30)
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

/// Fills `out` with the family after its player takes `cell` and has `moves` left.
#[inline]
pub(super) fn advance<S: Bits>(sets: &[S], cell: S, moves: u32, out: &mut Vec<S>) {
    counting(
        #[inline(always)]
        || {
            out.clear();
            out.extend(sets.iter().filter(|set| set.meets(cell)).map(|&set| set ^ cell));
            let shrunk = out.len();
            for &set in sets {
                if !set.meets(cell)
                    && set.count() <= moves
                    && out[..shrunk].iter().fold(true, |apart, smaller| apart & smaller.meets(!set))
                {
                    out.push(set);
                }
            }
        },
    )
}

/// Fills `out` with the family after the other player takes `cell`.
#[inline]
pub(super) fn block<S: Bits>(sets: &[S], cell: S, out: &mut Vec<S>) {
    out.clear();
    out.extend_from_slice(sets);
    let mut kept = 0;
    for &set in sets {
        out[kept] = set;
        kept += usize::from(!set.meets(cell));
    }
    out.truncate(kept);
}

/// Fills `out` with the sets that need no more than `moves`.
pub(super) fn within<S: Bits>(sets: &[S], moves: u32, out: &mut Vec<S>) {
    counting(
        #[inline(always)]
        || {
            out.clear();
            out.extend(sets.iter().filter(|set| set.count() <= moves));
        },
    )
}

#[inline]
pub(super) fn union<S: Bits>(sets: &[S]) -> S {
    sets.iter().fold(S::NONE, |all, &set| all | set)
}

/// The cells that would win at once.
#[inline]
pub(super) fn threats<S: Bits>(sets: &[S]) -> S {
    sets.iter()
        .fold(S::NONE, |all, &set| if set.without_first() == S::NONE { all | set } else { all })
}

/// Three cells, of which one makes a threat at each of the others.
#[inline]
pub(super) fn double_threat<S: Bits>(sets: &[S]) -> Option<S> {
    counting(
        #[inline(always)]
        || {
            let mut pairs = sets.iter().copied().filter(|set| set.count() == 2);
            let mut seen = S::NONE;
            let second = pairs.clone().find(|&set| {
                let overlaps = seen.meets(set);
                seen = seen | set;
                overlaps
            })?;
            pairs.find(|first| first.meets(second)).map(|first| first | second)
        },
    )
}

pub(super) fn key<S: Bits>(sets: &[S]) -> Key {
    sets.iter().fold(Key::default(), |all, set| all.with(set.hashed(Key::default())))
}

/// What the sets through each cell have in common, and what they weigh.
pub(super) struct Census<S, const N: usize> {
    pub(super) cells: S,
    pub(super) total: u64,
    pub(super) weights: [u64; N],
    common: [S; N],
}

impl<S: Bits, const N: usize> Census<S, N> {
    #[inline]
    pub(super) fn new(sets: &[S]) -> Self {
        let mut census = Self { cells: S::NONE, total: 0, weights: [0; N], common: [!S::NONE; N] };
        census.add(sets, true);
        census
    }

    /// Counts more sets, which add to the weights only if `weighed`.
    #[inline]
    pub(super) fn add(&mut self, sets: &[S], weighed: bool) {
        counting(
            #[inline(always)]
            || {
                for &set in sets {
                    let weight = if weighed { weight(set) } else { 0 };
                    self.cells = self.cells | set;
                    self.total += weight;
                    for cell in set.cells() {
                        self.weights[cell % N] += weight;
                        self.common[cell % N] = self.common[cell % N] & set;
                    }
                }
            },
        )
    }

    /// The cells that have a twin: another cell in exactly the same sets.
    #[inline]
    pub(super) fn twins(&self) -> S {
        S::of(self.cells.cells().filter(|&cell| {
            (self.common[cell] ^ S::one(cell)).cells().any(|other| self.common[other].has(cell))
        }))
    }

    /// The cells worth playing. Another cell that is in all of a cell's sets is at least as good
    /// for either player; of twins, the lowest is kept.
    #[inline]
    pub(super) fn undominated(&self) -> S {
        let beaten = |cell: usize| {
            (self.common[cell] ^ S::one(cell))
                .cells()
                .any(|other| other < cell || !self.common[other].has(cell))
        };
        S::of(self.cells.cells().filter(|&cell| !beaten(cell)))
    }

    /// The heaviest of `cells`.
    #[inline]
    pub(super) fn heaviest(&self, cells: S) -> Option<usize> {
        cells.cells().max_by_key(|&cell| self.weights[cell % N] << 8 | (255 - cell) as u64)
    }
}
