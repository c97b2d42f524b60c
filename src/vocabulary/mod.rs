//! The words that every layer shares: colours, cells, moves as they are written, and languages.

mod action;
mod cell;
mod colour;
mod language;
pub(crate) mod limits;

pub(crate) use action::{Action, Verb};
pub(crate) use cell::Cell;
pub(crate) use colour::Colour;
pub use language::Language;
pub(crate) use language::{Text, counted, joined, plural, text};
