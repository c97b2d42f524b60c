//! Renames cells by the part that they play, so that positions which are the same game get one key.
//!
//! That covers every symmetry of the board, at any depth, and many that are not symmetries of the
//! board at all: where an animal is five cells of a row of six, any two rows can be swapped. Cells
//! are told apart by colour refinement, which hashes into each cell the sets that it is in, round
//! after round. Ties are broken arbitrarily. A key is that of the renamed sets themselves, so equal
//! keys always mean the same game, while the same game nearly always gets the same key.
//!
//! A *set* is the empty cells of a placement that is still open to a player, and a *live* cell is
//! one that is in some set. A *colour* here is a hash of a cell's part in the sets, and not a
//! player.

use super::family::Families;
use crate::search::{Bits, Key};

/// A position's live cells, in an order that does not depend on their names. A cell's *label* is
/// its place in that order.
pub(crate) struct CanonicalLabels<const N: usize> {
    /// The cell of each label. An index is taken modulo `N` only to spare a check of its bounds.
    cells: [u8; N],
    count: usize,
}

/// A hash of one word. The constants are the fractions of π and of the golden ratio, which serve
/// only as irregular bits.
#[inline]
fn mixed(word: u64) -> u64 {
    let product = u128::from(word ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

/// One round of colour refinement. Each set gets a colour from its owner and the colours of its
/// cells, and that is added to the colour of each of them.
#[inline(always)]
fn refine<S: Bits, const N: usize>(sets: Families<'_, S>, colours: &mut [u64; N]) {
    let before = *colours;
    for (family, owners_colour) in [(sets.ours, 0), (sets.theirs, u64::MAX)] {
        for set in family {
            let mut sum = owners_colour;
            for cell in set.cells() {
                // Every colour starts as 0, and the low bit makes such a cell still count.
                sum = sum.wrapping_add(before[cell % N] | 1);
            }
            let sets_colour = mixed(sum);
            for cell in set.cells() {
                colours[cell % N] = colours[cell % N].wrapping_add(sets_colour);
            }
        }
    }
}

impl<const N: usize> CanonicalLabels<N> {
    /// Labels the live cells of `sets`, by refining their colours until no two are the same.
    pub(crate) fn new<S: Bits>(sets: Families<'_, S>) -> Self {
        let live = sets.cells();
        let mut colours = [0_u64; N];
        // Each live cell as its colour and then its number, which is in the low byte.
        let mut order = [0_u64; N];
        let order = &mut order[..live.count() as usize];
        let mut classes_before = 0;
        loop {
            refine(sets, &mut colours);
            for (place, cell) in order.iter_mut().zip(live.cells()) {
                colours[cell] = mixed(colours[cell]);
                *place = colours[cell] << 8 | cell as u64;
            }
            order.sort_unstable();

            let mut ties = order.windows(2).filter(|pair| pair[0] >> 8 == pair[1] >> 8);
            let Some(first_tie) = ties.next() else { break };
            let classes = order.len() - 1 - ties.count();
            // If refining has told no more cells apart, one of the tied cells is singled out.
            if classes <= classes_before {
                colours[usize::from(first_tie[0] as u8)] ^= 2;
            }
            classes_before = classes;
        }

        let mut cells = [0; N];
        for (cell, &place) in cells.iter_mut().zip(&*order) {
            *cell = place as u8;
        }
        Self { cells, count: order.len() }
    }

    /// The live cells, in the order of their labels.
    pub(crate) fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells[..self.count].iter().map(|&cell| cell.into())
    }

    /// The key of `sets`, with each cell renamed to its label.
    pub(crate) fn key<S: Bits>(&self, sets: Families<'_, S>) -> Key {
        let mut labels = [S::NONE; N];
        for (label, cell) in self.cells().enumerate() {
            labels[cell] = S::one(label);
        }
        sets.key_by(|set| set.cells().fold(S::NONE, |renamed, cell| renamed | labels[cell % N]))
    }

    /// The labels of these `cells`. The table stores a zone in this form, so that it serves every
    /// position that has the same key.
    pub(super) fn labels_of<S: Bits>(&self, cells: S) -> S {
        let labelled = self.cells().enumerate().filter(|&(_, cell)| cells.has(cell));
        S::of(labelled.map(|(label, _)| label))
    }

    /// The cells that have these `labels`. This turns a zone from the table back into cells of this
    /// position.
    pub(super) fn cells_of<S: Bits>(&self, labels: S) -> S {
        S::of(labels.cells().map(|label| self.cells[label % N].into()))
    }
}
