//! A game for two that is played to its end by random legal moves.

use crate::model::Outcome;
use crate::play::Position;
use crate::search::{Decided, Search};
use crate::syntax::Labelled;

/// Some moves and choices, and the positions that they pass through.
pub(super) struct RandomGame {
    pub(super) moves: Vec<Labelled>,
    /// The position after each number of the moves, from none to all.
    pub(super) positions: Vec<Box<dyn Position>>,
}

impl RandomGame {
    /// Plays on from `start`, whose board must be finite.
    pub(super) fn play(
        start: &dyn Position,
        random: &mut fastrand::Rng,
        search: &Search,
    ) -> Decided<Self> {
        let mut positions = vec![start.copy()];
        let mut moves = Vec::new();
        while let Some(last) = positions.last()
            && last.outcome() == Outcome::Open
            && let Some(action) = random.choice(last.legal_moves().unwrap_or_default())
        {
            search.check()?;
            moves.push(last.label(action.clone()));
            positions.extend(last.after(&action));
        }
        Ok(Self { moves, positions })
    }
}
