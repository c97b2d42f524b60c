//! The list of games.

use super::Interpreter;
use super::game_interpreter::GameInterpreter;
use crate::games;
use crate::model::{AnyCompiler, Importer, Playable, ProofChecker, TableSubject};
use crate::syntax::{Dialect, Header};
use crate::text::{Text, joined};

/// Every game. Text that suits two of them equally is taken for the earlier.
pub(crate) const GAMES: &[GameKind] = &[
    GameKind::new::<games::pebble::Pebble>(),
    GameKind::new::<games::gttt::Gttt>(),
    GameKind::new::<games::reversi::Reversi>(),
    GameKind::new::<games::pebble_graph::PebbleGraph>(),
    GameKind::new::<games::positional::Positional>(),
];

/// How each of the [`GAMES`] is written, in the same order.
pub(crate) static DIALECTS: [&Dialect; GAMES.len()] = {
    // A constant cannot be computed with iterators.
    let mut dialects = [GAMES[0].dialect; GAMES.len()];
    let mut index = 0;
    while index < GAMES.len() {
        dialects[index] = GAMES[index].dialect;
        index += 1;
    }
    dialects
};

/// What can be known of a game before any record of it is read, with the game's types erased.
#[derive(Clone)]
pub(crate) struct GameKind {
    pub(crate) dialect: &'static Dialect,
    /// Makes an interpreter for the record that a header starts.
    pub(crate) open: fn(&Header) -> Box<dyn Interpreter>,
    /// Lists each fact's name and description.
    pub(crate) facts: fn() -> Vec<(&'static str, Text)>,
    /// Lists the facts that an answer may be about without naming them.
    pub(crate) unnamed_facts: fn() -> Vec<&'static str>,
    /// Says whether pictures can show any of the facts.
    pub(super) has_drawn_facts: fn() -> bool,
    /// Gives the rules in a few lines.
    pub(crate) rules: fn() -> Text,
    /// Lists each export's name and description.
    pub(crate) exports: fn() -> Vec<(&'static str, Text)>,
    pub(super) importer: Option<Importer>,
    pub(super) compiler: Option<AnyCompiler>,
    /// The checker of the game's proofs, if it has any.
    pub(crate) checker: Option<ProofChecker>,
    tables: &'static [TableSubject],
    /// Runs the suite of random play, which every game must pass, from a `game` line.
    #[cfg(test)]
    pub(super) conforms: fn(&str),
}

impl GameKind {
    const fn new<G: Playable>() -> Self {
        Self {
            dialect: G::DIALECT,
            open: |header| Box::new(GameInterpreter::<G>::new(header)),
            facts: || G::FACTS.iter().map(|fact| (fact.name, (fact.about)())).collect(),
            unnamed_facts: || {
                G::FACTS.iter().filter(|fact| !fact.must_be_named).map(|fact| fact.name).collect()
            },
            has_drawn_facts: || G::FACTS.iter().any(|fact| fact.is_drawn),
            rules: G::rules,
            exports: || {
                let exports = G::ABILITIES.exports.iter();
                exports.map(|export| (export.name, (export.about)())).collect()
            },
            importer: G::ABILITIES.importer,
            compiler: G::ABILITIES.compiler,
            checker: G::ABILITIES.checker,
            tables: G::ABILITIES.tables,
            #[cfg(test)]
            conforms: super::conformance::conforms::<G>,
        }
    }

    /// Finds the game that is written in `dialect`.
    pub(crate) fn of(dialect: &Dialect) -> &'static Self {
        GAMES
            .iter()
            .find(|game| game.dialect.name == dialect.name)
            .expect("each dialect has its game")
    }

    /// Gives every kind of table that `kifu table` can compute, from all the games.
    pub(crate) fn subjects() -> impl Iterator<Item = &'static TableSubject> {
        GAMES.iter().flat_map(|game| game.tables)
    }

    /// Lists the names of the games that have some ability, for the error of a game that lacks it.
    pub(crate) fn having(has: impl Fn(&Self) -> bool) -> String {
        joined(GAMES.iter().filter(|game| has(game)).map(|game| game.dialect.name), ", ")
    }
}
