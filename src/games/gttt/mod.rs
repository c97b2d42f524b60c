//! Generalized tic-tac-toe.

mod animal;
mod board;
mod export;
mod messages;
mod notation;
mod pairing;
mod picture;
mod proof;
mod rules;
mod settings;
mod solver;

pub(crate) use animal::Animal;
pub(crate) use board::Board;
pub(crate) use proof::{prove, verify};
pub(crate) use rules::Gttt;
pub(crate) use solver::Reason;
