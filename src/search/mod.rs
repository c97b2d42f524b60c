//! What solvers share: bit sets, the transposition table, threads, and the budget.

mod bits;
mod budget;
mod key;
mod race;
mod transpositions;

pub(crate) use bits::{Bits, Wide, reflections};
pub(crate) use budget::{Budget, Decided, Progress, Search, Undecided};
pub(crate) use key::Key;
pub(crate) use race::{Busy, Meter, Stop, race};
pub(crate) use transpositions::Transpositions;
