//! Solutions and hints.

mod hint;
mod solution;

pub(crate) use hint::{Advice, advise, alternatives};
pub(crate) use solution::{MoveList, Solution, outline};
