//! The reversible pebble game on a graph, and its spooky variant.

mod dialect;
mod graph;
mod import;
mod messages;
mod notation;
mod picture;
mod rules;
mod settings;
mod solver;
mod tradeoff;

pub(crate) use rules::PebbleGraph;
