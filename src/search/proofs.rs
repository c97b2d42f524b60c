//! The proofs that a budget carries, so that every question put to a solver can consult them first.
//!
//! A verified proof holds a *strategy*. Wherever that applies, it *assures* a player of a win or of
//! not losing, and gives their move. Only the proof's own game can read it, so it is asked about a
//! position as plain data.

use super::{Decided, Search};
use crate::syntax::{Action, Cell, Colour};
use crate::text::Text;

/// The strategy of a proof that has been verified.
pub(crate) trait ProvedStrategy: Send + Sync {
    /// Gives all that the proof shows of an unfinished `position`, which is nothing if that is of
    /// another game or off the strategy. The player for whom it was written comes first. Only a
    /// very long look-up runs out of the search's time.
    fn assurances(&self, position: &PlainPosition, search: &Search) -> Decided<Vec<Assurance>>;
}

/// A position of a game for two, with all that its future depends on and nothing of its past.
pub(crate) struct PlainPosition {
    /// A text that names the game and whatever the other fields leave out. It is the same however a
    /// record spells its settings.
    pub(crate) rules: String,
    pub(crate) stones: Vec<(Cell, Colour)>,
    pub(crate) mover: Colour,
    /// The moves that the mover makes before the other player's next.
    pub(crate) moves_left: u64,
}

/// What a proof shows that one player can force. A stronger guarantee sorts before a weaker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Guarantee {
    /// The player wins with at most so many more moves of their own. A quicker win may exist.
    WinWithin(u64),
    /// The player wins, and the proof does not say how soon.
    Win,
    /// The other player does not win. This is no draw unless the same holds for them too.
    NoLoss,
}

/// One player's guarantee in one position.
#[derive(Clone)]
pub(crate) struct Assurance {
    pub(crate) player: Colour,
    pub(crate) guarantee: Guarantee,
    /// The move that keeps the guarantee. There is none in the other player's turn, or if every move
    /// keeps it.
    pub(crate) action: Option<Action>,
    /// A sentence that says how the proof argues, for an explanation.
    pub(crate) method: Text,
}
