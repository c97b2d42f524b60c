//! The two players, who are known by the colour of their stones.

use std::fmt;

use crate::text::{Text, text};

/// A player, or a stone of theirs. It displays as `●` or `○`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// Black, written `●`, who moves first unless the record says otherwise.
    Black,
    /// White, written `○`.
    White,
}

impl Colour {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    /// Gives this player's opponent.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// Gives who plays move `number`, counted from 1, if `self` starts and the players alternate.
    /// Only a game's own rules know whether they do.
    pub(crate) fn at_move(self, number: u64) -> Self {
        if number % 2 == 1 { self } else { self.other() }
    }

    /// Gives the letter that stands for the colour in ASCII.
    pub(crate) fn letter(self) -> char {
        match self {
            Self::Black => 'B',
            Self::White => 'W',
        }
    }

    /// Gives the player's name in a sentence.
    pub(crate) fn in_words(self) -> Text {
        match self {
            Self::Black => text!("Black", "黒"),
            Self::White => text!("White", "白"),
        }
    }

    /// Gives the colour's name in JSON, which is the same in every language.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Black => "black",
            Self::White => "white",
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Black => "●",
            Self::White => "○",
        })
    }
}
