//! The last two moves, where most nodes are. They need no positions, only the stones that each line
//! ends with.

use super::board::Board;
use super::state::{State, landed, lead};
use crate::search::{Bits, counting};

/// Whether the mover can finish with a lead of `target`.
pub(super) struct Endgame<'a, B: Board, const N: usize> {
    pub(super) board: &'a B,
    pub(super) state: &'a State<B::Set, N>,
    /// How many good roots a tree needs for the player who closes it to be sure of one.
    pub(super) needed: usize,
    pub(super) target: i32,
}

/// Whether `needed` of the `roots` are `good`. The last free cell is played alone, so it needs only
/// itself.
#[inline(always)]
fn enough<S: Bits>(roots: S, needed: usize, mut good: impl FnMut(usize) -> bool) -> bool {
    let mut left = roots.count() as usize;
    let mut wanted = needed.min(left);
    for root in roots.cells() {
        (wanted, left) = (wanted - usize::from(good(root)), left - 1);
        if wanted == 0 || left < wanted {
            break;
        }
    }
    wanted == 0
}

impl<B: Board, const N: usize> Endgame<'_, B, N> {
    #[inline(always)]
    fn is_reached(&self, stones: [B::Set; 2]) -> bool {
        lead(stones, self.state.mover) >= self.target
    }

    pub(super) fn last_move(&self) -> bool {
        let Self { board, state, needed, .. } = *self;
        let pairs = state.pairs_in(state.free);
        enough(state.free, needed, |root| self.is_reached(state.collapsed(board, pairs, root)))
    }

    pub(super) fn last_two_moves(&self) -> bool {
        let first = self.state.tree[self.state.free.first()];
        let second = self.state.free ^ first;
        counting(
            #[inline(always)]
            || {
                if self.by_collapse(first, second) || self.by_collapse(second, first) {
                    return true;
                }
                let spare = self.needed - self.fewest_spoilers(first, second, self.needed);
                spare > 0 && self.fewest_spoilers(second, first, spare) < spare
            },
        )
    }

    /// The mover collapses `tree`, and the opponent the `rest`.
    #[inline(always)]
    fn by_collapse(&self, tree: B::Set, rest: B::Set) -> bool {
        let Self { board, state, needed, .. } = *self;
        let (pairs, others) = (state.pairs_in(tree), state.pairs_in(rest));
        tree.count() > 1
            && enough(
                tree,
                needed,
                #[inline(always)]
                |root| {
                    let stones = state.collapsed(board, pairs, root);
                    !enough(
                        rest,
                        needed,
                        #[inline(always)]
                        |reply| {
                            let stones = landed(board, stones, reply, state.mover ^ 1);
                            !self.is_reached(state.settled(
                                board,
                                stones,
                                others,
                                B::Set::one(reply),
                            ))
                        },
                    )
                },
            )
    }

    /// After a join, a root in one tree sends the joining stone to its end in the other, whichever
    /// its first end was. So each end can be picked alone, to leave the fewest roots that spoil.
    /// This counts them up to `limit`.
    #[inline(always)]
    fn fewest_spoilers(&self, ends: B::Set, roots: B::Set, mut limit: usize) -> usize {
        let Self { board, state, .. } = *self;
        let pairs = state.pairs_in(state.free);
        for end in ends.cells() {
            let (mut spoilers, mut roots) = (0, roots.cells());
            while spoilers < limit
                && let Some(root) = roots.next()
            {
                let stones = landed(
                    board,
                    landed(board, state.stones, root, state.mover ^ 1),
                    end,
                    state.mover,
                );
                let both = B::Set::one(root) | B::Set::one(end);
                spoilers +=
                    usize::from(!self.is_reached(state.settled(board, stones, pairs, both)));
            }
            limit = spoilers;
        }
        limit
    }
}
