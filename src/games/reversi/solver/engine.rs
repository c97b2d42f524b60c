//! Runs the search on every thread, with the types that suit the size of the board.
//!
//! `analysis` puts its questions to a `LeadOracle`, and so need not be generic in the board. A
//! *lead* is a player's stones less the other's, and a *node* is a position that the search visits.

use super::super::rules::{Reversi, ReversiMove};
use super::flips::{FLIP_TABLES, Flipper, Rays};
use super::playout;
use super::search::{ReversiContext, ReversiSearcher};
use super::state::ReversiState;
use crate::search::{Decided, Search, SharedSearch, Wide, positions_in_words, race};
use crate::syntax::Colour;
use crate::text::text;

/// The nodes that each thread searches before the first pause, and the most between two pauses. The
/// table can grow only in a pause, when no thread is using it.
const FIRST_SHARE: u64 = 1 << 12;
const LARGEST_SHARE: u64 = 1 << 26;

/// An engine for one size of board, with that size's types erased.
pub(super) trait LeadOracle {
    /// Returns whether the player to move can finish with a lead of at least `target`, which is
    /// even. No choice may be pending.
    fn mover_reaches(&mut self, game: &Reversi, target: i32, search: &Search) -> Decided<bool>;

    /// Returns a good move or choice for `player`, who is to make one, with no guarantee.
    fn guess(&self, game: &Reversi, player: Colour, search: &Search) -> Option<ReversiMove>;

    /// Returns the transposition table, with what else the threads share, so that one analysis can
    /// leave it to the next.
    fn shared(&mut self) -> &mut SharedSearch<1>;
}

/// Returns an engine for the settings of `game`, with an empty table. A smaller board gets smaller
/// bit sets and arrays, and 4x4, the only one of 16 cells, finds its flips by lookup.
pub(super) fn for_game(game: &Reversi) -> Box<dyn LeadOracle> {
    let Reversi { width, height, .. } = *game;
    match width * height {
        16 => Box::new(ReversiEngine::<_, 16>::new(&*FLIP_TABLES, game)),
        ..=64 => Box::new(ReversiEngine::<_, 64>::new(Rays::<u64>::new(width, height), game)),
        _ => Box::new(ReversiEngine::<_, 256>::new(Rays::<Wide>::new(width, height), game)),
    }
}

/// The engine for boards of at most `N` cells.
struct ReversiEngine<F: Flipper, const N: usize> {
    context: ReversiContext<F>,
}

impl<F: Flipper, const N: usize> ReversiEngine<F, N> {
    fn new(flipper: F, game: &Reversi) -> Self {
        Self { context: ReversiContext::new(flipper, game) }
    }
}

impl<F: Flipper, const N: usize> LeadOracle for ReversiEngine<F, N> {
    /// The search pauses now and then to grow its table, and resumes from what that holds.
    fn mover_reaches(&mut self, game: &Reversi, target: i32, search: &Search) -> Decided<bool> {
        let state = ReversiState::<F::Set, N>::new(game);
        let mut share = FIRST_SHARE;
        loop {
            let (answer, nodes) = race(search, share, |meter| {
                ReversiSearcher::new(&self.context, meter).search_root(&state, target)
            });
            let shared = &mut self.context.shared;
            shared.nodes += nodes;
            if let Some(answer) = answer {
                return Ok(answer);
            }
            search.check()?;
            share = (share * 4).min(LARGEST_SHARE);
            shared.table.grow(shared.nodes / 4, search.memory());
            search.report(|| {
                let positions = positions_in_words(shared.nodes);
                text!(
                    "a lead of {target}? {positions}",
                    "{target} 石差を探索中（{positions}）";
                    positions
                )
            });
        }
    }

    fn guess(&self, game: &Reversi, player: Colour, search: &Search) -> Option<ReversiMove> {
        playout::guess::<F, N>(&self.context.flipper, game, player, search)
    }

    fn shared(&mut self) -> &mut SharedSearch<1> {
        &mut self.context.shared
    }
}
