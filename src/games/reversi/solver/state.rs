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
    /// The places in the lists below that hold a pair. A newer pair has a lower place.
    pairs: S,
    /// Two ends and an owner, in a word.
    edges: [[u8; 4]; N],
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
            pairs: S::NONE,
            edges: [[0; 4]; N],
            beyond: [S::NONE; N],
        };
        for pair in &game.entanglement.pairs {
            state.mover = game.first.at_move(pair.number) as usize;
            state.join(pair.ends[0], pair.ends[1]);
        }
        state.mover = game.first.at_move(game.turns() + 1) as usize;
        state
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = [u8; 4]> {
        self.pairs.cells().map(|pair| self.edges[pair % N])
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
        let used = if N <= 16 { 0 } else { self.moves_left };
        for side in &mut self.beyond[used..] {
            let gained = if side.meets(near) { far } else { near };
            *side = if side.meets(ends) { *side | gained } else { *side };
        }
        for tree in &mut self.tree {
            *tree = if tree.meets(both) { both } else { *tree };
        }
        let pair = self.moves_left - 1;
        self.edges[pair] = [one as u8, other as u8, self.mover as u8, 0];
        (self.beyond[pair], self.pairs) = (far, self.pairs | S::one(pair));
        self.end_turn();
    }

    fn end_turn(&mut self) {
        self.mover ^= 1;
        self.moves_left -= 1;
    }

    /// The pairs among these cells, which are whole trees.
    #[inline(always)]
    pub(super) fn pairs_in(&self, trees: S) -> S {
        let mut pairs = S::NONE;
        for (pair, side) in self.beyond.iter().enumerate() {
            pairs = pairs | S::one(pair).when(side.meets(trees));
        }
        pairs & self.pairs
    }

    /// `stones` after the `pairs` land, newest first, away from `roots`.
    #[inline(always)]
    pub(super) fn settled(
        &self,
        board: &impl Board<Set = S>,
        mut stones: [S; 2],
        pairs: S,
        roots: S,
    ) -> [S; 2] {
        for pair in pairs.cells() {
            let edge = &self.edges[pair % N];
            let cell = edge[usize::from(!self.beyond[pair % N].meets(roots))];
            stones = landed(board, stones, cell.into(), edge[2].into());
        }
        stones
    }

    /// The stones after the mover collapses the tree of `root`, which has these `pairs`.
    #[inline(always)]
    pub(super) fn collapsed(&self, board: &impl Board<Set = S>, pairs: S, root: usize) -> [S; 2] {
        self.settled(board, landed(board, self.stones, root, self.mover), pairs, S::one(root))
    }

    /// Plays a collapse of `tree`, with these `pairs`, that gives `stones`.
    pub(super) fn remove(&mut self, tree: S, pairs: S, stones: [S; 2]) {
        (self.pairs, self.stones, self.free) = (self.pairs ^ pairs, stones, self.free ^ tree);
        self.end_turn();
    }

    /// The stones at the end of a random game from here.
    pub(super) fn played_out(
        mut self,
        board: &impl Board<Set = S>,
        random: &mut fastrand::Rng,
    ) -> [S; 2] {
        let mut pick = |cells: S| cells.cells().nth(random.usize(..cells.count().max(1) as usize));
        while let Some(one) = pick(self.free) {
            match pick(self.free ^ S::one(one)).filter(|&other| !self.tree[one].has(other)) {
                Some(other) => self.join(one, other),
                None => {
                    let pairs = self.pairs_in(self.tree[one]);
                    self.remove(self.tree[one], pairs, self.collapsed(board, pairs, one));
                }
            }
        }
        self.stones
    }

    /// The pairs are hashed in order, even across trees, since a later move can join any two.
    pub(super) fn key(&self) -> Key {
        let key =
            self.stones[1].hashed(self.stones[0].hashed(Key::default().then(self.mover as u64)));
        self.edges().fold(key, |key, edge| key.then(u32::from_le_bytes(edge).into()))
    }
}

#[inline(always)]
pub(super) fn landed<B: Board>(
    board: &B,
    [black, white]: [B::Set; 2],
    cell: usize,
    owner: usize,
) -> [B::Set; 2] {
    let swap = (black ^ white).when(owner != 0);
    let flips = board.flips(cell, black ^ swap, white ^ swap);
    let stone = B::Set::one(cell);
    [black ^ flips ^ stone.when(owner == 0), white ^ flips ^ stone.when(owner != 0)]
}

/// How many more stones `player` has than the other.
#[inline(always)]
pub(super) fn lead<S: Bits>(stones: [S; 2], player: usize) -> i32 {
    let lead = stones[0].count() as i32 - stones[1].count() as i32;
    if player == 0 { lead } else { -lead }
}
