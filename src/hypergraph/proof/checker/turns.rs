//! The players, and the order in which they place their stones.

use super::GameWords;

/// The most stones of a turn.
const MOST_STONES: usize = 64;

/// One of the two players, whom a proof writes as `B` and `W`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Player {
    Black,
    White,
}

impl Player {
    pub(crate) fn read(word: &str) -> Option<Self> {
        match word {
            "B" => Some(Self::Black),
            "W" => Some(Self::White),
            _ => None,
        }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Self::Black => 'B',
            Self::White => 'W',
        }
    }

    pub(crate) fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// Who places the next stone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) player: Player,
    /// The stones that the player's turn still has, the next one included.
    pub(crate) stones_left: u64,
}

/// The turns of a game, from the position that a proof is about.
#[derive(Clone, Copy)]
pub(crate) struct TurnOrder {
    /// Whose turn it is in that position.
    pub(crate) first: Turn,
    /// The stones of each later turn of Black's, and of White's.
    stones: [u64; 2],
}

impl TurnOrder {
    /// Reads `[stones (P | B P W P) opening Q]`, for a game in which Black is to move.
    pub(crate) fn read(words: &mut GameWords<'_>) -> Option<Self> {
        let mut order =
            Self { first: Turn { player: Player::Black, stones_left: 1 }, stones: [1, 1] };
        if !words.skip("stones") {
            return Some(order);
        }
        if words.skip("B") {
            order.stones[0] = words.number(MOST_STONES)? as u64;
            words.require("W")?;
            order.stones[1] = words.number(MOST_STONES)? as u64;
        } else {
            order.stones = [words.number(MOST_STONES)? as u64; 2];
        }
        words.require("opening")?;
        order.first.stones_left = words.number(MOST_STONES)? as u64;
        Some(order)
    }

    /// Reads `[first W]`, which gives the move to White.
    pub(crate) fn read_first(&mut self, words: &mut GameWords<'_>) -> Option<()> {
        if words.skip("first") {
            words.require("W")?;
            self.first.player = Player::White;
        }
        Some(())
    }

    /// The stones of each later turn of `player`.
    pub(crate) fn stones_of(&self, player: Player) -> u64 {
        self.stones[player as usize]
    }

    /// The turn after one more stone.
    pub(crate) fn next(&self, turn: Turn) -> Turn {
        if turn.stones_left > 1 {
            return Turn { player: turn.player, stones_left: turn.stones_left - 1 };
        }
        let player = turn.player.other();
        Turn { player, stones_left: self.stones_of(player) }
    }

    /// Whose turn it is after so many `moves`.
    pub(crate) fn after(&self, moves: u32) -> Turn {
        let mut turn = self.first;
        for _ in 0..moves {
            turn = self.next(turn);
        }
        turn
    }

    /// Whether every later turn has one stone.
    pub(crate) fn has_single_stones(&self) -> bool {
        self.stones == [1, 1]
    }

    /// Whether the players place one stone each from `turn` on. Guards, strategy stealing and the
    /// bound of Erdős and Selfridge answer one stone with one, and hold only then.
    pub(crate) fn alternates_from(&self, turn: Turn) -> bool {
        turn.stones_left == 1 && self.has_single_stones()
    }
}
