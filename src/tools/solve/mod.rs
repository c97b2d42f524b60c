//! Solutions, hints and proofs.

mod hint;
mod proof;
mod solution;

pub(crate) use hint::{Advice, advise, alternatives};
pub(crate) use proof::{no_proofs, verify};
pub(crate) use solution::{MoveList, Solution, outline};
