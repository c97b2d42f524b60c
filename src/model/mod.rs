//! What a game is: its [`Rules`], its [`Solver`] and its [`Notation`], and the pieces they share.

mod fact;
mod notation;
mod rules;
mod settings;
mod solver;
mod trail;
mod value;

pub(crate) use fact::{Answer, Fact, Question, Shape};
pub(crate) use notation::{BuiltIn, Notation, Refused, game_over};
pub(crate) use rules::{Next, Outcome, Rules};
pub(crate) use settings::{Settings, within_limit};
pub(crate) use solver::{Best, Reasoned, Solver};
pub(crate) use trail::Trail;
pub(crate) use value::{Content, Value};
