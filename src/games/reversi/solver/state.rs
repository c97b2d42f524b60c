//! A position in the form that the search and the *playouts*, or random games, need.
//!
//! A *pair* is the two quantum stones of one move, which link its two *ends*. In a collapse it
//! *lands* on one of them as a *classical* stone, which is an ordinary one. A *free* cell has no
//! classical stone.
//!
//! Linked cells form a *tree*, and a free cell with no link is a tree by itself. A move either
//! *joins* two trees, or closes a cycle in one and so *collapses* it. The outcome of a collapse
//! depends only on the cell that is chosen, its *root*: the closing stone lands there, and every
//! older pair lands on its end away from there. So a tree of k cells has k collapses, however many
//! moves could cause them.

use super::super::Reversi;
use super::flips::Flipper;
use crate::model::Rules;
use crate::search::{Bits, Key};
use crate::syntax::Colour;

/// A position with no choice pending, on a board of at most `N` cells. A player is 0 for Black and
/// 1 for White.
#[derive(Clone)]
pub(super) struct ReversiState<S, const N: usize> {
    /// The classical stones of each player.
    pub(super) stones: [S; 2],
    /// The cells with no classical stone.
    pub(super) free: S,
    pub(super) mover: usize,
    /// The moves until the board is full. It is the number of trees, since every move leaves one
    /// fewer.
    pub(super) moves_left: usize,
    /// The tree of each free cell.
    pub(super) tree_of: [S; N],
    /// The *slots*, or indices, of the two arrays below that hold a pair. A pair's slot is the
    /// number of moves that were left after it, so a newer pair has a lower one, and lands first.
    slots: S,
    pairs: [PackedPair; N],
    /// For each pair, the cells of its tree on the side of its second end. A collapse whose root is
    /// among them pushes the pair to its first end, and any other to its second.
    second_sides: [S; N],
}

/// A pair of quantum stones, in one word.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
pub(super) struct PackedPair {
    pub(super) ends: [u8; 2],
    owner: u16,
}

impl<S: Bits, const N: usize> ReversiState<S, N> {
    /// Makes the state of `game`, which must have no choice pending.
    pub(super) fn new(game: &Reversi) -> Self {
        let cells_with =
            |stone| S::of((0..game.stones.len()).filter(|&cell| game.stones[cell] == stone));
        let free = cells_with(None);
        let mut state = Self {
            stones: Colour::BOTH.map(|colour| cells_with(Some(colour))),
            free,
            mover: 0,
            moves_left: free.count() as usize,
            tree_of: std::array::from_fn(S::one),
            slots: S::NONE,
            pairs: [PackedPair::default(); N],
            second_sides: [S::NONE; N],
        };
        // The pairs are replayed as joins, each by its own player, to build the trees and the
        // sides.
        for pair in &game.entanglement.pairs {
            state.mover = game.first.at_move(pair.number) as usize;
            state.join(pair.ends[0], pair.ends[1]);
        }
        state.mover = game.first.at_move(game.turns() + 1) as usize;
        state
    }

    /// Returns the player who is not to move.
    #[inline(always)]
    pub(super) fn opponent(&self) -> usize {
        self.mover ^ 1
    }

    /// Returns the pairs, newest first.
    pub(super) fn pairs(&self) -> impl Iterator<Item = PackedPair> {
        // Here and below, the remainder spares a check of the index.
        self.slots.cells().map(|slot| self.pairs[slot % N])
    }

    /// Returns each tree once.
    pub(super) fn trees(&self) -> impl Iterator<Item = S> {
        let first_cells = self.free.cells().filter(|&cell| self.tree_of[cell].first() == cell);
        first_cells.map(|cell| self.tree_of[cell])
    }

    /// Plays a pair on two cells of different trees.
    #[inline]
    pub(super) fn join(&mut self, one: usize, other: usize) {
        let first_tree = self.tree_of[one];
        let second_tree = self.tree_of[other];
        let joined = first_tree | second_tree;
        let ends = S::one(one) | S::one(other);

        // A side that has an end of the new pair gains the tree of its other end. On a small board
        // the loops take in the whole arrays, which the compiler turns into a few vector
        // operations.
        let first_used = if N <= 16 { 0 } else { self.moves_left };
        for side in &mut self.second_sides[first_used..] {
            let gained = if side.meets(first_tree) { second_tree } else { first_tree };
            *side = if side.meets(ends) { *side | gained } else { *side };
        }
        for tree in &mut self.tree_of {
            *tree = if tree.meets(joined) { joined } else { *tree };
        }

        let slot = self.moves_left - 1;
        self.pairs[slot] = PackedPair { ends: [one as u8, other as u8], owner: self.mover as u16 };
        self.second_sides[slot] = second_tree;
        self.slots = self.slots | S::one(slot);
        self.end_turn();
    }

