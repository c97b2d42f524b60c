//! What a game is: its [`Rules`], its [`Solver`] and its [`Notation`], which gives its settings,
//! its facts, and any proofs, exports and tables that it offers.

mod ability;
mod attempt;
mod continuation;
mod expected;
mod fact;
mod minimax;
mod notation;
mod recent_moves;
mod rules;
mod settings;
mod settings_section;
mod shape;
mod solver;
mod table;
mod value;

pub(crate) use ability::{BuiltIn, Export, Import, Plan, Prover, Results, Verify};
pub(crate) use attempt::{MoveAttempt, game_over};
pub(crate) use continuation::Continuation;
pub(crate) use expected::Expected;
pub(crate) use fact::{Evaluation, Evaluator, Fact, FactKind, FactRequest};
pub(crate) use minimax::Minimax;
pub(crate) use notation::Notation;
pub(crate) use recent_moves::RecentMoves;
pub(crate) use rules::Rules;
pub use rules::{Next, Outcome};
pub(crate) use settings::{Settings, within_limit};
pub(crate) use settings_section::{CommonSettings, SettingsSection};
pub(crate) use shape::{Spelling, ValueShape};
pub use solver::Best;
pub(crate) use solver::{Reasoned, Solver};
pub(crate) use table::{
    Datum, LOG_X, LOG_Y, Parameter, Row, Table, TableOptions, TableSubject, Work, check_table_size,
    numbers,
};
pub use value::Content;
pub(crate) use value::FactValue;
