//! The notation's limits. Input past one is refused with a `limit` error.

/// Bytes of one record, as UTF-8.
pub(crate) const RECORD_BYTES: usize = 32 << 20;
/// Nested blocks, nested parentheses, and operators in one expression.
pub(crate) const NESTING: usize = 256;
/// Calls and blocks open at once while a strategy plays.
pub(crate) const OPEN_FRAMES: usize = 10_000;
/// The default for `--max-steps`.
pub(crate) const STEPS: u64 = 1_000_000_000;
/// The `cells` and `pebbles` settings.
pub(crate) const PEBBLE_CELLS: u64 = 1_000_000_000_000;
/// Pebbles on the board at once.
pub(crate) const PEBBLES_PLACED: u64 = 10_000_000;
/// A side of a gttt board: one column for each letter.
pub(crate) const GTTT_SIDE: u64 = 26;
/// A side of a quantum reversi board.
pub(crate) const REVERSI_SIDE: u64 = 16;
/// Cells of an animal or line, animals after `or`, and a side of a pairing's tile.
pub(crate) const SHAPE: usize = 64;
/// The size of a coordinate on the infinite board.
pub(crate) const COORDINATE: u64 = 1_000_000_000;
/// Diagnostics kept for one record; the rest are counted.
pub(crate) const DIAGNOSTICS: usize = 100;
