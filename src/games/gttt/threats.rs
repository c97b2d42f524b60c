//! Threats: the cells on which one more stone would win.
//!
//! A placement is *open* to a player if the other has no stone in it, and its *need* is its empty
//! cells. A *fork* is a cell on which a stone would make two threats at once.

use std::collections::{BTreeMap, BTreeSet};

use super::Gttt;
use super::rules::is_within_limit;
use crate::model::{Facts, Outcome, Rules};
use crate::search::{Decided, Pacer, Search};
use crate::syntax::{Cell, Colour};

impl Gttt {
    /// The player who placed the last stone. Before any move, it is the one who does not start.
    pub(super) fn last_player(&self) -> Colour {
        let has_moved_in_this_turn = self.turns().checked_sub(1).is_some_and(|earlier| {
            self.terms.turns.after(earlier).is_ours == self.terms.turns.after(self.turns()).is_ours
        });
        if has_moved_in_this_turn { self.player() } else { self.player().other() }
    }

    /// The threats of `player`, in reading order.
    pub(super) fn threats_of(&self, player: Colour, search: &Search) -> Decided<Vec<Cell>> {
        Ok(self.short_needs(player, 1, search)?.into_iter().flatten().collect())
    }

    /// The forks of `player`, in reading order.
    pub(super) fn forks_of(&self, player: Colour, search: &Search) -> Decided<Vec<Cell>> {
        let mut threats_made: BTreeMap<Cell, usize> = BTreeMap::new();
        for need in self.short_needs(player, 2, search)? {
            if let [one, other] = need[..] {
                *threats_made.entry(one).or_default() += 1;
                *threats_made.entry(other).or_default() += 1;
            }
        }
        threats_made.retain(|_, count| *count > 1);
        Ok(threats_made.into_keys().collect())
    }

    /// The needs of at most `most` cells by which `player` could win, each sorted. There are none
    /// once the game is over. On the infinite board, only placements that hold a stone count.
    pub(super) fn short_needs(
        &self,
        player: Colour,
        most: usize,
        search: &Search,
    ) -> Decided<BTreeSet<Vec<Cell>>> {
        let mut needs = BTreeSet::new();
        if self.outcome() != Outcome::Open || !self.terms.can_win(player) {
            return Ok(needs);
        }
        let board = self.terms.board;
        let stones = if self.is_endless() { self.stones.of(player) } else { Vec::new() };
        let shapes = stones.into_iter().flat_map(|stone| self.terms.shapes_through(stone));
        let through_stones = shapes.filter_map(|(shape, corner)| board.place(shape, corner));

        let mut pacer = Pacer::new(search);
        for placement in self.terms.placements_from(board).chain(through_stones) {
            pacer.add(100 * placement.len())?;
            if let Some(mut need) = self.need(player, &placement)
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

    /// A placement that a stone of `player` on the empty cell `threat` would complete.
    pub(super) fn threatened_placement(&self, player: Colour, threat: Cell) -> Option<Vec<Cell>> {
        let shapes = self.terms.shapes_through(threat);
        let mut placements =
            shapes.filter_map(|(shape, corner)| self.terms.board.place(shape, corner));
        placements.find(|placement| self.need(player, placement) == Some(vec![threat]))
    }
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
