//! The functions and constants that a record's strategies can use.

use std::collections::BTreeMap;

use super::Function;
use crate::model::{BuiltIn, Playable};
use crate::syntax::Dialect;

/// The words that cannot be names, in any letter case. None may be added, since that would break
/// the records that use it as a name.
const KEYWORDS: [&str; 17] = [
    "and", "def", "downto", "else", "expect", "for", "game", "if", "in", "not", "or", "reverse",
    "show", "tag", "title", "to", "try",
];

/// The strategies that a record can call so far, and the names that they can read.
#[derive(Clone)]
pub(in crate::play) struct Library {
    /// The name and value of each setting that a strategy can read.
    pub(in crate::play) constants: Vec<(&'static str, i64)>,
    /// Every function that has been compiled. That includes a built-in's helpers and any function
    /// whose name was defined again, since compiled calls refer to functions by their index here.
    pub(super) functions: Vec<Function>,
    /// The index in `functions` of each function that can be called by name.
    pub(super) names: BTreeMap<String, usize>,
    pub(super) dialect: &'static Dialect,
    /// The game's built-ins. Each is compiled when it is first called.
    pub(super) built_ins: &'static [BuiltIn],
    /// Says whether the game would read a name as a move.
    reads_as_move: fn(&str) -> bool,
}

impl Library {
    pub(in crate::play) fn new<G: Playable>() -> Self {
        Self {
            constants: Vec::new(),
            functions: Vec::new(),
            names: BTreeMap::new(),
            dialect: G::DIALECT,
            built_ins: G::ABILITIES.built_ins,
            reads_as_move: G::ABILITIES.reads_as_move,
        }
    }

    /// Counts the functions that have been compiled.
    pub(in crate::play) fn len(&self) -> usize {
        self.functions.len()
    }

    /// Says whether `name` is a keyword, a constant or a move, and so cannot be declared.
    pub(super) fn is_reserved(&self, name: &str) -> bool {
        let mut words = KEYWORDS.iter().chain(self.dialect.constants);
        (self.reads_as_move)(name) || words.any(|word| word.eq_ignore_ascii_case(name))
    }

    /// Gives the value of the constant called `name`, in any letter case.
    pub(super) fn constant(&self, name: &str) -> Option<i64> {
        let (_, value) =
            self.constants.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(*value)
    }
}
