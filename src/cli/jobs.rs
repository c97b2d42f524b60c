//! The folder of a long run.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::{Output, cannot_write};
use crate::model::Results;
use crate::search::Decided;
use crate::text::{Language, Text};

pub(super) struct Jobs<'a>(pub(super) &'a Path);

impl Jobs<'_> {
    /// The record that the run is about.
    pub(super) fn record(&self) -> PathBuf {
        self.0.join("game.kifr")
    }

    pub(super) fn result(&self) -> PathBuf {
        self.0.join("result.proof")
    }

    fn parts(&self) -> PathBuf {
        self.0.join("parts")
    }

    fn part(&self, job: &str, ending: &str) -> PathBuf {
        self.parts().join(job).with_extension(ending)
    }

    /// Makes it the folder of this record.
    pub(super) fn begin(&self, record: &str) -> Result<(), Text> {
        fs::create_dir_all(self.0).map_err(|error| cannot_write(self.0.display(), &error))?;
        Output::for_record(&self.record()).write(record.as_bytes())
    }

    /// Notes are only a short cut, so those that cannot be read count as none.
    pub(super) fn notes(&self) -> String {
        fs::read_to_string(self.part("checked", "txt")).unwrap_or_default()
    }

    pub(super) fn keep_notes(&self, notes: &str) -> Result<(), Text> {
        self.write(&self.part("checked", "txt"), notes)
    }

    /// An undecided job leaves a file of its own, and so never replaces a proof.
    pub(super) fn keep(&self, job: &str, result: Decided<String>) -> Result<(), Text> {
        match result {
            Ok(proof) => self.write(&self.part(job, "proof"), &proof),
            Err(why) => self.write(
                &self.part(job, "undecided"),
                &format!("{}\n", why.0.get(Language::English)),
            ),
        }
    }

    fn write(&self, part: &Path, text: &str) -> Result<(), Text> {
        fs::create_dir_all(self.parts()).map_err(|error| cannot_write(part.display(), &error))?;
        Output::new(part, [])?.write(text.as_bytes())
    }
}

impl Results for Jobs<'_> {
    fn proof(&self, job: &str) -> Option<String> {
        fs::read_to_string(self.part(job, "proof")).ok()
    }

    fn is_undecided(&self, job: &str) -> bool {
        self.part(job, "undecided").exists()
    }
}
