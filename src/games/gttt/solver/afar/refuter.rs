//! Shows that there is no win within so many moves, wherever on the board the attacker plays.
//!
//! With fewer moves left than a placement has cells, only placements through the attacker's stones
//! count. They are few, and are searched as a small board is. Each earlier move is *free*: it can
//! start a placement anywhere. On a finite board every cell is tried for it.
//!
//! On the infinite board, call the stones of the position and the attacker's free stones *anchors*.
//! The defender keeps within a *reach* r of them, and so does all that the attacker can use, so
//! groups of anchors more than 2r apart do not meet, and it does not matter how far apart they are.
//! One more free stone can at most halve the gap between two groups. So with f free moves still to
//! come, one far cell stands for all that are more than 2r·2^f from every anchor, and the others
//! are each tried.

use std::collections::BTreeSet;

use super::atlas::{Atlas, Opening};
use super::oracle::Oracle;
use crate::games::gttt::solver::census::Census;
use crate::games::gttt::solver::engine::{CELLS, PLACEMENTS};
use crate::games::gttt::solver::family::{Families, family};
use crate::games::gttt::{Gttt, Surface};
use crate::model::Rules;
use crate::search::{Bits, Decided, Pacer, reflections};
use crate::syntax::{Cell, Colour};

/// The likeliest replies to a free move that are tried.
const REPLIES: usize = 12;
/// The most cells that are tried for a free move.
const FREE_CELLS: u64 = 1 << 18;

struct Refuter<'a, 's> {
    attacker: Colour,
    oracle: &'a mut Oracle<'s>,
    pacer: Pacer<'s>,
    anchors: Vec<Cell>,
    reach: i64,
}

/// Whether this shows that `attacker` has no win within `moves`. That it does not proves nothing.
pub(in crate::games::gttt::solver) fn refute(
    game: &Gttt,
    attacker: Colour,
    moves: u32,
    oracle: &mut Oracle<'_>,
) -> Decided<bool> {
    let anchors = game.stones.sorted().into_iter().map(|(cell, _)| cell).collect();
    let pacer = Pacer::new(oracle.search);
    Refuter { attacker, oracle, pacer, anchors, reach: game.span() }.holds(game, moves)
}

fn distance(one: Cell, other: Cell) -> i64 {
    (one.x - other.x).abs().max((one.y - other.y).abs())
}

impl Refuter<'_, '_> {
    fn holds(&mut self, game: &Gttt, moves: u32) -> Decided<bool> {
        if let Some((winner, _)) = game.win {
            return Ok(winner != self.attacker);
        }
        if moves < game.least_size() {
            return self.holds_nearby(game, moves);
        }
        if game.player() != self.attacker {
            let replies = self.replies(game, moves)?;
            let after = replies.iter().filter_map(|&cell| game.after(cell));
            for after in after.chain(replies.is_empty().then(|| game.passed())) {
                if self.holds(&after, moves)? {
                    return Ok(true);
                }
            }
            return Ok(false);
        }
        let Some(cells) = self.free_cells(game, moves - game.least_size()) else {
            return Ok(false);
        };
        for cell in cells {
            self.anchors.push(cell);
            let holds = game.after(cell).map_or(Ok(false), |after| self.holds(&after, moves - 1));
            self.anchors.pop();
            if !holds? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Cells that stand for every one that a free move could take, with so many more to come,
    /// nearest the stones first; `None` if they are too many.
    fn free_cells(&self, game: &Gttt, more: u32) -> Option<Vec<Cell>> {
        let board = game.terms.board;
        let mut cells: Vec<_> = match board.size() {
            Some(_) if game.stones.is_empty() && board.surface() == Surface::Torus => {
                vec![Cell::new(1, 1)]
            }
            Some((width, height))
                if game.stones.is_empty() && board.surface() == Surface::Plane =>
            {
                let maps = Vec::from_iter(reflections(width, height));
                let firsts =
                    (0..width * height).filter(|&cell| maps.iter().all(|map| map[cell] <= cell));
                firsts.rev().map(|cell| Cell::from_index(cell, width)).collect()
            }
            Some(_) => board.cells().collect(),
            None => {
                let gap = (2 * self.reach) << more.min(20);
                (self.anchors.len() as u64)
                    .checked_mul((2 * gap as u64 + 1).pow(2))
                    .filter(|&cells| cells <= FREE_CELLS)?;
                let around = |anchor: &Cell| {
                    let anchor = *anchor;
                    (-gap..=gap)
                        .flat_map(move |dx| (-gap..=gap).map(move |dy| anchor.offset(dx, dy)))
                };
                let far =
                    self.anchors.iter().map(|anchor| anchor.x + 4 * gap + 1).max().unwrap_or(0);
                BTreeSet::from_iter(self.anchors.iter().flat_map(around).chain([Cell::new(far, 0)]))
                    .into_iter()
                    .collect()
            }
        };
        cells.retain(|&cell| game.stone(cell).is_none());
        cells.sort_by_cached_key(|&cell| {
            self.anchors.iter().map(|&anchor| distance(anchor, cell)).min()
        });
        Some(cells)
    }

    /// The placements through each player's stones that they have time to finish. The defender's
    /// are only those within reach.
    fn openings(&mut self, game: &Gttt, moves: u32) -> Decided<[Vec<Opening>; 2]> {
        let (attacker, defender) = (self.attacker, self.attacker.other());
        let ours = game.openings(attacker, &game.stones_of(attacker), moves, &mut self.pacer)?;
        let replies = game.pace(attacker).replies(moves);
        let mut theirs =
            game.openings(defender, &game.stones_of(defender), replies, &mut self.pacer)?;
        self.pacer.add(theirs.len() * self.anchors.len())?;
        let is_near =
            |&cell: &Cell| self.anchors.iter().any(|&anchor| distance(anchor, cell) <= self.reach);
        theirs.retain(|opening| {
            game.terms.board.size().is_some() || opening.empty.iter().all(is_near)
        });
        Ok([ours, theirs])
    }

    fn replies(&mut self, game: &Gttt, moves: u32) -> Decided<Vec<Cell>> {
        let (mut atlas, mut all) = (
            Atlas::default(),
            self.openings(game, moves)?.into_iter().flatten().collect::<Vec<_>>(),
        );
        all.sort_by_key(|opening| opening.empty.len());
        let sets = Vec::from_iter(all.iter().filter_map(|opening| atlas.add(&opening.empty)));
        let census = Census::<u128, CELLS>::new(&sets);
        Ok(census
            .ranked(census.cells)
            .take(REPLIES)
            .map(|cell| atlas.cells[cell.first()])
            .collect())
    }

    /// Every placement of the attacker's must get bits. Leaving out the defender's only helps the
    /// attacker.
    fn holds_nearby(&mut self, game: &Gttt, moves: u32) -> Decided<bool> {
        let ([ours, theirs], pace) = (self.openings(game, moves)?, game.pace(self.attacker));
        let mut atlas = Atlas::default();
        let ours: Option<Vec<_>> = ours.iter().map(|opening| atlas.add(&opening.empty)).collect();
        let Some(ours) = ours.filter(|ours| ours.len() <= PLACEMENTS) else { return Ok(false) };
        let theirs = Vec::from_iter(
            theirs.iter().filter_map(|opening| atlas.add(&opening.empty)).take(PLACEMENTS),
        );
        let [ours, theirs] = [ours, theirs].map(|sets| family(&sets, 0, 0, u32::MAX));
        let sets = Families { ours: &ours, theirs: &theirs };
        Ok(self.oracle.run(sets.period(), |asker| asker.ask(sets, moves, pace))?.is_none())
    }
}
