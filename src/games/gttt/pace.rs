//! Who places which stone, in the GTTT(p, q) of Diptarama, Narisawa and Shinohara.

/// How many stones each turn has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turns {
    pub(super) stones: u32,
    /// Those of the first turn.
    pub(super) opening: u32,
}

/// Whose turn it is, as one player sees it, and how the turns go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pace {
    pub(super) is_ours: bool,
    /// The stones that this turn still has, the next one included.
    pub(super) left: u32,
    /// The stones of each later turn.
    pub(super) stones: u32,
}

impl Turns {
    pub(super) const PLAIN: Self = Self { stones: 1, opening: 1 };

    /// The first player's pace after so many stones.
    #[inline]
    pub(super) fn after(self, placed: u64) -> Pace {
        let Self { stones, opening } = self;
        match placed.checked_sub(opening.into()) {
            None => Pace { is_ours: true, left: opening - placed as u32, stones },
            Some(later) => {
                let (turns, used) = (later / u64::from(stones), later % u64::from(stones));
                Pace { is_ours: turns % 2 == 1, left: stones - used as u32, stones }
            }
        }
    }
}

impl Pace {
    /// The two paces of a game with one stone a turn.
    pub(super) const ATTACK: Self = Self { is_ours: true, left: 1, stones: 1 };
    pub(super) const DEFENCE: Self = Self { is_ours: false, ..Self::ATTACK };

    /// Whether the players alternate from here on. Pairings, the paper's theorems and the bound of
    /// Erdős and Selfridge all answer one stone with one, and are used only then.
    pub(super) fn is_plain(self) -> bool {
        self.left == 1 && self.stones == 1
    }

    /// The pace after one more stone.
    pub(super) fn next(self) -> Self {
        match self.left {
            1 => Self { is_ours: !self.is_ours, left: self.stones, ..self },
            left => Self { left: left - 1, ..self },
        }
    }

    /// The stones that the other player places before we have placed `moves`.
    pub(super) fn replies(self, moves: u32) -> u32 {
        let turns = |moves: u32| moves.div_ceil(self.stones);
        match self.is_ours {
            true => turns(moves.saturating_sub(self.left)) * self.stones,
            false if moves == 0 => 0,
            false => self.left + (turns(moves) - 1) * self.stones,
        }
    }
}
