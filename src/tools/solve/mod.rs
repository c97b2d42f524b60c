//! Solutions, hints and proofs.

mod hint;
mod proof;
mod solution;
mod strength;
mod tree;

pub(crate) use hint::{Advice, THINKING, advise, alternatives, value_of};
pub(crate) use proof::{no_proofs, verify};
pub(crate) use solution::{MoveList, Solution, outline};
pub(crate) use strength::Strength;
