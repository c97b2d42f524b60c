//! The list of games.

use crate::games::{gttt, pebble, reversi};
use crate::model::Notation;
use crate::play::{FactSheet, Interpreter, Player};
use crate::syntax::{Dialect, Header};
use crate::text::Text;

/// A game with its types erased.
pub(crate) struct GameKind {
    pub(crate) dialect: &'static Dialect,
    pub(crate) open: fn(&Header) -> Box<dyn Interpreter>,
    pub(crate) facts: fn() -> FactSheet,
    pub(crate) rules: fn() -> Text,
}

pub(crate) const GAMES: [GameKind; 3] = [
    GameKind::new::<pebble::Pebble>(),
    GameKind::new::<gttt::Gttt>(),
    GameKind::new::<reversi::Reversi>(),
];

impl GameKind {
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
    (GameKind::of(header.dialect).open)(header)
}
