//! Who places which stone.
//!
//! A *turn* here is all the stones that one player places in a row, and each stone is a *move*. In
//! the GTTT(p, q) of Diptarama, Narisawa and Shinohara, the first turn has q stones and each later
//! turn has p. Here p may also differ between the players.

use crate::syntax::Colour;

/// The most stones of one turn.
pub(crate) const MOST_STONES: u64 = 64;

/// How many stones each turn has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TurnSizes {
    /// The stones of each of Black's turns, unless it is the first of the game.
    pub(crate) black: u32,
    /// The stones of each of White's turns, unless it is the first of the game.
    pub(crate) white: u32,
    /// The stones of the first turn.
    pub(crate) opening: u32,
}

/// Whose turn it is, as one player sees it, and how the turns go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TurnState {
    /// Whether that player places the next stone.
    pub(crate) is_ours: bool,
    /// The stones that this turn still has, the next one included.
    pub(crate) left: u32,
    /// The stones of each of that player's later turns.
    pub(crate) ours: u32,
    /// The stones of each of the other player's later turns.
    pub(crate) theirs: u32,
}

impl TurnSizes {
    /// The usual game, in which every turn has one stone.
    pub(crate) const ONE_STONE: Self = Self::equal(1, 1);

    /// The sizes of a game in which both players have as many `stones`, after the `opening`.
    pub(crate) const fn equal(stones: u32, opening: u32) -> Self {
        Self { black: stones, white: stones, opening }
    }

    /// The stones of each turn of `player`, unless it is the first of the game.
    #[inline]
    pub(crate) fn of(self, player: Colour) -> u32 {
        match player {
            Colour::Black => self.black,
            Colour::White => self.white,
        }
    }

    /// Whose turn it is after so many stones have been `placed`, as the `first` player sees it.
    #[inline]
    pub(crate) fn after(self, first: Colour, placed: u64) -> TurnState {
        let ours = self.of(first);
        let theirs = self.of(first.other());
        let Some(since_opening) = placed.checked_sub(self.opening.into()) else {
            return TurnState { is_ours: true, left: self.opening - placed as u32, ours, theirs };
        };
        // After the opening, each round is a turn of theirs and then one of ours.
        let in_this_round = (since_opening % u64::from(theirs + ours)) as u32;
        let is_ours = in_this_round >= theirs;
        let end_of_turn = if is_ours { theirs + ours } else { theirs };
        TurnState { is_ours, left: end_of_turn - in_this_round, ours, theirs }
    }
}

impl TurnState {
    /// Our turn, in a game with one stone a turn.
    pub(crate) const ATTACK: Self = Self { is_ours: true, left: 1, ours: 1, theirs: 1 };
    /// The other player's turn, in a game with one stone a turn.
    pub(crate) const DEFENCE: Self = Self { is_ours: false, ..Self::ATTACK };

    /// Whether the players alternate from here on. Pairings, strategy stealing and the bound of
    /// Erdős and Selfridge all answer one stone with one, and are used only then.
    pub(crate) fn alternates(self) -> bool {
        self.left == 1 && self.ours == 1 && self.theirs == 1
    }

    /// The same state, as the other player sees it.
    pub(crate) fn swapped(self) -> Self {
        Self { is_ours: !self.is_ours, left: self.left, ours: self.theirs, theirs: self.ours }
    }

    /// The stones of the turn that follows this one.
    pub(crate) fn next_turns_stones(self) -> u32 {
        if self.is_ours { self.theirs } else { self.ours }
    }

    /// The state after one more stone.
    pub(crate) fn next(self) -> Self {
        match self.left {
            1 => Self { is_ours: !self.is_ours, left: self.next_turns_stones(), ..self },
            left => Self { left: left - 1, ..self },
        }
    }

    /// How many of the next so many `stones` are ours.
    pub(crate) fn ours_among_next(self, stones: usize) -> u32 {
        let mut turn = self;
        let mut ours = 0;
        for _ in 0..stones {
            ours += u32::from(turn.is_ours);
            turn = turn.next();
        }
        ours
    }

    /// The stones that the other player places before we have placed `moves`. The solver leaves out
    /// any set of theirs that needs more, since it could not be finished in time.
    pub(crate) fn replies(self, moves: u32) -> u32 {
        if self.is_ours {
            // A turn of theirs comes before each of our later turns.
            let our_later_turns = moves.saturating_sub(self.left).div_ceil(self.ours);
            our_later_turns * self.theirs
        } else if moves == 0 {
            0
        } else {
            // They finish this turn, and have a whole one between each two of ours.
            let our_turns = moves.div_ceil(self.ours);
            self.left + (our_turns - 1) * self.theirs
        }
    }

    /// The state as one number, for the key of a table.
    pub(crate) fn code(self) -> u64 {
        u64::from(self.theirs << 24 | self.ours << 16 | self.left << 1 | u32::from(self.is_ours))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_formulas_agree_with_counting_stone_by_stone() {
        for [black, white, opening] in [[1, 1, 1], [1, 2, 1], [3, 1, 2], [2, 3, 5], [2, 2, 1]] {
            let sizes = TurnSizes { black, white, opening };
            for (first, placed) in Colour::BOTH.into_iter().cycle().zip(0..24) {
                let turn = sizes.after(first, placed);
                assert_eq!(turn.next(), sizes.after(first, placed + 1));
                for moves in 0..8 {
                    let stones = (0..).find(|&stones| turn.ours_among_next(stones) == moves);
                    assert_eq!(turn.replies(moves), stones.unwrap() as u32 - moves);
                }
            }
        }
    }
}
