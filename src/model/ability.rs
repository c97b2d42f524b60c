//! What a game may offer beyond play.

use std::io::{self, BufRead};

use crate::search::{Decided, Search};
use crate::text::{Diagnostic, Text};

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

/// Makes a record from the text of another program's file, and gives any warnings.
pub(crate) type Import = fn(&str) -> Result<(String, Vec<Diagnostic>), Diagnostic>;

/// A position whose result can be proved, at once or by many independent jobs.
pub(crate) trait Prover {
    /// The text of a proof. It is the same on any number of threads.
    fn prove(&self, search: &Search) -> Decided<String>;

    /// The same for two positions only if their proofs are.
    fn subject(&self) -> String;

    /// What follows from the jobs' results so far. `notes` are those of the last plan, or empty.
    fn plan(&self, results: &dyn Results, notes: &str, search: &Search) -> Result<Plan, Text>;

    /// The result of a job; `None` if no plan could name it.
    fn job(&self, name: &str, search: &Search) -> Option<Decided<String>>;
}

/// What jobs have left behind. None of it is trusted.
pub(crate) trait Results {
    fn proof(&self, job: &str) -> Option<String>;
    fn is_undecided(&self, job: &str) -> bool;
}

pub(crate) struct Plan {
    /// The names of the jobs that must run next, which suit a file and need no quoting.
    pub(crate) jobs: Vec<String>,
    /// The whole proof, verified, once no job is needed.
    pub(crate) proof: Option<String>,
    /// What spares the next plan from checking the same results again.
    pub(crate) notes: String,
    pub(crate) progress: Text,
}

/// Reads a proof, and gives what it proves or why it is wrong.
pub(crate) type Verify = fn(&mut dyn BufRead) -> io::Result<Result<Text, Text>>;
