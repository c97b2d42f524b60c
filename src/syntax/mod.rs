//! Text to a tree that keeps spans, comments and unreadable text.
//!
//! The grammar yields flat [`Item`]s, which the formatter prints as they come and [`Statements`]
//! nests. Both stream, so only one top-level statement is in memory at a time.

mod action;
mod cell;
mod colour;
mod diagram;
mod dialect;
mod expression;
mod header;
mod items;
mod nest;
mod plain;
mod preamble;
mod reader;
mod tokens;
mod tree;
mod unparsed;

pub(crate) use action::{Action, Verb};
pub(crate) use cell::Cell;
pub(crate) use colour::Colour;
pub(crate) use diagram::{Diagram, Direction, Square};
pub(crate) use dialect::Dialect;
pub(crate) use expression::{Expression, Operator, Term};
pub(crate) use header::Header;
pub(crate) use items::Items;
pub(crate) use nest::Statements;
pub(crate) use preamble::check_preamble;
pub(crate) use tokens::{Token, tokens};
pub(crate) use tree::{
    AnimalForm, Block, Call, Claim, Deed, Form, Head, Item, Literal, Move, Place, Query, Setting,
    SettingValue, Statement,
};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/common.pest"]
#[grammar = "../grammar/record.pest"]
#[grammar = "../grammar/pebble.pest"]
#[grammar = "../grammar/gttt.pest"]
#[grammar = "../grammar/reversi.pest"]
struct Grammar;

type Pair<'i> = pest::iterators::Pair<'i, Rule>;

/// The colour that a folded word spells, if it spells one.
pub(crate) fn colour_named(word: &str) -> Option<Colour> {
    let pair = <Grammar as pest::Parser<Rule>>::parse(Rule::colour, word).ok()?.next()?;
    (pair.as_str() == word).then(|| reader::colour(&pair))
}
