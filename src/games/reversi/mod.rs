//! Quantum reversi.

mod dialect;
mod entanglement;
mod messages;
mod notation;
mod rules;
mod solver;

pub(crate) use rules::Reversi;
