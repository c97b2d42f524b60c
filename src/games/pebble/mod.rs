//! Bennett's reversible pebble game, on a line of cells.

mod dialect;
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
    const ABILITIES: Abilities<Self> = Abilities::NONE.with_strategies().with_tables();
}
