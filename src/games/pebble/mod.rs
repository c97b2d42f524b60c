//! Bennett's reversible pebble game.

mod course;
mod dialect;
mod limits;
mod messages;
mod notation;
mod optimum;
mod picture;
mod rules;
mod schedule;
mod search;
mod solver;
mod stages;
mod tables;

pub(super) use messages::{EMPTY_SUPPLY, NO_PEBBLE};
pub(crate) use rules::Pebble;
