//! The last two moves, where most of the search's nodes are. They need no new states, only the
//! stones that each line ends with. `search` hands over to this when one or two moves are left.
//!
//! Linked cells form a *tree*, and there is one for each move that is left. A move *joins* two
//! trees or *collapses* one, and *slots* say where the state keeps a tree's pairs (see `state`). A
//! *lead* is a player's stones less the other's.
//!
//! Everything here is inlined, so that it gets the processor's instructions for counting bits.
//!
//! A root, which is the cell chosen in a collapse, is *good* if it gives the player who closes the
//! cycle what they want. It *refutes* a move if it lets the opponent keep the mover below the
//! target.

use super::flips::Flipper;
use super::state::{ReversiState, lead, with_stone};
use crate::search::{Bits, with_bit_instructions};

/// The question whether the mover can finish with a lead of at least `target`, with one or two
/// moves left.
pub(super) struct Endgame<'a, F: Flipper, const N: usize> {
    pub(super) flipper: &'a F,
    pub(super) state: &'a ReversiState<F::Set, N>,
    /// How many good roots a tree needs for the player who closes it to be sure of one. A closing
    /// move offers two roots, so it is 2 where the opponent chooses between them, and otherwise 1.
    pub(super) roots_needed: usize,
    pub(super) target: i32,
}

impl<F: Flipper, const N: usize> Endgame<'_, F, N> {
    /// Returns whether the mover reaches the target with one move left, which must collapse the
    /// only tree.
    pub(super) fn with_one_move(&self) -> bool {
        let Self { flipper, state, roots_needed, .. } = *self;
        let slots = state.slots_in(state.free);
        has_good_roots(state.free, roots_needed, |root| {
            self.is_reached(state.stones_after_collapse(flipper, slots, root))
        })
    }

    /// Returns whether the mover reaches the target with two moves left. The mover can collapse
    /// either of the two trees, or join them.
    pub(super) fn with_two_moves(&self) -> bool {
        let first = self.state.tree_of[self.state.free.first()];
        let second = self.state.free ^ first;
        with_bit_instructions(
            #[inline(always)]
            || {
                self.by_collapse(first, second)
                    || self.by_collapse(second, first)
                    || self.by_join(first, second)
            },
        )
    }

    /// Returns whether a game that ends with these `stones` gives the mover the target.
    #[inline(always)]
    fn is_reached(&self, stones: [F::Set; 2]) -> bool {
        lead(stones, self.state.mover) >= self.target
    }

    /// Returns whether the mover reaches the target by collapsing `tree`, after which the opponent
    /// collapses the `other`.
    #[inline(always)]
    fn by_collapse(&self, tree: F::Set, other: F::Set) -> bool {
        let Self { flipper, state, roots_needed, .. } = *self;
        let slots = state.slots_in(tree);
        let other_slots = state.slots_in(other);
        tree.count() > 1
            && has_good_roots(
                tree,
                roots_needed,
                #[inline(always)]
                |root| {
                    let stones = state.stones_after_collapse(flipper, slots, root);
                    !self.is_refuted(stones, other, other_slots)
                },
            )
    }

    /// Returns whether the opponent, given these `stones`, keeps the mover below the target by
    /// collapsing the last `tree`, whose pairs are in `slots`.
    #[inline(always)]
    fn is_refuted(&self, stones: [F::Set; 2], tree: F::Set, slots: F::Set) -> bool {
        let Self { flipper, state, roots_needed, .. } = *self;
        has_good_roots(
            tree,
            roots_needed,
            #[inline(always)]
            |root| {
                let stones = with_stone(flipper, stones, root, state.opponent());
                !self.is_reached(state.after_landings(flipper, stones, slots, F::Set::one(root)))
            },
        )
    }

    /// Returns whether the mover reaches the target by joining the two trees, which is so if the
    /// opponent is left too few roots that refute it.
    ///
    /// A root in one tree sends the joining stone to its end in the other tree, whichever its end
    /// in the first was. So each end can be picked by itself, to leave the fewest such roots.
    #[inline(always)]
    fn by_join(&self, first: F::Set, second: F::Set) -> bool {
        let in_second = self.fewest_refuting_roots(first, second, self.roots_needed);
        let still_needed = self.roots_needed - in_second;
        still_needed > 0 && self.fewest_refuting_roots(second, first, still_needed) < still_needed
    }

    /// Returns the fewest of the `roots` that refute a join, over all the `ends` that it could have
    /// in the other tree. It counts no higher than `limit`.
    #[inline(always)]
    fn fewest_refuting_roots(&self, ends: F::Set, roots: F::Set, limit: usize) -> usize {
        let Self { flipper, state, .. } = *self;
        let slots = state.slots_in(state.free);
        let mut fewest = limit;
        for end in ends.cells() {
            let mut refuting = 0;
            let mut roots = roots.cells();
            while refuting < fewest
                && let Some(root) = roots.next()
            {
                let stones = with_stone(flipper, state.stones, root, state.opponent());
                let stones = with_stone(flipper, stones, end, state.mover);
                let both = F::Set::one(root) | F::Set::one(end);
                let stones = state.after_landings(flipper, stones, slots, both);
                refuting += usize::from(!self.is_reached(stones));
            }
            fewest = refuting;
        }
        fewest
    }
}

/// Returns whether so many roots of `tree` as are `needed` are good. The last free cell is played
/// alone, so it needs only itself.
#[inline(always)]
fn has_good_roots<S: Bits>(tree: S, needed: usize, mut is_good: impl FnMut(usize) -> bool) -> bool {
    let mut untried = tree.count() as usize;
    let mut wanted = needed.min(untried);
    for root in tree.cells() {
        wanted -= usize::from(is_good(root));
        untried -= 1;
        if wanted == 0 || untried < wanted {
            break;
        }
    }
    wanted == 0
}
