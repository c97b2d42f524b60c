//! What a game is.
//!
//! A [`Playable`] game has one small trait for each job: its [`Rules`], a [`Solver`], its
//! [`Notation`], its [`Facts`], its [`Pictures`], its [`Descriptions`] and its [`Explanations`]. It
//! may also offer [`Strategies`], [`Proofs`], [`Imports`], [`Exports`], [`Tables`] and help with
//! [`Composition`].

mod ability;
mod argument;
mod attempt;
mod compiler;
mod continuation;
mod difference;
mod expected;
mod explanation;
mod fact;
mod minimax;
mod notation;
mod playable;
mod presentation;
mod proof;
mod proof_explanation;
mod proven;
mod recent_moves;
mod rules;
mod settings;
mod settings_section;
mod shape;
mod solver;
mod table;
mod value;

pub(crate) use ability::{
    BuiltIn, Composition, Export, Exports, ImportDetail, Imported, Importer, Imports,
    MainLineMoves, Proofs, Strategies, Tables,
};
pub(crate) use argument::{Argument, ArgumentLine, Point};
pub(crate) use attempt::{MoveAttempt, game_over};
pub(crate) use compiler::{
    AnyCompiler, CircuitSize, CompileError, CompileOptions, Compiled, Compiler,
};
pub(crate) use continuation::Continuation;
pub(crate) use expected::Expected;
pub(crate) use explanation::{
    AskedFact, Explanations, explain_best_plainly, explain_fact_plainly, explain_move_plainly,
    play_and_compare, show_punishment_plainly, verdict,
};
pub(crate) use fact::{Evaluation, Evaluator, Fact, FactKind, FactRequest, Facts};
pub(crate) use minimax::Minimax;
pub(crate) use notation::Notation;
pub(crate) use playable::{Abilities, Playable};
pub(crate) use presentation::{Descriptions, Pictures};
pub(crate) use proof::{
    Plan, ProofChecker, Prover, Results, VerifiedProof, VerifyError, is_proof_content,
};
pub(crate) use proof_explanation::explain_by_proof;
pub(crate) use proven::{Proven, best_with_proofs, meets_with_proofs, winner_with_proofs};
pub(crate) use recent_moves::RecentMoves;
pub(crate) use rules::Rules;
pub use rules::{Next, Outcome};
pub(crate) use settings::{Settings, within_limit};
pub(crate) use settings_section::{CommonSettings, SettingsSection};
pub(crate) use shape::{Spelling, ValueShape};
pub use solver::Best;
pub(crate) use solver::{Reasoned, Solver};
pub(crate) use table::{
    Datum, LOG_X, LOG_Y, Parameter, Resumable, Row, SpellOption, Table, TableOptions, TableSubject,
    Work, check_table_size, numbers, numbers_from,
};
pub use value::Content;
pub(crate) use value::{FactValue, Illustration};
