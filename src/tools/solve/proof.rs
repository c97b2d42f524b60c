//! Proofs, for the games that have them.

use std::io::BufRead;

use crate::model::{VerifiedProof, VerifyError};
use crate::play::GameKind;
use crate::search::Search;
use crate::text::Text;

/// Says why a game has no proofs.
pub(crate) fn no_proofs() -> Text {
    GameKind::no_proofs()
}

/// Has the game that a proof names check it, within the time of `search`. Gives what it proves.
pub(crate) fn verify(input: &mut dyn BufRead, search: &Search) -> Result<Text, VerifyError> {
    let mut proof = GameKind::open_proof(input)?.map_err(VerifyError::Wrong)?;
    (proof.checker.verify)(&mut proof.text, search)
}

/// Checks a proof as [`verify`] does, and keeps it for use. Once its `strategy` is in a budget's
/// `proofs`, it settles claims, and gives hints and the computer their moves.
pub(crate) fn load_proof(
    input: &mut dyn BufRead,
    search: &Search,
) -> Result<VerifiedProof, VerifyError> {
    let mut proof = GameKind::open_proof(input)?.map_err(VerifyError::Wrong)?;
    (proof.checker.load)(&mut proof.text, search)
}
