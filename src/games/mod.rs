//! The games. Each has a folder with its rules, its notation and its solver.

#[cfg(test)]
mod conformance;
pub(crate) mod gttt;
pub(crate) mod pebble;
mod reversi;

use crate::game::Notation;
use crate::interpret::{FactSheet, Interpreter, Player};
use crate::syntax::{Dialect, Header};
use crate::vocabulary::Text;

/// A game with its types erased.
pub(crate) struct Entry {
    pub(crate) dialect: &'static Dialect,
    pub(crate) open: fn(&Header) -> Box<dyn Interpreter>,
    pub(crate) facts: fn() -> FactSheet,
    pub(crate) rules: fn() -> Text,
}

pub(crate) const GAMES: [Entry; 3] =
    [Entry::new::<pebble::Pebble>(), Entry::new::<gttt::Gttt>(), Entry::new::<reversi::Reversi>()];

impl Entry {
    const fn new<G: Notation>() -> Self {
        Self {
            dialect: G::DIALECT,
            open: Player::<G>::open,
            facts: Player::<G>::facts,
            rules: G::rules,
        }
    }

    pub(crate) fn of(dialect: &Dialect) -> &'static Self {
        GAMES
            .iter()
            .find(|game| game.dialect.name == dialect.name)
            .expect("each dialect has its game")
    }
}

/// An interpreter for the record that `header` starts.
pub(crate) fn open(header: &Header) -> Box<dyn Interpreter> {
    (Entry::of(header.dialect).open)(header)
}
