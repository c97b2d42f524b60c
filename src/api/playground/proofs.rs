//! Opens a proof, so that the computer can play its strategy against the user.
//!
//! The engine keeps nothing, so the page sends the proof with each job that is to use it, and it is
//! verified each time.

use serde::Serialize;

use super::protocol::Side;
use super::wording::sentence;
use super::{Playground, Served};
use crate::model::{VerifiedProof, VerifyError};
use crate::search::Undecided;
use crate::text::{Text, text};
use crate::tools::solve::load_proof;

/// A proof that has been verified.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OpenedProof {
    /// A record that ends in the position that the proof is about.
    record: String,
    /// The side whose strategy it holds.
    player: Side,
    /// What it proves, in a sentence.
    claim: String,
}

impl Playground {
    pub(super) fn open_proof(&self, bytes: &[u8]) -> Served<OpenedProof> {
        let VerifiedProof { record, player, claim, .. } = self.verified(bytes)?;
        let record = record.ok_or_else(|| {
            text!(
                "the proof is true, but no record can reach its position, so it cannot be played",
                "証明は正しいのですが、その局面を棋譜で表せないため、対戦できません"
            )
        })?;
        let claim =
            sentence(&text!("the proof is true: {claim}", "証明は正しいです: {claim}"; claim));
        Ok(OpenedProof { record, player: player.into(), claim: self.say(&claim) })
    }

    /// This playground with the proof in `bytes` at its solvers' disposal. There may be no bytes.
    pub(super) fn with_proof(&self, bytes: &[u8]) -> Served<Self> {
        let mut limits = self.limits.clone();
        if !bytes.is_empty() {
            limits.budget.proofs.push(self.verified(bytes)?.strategy);
        }
        Ok(Self { limits, progress: self.progress })
    }

    fn verified(&self, mut bytes: &[u8]) -> Result<VerifiedProof, Text> {
        load_proof(&mut bytes, &self.limits.budget.search()).map_err(|error| match error {
            VerifyError::Wrong(why) => {
                text!("this is not a proof: {why}", "これは証明になっていません。{why}"; why)
            }
            VerifyError::Undecided(Undecided(why)) => text!(
                "the proof could not be checked to its end: {why}",
                "証明を最後まで検査できませんでした。{why}";
                why
            ),
            VerifyError::Unreadable(error) => Text::verbatim(error),
        })
    }
}
