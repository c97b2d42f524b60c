//! Solves games on boards of at most 128 cells. Such a board is searched *whole*: each of its cells
//! has a bit of one `u128`, so the search sees them all, and can show that there is no win as well
//! as find one. [`hypergraph`] is such a board.
//!
//! [`engine`] answers a `WinQuestion`, which is whether one player, the *attacker*, can force a win
//! from a position. It runs `tree_search` on every thread, with ever more nodes, until that has an
//! answer. A game's analysis and the writers of proofs ask these questions.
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
mod walls;

pub(crate) use engine::{WholeBoardEngine, WinQuestion};
pub(crate) use hypergraph::{Hypergraph, WholeBoardGame};
pub(crate) use walls::{Guard, Wall, WallFinder};
