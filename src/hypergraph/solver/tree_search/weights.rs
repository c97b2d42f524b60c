//! How much each cell matters: the weight of the sets through it. The weights order the moves, and
//! give the bound of Erdős and Selfridge.
//!
//! A *set* is the empty cells of a placement that is still open to a player. A *race* is a position
//! in which both players may have sets to finish.

use super::family::Families;
use crate::search::{Bits, with_bit_instructions};

/// The weight that stands for 1, which is that of a set with no cells.
const ONE: u32 = 1 << 12;

/// For each byte, eight masks: all ones where the byte has a bit, and zero elsewhere. They let
/// `add` give a weight to eight cells at once, with no branch.
static MASKS: [[u16; 8]; 256] = {
    let mut masks = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let byte = index / 8;
        let bit = index % 8;
        if (byte >> bit) & 1 == 1 {
            masks[byte][bit] = u16::MAX;
        }
        index += 1;
    }
    masks
};

/// The weight of some sets, in all and through each of `N` cells.
pub(crate) struct CellWeights<S, const N: usize> {
    /// The cells that are in any of the sets.
    pub(crate) cells: S,
    total: u32,
    /// The weight through each cell. It saturates at 16 times [`ONE`]. An index is taken modulo `N`
    /// only to spare a check of its bounds.
    by_cell: [u16; N],
}

impl<S: Bits, const N: usize> CellWeights<S, N> {
    const BLANK: Self = Self { cells: S::NONE, total: 0, by_cell: [0; N] };

    /// The weights of Erdős and Selfridge, in which a set of n cells weighs 2⁻ⁿ. A very large set
    /// weighs a little more, which can only make the defender seem less safe.
    #[inline]
    pub(crate) fn new(sets: &[S]) -> Self {
        let mut weights = Self::BLANK;
        weights.add(sets, |size| ONE >> size.min(ONE.ilog2()));
        weights
    }

    /// Weights for ordering moves only. In a race the small sets count for more: 4⁻ⁿ, and the
    /// defender's twice that. This searches a tenth as many positions of hard games as 2⁻ⁿ does.
    #[inline]
    pub(crate) fn for_race(sets: Families<'_, S>) -> Self {
        let mut weights = Self::BLANK;
        weights.add(sets.ours, |size| 1 << (14 - 2 * size.min(7)));
        weights.add(sets.theirs, |size| 2 << (14 - 2 * size.min(7)));
        weights
    }

    /// Adds `sets`, each with the weight of its size. The compiler makes one vector operation of
    /// each eight cells.
    #[inline]
    fn add(&mut self, sets: &[S], weight_of_size: impl Fn(u32) -> u32) {
        with_bit_instructions(
            #[inline(always)]
            || {
                for &set in sets {
                    let weight = weight_of_size(set.count());
                    self.cells = self.cells | set;
                    self.total += weight;
                    let (eights, _) = self.by_cell.as_chunks_mut::<8>();
                    for (index, sums) in eights.iter_mut().enumerate() {
                        let masks = MASKS[usize::from(set.byte(index))];
                        *sums = std::array::from_fn(|bit| {
                            sums[bit].saturating_add(masks[bit] & weight as u16)
                        });
                    }
                }
            },
        )
    }

    /// Whether the sets weigh less than 1. By Erdős and Selfridge, a defender who is to move then
    /// holds.
    pub(crate) fn is_safe(&self) -> bool {
        self.total < ONE
    }

    /// The cells on which an attacker's stone would leave the defender not safe. Such a stone
    /// doubles the weight of each set through its cell.
    #[inline]
    pub(crate) fn promising(&self) -> S {
        let mut promising = S::NONE;
        for cell in self.cells.cells() {
            let total_after = self.total + u32::from(self.by_cell[cell % N]);
            promising = promising | S::one(cell).when(total_after >= ONE);
        }
        promising
    }

    /// The heaviest of `cells`, and of equally heavy ones the first.
    #[inline]
    pub(crate) fn heaviest(&self, cells: S) -> Option<S> {
        // A rank is the weight and then the cell's complement, so that one comparison settles both.
        let rank = |cell: usize| u32::from(self.by_cell[cell % N]) << 8 | u32::from(!(cell as u8));
        let best = cells.cells().map(rank).max()?;
        Some(S::one(usize::from(!(best as u8))))
    }

    /// Each of `cells`, heaviest first.
    pub(crate) fn ranked(&self, mut cells: S) -> impl Iterator<Item = S> {
        std::iter::from_fn(move || {
            let heaviest = self.heaviest(cells)?;
            cells = cells ^ heaviest;
            Some(heaviest)
        })
    }
}
