//! Plays statements against any game: numbering, `try`, strategies, claims, and whole records.
//!
//! [`record`] is the way in. It finds a record's game among the [`GAMES`], and gives its statements
//! to that game's interpreter, with a [`Context`] that counts steps and gathers diagnostics.
//!
//! One generic [`game_interpreter::GameInterpreter`] stands behind the [`Interpreter`] and
//! [`Position`] interfaces, so that the tools and front ends never know which game they have.

mod claim;
#[cfg(test)]
mod conformance;
mod context;
mod game_interpreter;
mod games;
mod goal;
mod goal_search;
mod illustrations;
mod interpreter;
mod line;
mod main_line;
mod ownership;
mod position;
mod question;
pub(crate) mod record;
mod strategy;
mod task;

pub(crate) use context::{Context, Depth, Limits, Observation, Observer};
pub(crate) use games::{DIALECTS, GAMES, GameKind};
pub(crate) use illustrations::Illustrations;
pub(crate) use interpreter::Interpreter;
pub(crate) use main_line::MainLine;
pub(crate) use position::{Playback, Position};
pub(crate) use question::{Explained, Question};
pub(crate) use record::Played;
pub(crate) use task::{Condition, Demand, Goals, Task, Test};
