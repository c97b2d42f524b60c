use std::collections::BTreeMap;

use super::Function;
use crate::model::{BuiltIn, Notation};
use crate::syntax::Dialect;

/// Words that cannot be names, in any letter case. Records rely on no word ever being added.
const KEYWORDS: [&str; 17] = [
    "and", "def", "downto", "else", "expect", "for", "game", "if", "in", "not", "or", "reverse",
    "show", "tag", "title", "to", "try",
];

/// The strategies that a record can call so far, and the names that they can read.
#[derive(Clone)]
pub(in crate::play) struct Library {
    pub(in crate::play) constants: Vec<(&'static str, i64)>,
    pub(super) functions: Vec<Function>,
    pub(super) names: BTreeMap<String, usize>,
    pub(super) dialect: &'static Dialect,
    pub(super) built_ins: &'static [BuiltIn],
    reads_as_move: fn(&str) -> bool,
}

impl Library {
    pub(in crate::play) fn new<G: Notation>() -> Self {
        Self {
            constants: Vec::new(),
            functions: Vec::new(),
            names: BTreeMap::new(),
            dialect: G::DIALECT,
            built_ins: G::BUILT_INS,
            reads_as_move: G::reserves,
        }
    }

    pub(in crate::play) fn len(&self) -> usize {
        self.functions.len()
    }

    pub(super) fn is_reserved(&self, name: &str) -> bool {
        let mut words = KEYWORDS.iter().chain(self.dialect.constants);
        (self.reads_as_move)(name) || words.any(|word| word.eq_ignore_ascii_case(name))
    }

    pub(super) fn constant(&self, name: &str) -> Option<i64> {
        self.constants
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|found| found.1)
    }
}
