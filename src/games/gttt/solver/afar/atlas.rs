use rustc_hash::{FxHashMap, FxHashSet};

use crate::games::gttt::Gttt;
use crate::games::gttt::solver::engine::CELLS;
use crate::search::{Bits, Decided, Pacer};
use crate::syntax::{Cell, Colour};

/// Some cells of a large board, each with a bit.
#[derive(Default)]
pub(super) struct Atlas {
    pub(super) cells: Vec<Cell>,
    bits: FxHashMap<Cell, usize>,
}

impl Atlas {
    /// The bits of those of `cells` that have one.
    pub(super) fn bits(&self, cells: &[Cell]) -> u128 {
        u128::of(cells.iter().filter_map(|cell| self.bits.get(cell).copied()))
    }

    /// The bits of `cells`, if there is room to give one to each that has none.
    pub(super) fn add(&mut self, cells: &[Cell]) -> Option<u128> {
        if self.cells.len() + cells.len() - self.bits(cells).count() as usize > CELLS {
            return None;
        }
        let mut bit = |&cell: &Cell| {
            *self.bits.entry(cell).or_insert_with(|| {
                self.cells.push(cell);
                self.cells.len() - 1
            })
        };
        Some(u128::of(cells.iter().map(&mut bit)))
    }

    pub(super) fn named(&self, bits: u128) -> impl Iterator<Item = Cell> {
        bits.cells().map(|bit| self.cells[bit])
    }
}

/// A placement that is open to a player.
pub(super) struct Opening {
    pub(super) empty: Vec<Cell>,
    pub(super) held: Vec<Cell>,
}

impl Gttt {
    /// In reading order.
    pub(super) fn stones_of(&self, player: Colour) -> Vec<Cell> {
        let own = self.stones.sorted().into_iter().filter(|stone| stone.1 == player);
        own.map(|(cell, _)| cell).collect()
    }

    /// The cells of the smallest placement.
    pub(super) fn least_size(&self) -> u32 {
        self.terms.shapes.iter().map(|shape| shape.cells.len() as u32).min().unwrap_or(u32::MAX)
    }

    /// The most columns or rows between two cells of one placement.
    pub(super) fn span(&self) -> i64 {
        let cells = self.terms.shapes.iter().flat_map(|shape| &shape.cells);
        cells.map(|cell| cell.x.max(cell.y)).max().unwrap_or(0)
    }

    /// The placements through any of `cells` that `player` could finish with `moves` stones, fewest
    /// first. On a board with joined edges some may come twice.
    pub(super) fn openings(
        &self,
        player: Colour,
        cells: &[Cell],
        moves: u32,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Vec<Opening>> {
        let (mut found, mut done) = (Vec::new(), FxHashSet::default());
        for &cell in cells.iter().filter(|_| self.terms.can_win(player)) {
            pacer.add(200 * self.terms.bulk * self.least_size() as usize)?;
            for (shape, corner) in self.terms.through(cell) {
                let need = shape.cells.iter().try_fold(0, |need, part| {
                    let part = self.terms.board.locate(corner.offset(part.x, part.y))?;
                    let stone = self.stone(part);
                    (stone != Some(player.other()) && !done.contains(&part))
                        .then(|| need + u32::from(stone.is_none()))
                });
                let placed = need
                    .filter(|&need| need <= moves)
                    .and_then(|_| self.terms.board.place(shape, corner));
                if let Some(mut empty) = placed {
                    let held = empty.extract_if(.., |cell| self.stone(*cell).is_some()).collect();
                    found.push(Opening { empty, held });
                }
            }
            done.insert(cell);
            pacer.hold(found.len() * (80 + 16 * self.least_size() as usize))?;
        }
        found.sort_by_key(|opening| opening.empty.len());
        Ok(found)
    }
}
