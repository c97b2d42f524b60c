//! Turns text into statements that keep their spans, comments and unreadable text.
//!
//! Each game has a [`Dialect`], whose [`grammar!`] gives every rule a [`Role`]. From there on
//! nothing knows the game. The text passes through three stages, and all of them stream:
//!
//! 1. pest parses a batch of lines, and its pairs become one tree of syntax nodes.
//! 2. [`Items`] reads those as a flat run of [`Item`]s, which the formatter prints as they come.
//! 3. [`Statements`] matches their braces, for the interpreter.

mod action;
mod batches;
mod cell;
mod colour;
mod diagram;
mod dialect;
mod expression;
mod foreign_words;
mod formula;
mod grammar;
mod header;
mod highlight;
mod item;
mod items;
mod literal;
mod memo;
mod moves;
mod name;
mod nest;
mod node;
mod preamble;
mod role;
mod setting;
mod statement;
mod token;
mod unparsed;

pub(crate) use action::{Action, Labelled, MoveForm, Operand};
pub(crate) use cell::{Cell, CellPair, Place};
pub use colour::Colour;
pub(crate) use diagram::{Diagram, Direction, Square};
pub(crate) use dialect::Dialect;
pub(crate) use expression::{Expression, Operator, Term};
pub(crate) use foreign_words::{Word, lines_of_words, span_of_all};
pub(crate) use formula::{Connective, Formula, WrittenFormula};
pub(crate) use grammar::{Grammar, StartRule, grammar};
pub(crate) use header::{Header, Shorthand};
pub(crate) use highlight::{Token, tokens};
pub(crate) use item::Item;
pub(crate) use items::Items;
pub(crate) use literal::Literal;
pub(crate) use memo::LineMemo;
pub(crate) use moves::{MoveBody, MoveStatement};
pub(crate) use name::Name;
pub(crate) use nest::Statements;
pub(crate) use node::ParseTree;
pub(crate) use preamble::check_preamble;
pub(crate) use role::{
    GoalRule, HeadRule, ItemRule, OperatorRule, PartRule, Role, SquareRule, ValueRule,
};
pub(crate) use setting::{FIRST, POINTS, SETUP, Setting, SettingForm, SettingKey, TAG, TITLE};
pub(crate) use statement::{Aim, Call, Claim, Form, Goal, Head, Query, Statement};
pub(crate) use unparsed::invisible;

/// A piece of syntax that has been read, or the diagnostic that says why it could not be.
type Parsed<T> = Result<T, crate::text::Diagnostic>;
