//! The fact `paired`: pairs of empty cells that stop the player to move, from any position.
//!
//! The pairs must be disjoint, and each placement that is still *open* to that player, which is one
//! that the other has no stone in, must hold a whole pair. The other player then answers each stone
//! on its partner. Unlike those of a `pairing` setting, a pair's cells need not touch.

use rustc_hash::FxHashMap;

use super::Gttt;
use super::solver::free_pairs::{self, Effort};
use crate::model::{Evaluation, FactRequest, FactValue, Facts, Reasoned};
use crate::search::{Decided, Search};
use crate::syntax::{Cell, CellPair, Colour, Place};
use crate::text::{Text, joined, text};

impl Gttt {
    /// The empty cells of each placement of a finite board that is open to `player`.
    pub(super) fn open_needs(&self, player: Colour, search: &Search) -> Decided<Vec<Vec<Cell>>> {
        let placements = self.terms.placements(search)?;
        Ok(placements.iter().filter_map(|placement| self.need(player, placement)).collect())
    }
}

/// Some pairs as the value of `paired`.
pub(super) fn value_of(pairs: &[[Cell; 2]]) -> FactValue {
    FactValue::Pairs(pairs.iter().map(|pair| CellPair(pair.map(Place::Cell))).collect())
}

/// Looks for pairs. The value is `no` only once it is shown that there are none.
pub(super) fn find(game: &Gttt, request: &FactRequest<'_>) -> Evaluation {
    let pairs = free_pairs::find(game, Effort::Exhaustive, request.search)?;
    Ok(Reasoned::plain(pairs.map_or(FactValue::YesNo(false), |pairs| value_of(&pairs))))
}

/// Says what is wrong with some claimed pairs, if anything is. This does not rest on the search.
pub(super) fn flaw(game: &Gttt, pairs: &[CellPair], search: &Search) -> Decided<Option<Text>> {
    let mut partners = FxHashMap::default();
    for pair in pairs {
        let CellPair([one, other]) = pair;
        if one.cell() == other.cell() {
            return Ok(Some(text!("{pair} has only one cell", "{pair} は同じマスどうしです")));
        }
        for (place, partner) in [(one, other), (other, one)] {
            let (Some(cell), Some(_)) = (place.cell(), game.content(place)) else {
                let flaw =
                    text!("the board has no cell {place}", "盤に {place} というマスはありません");
                return Ok(Some(flaw));
            };
            if game.stone(cell).is_some() {
                return Ok(Some(text!("{place} is not empty", "{place} には石があります")));
            }
            if partners.insert(cell, partner.cell()).is_some() {
                return Ok(Some(text!(
                    "{place} is in two pairs",
                    "{place} が二つの組に入っています"
                )));
            }
        }
    }

    let player = game.player();
    for placement in game.terms.placements(search)? {
        let Some(need) = game.need(player, &placement) else { continue };
        let partner_of = |cell| partners.get(cell).copied().flatten();
        if !need.iter().filter_map(partner_of).any(|partner| need.contains(&partner)) {
            let cells = joined(placement, " ");
            return Ok(Some(text!(
                "the placement {cells} is open to {player}, and holds no whole pair",
                "{cells} の置き方は {player} にまだ残っていて、組を一つも含みません"
            )));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gttt::settings::from_line;
    use crate::model::Rules;
    use crate::search::Budget;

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

            let Some(FactValue::Pairs(pairs)) = pairs.as_deref().map(value_of) else { continue };
            assert_eq!(flaw(&game, &pairs, &search).unwrap(), None);
            if let [_, fewer @ ..] = &pairs[..] {
                assert!(flaw(&game, fewer, &search).unwrap().is_some(), "a pair is spare");
            }
        }
        assert!(found.iter().all(|&count| count > 10), "{found:?}");
    }
}
