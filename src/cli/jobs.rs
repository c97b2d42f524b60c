//! The folder of a long run, which is a proof that is split into jobs. `kifu split` reads it to
//! plan the next jobs, and each `kifu job` leaves its result there.
//!
//! | file | holds |
//! | --- | --- |
//! | `game.kifr` | the record that the run is about |
//! | `parts/JOB.proof` | the proof that a job found |
//! | `parts/JOB.undecided` | why a job found none |
//! | `parts/checked.txt` | the last plan's notes of the proofs that it had checked |
//! | `result.proof` | the whole proof, once every part is there |

use std::fs;
use std::path::{Path, PathBuf};

use super::files::{Output, cannot_write};
use crate::model::Results;
use crate::search::{Decided, Undecided};
use crate::text::{Language, Text};

/// The folder of a long run, which need not exist yet.
pub(super) struct JobFolder<'a> {
    path: &'a Path,
}

impl<'a> JobFolder<'a> {
    pub(super) fn at(path: &'a Path) -> Self {
        Self { path }
    }

    /// The path of the record that the run is about.
    pub(super) fn record(&self) -> PathBuf {
        self.path.join("game.kifr")
    }

    /// The path of the whole proof.
    pub(super) fn result(&self) -> PathBuf {
        self.path.join("result.proof")
    }

    fn parts(&self) -> PathBuf {
        self.path.join("parts")
    }

    fn part(&self, job: &str, ending: &str) -> PathBuf {
        self.parts().join(job).with_extension(ending)
    }

    /// Creates the folder, and writes `record` into it. Each job reads its position from there.
    pub(super) fn begin(&self, record: &str) -> Result<(), Text> {
        fs::create_dir_all(self.path).map_err(|error| cannot_write(self.path.display(), &error))?;
        Output::for_record(&self.record()).write(record.as_bytes())
    }

    /// The last plan's notes of the proofs that it had checked, which spare the next plan that
    /// work. They are only a short cut, so those that cannot be read count as none.
    pub(super) fn notes(&self) -> String {
        fs::read_to_string(self.part("checked", "txt")).unwrap_or_default()
    }

    pub(super) fn save_notes(&self, notes: &str) -> Result<(), Text> {
        self.write(&self.part("checked", "txt"), notes)
    }

    /// Saves what a job found. An undecided job leaves a file of its own, and so never replaces a
    /// proof.
    pub(super) fn save_result(&self, job: &str, result: Decided<String>) -> Result<(), Text> {
        match result {
            Ok(proof) => self.write(&self.part(job, "proof"), &proof),
            Err(Undecided(why)) => {
                let line = format!("{}\n", why.get(Language::English));
                self.write(&self.part(job, "undecided"), &line)
            }
        }
    }

    fn write(&self, part: &Path, text: &str) -> Result<(), Text> {
        fs::create_dir_all(self.parts()).map_err(|error| cannot_write(part.display(), &error))?;
        Output::new(part, [])?.write(text.as_bytes())
    }
}

/// The prover reads the jobs' results through this when it plans. A proof that cannot be read
/// counts as one that has not been found.
impl Results for JobFolder<'_> {
    fn proof(&self, job: &str) -> Option<String> {
        fs::read_to_string(self.part(job, "proof")).ok()
    }

    fn is_undecided(&self, job: &str) -> bool {
        self.part(job, "undecided").exists()
    }
}
