//! The list of games.

use super::Interpreter;
use super::game_interpreter::GameInterpreter;
use crate::games;
use crate::model::{Import, Notation, TableSubject, Verify};
use crate::syntax::{Dialect, Header};
use crate::text::{Diagnostic, Text, joined};

/// Every game. Text that suits two of them equally is taken for the earlier.
pub(crate) const GAMES: &[GameKind] = &[
    GameKind::new::<games::pebble::Pebble>(),
    GameKind::new::<games::gttt::Gttt>(),
    GameKind::new::<games::reversi::Reversi>(),
    GameKind::new::<games::pebble_graph::PebbleGraph>(),
];

/// How each of the [`GAMES`] is written.
pub(crate) static DIALECTS: [&Dialect; GAMES.len()] = {
    let (mut dialects, mut index) = ([GAMES[0].dialect; GAMES.len()], 0);
    while index < GAMES.len() {
        dialects[index] = GAMES[index].dialect;
        index += 1;
    }
    dialects
};

/// A game with its types erased.
pub(crate) struct GameKind {
    pub(crate) dialect: &'static Dialect,
    /// An interpreter for the record that a header starts.
    pub(crate) open: fn(&Header) -> Box<dyn Interpreter>,
    /// Each fact's name, and what it is.
    pub(crate) facts: fn() -> Vec<(&'static str, Text)>,
    pub(crate) rules: fn() -> Text,
    /// Each export's name, and what it is.
    pub(crate) exports: fn() -> Vec<(&'static str, Text)>,
    import: Option<Import>,
    pub(crate) verify: Option<Verify>,
    tables: &'static [TableSubject],
    /// Random play, which every game must pass.
    #[cfg(test)]
    pub(super) conforms: fn(&str),
}

impl GameKind {
    const fn new<G: Notation>() -> Self {
        Self {
            dialect: G::DIALECT,
            open: |header| Box::new(GameInterpreter::<G>::new(header)),
            facts: || G::FACTS.iter().map(|fact| (fact.name, (fact.about)())).collect(),
            rules: G::rules,
            exports: || G::EXPORTS.iter().map(|export| (export.name, (export.about)())).collect(),
            import: G::IMPORT,
            verify: G::VERIFY,
            tables: G::TABLES,
            #[cfg(test)]
            conforms: super::conformance::conforms::<G>,
        }
    }

    pub(crate) fn of(dialect: &Dialect) -> &'static Self {
        GAMES
            .iter()
            .find(|game| game.dialect.name == dialect.name)
            .expect("each dialect has its game")
    }

    /// The tables of all the games.
    pub(crate) fn subjects() -> impl Iterator<Item = &'static TableSubject> {
        GAMES.iter().flat_map(|game| game.tables)
    }

    /// Makes a record from another program's file, and gives any warnings.
    pub(crate) fn import(text: &str) -> Result<(String, Vec<Diagnostic>), Diagnostic> {
        GAMES.iter().find_map(|game| game.import).expect("some game can be imported")(text)
    }

    /// The names of the games that have some ability, for the error of a game that lacks it.
    pub(crate) fn having(has: impl Fn(&Self) -> bool) -> String {
        joined(GAMES.iter().filter(|game| has(game)).map(|game| game.dialect.name), ", ")
    }
}
