//! The limits of the pebble game.

/// The most that the settings `cells` and `pebbles` can be.
pub(super) const MOST_CELLS: u64 = 1_000_000_000_000;

/// The most pebbles that can be on the board at once, whatever the supply.
pub(super) const MOST_PLACED: u64 = 10_000_000;
