//! The optional traits of a game: what it may offer beyond play. A game lists those that it
//! implements in `Playable::ABILITIES`, through which shared code calls them.

use super::{ProofChecker, Prover, Row, Rules, TableOptions, TableSubject};
use crate::search::{Budget, Decided, Search};
use crate::syntax::Action;
use crate::text::{Diagnostic, ForeignFile, Text};

/// A game whose records can compute their moves, with `def`, `for` and expressions.
pub(crate) trait Strategies {
    /// The strategies that a record of the game can call without defining them.
    const BUILT_INS: &'static [BuiltIn];

    /// Gives the value of one of the dialect's `constants`, which are the settings that an
    /// expression can name, such as `cells` in the pebble game.
    fn constant(&self, name: &str) -> i64;

    /// Says whether `name` would be read as a move, and so cannot name a variable or a `def`.
    fn reads_as_move(name: &str) -> bool;
}

/// A strategy that records can call without defining it, such as `bennett` in the pebble game.
pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    /// Some `def`s in the notation, of which records see only the one called `name`.
    pub(crate) source: &'static str,
    /// The name of each parameter, in order, and the least value that a call may give it.
    pub(crate) least: &'static [(&'static str, i64)],
}

/// A game whose results can be written as proofs, which anyone can then check.
pub(crate) trait Proofs: Prover {
    /// The checker. It is given only those proofs whose `game` line names this game.
    const CHECKER: ProofChecker;
}

/// A game whose records `kifu import` can make from the files of other programs.
pub(crate) trait Imports {
    /// Lists the formats in prose, for the error about a file that is in none of them.
    fn formats() -> Text;

    /// Says whether `file` is meant to be in one of the formats. It may still have errors. Each
    /// game is asked in turn, and the first that says yes imports the file.
    fn recognises(file: &ForeignFile) -> bool;

    /// Makes a record from a file that the game [recognises](Self::recognises).
    fn import(file: &ForeignFile, detail: ImportDetail) -> Result<Imported, Diagnostic>;
}

/// How much of a file goes into its record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ImportDetail {
    /// Just what the game is played on.
    Plain,
    /// What each gate of a netlist computes, too.
    Gates,
}

impl ImportDetail {
    pub(crate) fn with_gates(has_gates: bool) -> Self {
        if has_gates { Self::Gates } else { Self::Plain }
    }
}

/// The functions of one game's [`Imports`], with the game's type erased.
#[derive(Clone, Copy)]
pub(crate) struct Importer {
    pub(crate) formats: fn() -> Text,
    pub(crate) recognises: fn(&ForeignFile) -> bool,
    pub(crate) import: fn(&ForeignFile, ImportDetail) -> Result<Imported, Diagnostic>,
}

/// A record that was made from another program's file.
pub(crate) struct Imported {
    pub(crate) record: String,
    /// The warnings about the imported file. Their spans are in that file, and not in `record`.
    pub(crate) warnings: Vec<Diagnostic>,
}

/// A game whose positions can be written for other programs.
pub(crate) trait Exports: Rules {
    /// The formats that `kifu export` offers for this game.
    const EXPORTS: &'static [Export<Self>];
}

/// A format of other programs, in which a position of the game `G` can be written.
pub(crate) struct Export<G> {
    /// The word by which a user asks for the format.
    pub(crate) name: &'static str,
    pub(crate) about: fn() -> Text,
    /// Writes the position, or says why this one cannot be written.
    pub(crate) write: fn(&G, MainLineMoves<'_>, &Search) -> Result<String, Text>,
}

/// Lists the moves that led to a position. It plays the record again, so only a format that needs the
/// moves calls it.
pub(crate) type MainLineMoves<'a> = &'a dyn Fn() -> Vec<Action>;

/// A game that can compute tables of results.
pub(crate) trait Tables {
    /// The kinds of table that this game adds to `kifu table`.
    const TABLES: &'static [TableSubject];

    /// Gives the rows that this record adds to the table called `subject`. Most tables are computed
    /// from their options alone, but some, such as `tradeoff`, take their rows from records that
    /// the user supplies. `title` is the record's title. The result is `None` if the record has no
    /// rows for that table.
    fn rows(
        &self,
        _subject: &str,
        _title: Option<&str>,
        _options: &TableOptions,
        _budget: &Budget,
    ) -> Option<Vec<Row>> {
        None
    }
}

/// A game that helps `kifu compose` to make problems, by telling which positions are alike and how
/// much a student has to work out. No answer depends on the time allowed.
pub(crate) trait Composition: Rules {
    /// Gives the maps of a grid's cells, in reading order, that leave the rules as they are. Each
    /// map is a rotation or the like, and its entry `i` is the index of the cell to which cell `i`
    /// goes.
    fn symmetries(&self) -> Vec<Vec<usize>> {
        Vec::new()
    }

    /// Says whether a beginner would try this move first.
    fn is_obvious(&self, _mv: Self::Move) -> bool {
        false
    }

    /// Counts the moves that a student must look ahead to know how perfect play ends, or gives
    /// `None` if that is too much to ask. One move is trivial.
    fn lookahead(&self, search: &Search) -> Decided<Option<u64>>;

    /// Counts the effects of a legal move that a student must follow, such as flips, or gives
    /// `None` if the game has better moves to ask about.
    fn effects_to_follow(&self, _mv: Self::Move) -> Option<u64> {
        Some(1)
    }
}
