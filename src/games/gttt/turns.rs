//! Who places which stone, in the GTTT(p, q) of Diptarama, Narisawa and Shinohara.
//!
//! In GTTT(p, q), the first turn has q stones and each later turn has p. A *turn* here is all the
//! stones that one player places in a row, and each stone is a *move*.

/// How many stones each turn has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurnSizes {
    /// The stones of each turn after the first.
    pub(super) stones: u32,
    /// The stones of the first turn.
    pub(super) opening: u32,
}

/// Whose turn it is, as one player sees it, and how the turns go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TurnState {
    /// Whether that player places the next stone.
    pub(super) is_ours: bool,
    /// The stones that this turn still has, the next one included.
    pub(super) left: u32,
    /// The stones of each later turn.
    pub(super) stones: u32,
}

impl TurnSizes {
    /// The usual game, in which every turn has one stone.
    pub(super) const ONE_STONE: Self = Self { stones: 1, opening: 1 };

    /// Whose turn it is after so many stones have been `placed`, as the first player sees it.
    #[inline]
    pub(super) fn after(self, placed: u64) -> TurnState {
        let Self { stones, opening } = self;
        let Some(since_opening) = placed.checked_sub(opening.into()) else {
            return TurnState { is_ours: true, left: opening - placed as u32, stones };
        };
        let whole_turns = since_opening / u64::from(stones);
        let in_this_turn = since_opening % u64::from(stones);
        TurnState { is_ours: whole_turns % 2 == 1, left: stones - in_this_turn as u32, stones }
    }
}

impl TurnState {
    /// Our turn, in a game with one stone a turn.
    pub(super) const ATTACK: Self = Self { is_ours: true, left: 1, stones: 1 };
    /// The other player's turn, in a game with one stone a turn.
    pub(super) const DEFENCE: Self = Self { is_ours: false, ..Self::ATTACK };

    /// Whether the players alternate from here on. Pairings, the torus paper's theorems and the
    /// bound of Erdős and Selfridge all answer one stone with one, and are used only then.
    pub(super) fn alternates(self) -> bool {
        self.left == 1 && self.stones == 1
    }

    /// The state after one more stone.
    pub(super) fn next(self) -> Self {
        match self.left {
            1 => Self { is_ours: !self.is_ours, left: self.stones, ..self },
            left => Self { left: left - 1, ..self },
        }
    }

    /// The stones that the other player places before we have placed `moves`. The solver leaves out
    /// any placement of theirs that needs more, since it could not be finished in time.
    pub(super) fn replies(self, moves: u32) -> u32 {
        if self.is_ours {
            // A turn of theirs comes before each of our later turns.
            let our_later_turns = moves.saturating_sub(self.left).div_ceil(self.stones);
            our_later_turns * self.stones
        } else if moves == 0 {
            0
        } else {
            // They finish this turn, and have a whole one between each two of ours.
            let our_turns = moves.div_ceil(self.stones);
            self.left + (our_turns - 1) * self.stones
        }
    }
}
