//! What a game may offer beyond play.

use std::io::{self, BufRead};

use crate::search::{Decided, Search};
use crate::text::Text;

/// A strategy that records can call without defining it.
pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    /// `def`s in the notation, of which records see only the one called `name`.
    pub(crate) source: &'static str,
    /// Each parameter, and the least value that it may have.
    pub(crate) least: &'static [(&'static str, i64)],
}

/// A format of other programs, in which a position can be written.
pub(crate) struct Export<G> {
    /// What follows `--to`.
    pub(crate) name: &'static str,
    pub(crate) about: fn() -> Text,
    pub(crate) write: fn(&G, &Search) -> Result<String, Text>,
}

/// Proofs of who wins a position.
pub(crate) struct Proofs<G> {
    pub(crate) write: fn(&G, &Search) -> Decided<String>,
    pub(crate) verify: Verify,
}

/// Reads a proof, and gives what it proves or why it is wrong.
pub(crate) type Verify = fn(&mut dyn BufRead) -> io::Result<Result<Text, Text>>;
