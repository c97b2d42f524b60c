//! A folder for each game, with all that is particular to it.

pub(crate) mod gttt;
pub(crate) mod pebble;
pub(crate) mod pebble_graph;
pub(crate) mod positional;
pub(crate) mod reversi;
