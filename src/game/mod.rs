//! What a game is: its [`Rules`], its [`Solver`] and its [`Notation`], and the pieces they share.

mod bits;
mod budget;
mod fact;
mod notation;
mod rules;
mod settings;
mod solver;
mod table;
mod trail;
mod value;

pub(crate) use bits::{Bits, Wide, reflections};
pub(crate) use budget::{Budget, Decided, Progress, Search, Undecided};
pub(crate) use fact::{Answer, Fact, Question, Shape};
pub(crate) use notation::{BuiltIn, Notation, Refused, game_over};
pub(crate) use rules::{Next, Outcome, Rules};
pub(crate) use settings::{Settings, within_limit};
pub(crate) use solver::{Best, Reasoned, Solver};
pub(crate) use table::{Busy, Key, Meter, Stop, Table, race};
pub(crate) use trail::Trail;
pub(crate) use value::{Content, Value};
