//! Ranks moves by the shared rule of thumb, on the infinite board too.

use crate::games::gttt::Gttt;
use crate::hypergraph::StoneGame;
use crate::hypergraph::solver::guess::Prospects;
use crate::model::Rules;
use crate::search::{Pacer, Search};
use crate::syntax::{Cell, Colour};

/// On the infinite board, only placements through this many of the latest stones are weighed.
const LATEST_STONES: u64 = 200;

/// Every legal move of a finite board, likeliest first. On the infinite board it gives the cells near
/// the latest stones. Placements that the budget does not reach are left out.
pub(crate) fn ranked_moves(game: &Gttt, search: &Search) -> Vec<Cell> {
    let mut pacer = Pacer::new(search);
    let placements = match game.terms.board.size() {
        // A guess must not fail, so it does without placements that are over the budget.
        Some(_) => game.terms.placements(search).unwrap_or_default(),
        None => placements_near_latest_stones(game, search, &mut pacer),
    };

    let mut prospects = Prospects::new(game);
    for player in Colour::BOTH.into_iter().filter(|&player| game.has_sets(player)) {
        for need in placements.iter().filter_map(|placement| game.need(player, placement)) {
            if pacer.add(100 * need.len()).is_err() {
                return prospects.ranked(search);
            }
            prospects.add(player, &need);
        }
    }
    prospects.ranked(search)
}

/// The placements of the infinite board through its latest stones, or through the origin if it has
/// none, as far as the budget allows.
fn placements_near_latest_stones(
    game: &Gttt,
    search: &Search,
    pacer: &mut Pacer<'_>,
) -> Vec<Vec<Cell>> {
    let latest = game.stones.iter().filter(|(_, stone)| stone.turn + LATEST_STONES > game.turns());
    let mut centres: Vec<Cell> = latest.map(|(cell, _)| cell).collect();
    if game.stones.is_empty() {
        centres.push(Cell::new(0, 0));
    }

    let mut placements = Vec::new();
    let mut room = search.memory().max(1 << 20) / size_of::<Cell>();
    for (shape, corner) in centres.into_iter().flat_map(|cell| game.terms.shapes_through(cell)) {
        let Some(placement) = game.terms.board.place(shape, corner) else { continue };
        room = room.saturating_sub(placement.len());
        if room == 0 || pacer.add(100 * placement.len()).is_err() {
            break;
        }
        placements.push(placement);
    }
    placements.sort_unstable();
    placements.dedup();
    placements
}
