//! The weak game, in which the defender only blocks, with a limit on the attacker's moves.
//!
//! A win comes with its *zone*: the cells that the attacker needs for it. Once the attacker has a
//! win against one reply, any reply outside that win's zone loses the same way, and so is never
//! searched.
//!
//! A *set* is the empty cells of a placement that is still open to the attacker, and a *threat* is
//! a set of one cell. A set of n cells *weighs* 2⁻ⁿ. By *composition*, disjoint pairs of cells can
//! all be defended at once. By *domination*, a cell that is in all of another's sets is as good a
//! move. These and the bound of Erdős and Selfridge are facts that the book's page "How the solvers
//! work" proves.

use super::family::{self, Families, has_several};
use super::move_picker::MovePicker;
use super::pairs::pair_up;
use super::searcher::{NodeAnswer, SearchNode, TableBits, TreeSearcher};
use super::tactics;
use super::weights::CellWeights;
use crate::hypergraph::TurnState;

/// With no more moves than this left, searching is quicker than looking for pairs.
const MOST_MOVES_WITHOUT_PAIRS: u32 = 9;

impl<S: TableBits, const N: usize, const W: usize> TreeSearcher<'_, '_, S, N, W> {
    /// Whether the attacker, who is to move and has these `sets`, wins the weak game.
    pub(super) fn weak_attack(&mut self, sets: &[S], node: SearchNode) -> NodeAnswer<S> {
        if node.is_unlimited() {
            return self.with_list(|this, list| {
                // Blocking no cell makes a copy, from which the unlimited search may drop sets.
                let copy = family::block(sets, S::NONE, list);
                this.unlimited_attack(copy, node)
            });
        }
        self.meter.tick()?;

        // Step 1. Wins in up to three moves are read off the sets, with none missed.
        if node.moves <= 3 {
            return Ok(tactics::win::<S, N>(sets, node.moves));
        }
        if let Some(zone) = tactics::win::<S, N>(sets, 2) {
            return Ok(Some(zone));
        }

        // Step 2. By Erdős and Selfridge, a move that leaves a weight below 1 does not win.
        let weights = CellWeights::<S, N>::new(sets);
        let attacks = weights.promising();
        if attacks == S::NONE {
            return Ok(None);
        }

        let families = Families::weak(sets);
        self.through_table(families, node, TurnState::ATTACK, |this| {
            // Step 3. By composition, pairs that block every set stop the attacker for good.
            if node.moves > MOST_MOVES_WITHOUT_PAIRS && pair_up::<S, N>(sets, &mut drop) {
                return Ok(None);
            }

            // Step 4. Try each move. By domination, one that is no better than another is left out.
            this.with_list(|this, list| {
                let mut picker = MovePicker::new(attacks);
                let mut attack = |cell, child: SearchNode| {
                    if families.is_dominated(cell) {
                        return Ok(None);
                    }
                    this.weak_defence(family::advance(sets, cell, child.moves, list), child)
                };
                let child = node.after_attack();
                while let Some(tried) = picker.search_next(child, &weights, &mut attack)? {
                    if let Some(zone) = tried.win {
                        return Ok(Some(zone | tried.cell));
                    }
                }
                Ok(None)
            })
        })
    }

    /// Whether the attacker wins the weak game, where the defender is to move.
    pub(super) fn weak_defence(&mut self, sets: &[S], node: SearchNode) -> NodeAnswer<S> {
        if node.is_unlimited() {
            let mut unused_guard = S::NONE;
            return self.unlimited_defence(sets, node, &mut unused_guard);
        }

        // Step 1. One stone cannot block two threats, and must block one.
        let threats = family::threats(sets);
        if has_several(threats) {
            return Ok(Some(S::of(threats.cells().take(2))));
        }
        if threats != S::NONE {
            let win = self.weak_reply(sets, node, threats)?;
            return Ok(win.map(|zone| zone | threats));
        }

        // Step 2. By Erdős and Selfridge, the defender holds if the sets weigh less than 1.
        let weights = CellWeights::<S, N>::new(sets);
        if weights.is_safe() {
            return Ok(None);
        }

        // Step 3. Try the replies. One on a cell that is in no set would block nothing.
        self.through_table(Families::weak(sets), node, TurnState::DEFENCE, |this| {
            this.weak_replies(sets, node, &weights, weights.cells)
        })
    }

    /// Whether the attacker wins after each of the `replies`. A win still works after any other
    /// reply outside its zone, so only the replies in the zones of all earlier wins are tried.
    #[inline]
    pub(super) fn weak_replies(
        &mut self,
        sets: &[S],
        node: SearchNode,
        weights: &CellWeights<S, N>,
        replies: S,
    ) -> NodeAnswer<S> {
        let mut picker = MovePicker::new(replies);
        let mut all_zones = S::NONE;
        let mut reply = |cell, child| self.weak_reply(sets, child, cell);
        while let Some(tried) = picker.search_next(node, weights, &mut reply)? {
            let Some(zone) = tried.win else { return Ok(None) };
            all_zones = all_zones | zone;
            picker.keep_only(zone);
        }
        Ok(Some(all_zones))
    }

    /// The answer after the defender's stone on `cell`.
    #[inline]
    fn weak_reply(&mut self, sets: &[S], node: SearchNode, cell: S) -> NodeAnswer<S> {
        self.with_list(|this, list| this.weak_attack(family::block(sets, cell, list), node))
    }
}
