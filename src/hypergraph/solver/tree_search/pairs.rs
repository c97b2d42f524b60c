//! A quick search for disjoint pairs of cells such that every set holds a pair. It backtracks only
//! a little, so that finding none proves nothing.
//!
//! A *set* is the empty cells of a placement that is still open to the attacker. If each holds a
//! pair, the defender stops them all by answering each stone on its partner, and so the search of
//! that position can end.

use super::family::union;
use crate::search::{Bits, Wide, with_bit_instructions};

/// The most pairs that are drawn from one set, which is all those of six cells.
const MOST_CANDIDATES: usize = 15;

/// The most pairs that are tried in all.
const MOST_STEPS: u32 = 100;

/// Looks for a pairing that blocks `sets`, and says whether it found one. If it did, each pair has
/// been given to `found`.
pub(super) fn pair_up<S: Bits, const N: usize>(sets: &[S], found: &mut impl FnMut(S)) -> bool {
    match sets.len() {
        ..=64 => PairFinder::<S, u64, N>::run(sets, found),
        65..=128 => PairFinder::<S, u128, N>::run(sets, found),
        129..=256 => PairFinder::<S, Wide, N>::run(sets, found),
        _ => false,
    }
}

/// One search for a pairing. An `S` is a set of cells, and an `M` is a set of indices into `sets`.
struct PairFinder<'a, S, M, const N: usize> {
    sets: &'a [S],
    /// The sets through each cell.
    through: [M; N],
    /// How many more pairs may be tried.
    steps_left: u32,
    /// What a pair's worth loses for each set that it takes a cell from. A pair's *worth* only
    /// decides how soon it is tried.
    penalty: u32,
}

/// A pair that might be taken: its worth, and then its two cells, in one number that sorts by
/// worth.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RankedPair(u32);

impl RankedPair {
    #[inline(always)]
    fn new(worth: u32, one: usize, other: usize) -> Self {
        Self(worth << 16 | (one as u32) << 8 | other as u32)
    }

    #[inline(always)]
    fn cells(self) -> [usize; 2] {
        [(self.0 >> 8 & 0xFF) as usize, (self.0 & 0xFF) as usize]
    }
}

impl<'a, S: Bits, M: Bits, const N: usize> PairFinder<'a, S, M, N> {
    /// Does the work of `pair_up`, with an `M` that has a bit for each of `sets`.
    fn run(sets: &'a [S], found: &mut impl FnMut(S)) -> bool {
        let mut through = [M::NONE; N];
        for (index, set) in sets.iter().enumerate() {
            for cell in set.cells() {
                through[cell % N] = through[cell % N] | M::one(index);
            }
        }
        let all_sets = M::of(0..sets.len());
        let mut finder = Self { sets, through, steps_left: MOST_STEPS, penalty: 1 };
        if finder.cover(all_sets, !S::NONE, found) {
            return true;
        }
        // A wide open board needs a regular pattern, which plain greed lays more often.
        finder.steps_left = 2 * MOST_STEPS;
        finder.penalty = 0;
        union(sets).count() > 50 && finder.cover(all_sets, !S::NONE, found)
    }

    /// Whether each of the `open` sets, which hold no pair yet, can be given one from the `free`
    /// cells, which are in no pair yet. It starts from the set that has the fewest free cells.
    fn cover(&mut self, open: M, free: S, found: &mut impl FnMut(S)) -> bool {
        with_bit_instructions(
            #[inline(always)]
            || {
                let Some(tightest) = self.tightest(open, free) else { return true };
                let mut candidates = [RankedPair(0); MOST_CANDIDATES];
                let candidates = self.rank_pairs(tightest, open, &mut candidates);
                for candidate in candidates.iter().rev() {
                    if self.steps_left == 0 {
                        return false;
                    }
                    self.steps_left -= 1;
                    let [one, other] = candidate.cells();
                    let pair = S::one(one) | S::one(other);
                    let covered = self.through[one % N] & self.through[other % N];
                    if self.cover(open & !covered, free & !pair, found) {
                        found(pair);
                        return true;
                    }
                }
                false
            },
        )
    }

    /// The free cells of the `open` set that has the fewest, unless no set is open.
    #[inline(always)]
    fn tightest(&self, open: M, free: S) -> Option<S> {
        // A rank is the number of free cells, and then the set's index.
        let rank = |index: usize| (self.sets[index] & free).count() << 8 | index as u32;
        let least = open.cells().map(rank).min()?;
        Some(self.sets[(least & 0xFF) as usize] & free)
    }

    /// Fills `room` with pairs of these `cells`, worst first. A pair is good for the `open` sets
    /// that it covers, and bad for those that it only narrows.
    #[inline(always)]
    fn rank_pairs<'r>(
        &self,
        cells: S,
        open: M,
        room: &'r mut [RankedPair; MOST_CANDIDATES],
    ) -> &'r [RankedPair] {
        let mut count = 0;
        let mut later = cells;
        for one in cells.cells() {
            later = later.without_first();
            for other in later.cells().take(MOST_CANDIDATES - count) {
                let through_one = self.through[one % N] & open;
                let through_other = self.through[other % N] & open;
                let covered = (through_one & through_other).count();
                let touched = (through_one | through_other).count();
                // There are at most 256 sets, so the first term keeps this from going below 0.
                let worth = 256 + 5 * covered - self.penalty * touched;
                room[count] = RankedPair::new(worth, one, other);
                count += 1;
            }
        }
        room[..count].sort_unstable();
        &room[..count]
    }
}
