//! Finds the placements that lack only a few stones, on the infinite board too.
//!
//! A placement is *open* to a player if the other has no stone in it, and its *need* is its empty
//! cells. A need of one cell is a *threat*.

use std::collections::BTreeSet;

use super::Gttt;
use super::rules::is_within_limit;
use crate::hypergraph::StoneGame;
use crate::model::{Facts, Outcome, Rules};
use crate::search::{Decided, Pacer, Search};
use crate::syntax::{Cell, Colour};

/// The needs of at most `most` cells by which `player` could win, each sorted. There are none once
/// the game is over. On the infinite board, only placements that hold a stone count.
pub(super) fn short_needs(
    game: &Gttt,
    player: Colour,
    most: usize,
    search: &Search,
) -> Decided<BTreeSet<Vec<Cell>>> {
    let mut needs = BTreeSet::new();
    if game.outcome() != Outcome::Open || !game.has_sets(player) {
        return Ok(needs);
    }
    let board = game.terms.board;
    let stones = if game.is_endless() { game.stones.of(player) } else { Vec::new() };
    let shapes = stones.into_iter().flat_map(|stone| game.terms.shapes_through(stone));
    let through_stones = shapes.filter_map(|(shape, corner)| board.place(shape, corner));

    let mut pacer = Pacer::new(search);
    for placement in game.terms.placements_from(board).chain(through_stones) {
        pacer.add(100 * placement.len())?;
        if let Some(mut need) = game.need(player, &placement)
            && need.len() <= most
            // Past the limit on coordinates, no stone can be placed.
            && need.iter().all(|&cell| is_within_limit(cell))
        {
            need.sort_unstable();
            needs.insert(need);
            pacer.hold(needs.len() * (most + 4) * size_of::<Cell>())?;
        }
    }
    Ok(needs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gttt::GtttBoard;
    use crate::games::gttt::settings::from_line;
    use crate::search::Budget;

    #[test]
    fn a_threat_is_a_cell_on_which_the_rules_give_a_win() {
        let search = Budget::default().search();
        let mut random = fastrand::Rng::with_seed(1);
        let window: Vec<Cell> = GtttBoard::plane(6, 6).cells().collect();
        let mut threats_seen = 0;
        for settings in
            ["4x4 klein animal Elly", "infinite line 3", "4x4 line 3 rules weak"].repeat(10)
        {
            let mut game = from_line(&format!("game gttt board {settings}")).unwrap();
            while game.outcome() == Outcome::Open && game.turns() < 9 {
                let cell = Cell::new(random.i64(2..6), random.i64(2..6));
                let Some(after) = game.after(cell) else { continue };
                game = after;
                let again = game.after_pass();
                let mut wins = window.clone();
                wins.retain(|&cell| again.after(cell).is_some_and(|after| after.win.is_some()));
                assert_eq!(game.threats_of(game.last_player(), &search).unwrap(), wins);
                threats_seen += wins.len();
            }
        }
        assert!(threats_seen > 30, "{threats_seen}");
    }
}