    /// Plays a collapse of `tree`, whose pairs are in `slots`, given the `stones` that it leaves.
    /// The caller finds those first, with `stones_after_collapse`, since the search ranks collapses
    /// by them.
    pub(super) fn collapse(&mut self, tree: S, slots: S, stones: [S; 2]) {
        self.slots = self.slots ^ slots;
        self.stones = stones;
        self.free = self.free ^ tree;
        self.end_turn();
    }

    fn end_turn(&mut self) {
        self.mover = self.opponent();
        self.moves_left -= 1;
    }

    /// Returns the slots of the pairs among some cells, which must be whole `trees`. Those are the
    /// pairs that land when the trees collapse.
    #[inline(always)]
    pub(super) fn slots_in(&self, trees: S) -> S {
        let mut slots = S::NONE;
        for (slot, side) in self.second_sides.iter().enumerate() {
            slots = slots | S::one(slot).when(side.meets(trees));
        }
        slots & self.slots
    }

    /// Returns `stones` after the pairs in `slots` land, newest first, each away from the one of
    /// the `roots` that is in its tree.
    #[inline(always)]
    pub(super) fn after_landings(
        &self,
        flipper: &impl Flipper<Set = S>,
        mut stones: [S; 2],
        slots: S,
        roots: S,
    ) -> [S; 2] {
        for slot in slots.cells() {
            let pair = &self.pairs[slot % N];
            let lands_on_second_end = !self.second_sides[slot % N].meets(roots);
            let cell = pair.ends[usize::from(lands_on_second_end)];
            stones = with_stone(flipper, stones, cell.into(), pair.owner.into());
        }
        stones
    }

    /// Returns the stones after the mover collapses the tree of `root`, whose pairs are in `slots`.
    #[inline(always)]
    pub(super) fn stones_after_collapse(
        &self,
        flipper: &impl Flipper<Set = S>,
        slots: S,
        root: usize,
    ) -> [S; 2] {
        let stones = with_stone(flipper, self.stones, root, self.mover);
        self.after_landings(flipper, stones, slots, S::one(root))
    }

    /// Returns the stones at the end of a random game from here. Such games rank the moves for the
    /// search, and make the guess.
    pub(super) fn play_out(
        mut self,
        flipper: &impl Flipper<Set = S>,
        random: &mut fastrand::Rng,
    ) -> [S; 2] {
        let mut pick = |cells: S| cells.cells().nth(random.usize(..cells.count().max(1) as usize));
        while let Some(one) = pick(self.free) {
            let tree = self.tree_of[one];
            match pick(self.free ^ S::one(one)) {
                Some(other) if !tree.has(other) => self.join(one, other),
                _ => {
                    let slots = self.slots_in(tree);
                    self.collapse(tree, slots, self.stones_after_collapse(flipper, slots, one));
                }
            }
        }
        self.stones
    }

    /// Returns the key of the state in the table. The pairs are hashed in order, even across trees,
    /// since a later move can join any two trees.
    pub(super) fn key(&self) -> Key {
        let mut key = Key::default().then(self.mover as u64);
        key = self.stones[0].hashed(key);
        key = self.stones[1].hashed(key);
        for PackedPair { ends, owner } in self.pairs() {
            key = key.then(u64::from(u16::from_le_bytes(ends)) | (u64::from(owner) << 16));
        }
        key
    }
}

/// Returns the stones after one of `owner`'s lands on `cell` and flips what it encloses. It has no
/// branch on the owner.
#[inline(always)]
pub(super) fn with_stone<F: Flipper>(
    flipper: &F,
    [black, white]: [F::Set; 2],
    cell: usize,
    owner: usize,
) -> [F::Set; 2] {
    // If the owner is White, an exclusive or with this exchanges the two sets.
    let exchange = (black ^ white).when(owner != 0);
    let flips = flipper.flips(cell, black ^ exchange, white ^ exchange);
    let stone = F::Set::one(cell);
    [black ^ flips ^ stone.when(owner == 0), white ^ flips ^ stone.when(owner != 0)]
}

/// Returns how many more of the `stones` belong to `player` than to the other.
#[inline(always)]
pub(super) fn lead<S: Bits>(stones: [S; 2], player: usize) -> i32 {
    let lead = stones[0].count() as i32 - stones[1].count() as i32;
    if player == 0 { lead } else { -lead }
}
