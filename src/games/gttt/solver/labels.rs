//! Renames cells by the part that they play, so that positions which are the same game get one key.
//!
//! That covers every symmetry of the board, at any depth, and many that are not symmetries of the
//! board at all: where an animal is five cells of a row of six, any two rows can be swapped. Cells
//! are told apart by colour refinement, and ties are broken by chance. So equal keys always mean
//! the same game, while the same game nearly always gets the same key.

use super::family::Families;
use crate::search::{Bits, Key};

/// A position's live cells, in an order that does not depend on their names.
pub(super) struct Labels<const N: usize> {
    cells: [u8; N],
    count: usize,
}

#[inline]
fn mixed(word: u64) -> u64 {
    let product = u128::from(word ^ 0x243F_6A88_85A3_08D3) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

impl<const N: usize> Labels<N> {
    pub(super) fn new<S: Bits>(sets: Families<'_, S>) -> Self {
        let live = sets.cells();
        let (mut colours, mut order, mut classes) = ([0_u64; N], [0_u64; N], 0);
        let order = &mut order[..live.count() as usize];
        loop {
            let before = colours;
            for (family, owner) in [(sets.ours, 0), (sets.theirs, !0)] {
                for set in family {
                    let add = |sum: u64, cell: usize| sum.wrapping_add(before[cell % N] | 1);
                    let colour = mixed(set.cells().fold(owner, add));
                    set.cells().for_each(|cell| {
                        colours[cell % N] = colours[cell % N].wrapping_add(colour)
                    });
                }
            }
            for (place, cell) in order.iter_mut().zip(live.cells()) {
                colours[cell] = mixed(colours[cell]);
                *place = colours[cell] << 8 | cell as u64;
            }
            order.sort_unstable();
            let mut ties = order.windows(2).filter(|pair| pair[0] >> 8 == pair[1] >> 8);
            let Some(tie) = ties.next() else { break };
            let now = order.len() - 1 - ties.count();
            if std::mem::replace(&mut classes, now) >= now {
                colours[tie[0] as u8 as usize] ^= 2;
            }
        }
        let mut cells = [0; N];
        cells.iter_mut().zip(&*order).for_each(|(cell, &place)| *cell = place as u8);
        Self { cells, count: order.len() }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells[..self.count].iter().map(|&cell| cell.into())
    }

    pub(super) fn key<S: Bits>(&self, sets: Families<'_, S>) -> Key {
        let mut labels = [S::NONE; N];
        self.cells().enumerate().for_each(|(label, cell)| labels[cell] = S::one(label));
        sets.key_by(|set| set.cells().fold(S::NONE, |all, cell| all | labels[cell % N]))
    }

    /// The labels of these cells.
    pub(super) fn of<S: Bits>(&self, set: S) -> S {
        S::of(self.cells().enumerate().filter(|&(_, cell)| set.has(cell)).map(|(label, _)| label))
    }

    /// The cells that have these labels.
    pub(super) fn back<S: Bits>(&self, labels: S) -> S {
        S::of(labels.cells().map(|label| self.cells[label % N].into()))
    }
}
