//! A position in the form that search and playouts need.
//!
//! Linked cells form a tree. When a move closes a cycle in one, the outcome depends only on the
//! cell that is chosen, its *root*: the closing stone lands there, and every older pair lands on
//! its end away from there. So a tree of k cells has k collapses, however many moves could cause
//! them.

use super::super::Reversi;
use super::board::Board;
use crate::model::Rules;
use crate::search::{Bits, Key};
use crate::syntax::Colour;

/// A position with no choice pending, on a board of at most `N` cells. Players are 0 for black and
/// 1 for white.
#[derive(Clone)]
pub(super) struct State<S, const N: usize> {
    pub(super) stones: [S; 2],
    pub(super) free: S,
    pub(super) mover: usize,
    /// The number of trees, lone cells included. Every move leaves one fewer.
    pub(super) moves_left: usize,
    /// Each free cell's tree.
    pub(super) tree: [S; N],
    pairs: usize,
    /// Oldest first: two ends and an owner.
    edges: [[u8; 3]; N],
    /// For each pair, the cells of its tree on the side of its second end.
    beyond: [S; N],
}

impl<S: Bits, const N: usize> State<S, N> {
    pub(super) fn new(game: &Reversi) -> Self {
        let holding =
            |wanted| S::of((0..game.stones.len()).filter(|&cell| game.stones[cell] == wanted));
        let free = holding(None);
        let mut state = Self {
            stones: Colour::BOTH.map(|colour| holding(Some(colour))),
            free,
            mover: 0,
            moves_left: free.count() as usize,
            tree: std::array::from_fn(S::one),
            pairs: 0,
            edges: [[0; 3]; N],
            beyond: [S::NONE; N],
        };
        for pair in &game.entanglement.pairs {
            state.mover = game.first.at_move(pair.number) as usize;
            state.join(pair.ends[0], pair.ends[1]);
        }
        state.mover = game.first.at_move(game.turns() + 1) as usize;
        state
    }

    pub(super) fn edges(&self) -> &[[u8; 3]] {
        &self.edges[..self.pairs]
    }

    /// Each tree once.
    pub(super) fn trees(&self) -> impl Iterator<Item = S> {
        self.free
            .cells()
            .filter(|&cell| self.tree[cell].first() == cell)
            .map(|cell| self.tree[cell])
    }

    /// Plays a pair on cells of two different trees.
    #[inline]
    pub(super) fn join(&mut self, one: usize, other: usize) {
        let (near, far) = (self.tree[one], self.tree[other]);
        let (ends, both) = (S::one(one) | S::one(other), near | far);
        // Whole arrays, which the compiler turns into a few vector operations on a small board.
        let used = if N <= 16 { N } else { self.pairs };
        for side in &mut self.beyond[..used] {
            let gained = if side.meets(near) { far } else { near };
            *side = if side.meets(ends) { *side | gained } else { *side };
        }
        for tree in &mut self.tree {
            *tree = if tree.meets(both) { both } else { *tree };
        }
        self.edges[self.pairs] = [one as u8, other as u8, self.mover as u8];
        self.beyond[self.pairs] = far;
        self.pairs += 1;
        self.end_turn();
    }

    fn end_turn(&mut self) {
        self.mover ^= 1;
        self.moves_left -= 1;
    }

    /// `stones` after the pairs among the cells `within` land, newest first, away from `roots`.
    #[inline]
    pub(super) fn settled(
        &self,
        board: &impl Board<Set = S>,
        mut stones: [S; 2],
        within: S,
        roots: S,
    ) -> [S; 2] {
        for (&[near, far, owner], &beyond) in self.edges().iter().zip(&self.beyond).rev() {
            if beyond.meets(within) {
                let cell = if beyond.meets(roots) { near } else { far };
                stones = landed(board, stones, cell.into(), owner.into());
            }
        }
        stones
    }

    /// The stones after the mover collapses the tree of `root`.
    #[inline]
    pub(super) fn collapsed(&self, board: &impl Board<Set = S>, root: usize) -> [S; 2] {
        self.settled(
            board,
            landed(board, self.stones, root, self.mover),
            self.tree[root],
            S::one(root),
        )
    }

    /// Plays a collapse of `tree` that gives `stones`.
    pub(super) fn remove(&mut self, tree: S, stones: [S; 2]) {
        let mut kept = 0;
        for pair in 0..self.pairs {
            (self.edges[kept], self.beyond[kept]) = (self.edges[pair], self.beyond[pair]);
            kept += usize::from(!self.beyond[pair].meets(tree));
        }
        (self.pairs, self.stones, self.free) = (kept, stones, self.free & !tree);
        self.end_turn();
    }

    /// The pairs are hashed in order, even across trees, since a later move can join any two.
    pub(super) fn key(&self) -> Key {
        let key =
            self.stones[1].hashed(self.stones[0].hashed(Key::default().then(self.mover as u64)));
        self.edges().chunks(3).fold(key, |key, edges| {
            let pack = |word: u64, &[near, far, owner]: &[u8; 3]| {
                word << 17 | u64::from_le_bytes([near, far, owner, 0, 0, 0, 0, 0])
            };
            key.then(edges.iter().fold(1, pack))
        })
    }
}

#[inline]
pub(super) fn landed<B: Board>(
    board: &B,
    [black, white]: [B::Set; 2],
    cell: usize,
    owner: usize,
) -> [B::Set; 2] {
    let (own, other) = if owner == 0 { (black, white) } else { (white, black) };
    let flips = board.flips(cell, own, other);
    let (own, other) = (own | flips | B::Set::one(cell), other ^ flips);
    if owner == 0 { [own, other] } else { [other, own] }
}

/// How many more stones `player` has than the other.
#[inline]
pub(super) fn lead<S: Bits>(stones: [S; 2], player: usize) -> i32 {
    let lead = stones[0].count() as i32 - stones[1].count() as i32;
    if player == 0 { lead } else { -lead }
}
