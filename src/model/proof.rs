//! What a game with proofs must be able to do: write one, split the work into jobs, check one,
//! and load one so that it can be played.
//!
//! A proof is a text that shows who wins a position, and that `kifu verify` checks.
//! `kifu solve --proof` writes one in a single search, with `Prover::prove`. A proof that is too
//! long for that is made in rounds, by processes that share a folder:
//!
//! 1. `kifu split` calls `Prover::plan`, and prints a command for each job that the plan names.
//! 2. Each of those commands is a `kifu job`, which calls `Prover::job` and leaves the result in
//!    the folder.
//! 3. The user runs `kifu split` again, until a plan gives the whole proof in place of more jobs.
//!
//! The game decides what the jobs are, and the program only keeps the files.

use std::io::{self, BufRead};
use std::sync::Arc;

use crate::draw::CardSheet;
use crate::search::{Decided, PlainPosition, ProvedStrategy, Search, Undecided};
use crate::syntax::Colour;
use crate::text::Text;

/// A position whose result can be proved, at once or by many independent jobs.
pub(crate) trait Prover {
    /// Writes a proof of the result. Its text is the same on any number of threads.
    fn prove(&self, search: &Search) -> Decided<String>;

    /// Gives a text that identifies the position to be proved, such as the first lines of its proof
    /// in gttt. Two positions have the same text only if their proofs are the same. `kifu split`
    /// compares it with that of the record in a folder of jobs, so that the results for one
    /// position are never taken for those of another. It has nothing to do with the subject of a
    /// table.
    fn subject(&self) -> String;

    /// Gives the position in the form in which a `ProvedStrategy` is asked about it.
    fn plain_position(&self) -> PlainPosition;

    /// Checks the `results` that the jobs have left so far, and names the jobs that must run next,
    /// or else joins the results into the whole proof. A job whose result is missing or false is
    /// named again, and one that ran out of budget is cut into smaller jobs. The error says why no
    /// plan can be made, as for a board that is too large.
    ///
    /// `notes` is the `Plan::notes` of the round before, or is empty. The notes are believed in
    /// choosing jobs, but the whole proof is checked without them, so wrong notes cannot lead to a
    /// false proof.
    fn plan(&self, results: &dyn Results, notes: &str, search: &Search) -> Result<Plan, Text>;

    /// Runs the job that a plan has called `name`, and gives the small proof that `Results::proof`
    /// will later return for it. The name and this position say all that there is to do, since the
    /// job runs in a process of its own. The result is `None` if no plan could name that job, and
    /// `Some(Err(_))` if the budget runs out.
    fn job(&self, name: &str, search: &Search) -> Option<Decided<String>>;
}

/// What the jobs have left in their folder, by the name of each job. A file may have been cut short
/// or changed, so `Prover::plan` must check a proof before it relies on it.
pub(crate) trait Results {
    /// Gives the text that a job wrote, if it has finished.
    fn proof(&self, job: &str) -> Option<String>;

    /// Says whether a job ran out of budget.
    fn is_undecided(&self, job: &str) -> bool;
}

/// What is left to do of a proof that is split into jobs.
pub(crate) struct Plan {
    /// The names of the jobs that must run next, in any order or all at once. Each can be part of a
    /// file's name, and needs no quoting in a shell.
    pub(crate) jobs: Vec<String>,
    /// The whole proof, verified, once no job is needed.
    pub(crate) proof: Option<String>,
    /// The game's own list of the results that it has checked. The caller saves it unread and
    /// passes it to the next `Prover::plan`, which then need not check those results again.
    pub(crate) notes: String,
    /// How far the proof has come, in words.
    pub(crate) progress: Text,
}

/// A game's checker, which reads a proof within the time of a search. It takes no position, since a
/// proof states its own.
#[derive(Clone, Copy)]
pub(crate) struct ProofChecker {
    /// Says in words what the proof proves, and keeps nothing.
    pub(crate) verify: fn(&mut dyn BufRead, &Search) -> Result<Text, VerifyError>,
    /// Checks the proof just as `verify` does, and keeps it within the search's memory.
    pub(crate) load: fn(&mut dyn BufRead, &Search) -> Result<VerifiedProof, VerifyError>,
}

/// A true proof, ready to be used.
pub(crate) struct VerifiedProof {
    /// What `kifu verify` says of it: the game, the claim and the kind of argument.
    pub(crate) verdict: Text,
    /// The claim alone, such as "● wins within 21 moves".
    pub(crate) claim: Text,
    /// A record whose main line ends in the position that the proof is about. There is none if
    /// neither settings nor moves can give that position.
    pub(crate) record: Option<String>,
    /// The player whose strategy the proof holds. A draw may hold the other's too.
    pub(crate) player: Colour,
    /// What goes into `Budget::proofs`, where claims, hints and the computer's moves find it.
    pub(crate) strategy: Arc<dyn ProvedStrategy>,
    /// The first entries, for a figure.
    pub(crate) cards: CardSheet,
}

/// Whether a trimmed `line` of a proof counts. A blank line does not, nor does a comment, which is a
/// whole line that starts with `#`.
pub(crate) fn is_proof_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
}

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
