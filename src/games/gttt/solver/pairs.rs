//! A quick, incomplete search for disjoint pairs of cells such that every set holds a pair.

use super::family::union;
use crate::search::{Bits, Wide, counting};

/// Pairs are drawn from this many cells of a set.
const CELLS: usize = 6;
/// The most pairs that are tried.
const STEPS: u32 = 100;

struct Matcher<'a, S, M, const N: usize> {
    sets: &'a [S],
    /// The sets through each cell.
    through: [M; N],
    steps: u32,
    /// What a pair loses for each set that it narrows.
    penalty: u32,
}

/// If this finds a pairing, it gives each pair to `found`.
pub(super) fn pair_up<S: Bits, const N: usize>(sets: &[S], found: &mut impl FnMut(S)) -> bool {
    match sets.len() {
        ..=64 => Matcher::<S, u64, N>::run(sets, found),
        65..=128 => Matcher::<S, u128, N>::run(sets, found),
        129..=256 => Matcher::<S, Wide, N>::run(sets, found),
        _ => false,
    }
}

impl<'a, S: Bits, M: Bits, const N: usize> Matcher<'a, S, M, N> {
    fn run(sets: &'a [S], found: &mut impl FnMut(S)) -> bool {
        let mut through = [M::NONE; N];
        for (index, set) in sets.iter().enumerate() {
            set.cells().for_each(|cell| through[cell % N] = through[cell % N] | M::one(index));
        }
        let mut cover = |steps, penalty| {
            Self { sets, through, steps, penalty }.cover(M::of(0..sets.len()), !S::NONE, found)
        };
        // A wide open board needs a regular pattern, which plain greed lays more often.
        cover(STEPS, 1) || (union(sets).count() > 50 && cover(2 * STEPS, 0))
    }

    /// Covers the `open` sets with pairs of `free` cells, starting from the set that has the
    /// fewest.
    fn cover(&mut self, open: M, free: S, found: &mut impl FnMut(S)) -> bool {
        counting(
            #[inline(always)]
            || {
                let Some(tightest) = open
                    .cells()
                    .map(|index| (self.sets[index] & free).count() << 8 | index as u32)
                    .min()
                else {
                    return true;
                };
                let mut cells = self.sets[(tightest & 0xFF) as usize] & free;
                let (mut options, mut count) = ([0_u32; CELLS * (CELLS - 1) / 2], 0);
                for one in cells.cells() {
                    cells = cells.without_first();
                    for other in cells.cells().take(options.len() - count) {
                        // A pair is good for the sets that it covers, and bad for those that it
                        // only narrows.
                        let ends = (self.through[one % N] & open, self.through[other % N] & open);
                        let worth = 256 + 5 * (ends.0 & ends.1).count()
                            - self.penalty * (ends.0 | ends.1).count();
                        options[count] = worth << 16 | (one as u32) << 8 | other as u32;
                        count += 1;
                    }
                }
                options[..count].sort_unstable();
                for option in options[..count].iter().rev() {
                    if self.steps == 0 {
                        return false;
                    }
                    self.steps -= 1;
                    let (one, other) = ((option >> 8 & 0xFF) as usize, (option & 0xFF) as usize);
                    let pair = S::one(one) | S::one(other);
                    if self.cover(
                        open & !(self.through[one % N] & self.through[other % N]),
                        free & !pair,
                        found,
                    ) {
                        found(pair);
                        return true;
                    }
                }
                false
            },
        )
    }
}
