//! Decides positions by the arguments that rest on the board's geometry, and else by the shared search.
//!
//! The book's page "How the solvers work" proves that each argument is sound.
//!
//! | part | job |
//! | --- | --- |
//! | [`analysis`] | decides one position, by the cheapest argument that works |
//! | [`bit_board`] | gives the shared search a board of at most 128 cells, and the parts of its animal |
//! | [`draws`] | stops a player with no search, by a pairing or by the torus paper's Theorem 2 |
//! | [`large_analysis`] | decides a position of a larger board, by its live cells, zones or lemmas |
//! | [`large_board`] | on such a board, finds wins by relevance zones and refutes shorter ones |
//! | [`lemma_search`] | on such a board, finds long wins of the weak game by lemmas that serve anywhere |
//! | [`live_search`] | on such a board, searches just the cells that still matter |
//! | [`guess`] | gives the rule of thumb the placements that are worth weighing |
//!
//! Throughout, the player whose win is in question is the *attacker*, and the other is the
//! *defender*. In the *weak* game only the attacker can win, and in the *strong* game either can.

mod analysis;
mod bit_board;
mod draws;
pub(super) mod guess;
mod large_analysis;
mod large_board;
mod lemma_search;
mod live_search;
#[cfg(test)]
mod tests;

pub(super) use analysis::{GtttAnalysis, Reason};
pub(super) use draws::{pairings, three_in_a_row};
pub(super) use large_board::{EntryUse, Motion, ZoneEntry};
