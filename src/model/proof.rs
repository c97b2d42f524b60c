//! What a game with proofs must be able to do: write one, split the work into jobs, and check one.

use std::io::{self, BufRead};

use crate::search::{Decided, Search, Undecided};
use crate::text::Text;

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

/// Checks a proof within the time of a search, and says what it proves.
pub(crate) type Verify = fn(&mut dyn BufRead, &Search) -> Result<Text, VerifyError>;

/// Why a proof was not accepted.
#[derive(Debug)]
pub(crate) enum VerifyError {
    /// Its bytes could not be read.
    Unreadable(io::Error),
    /// It is not a proof, for this reason.
    Wrong(Text),
    /// The check had to stop before its end, so the proof may be right.
    Undecided(Undecided),
}

impl From<io::Error> for VerifyError {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}
