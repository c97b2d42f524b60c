//! What solvers share: bit sets, the transposition table, threads, and the budget.

mod bits;
mod budget;
mod key;
mod race;
mod shared;
mod transpositions;
mod turn;

pub(crate) use bits::{Bits, Wide, counting, reflections};
pub(crate) use budget::{Budget, Decided, Pacer, ProgressSink, Search, Undecided};
pub(crate) use key::Key;
pub(crate) use race::{Busy, Meter, Stopped, alone, each, race};
pub(crate) use shared::{Legacy, SharedSearch};
pub(crate) use transpositions::Transpositions;
