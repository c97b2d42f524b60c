//! Solutions, hints and proofs.

mod hint;
mod move_list;
mod outline;
mod proof;
mod solution;
mod strength;
mod tree;

pub(crate) use hint::{Advice, THINKING, advise, alternatives, value_of};
pub(crate) use move_list::MoveList;
pub(crate) use outline::outline;
pub(crate) use proof::{no_proofs, verify};
pub(crate) use solution::Solution;
pub(crate) use strength::Strength;
