//! The game as one of stones on a hypergraph, whose sets are the placements.

use std::collections::BTreeSet;

use super::explanation::choices;
use super::pairing::step_between;
use super::solver::{GtttAnalysis, guess};
use super::{Gttt, StoneRules, Target, TurnSizes, threats};
use crate::hypergraph::StoneGame;
use crate::hypergraph::solver::Analysis;
use crate::model::{Facts, Rules};
use crate::search::{Decided, Search};
use crate::syntax::{Cell, Colour, Place};
use crate::text::{Text, text};

impl StoneGame for Gttt {
    fn set_noun() -> Text {
        text!("placement", "置き方")
    }

    fn cell_at(place: &Place) -> Option<Cell> {
        place.cell()
    }

    fn place_of(cell: &Cell) -> Place {
        Place::Cell(*cell)
    }

    #[inline]
    fn turn_sizes(&self) -> TurnSizes {
        self.terms.turns
    }

    #[inline]
    fn first(&self) -> Colour {
        self.first
    }

    fn is_avoidance(&self) -> bool {
        self.terms.rules == StoneRules::Avoid
    }

    #[inline]
    fn has_sets(&self, player: Colour) -> bool {
        player == Colour::Black || self.has_same_sets()
    }

    #[inline]
    fn has_same_sets(&self) -> bool {
        self.terms.rules != StoneRules::Weak
    }

    fn cell_count(&self) -> Option<usize> {
        self.terms.board.cell_count()
    }

    fn stone_count(&self) -> usize {
        self.stones.len()
    }

    fn completed_set(&self) -> Option<Vec<Cell>> {
        self.win.as_ref().map(|win| win.cells.clone())
    }

    /// Under weak rules White is given placements too, so that `paired` can be claimed in any turn.
    fn open_sets(&self, player: Colour, search: &Search) -> Decided<Vec<Vec<Cell>>> {
        let mut placements = self.terms.placements(search)?;
        placements
            .retain(|cells| cells.iter().all(|&cell| self.stone(cell) != Some(player.other())));
        Ok(placements)
    }

    fn is_empty(&self, cell: &Cell) -> bool {
        self.stone(*cell).is_none()
    }

    fn threatened_set(&self, player: Colour, threat: &Cell) -> Option<Vec<Cell>> {
        let shapes = self.terms.shapes_through(*threat);
        let mut placements =
            shapes.filter_map(|(shape, corner)| self.terms.board.place(shape, corner));
        placements.find(|placement| self.need(player, placement) == Some(vec![*threat]))
    }

    fn are_neighbours(&self, one: &Cell, other: &Cell) -> bool {
        // A diagonal line has no two cells side by side, and every animal of several cells has.
        let allows_diagonals = matches!(self.terms.target, Target::Line(_));
        let step = step_between(*one, *other, self.terms.board);
        step.is_some_and(|(dx, dy)| allows_diagonals || dx == 0 || dy == 0)
    }

    fn analysis<'a>(search: &'a Search) -> Box<dyn Analysis<Self> + 'a> {
        Box::new(GtttAnalysis::new(search))
    }

    fn ranked_moves(&self, search: &Search) -> Vec<Cell> {
        guess::ranked_moves(self, search)
    }

    fn likeliest_move(&self, search: &Search) -> Option<Cell> {
        let moves = if self.is_avoidance() {
            self.ranked_moves(search)
        } else {
            GtttAnalysis::new(search).safe_moves_first(self)
        };
        // These are a last resort, for an infinite board on which no cell has been ranked. They
        // outnumber the stones, so one of them is empty.
        let first_row = (0..).map(|x| Cell::new(x, 0)).take(self.stones.len() + 1);
        moves.into_iter().chain(first_row).find(|&cell| self.after(cell).is_some())
    }

    fn distinct_moves(&self, shown: &[Cell], search: &Search) -> Vec<Cell> {
        choices::distinct_moves(self, shown, search)
    }

    /// On the infinite board, a placement of one cell is a threat everywhere.
    fn has_endless_threats(&self) -> bool {
        self.is_endless() && self.terms.smallest_shape() == 1
    }

    fn short_needs(
        &self,
        player: Colour,
        most: usize,
        search: &Search,
    ) -> Decided<BTreeSet<Vec<Cell>>> {
        threats::short_needs(self, player, most, search)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gttt::settings::from_line;
    use crate::hypergraph::flaw_in_pairs;
    use crate::hypergraph::solver::free_pairs::{self, Effort};
    use crate::search::Budget;
    use crate::syntax::CellPair;

    /// Whether pairs of cells that are not `taken` can serve all the `needs`, by trying every way.
    fn can_pair(needs: &[Vec<Cell>], taken: &[Cell]) -> bool {
        let Some(need) = needs.first() else { return true };
        let free: Vec<Cell> = need.iter().copied().filter(|cell| !taken.contains(cell)).collect();
        (0..free.len()).any(|index| {
            free[..index].iter().any(|&other| {
                let pair = [free[index], other];
                let mut left = needs.to_vec();
                left.retain(|need| !pair.iter().all(|cell| need.contains(cell)));
                can_pair(&left, &[taken, &pair].concat())
            })
        })
    }

    #[test]
    fn pairs_are_found_just_where_trying_every_way_finds_some() {
        let search = Budget::default().search();
        let mut random = fastrand::Rng::with_seed(1);
        let mut found = [0, 0];
        for settings in
            ["3x3 line 3", "4x3 torus animal Knobby", "4x3 mobius animal Tippy"].repeat(40)
        {
            let mut game = from_line(&format!("game gttt board {settings}")).unwrap();
            for _ in 0..random.usize(3..10) {
                let Some(cell) = random.choice(game.legal_moves().unwrap()) else { break };
                game = game.after(cell).unwrap();
            }
            let pairs = free_pairs::find(&game, Effort::Exhaustive, &search).unwrap();
            let needs = game.open_needs(game.player(), &search).unwrap();
            assert_eq!(pairs.is_some(), can_pair(&needs, &[]), "{}", game.game_line());
            found[usize::from(pairs.is_some())] += 1;

            let Some(pairs) = pairs else { continue };
            let pairs = Vec::from_iter(pairs.iter().map(|pair| CellPair(pair.map(Place::Cell))));
            assert_eq!(flaw_in_pairs(&game, &pairs, &search).unwrap(), None);
            if let [_, fewer @ ..] = &pairs[..] {
                assert!(flaw_in_pairs(&game, fewer, &search).unwrap().is_some(), "a pair is spare");
            }
        }
        assert!(found.iter().all(|&count| count > 10), "{found:?}");
    }
}
