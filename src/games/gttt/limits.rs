/// A side of a gttt board: one column for each letter.
pub(super) const LONGEST_SIDE: u64 = 26;

/// Cells of an animal or line, animals after `or`, and a side of a pairing's tile.
pub(super) const SHAPE: usize = 64;

/// The size of a coordinate on the infinite board.
pub(super) const COORDINATE: u64 = 1_000_000_000;

/// The stones of one turn.
pub(super) const MOST_STONES: u64 = 64;
