//! Bennett's reversible pebble game, on a line of cells.
//!
//! It models reversible computation: a cell is a step of the computation, and a pebble is the
//! memory that holds its result. `rules` has the game itself, `optimum` the fewest turns from the
//! empty board, `solver` perfect play from other positions, and `explanation` the reasons for both.

mod composition;
mod dialect;
pub(super) mod explanation;
mod facts;
mod limits;
mod messages;
mod notation;
mod optimum;
mod picture;
mod rules;
mod solver;
mod tables;

use crate::model::{Abilities, Playable};

pub(super) use messages::{EMPTY_SUPPLY, NO_PEBBLE};
pub(crate) use rules::Pebble;

impl Playable for Pebble {
    const ABILITIES: Abilities<Self> =
        Abilities::NONE.with_strategies().with_tables().with_composition();
}
