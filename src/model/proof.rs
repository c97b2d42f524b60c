//! What a game with proofs must be able to do: write one, split the work into jobs, and check one.

use std::io::{self, BufRead};

use crate::search::{Decided, Search, Undecided};
use crate::text::Text;

/// A position whose result can be proved, at once or by many independent jobs.
pub(crate) trait Prover {
    /// Writes a proof of the result. Its text is the same on any number of threads.
    fn prove(&self, search: &Search) -> Decided<String>;

    /// Names what would be proved. Two positions have the same name only if their proofs are the
    /// same. A folder of jobs is checked by this, so that the results for one position are never
    /// taken for those of another.
    fn subject(&self) -> String;

    /// Works out what follows from the jobs' results so far. `notes` are those of the last plan, or empty.
    fn plan(&self, results: &dyn Results, notes: &str, search: &Search) -> Result<Plan, Text>;

    /// Runs the job called `name`, and gives its result, or `None` if no plan could name that job.
    fn job(&self, name: &str, search: &Search) -> Option<Decided<String>>;
}

/// What jobs have left behind. None of it is trusted.
pub(crate) trait Results {
    /// Gives the text that a job wrote, if it has finished.
    fn proof(&self, job: &str) -> Option<String>;

    /// Says whether a job ran out of budget.
    fn is_undecided(&self, job: &str) -> bool;
}

/// What is left to do of a proof that is split into jobs.
pub(crate) struct Plan {
    /// The names of the jobs that must run next, which suit a file and need no quoting.
    pub(crate) jobs: Vec<String>,
    /// The whole proof, verified, once no job is needed.
    pub(crate) proof: Option<String>,
    /// What spares the next plan from checking the same results again.
    pub(crate) notes: String,
    /// How far the proof has come, in words.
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
