//! A move by rule of thumb, on any board.

use std::collections::BTreeMap;

use super::super::Gttt;
use crate::model::Rules;
use crate::search::{Pacer, Search};
use crate::syntax::{Cell, Colour};

/// Only placements through this many of the latest stones are weighed.
const STONES: usize = 200;

/// What a cell would do for one player.
#[derive(Clone, Copy, Default)]
struct Promise {
    wins: bool,
    /// One cell that it would threaten to win on, and whether there is another.
    threat: Option<(Cell, bool)>,
    weight: f64,
}

/// The empty cells that matter, best first: a win, a block, a double threat, the block of one, and
/// then by the weight of the open placements through each.
pub(super) fn candidates(game: &Gttt, search: &Search) -> Vec<Cell> {
    let promises = promises(game, search);
    let rank = |[ours, theirs]: &[Promise; 2]| {
        let forks = |promise: &Promise| promise.threat.is_some_and(|(_, second)| second);
        ((ours.wins, theirs.wins, forks(ours), forks(theirs)), 1.25 * ours.weight + theirs.weight)
    };
    let mut cells: Vec<_> =
        promises.iter().map(|(cell, promises)| (rank(promises), *cell)).collect();
    let first = search.seed().checked_rem(cells.len() as u64).unwrap_or(0);
    cells.rotate_left(first as usize);
    cells.sort_by(|(one, _), (other, _)| other.0.cmp(&one.0).then(other.1.total_cmp(&one.1)));
    cells.into_iter().map(|(_, cell)| cell).collect()
}

/// For each empty cell, what it promises the mover, and what the other player. Placements that
/// the budget does not reach are left out.
fn promises(game: &Gttt, search: &Search) -> BTreeMap<Cell, [Promise; 2]> {
    let (terms, mover) = (&game.terms, game.player());
    let mut placements = terms.placements(search).unwrap_or_default();
    let mut pacer = Pacer::new(search);
    if terms.board.size().is_none() {
        let recent = game
            .stones
            .iter()
            .filter(|(_, stone)| stone.1 + STONES as u64 > game.turns())
            .map(|(cell, _)| cell);
        let near = recent
            .chain(game.stones.is_empty().then_some(Cell::new(0, 0)))
            .flat_map(|cell| terms.through(cell));
        let mut room = search.memory().max(1 << 20) / size_of::<Cell>();
        let is_affordable = |cells: &Vec<Cell>| {
            room = room.saturating_sub(cells.len());
            room > 0 && pacer.add(100 * cells.len()).is_ok()
        };
        placements = near
            .filter_map(|(shape, corner)| terms.board.place(shape, corner))
            .take_while(is_affordable)
            .collect();
        placements.sort_unstable();
        placements.dedup();
    }
    let mut promises: BTreeMap<Cell, [Promise; 2]> = BTreeMap::new();
    for player in Colour::BOTH.into_iter().filter(|&player| terms.can_win(player)) {
        for cells in placements
            .iter()
            .filter(|cells| cells.iter().all(|&cell| game.stone(cell) != Some(player.other())))
        {
            if pacer.add(100 * cells.len()).is_err() {
                return promises;
            }
            let empty: Vec<_> =
                cells.iter().copied().filter(|&cell| game.stone(cell).is_none()).collect();
            for (index, &cell) in empty.iter().enumerate() {
                let promise = &mut promises.entry(cell).or_default()[usize::from(player != mover)];
                promise.wins |= empty.len() == 1;
                promise.weight += 0.3_f64.powi(empty.len() as i32);
                if empty.len() == 2 {
                    let (first, second) = promise.threat.get_or_insert((empty[1 - index], false));
                    *second |= *first != empty[1 - index];
                }
            }
        }
    }
    promises
}
