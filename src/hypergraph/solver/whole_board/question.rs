//! The question that the engine answers: whether one player, the *attacker*, can force a win.

use super::WholeBoardGame;
use crate::hypergraph::TurnState;
use crate::search::Bits;
use crate::syntax::Colour;

/// The question whether the attacker can force a win from one position. A set of cells is a `B`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct WinQuestion<B = u128> {
    /// The attacker's colour.
    pub(crate) player: Colour,
    /// The attacker's stones.
    pub(crate) attacker: B,
    /// The defender's stones.
    pub(crate) defender: B,
    /// Whose turn it is, as the attacker sees it.
    pub(crate) turn: TurnState,
    /// Whether the defender can win too.
    pub(crate) is_strong: bool,
    /// The index of the board's part that the attacker is to make, in place of their own sets.
    pub(crate) part: Option<usize>,
}

impl WinQuestion {
    /// The question whether `attacker` wins `game`.
    pub(crate) fn new(game: &impl WholeBoardGame, attacker: Colour) -> Self {
        Self {
            player: attacker,
            attacker: game.bits_of(attacker),
            defender: game.bits_of(attacker.other()),
            turn: game.turn_state(attacker),
            is_strong: game.has_sets(attacker.other()),
            part: None,
        }
    }
}

impl<B: Bits> WinQuestion<B> {
    /// The same question, where the defender cannot win. It is easier to answer, and an attacker
    /// who fails there fails in the strong game too.
    pub(crate) fn weakened(self) -> Self {
        Self { is_strong: false, ..self }
    }

    /// The question whether the attacker can make the part that has this `index`, where the defender
    /// cannot win. An attacker who fails there fails in the game itself.
    pub(crate) fn for_part(self, index: usize) -> Self {
        Self { part: Some(index), ..self.weakened() }
    }

    /// The question after the mover's stone on `cell`.
    pub(crate) fn after(self, cell: B) -> Self {
        let mut after = Self { turn: self.turn.next(), ..self };
        if self.turn.is_ours {
            after.attacker = self.attacker | cell;
        } else {
            after.defender = self.defender | cell;
        }
        after
    }
}
