//! Solves games on boards that are searched *whole*: each cell has a bit, so the search sees them all,
//! and can show that there is no win as well as find one. [`hypergraph`] is such a board. It has at
//! most 128 cells where a proof is wanted, and otherwise at most 256.
//!
//! A [`question`] is whether one player, the *attacker*, can force a win from a position. A game's
//! analysis and the writers of proofs put these to the [`engine`]. It runs `tree_search` on every
//! thread, through [`table`], with ever more nodes. Where either answer is likely, [`rounds`] shares
//! those out among several ways of searching.
//!
//! If the attacker cannot win, a proof must show how the other player stops them. Where blocking
//! alone does that, [`walls`] finds the `Guard`s and `Wall`s for the proof to print. A guard is a
//! reply, some pairs of cells and perhaps a wall, and a wall is a position with a guard for each
//! attack that needs one.
//!
//! A set of cells is a `u128` here, with the bits in reading order, and a single cell is a set of
//! one. On a 3x3 board, `0b111` is the top row and `1 << 4` is `b2`.

mod engine;
mod hypergraph;
mod question;
mod rounds;
mod table;
#[cfg(test)]
mod tests;
mod walls;

pub(crate) use engine::WholeBoardEngine;
pub(crate) use hypergraph::{Hypergraph, Part, WholeBoardGame};
pub(crate) use question::WinQuestion;
pub(crate) use rounds::SearchRounds;
pub(crate) use walls::{Guard, Wall, WallFinder};
