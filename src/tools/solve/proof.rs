//! Proofs, for the games that have them.

use std::io::{self, BufRead};

use crate::play::GameKind;
use crate::text::Text;

/// Says why a game has no proofs.
pub(crate) fn no_proofs() -> Text {
    GameKind::no_proofs()
}

/// Has the game that a proof names check it. Gives what it proves, or why it is wrong.
pub(crate) fn verify(input: &mut dyn BufRead) -> io::Result<Result<Text, Text>> {
    match GameKind::open_proof(input)? {
        Ok(mut proof) => (proof.verify)(&mut proof.text),
        Err(why) => Ok(Err(why)),
    }
}
