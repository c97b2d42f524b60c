//! The words of a proof's `game` line, which have one space between them.

use std::iter::Peekable;
use std::str::Split;

/// The words that are still to be read.
pub(crate) struct GameWords<'a>(Peekable<Split<'a, char>>);

impl<'a> GameWords<'a> {
    /// The words of `line` after the name of the game, if that is `game`.
    pub(crate) fn after_name(line: &'a str, game: &str) -> Option<Self> {
        let mut words = Self(line.split(' ').peekable());
        words.require("game")?;
        words.require(game)?;
        Some(words)
    }

    pub(crate) fn word(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    /// Moves past the next word if it is `word`, and says whether it was.
    pub(crate) fn skip(&mut self, word: &str) -> bool {
        self.0.next_if_eq(&word).is_some()
    }

    /// Moves past the next word, which must be `word`.
    pub(crate) fn require(&mut self, word: &str) -> Option<()> {
        self.skip(word).then_some(())
    }

    /// Reads a number from 1 to `most`.
    pub(crate) fn number(&mut self, most: usize) -> Option<usize> {
        let number = self.word()?.parse().ok()?;
        (1..=most).contains(&number).then_some(number)
    }
}
