//! What a game is: its [`Rules`], its [`Solver`] and its [`Notation`], which gives its settings,
//! its facts, and any proofs, exports and tables that it offers.

mod ability;
mod attempt;
mod expected;
mod fact;
mod notation;
mod preface;
mod rules;
mod settings;
mod shape;
mod solver;
mod table;
mod trail;
mod value;

pub(crate) use ability::{BuiltIn, Export, Import, Plan, Prover, Results, Verify};
pub(crate) use attempt::{Attempt, game_over};
pub(crate) use expected::Expected;
pub(crate) use fact::{Answer, Fact, Inquiry, Nature, Reading};
pub(crate) use notation::Notation;
pub(crate) use preface::{Caption, Preface};
pub(crate) use rules::Rules;
pub use rules::{Next, Outcome};
pub(crate) use settings::{Settings, within_limit};
pub(crate) use shape::{Shape, Spelling};
pub use solver::Best;
pub(crate) use solver::{Reasoned, Solver};
pub(crate) use table::{
    Arguments, Datum, LOG_X, LOG_Y, Parameter, Row, Subject, Table, Work, check_table_size, numbers,
};
pub(crate) use trail::Trail;
pub use value::Content;
pub(crate) use value::Value;
