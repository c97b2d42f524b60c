//! The limits on a game's settings and moves.

/// The most columns or rows of a finite board, which has one column for each letter.
pub(super) const LONGEST_SIDE: u64 = 26;

/// The most cells of an animal or a line, the most animals that `or` may join, and the longest side
/// of a pairing's tile.
pub(super) const LARGEST_SHAPE: usize = 64;

/// The largest absolute value of a coordinate on the infinite board.
pub(super) const COORDINATE: u64 = 1_000_000_000;
