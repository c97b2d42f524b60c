//! Bennett's reversible pebble game.

mod messages;
mod notation;
mod optimum;
mod rules;
mod schedule;
mod search;
mod solver;

pub(crate) use optimum::{Slopes, fewest_turns, is_roomy, pebbles_needed, reach};
pub(crate) use rules::Pebble;
