//! Boards of at most 128 cells, which are searched whole, so that every answer is exact.
//!
//! [`engine`] runs the tree search until it has an answer. For a proof, [`walls`] then spells out
//! how the defender holds. A set of cells is a `u128` here, and a single cell is a set of one.

mod engine;
mod walls;

pub(crate) use engine::{WholeBoardEngine, WinQuestion};
pub(crate) use walls::{Guard, Wall, WallFinder};
