//! Turns of several stones, which may differ between the players, searched a stone at a time.
//!
//! Whatever answers one stone with one is left out: twins, pairs, double threats and the bound of
//! Erdős and Selfridge. These still hold, whoever places which stone:
//!
//! - A stone never hurts its owner. So a cell in no set need not be tried, a win of the strong game
//!   is one of the weak, and in the weak game a reply outside a win's zone does not stop it.
//! - A cell that is in all of another's sets is as good.
//! - The order of a turn's stones does not matter, unless one of them wins. So a player who cannot
//!   win in this turn, and must spoil some set before the next, may as well spoil it first.
//!
//! A *set* is the empty cells of a placement that is still open to a player, and a *live* cell is
//! one that is in some set. In the *weak* game the defender only blocks, and in the *strong* game
//! they can win too.

use super::family::{self, Families};
use super::move_picker::MovePicker;
use super::searcher::{NodeAnswer, SearchNode, TableBits, TreeSearcher};
use super::weights::CellWeights;
use crate::hypergraph::TurnState;

/// The smallest set, if so many `stones` would finish it.
fn finishable<S: TableBits>(sets: &[S], stones: u32) -> Option<S> {
    let smallest = sets.iter().copied().min_by_key(|set| set.count())?;
    (smallest.count() <= stones).then_some(smallest)
}

impl<S: TableBits, const N: usize, const W: usize> TreeSearcher<'_, '_, S, N, W> {
    /// Whether the attacker wins, where this turn or the later ones have several stones.
    pub(super) fn several_stones(
        &mut self,
        sets: Families<'_, S>,
        node: SearchNode,
        turn: TurnState,
    ) -> NodeAnswer<S> {
        self.meter.tick()?;
        let movers_sets = if turn.is_ours { sets.ours } else { sets.theirs };
        let others_sets = if turn.is_ours { sets.theirs } else { sets.ours };

        // Step 1. The mover wins if the rest of this turn finishes a set.
        if let Some(set) = finishable(movers_sets, turn.left) {
            return Ok(turn.is_ours.then_some(set));
        }

        self.through_table(sets, node, turn, |this| {
            // Step 2. An attacker who fails in the weak game fails in the strong.
            if !sets.theirs.is_empty() {
                let weak = Families::weak(sets.ours);
                if this.search(weak, SearchNode::within(node.moves), turn)?.is_none() {
                    return Ok(None);
                }
            }

            // Step 3. If the other player's next turn would finish a set, the mover must spoil it,
            // and may as well do so first. Otherwise the stone may go on any live cell.
            let urgent = finishable(others_sets, turn.next_turns_stones());
            if turn.is_ours {
                this.try_attacks(sets, node, turn, urgent)
            } else {
                this.try_replies(sets, node, turn, urgent)
            }
        })
    }

    /// Whether some stone of the attacker's wins. It must be in the `urgent` set, if there is one.
    fn try_attacks(
        &mut self,
        sets: Families<'_, S>,
        node: SearchNode,
        turn: TurnState,
        urgent: Option<S>,
    ) -> NodeAnswer<S> {
        let weights = CellWeights::<S, N>::for_race(sets);
        let mut picker = MovePicker::new(urgent.unwrap_or(weights.cells));
        let mut attack = |cell, node| {
            if urgent.is_none() && sets.is_dominated(cell) {
                return Ok(None);
            }
            self.after_stone(sets, node, turn, cell)
        };
        while let Some(tried) = picker.search_next(node, &weights, &mut attack)? {
            if let Some(zone) = tried.win {
                return Ok(Some(zone | tried.cell));
            }
        }
        Ok(None)
    }

    /// Whether the attacker wins after every stone of the defender's. That stone must be in the
    /// `urgent` set, if there is one.
    fn try_replies(
        &mut self,
        sets: Families<'_, S>,
        node: SearchNode,
        turn: TurnState,
        urgent: Option<S>,
    ) -> NodeAnswer<S> {
        // In the weak game zones prune the replies. Domination is then not used, since a reply that
        // it left out would have no zone.
        let has_zones = sets.theirs.is_empty();
        let weights = CellWeights::<S, N>::for_race(sets);
        let mut picker = MovePicker::new(urgent.unwrap_or(weights.cells));
        let mut all_zones = urgent.unwrap_or(S::NONE);
        let mut reply = |cell, node| {
            if urgent.is_none() && !has_zones && sets.is_dominated(cell) {
                return Ok(Some(S::NONE));
            }
            self.after_stone(sets, node, turn, cell)
        };
        while let Some(tried) = picker.search_next(node, &weights, &mut reply)? {
            let Some(zone) = tried.win else { return Ok(None) };
            if has_zones {
                all_zones = all_zones | zone;
                picker.keep_only(zone);
            }
        }
        Ok(Some(all_zones))
    }

    /// The answer after the mover's stone on `cell`.
    fn after_stone(
        &mut self,
        sets: Families<'_, S>,
        node: SearchNode,
        turn: TurnState,
        cell: S,
    ) -> NodeAnswer<S> {
        let next_turn = turn.next();
        self.with_lists(|this, our_list, their_list| {
            if turn.is_ours {
                let child = node.after_attack();
                let ours = family::advance(sets.ours, cell, child.moves, our_list);
                let theirs = family::block(sets.theirs, cell, their_list);
                this.search(Families { ours, theirs }, child, next_turn)
            } else {
                let replies = next_turn.replies(node.moves);
                let ours = family::block(sets.ours, cell, our_list);
                let theirs = family::advance(sets.theirs, cell, replies, their_list);
                this.search(Families { ours, theirs }, node, next_turn)
            }
        })
    }
}
