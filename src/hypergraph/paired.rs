//! The fact `paired`: pairs of empty cells that stop the player to move, from any position.
//!
//! The pairs must be disjoint, and each set that is still *open* to that player, which is one that
//! the other has no stone in, must hold a whole pair. The other player then answers each stone on its
//! partner. A pair's cells need not touch.

use std::collections::BTreeMap;

use super::StoneGame;
use super::solver::free_pairs::{self, Effort};
use crate::model::{Evaluation, FactRequest, FactValue, Reasoned};
use crate::search::{Decided, Search};
use crate::syntax::CellPair;
use crate::text::{Text, joined, text};

/// Some pairs as the value of `paired`.
pub(super) fn value_of<G: StoneGame>(pairs: &[[G::Move; 2]]) -> FactValue {
    let places = |pair: &[G::Move; 2]| CellPair(pair.each_ref().map(G::place_of));
    FactValue::Pairs(pairs.iter().map(places).collect())
}

/// Looks for pairs. The value is `no` only once it is shown that there are none.
pub(super) fn find<G: StoneGame>(game: &G, request: &FactRequest<'_>) -> Evaluation {
    let pairs = free_pairs::find(game, Effort::Exhaustive, request.search)?;
    Ok(Reasoned::plain(pairs.map_or(FactValue::YesNo(false), |pairs| value_of::<G>(&pairs))))
}

/// Says what is wrong with some claimed pairs, if anything is. This does not rest on the search.
pub(crate) fn flaw_in_pairs<G: StoneGame>(
    game: &G,
    pairs: &[CellPair],
    search: &Search,
) -> Decided<Option<Text>> {
    let mut partners = BTreeMap::new();
    for pair in pairs {
        let CellPair([one, other]) = pair;
        for (place, partner) in [(one, other), (other, one)] {
            let (Some(cell), Some(_)) = (G::cell_at(place), game.content(place)) else {
                let flaw =
                    text!("the board has no cell {place}", "盤に {place} というマスはありません");
                return Ok(Some(flaw));
            };
            let partner = G::cell_at(partner);
            if partner.as_ref() == Some(&cell) {
                return Ok(Some(text!("{pair} has only one cell", "{pair} は同じマスどうしです")));
            }
            if !game.is_empty(&cell) {
                return Ok(Some(text!("{place} is not empty", "{place} には石があります")));
            }
            if partners.insert(cell, partner).is_some() {
                return Ok(Some(text!(
                    "{place} is in two pairs",
                    "{place} が二つの組に入っています"
                )));
            }
        }
    }

    let player = game.player();
    for cells in game.open_sets(player, search)? {
        let partner_of = |cell| partners.get(cell)?.as_ref();
        if !cells.iter().filter_map(partner_of).any(|partner| cells.contains(partner)) {
            let set = G::set_noun();
            let cells = joined(cells.iter().map(G::place_of), " ");
            return Ok(Some(text!(
                "the {set} {cells} is open to {player}, and holds no whole pair",
                "{cells} の{set}は {player} にまだ残っていて、組を一つも含みません";
                set
            )));
        }
    }
    Ok(None)
}
