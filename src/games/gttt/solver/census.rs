//! How much each cell matters: the weight of the sets through it.

use super::family::Families;
use crate::search::{Bits, counting};

/// The weight of a set with no cells.
const WHOLE: u32 = 1 << 12;

/// For each byte, all ones where it has a bit.
static MASKS: [[u16; 8]; 256] = {
    let (mut masks, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        masks[index / 8][index % 8] = u16::MAX * ((index / 8) >> (index % 8) & 1) as u16;
        index += 1;
    }
    masks
};

pub(super) struct Census<S, const N: usize> {
    pub(super) cells: S,
    total: u32,
    /// They saturate at sixteen wholes.
    weights: [u16; N],
}

impl<S: Bits, const N: usize> Census<S, N> {
    const BLANK: Self = Self { cells: S::NONE, total: 0, weights: [0; N] };

    /// A set of n cells weighs 2⁻ⁿ, or a little more if it is very large.
    #[inline]
    pub(super) fn new(sets: &[S]) -> Self {
        let mut census = Self::BLANK;
        census.add(sets, |size| WHOLE >> size.min(WHOLE.ilog2()));
        census
    }

    /// In a race the small sets count for more: 4⁻ⁿ, and the defender's twice that. As an order of
    /// moves, this searches a tenth as many positions of hard games as 2⁻ⁿ does.
    #[inline]
    pub(super) fn of_race(sets: Families<'_, S>) -> Self {
        let mut census = Self::BLANK;
        census.add(sets.ours, |size| 1 << (14 - 2 * size.min(7)));
        census.add(sets.theirs, |size| 2 << (14 - 2 * size.min(7)));
        census
    }

    /// The compiler makes one vector operation of each eight cells.
    #[inline]
    fn add(&mut self, sets: &[S], weight: impl Fn(u32) -> u32) {
        counting(
            #[inline(always)]
            || {
                for &set in sets {
                    let weight = weight(set.count());
                    (self.cells, self.total) = (self.cells | set, self.total + weight);
                    for (index, sums) in self.weights.as_chunks_mut::<8>().0.iter_mut().enumerate()
                    {
                        let masks = MASKS[usize::from(set.byte(index))];
                        *sums = std::array::from_fn(|bit| {
                            sums[bit].saturating_add(masks[bit] & weight as u16)
                        });
                    }
                }
            },
        )
    }

    /// Erdős and Selfridge: a defender to move holds if the sets weigh less than one whole.
    pub(super) fn is_safe(&self) -> bool {
        self.total < WHOLE
    }

    /// The cells where an attacker's stone would leave the defender not safe.
    #[inline]
    pub(super) fn promising(&self) -> S {
        let is_enough = |cell: usize| self.total + u32::from(self.weights[cell % N]) >= WHOLE;
        self.cells.cells().fold(S::NONE, |all, cell| all | S::one(cell).when(is_enough(cell)))
    }

    /// The heaviest of `cells`, and of those the first.
    #[inline]
    pub(super) fn heaviest(&self, cells: S) -> Option<S> {
        let rank = |cell: usize| u32::from(self.weights[cell % N]) << 8 | u32::from(!(cell as u8));
        cells.cells().map(rank).max().map(|best| S::one(usize::from(!(best as u8))))
    }

    /// Each of `cells`, heaviest first.
    pub(super) fn ranked(&self, mut cells: S) -> impl Iterator<Item = S> {
        std::iter::from_fn(move || self.heaviest(cells).inspect(|&cell| cells = cells ^ cell))
    }
}
