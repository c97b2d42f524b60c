//! The reversible pebble game on a graph, and its spooky variant, which has ghosts.
//!
//! It models a quantum circuit: a node is a gate's result, and a pebble is the memory that holds
//! it. `rules` has the game itself, `import` reads netlists, `solver` clears the board, and
//! `tradeoff` tabulates turns against pebbles. `circuit` turns a clearing into quantum gates, and
//! `compile` goes all the way from a netlist to those.

mod circuit;
mod compile;
mod composition;
mod declarations;
mod dialect;
mod explanation;
mod facts;
mod graph;
mod import;
mod messages;
mod notation;
mod picture;
mod rules;
mod settings;
mod solver;
mod tradeoff;

use crate::model::{Abilities, Playable};

pub(crate) use rules::PebbleGraph;

impl Playable for PebbleGraph {
    const ABILITIES: Abilities<Self> = Abilities::NONE
        .with_imports()
        .with_exports()
        .with_compiler()
        .with_tables()
        .with_composition();
}
