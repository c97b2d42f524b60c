//! Decides positions by the arguments that rest on the board's geometry, and else by the shared search.
//!
//! The book's page "How the solvers work" proves that each argument is sound.
//!
//! | part | job |
//! | --- | --- |
//! | [`analysis`] | decides one position, by the cheapest argument that works |
//! | [`draws`] | stops a player with no search, by a pairing or by the torus paper's Theorem 2 |
//! | [`large_board`] | on a board of over 128 cells, finds wins by relevance zones and refutes shorter ones |
//! | [`guess`] | gives the rule of thumb the placements that are worth weighing |
//!
//! Throughout, the player whose win is in question is the *attacker*, and the other is the
//! *defender*. In the *weak* game only the attacker can win, and in the *strong* game either can.

mod analysis;
mod draws;
pub(super) mod guess;
mod large_board;
#[cfg(test)]
mod tests;

pub(super) use analysis::{GtttAnalysis, Reason};
pub(super) use draws::{pairings, three_in_a_row};
pub(super) use large_board::{EntryUse, Motion, ZoneEntry};
