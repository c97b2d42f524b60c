//! Proofs, for the games that have them.

use std::io::{self, BufRead};

use crate::play::{GAMES, GameKind};
use crate::text::{Text, text};

/// Why a game has none.
pub(crate) fn no_proofs() -> Text {
    let games = GameKind::having(|game| game.verify.is_some());
    text!("only {games} has proofs", "証明を書けるのは {games} だけです")
}

/// What a proof proves, or why it is wrong.
pub(crate) fn verify(input: &mut dyn BufRead) -> io::Result<Result<Text, Text>> {
    GAMES
        .iter()
        .find_map(|game| game.verify)
        .map_or_else(|| Ok(Err(no_proofs())), |verify| verify(input))
}
