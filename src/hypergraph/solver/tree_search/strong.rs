//! The strong game, in which the defender can win too.
//!
//! An attacker who fails in the weak game fails here, so every node asks that. Zones, twins and
//! weights prove nothing more than that, since a reply anywhere may start a counter-attack. What
//! still holds is domination, and that a stone never hurts its owner, so that cells in no set need
//! not be tried.
//!
//! In the *weak* game the defender only blocks. A *set* is the empty cells of a placement that is
//! still open to a player. A *threat* is a set of one cell, and a *fork* is a move that makes two.
//! By *domination*, a cell that is in all of another's sets is as good a move. A *live* cell is one
//! that is in some set, and *twins* are two that are in the same sets.

use super::family::{self, Families, has_several};
use super::move_picker::MovePicker;
use super::searcher::{NodeAnswer, NodeError, SearchNode, TableBits, TreeSearcher};
use super::tactics;
use super::weights::CellWeights;
use crate::hypergraph::TurnState;

impl<S: TableBits, const N: usize, const W: usize> TreeSearcher<'_, '_, S, N, W> {
    /// Whether the attacker, who is to move, wins.
    pub(super) fn strong_attack(
        &mut self,
        sets: Families<'_, S>,
        node: SearchNode,
    ) -> NodeAnswer<S> {
        // Step 1. A defender who has no set that they could finish in time can only block.
        if sets.theirs.is_empty() {
            return self.weak_attack(sets.ours, node);
        }
        self.meter.tick()?;

        // Step 2. A threat wins at once. A fork wins in two, unless the defender has a threat to
        // carry out in between.
        let their_threats = family::threats(sets.theirs);
        let safe_moves = if their_threats == S::NONE { node.moves.min(2) } else { 1 };
        if let Some(zone) = tactics::win::<S, N>(sets.ours, safe_moves) {
            return Ok(Some(zone));
        }

        // Step 3. One stone cannot block two threats of the defender's, and must block one.
        if node.moves <= 1 || has_several(their_threats) {
            return Ok(None);
        }
        if their_threats != S::NONE {
            return self.strong_move(sets, node.after_attack(), their_threats);
        }

        // Step 4. A win in two is a fork, and step 2 found none.
        if node.moves == 2 {
            return Ok(None);
        }

        self.through_table(sets, node, TurnState::ATTACK, |this| {
            // Step 5. A win of the strong game is one of the weak. So a win in three starts as one
            // of the weak game does, and a longer one needs the weak game to be won.
            let attacks = if node.moves == 3 {
                tactics::first_moves_of_wins_in_three::<S, N>(sets.ours)
            } else {
                let weak_win = this.weak_attack(sets.ours, SearchNode::within(node.moves))?;
                sets.cells().when(weak_win.is_some())
            };
            if attacks == S::NONE {
                return Ok(None);
            }

            // Step 6. Try each move. By domination, one that is no better than another is left out.
            let mut picker = MovePicker::new(attacks);
            let weights = CellWeights::<S, N>::for_race(Families::weak(sets.ours));
            let mut attack = |cell, child| {
                if sets.is_dominated(cell) {
                    return Ok(None);
                }
                this.strong_move(sets, child, cell)
            };
            let child = node.after_attack();
            while let Some(tried) = picker.search_next(child, &weights, &mut attack)? {
                if tried.win.is_some() {
                    return Ok(tried.win);
                }
            }
            Ok(None)
        })
    }

    /// Whether the attacker wins, where the defender is to move.
    pub(super) fn strong_defence(
        &mut self,
        sets: Families<'_, S>,
        node: SearchNode,
    ) -> NodeAnswer<S> {
        // Step 1. A defender who has no set that they could finish in time can only block.
        if sets.theirs.is_empty() {
            return self.weak_defence(sets.ours, node);
        }

        // Step 2. The defender wins by a threat, or by a fork unless the attacker has a threat to
        // carry out in between.
        let our_threats = family::threats(sets.ours);
        let safe_moves = if our_threats == S::NONE { 2 } else { 1 };
        if tactics::win::<S, N>(sets.theirs, safe_moves).is_some() {
            return Ok(None);
        }

        // Step 3. One stone cannot block two threats of the attacker's, and must block one.
        if has_several(our_threats) {
            return Ok(Some(our_threats));
        }
        if our_threats != S::NONE {
            return self.strong_reply(sets, node, our_threats);
        }

        self.through_table(sets, node, TurnState::DEFENCE, |this| {
            // Step 4. Try the replies that make a threat. Each uses up one of the attacker's moves,
            // and so under a limit they are the cheapest way to hold.
            let forcing =
                if node.is_unlimited() { S::NONE } else { family::forcing_cells(sets.theirs) };
            if this.any_reply_holds(sets, node, forcing)? {
                return Ok(None);
            }

            // Step 5. A defender who holds by blocking alone holds here too.
            if this.weak_defence(sets.ours, SearchNode::within(node.moves))?.is_none() {
                return Ok(None);
            }

            // Step 6. Try every other live cell.
            if this.any_reply_holds(sets, node, sets.cells() & !forcing)? {
                return Ok(None);
            }
            Ok(Some(S::NONE))
        })
    }

    /// Whether any of the `replies` stops the attacker. By domination, one that is no better than
    /// another is left out.
    fn any_reply_holds(
        &mut self,
        sets: Families<'_, S>,
        node: SearchNode,
        replies: S,
    ) -> Result<bool, NodeError> {
        if replies == S::NONE {
            return Ok(false);
        }
        let mut picker = MovePicker::new(replies);
        let weights = CellWeights::<S, N>::for_race(sets);
        let mut reply = |cell, child| {
            if sets.is_dominated(cell) {
                // A reply that is left out counts as one that does not hold.
                return Ok(Some(cell));
            }
            self.strong_reply(sets, child, cell)
        };
        while let Some(tried) = picker.search_next(node, &weights, &mut reply)? {
            if tried.win.is_none() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The answer after the attacker's stone on `cell`.
    fn strong_move(&mut self, sets: Families<'_, S>, child: SearchNode, cell: S) -> NodeAnswer<S> {
        self.with_lists(|this, our_list, their_list| {
            let ours = family::advance(sets.ours, cell, child.moves, our_list);
            let theirs = family::block(sets.theirs, cell, their_list);
            this.strong_defence(Families { ours, theirs }, child)
        })
    }

    /// The answer after the defender's stone on `cell`.
    fn strong_reply(&mut self, sets: Families<'_, S>, node: SearchNode, cell: S) -> NodeAnswer<S> {
        self.with_lists(|this, our_list, their_list| {
            // A win of the defender's matters only if it comes before the attacker's last move.
            let theirs = family::advance(sets.theirs, cell, node.moves - 1, their_list);
            let ours = family::block(sets.ours, cell, our_list);
            this.strong_attack(Families { ours, theirs }, node)
        })
    }
}
