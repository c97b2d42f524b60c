//! Proofs, for the games that have them.

use std::io::{self, BufRead};

use crate::model::VerifyError;
use crate::play::GameKind;
use crate::search::{Budget, Undecided};
use crate::text::Text;

/// Says why a game has no proofs.
pub(crate) fn no_proofs() -> Text {
    GameKind::no_proofs()
}

/// Has the game that a proof names check it. Gives what it proves, or why it is wrong.
pub(crate) fn verify(input: &mut dyn BufRead) -> io::Result<Result<Text, Text>> {
    let mut proof = match GameKind::open_proof(input)? {
        Ok(proof) => proof,
        Err(why) => return Ok(Err(why)),
    };
    match (proof.verify)(&mut proof.text, &Budget::default().search().without_time_limit()) {
        Ok(proved) => Ok(Ok(proved)),
        Err(VerifyError::Wrong(why) | VerifyError::Undecided(Undecided(why))) => Ok(Err(why)),
        Err(VerifyError::Unreadable(error)) => Err(error),
    }
}
