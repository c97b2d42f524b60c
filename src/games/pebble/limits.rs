/// The `cells` and `pebbles` settings.
pub(super) const MOST_CELLS: u64 = 1_000_000_000_000;

/// Pebbles on the board at once.
pub(super) const MOST_PLACED: u64 = 10_000_000;
