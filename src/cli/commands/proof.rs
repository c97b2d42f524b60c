//! The commands and options that are given a proof: `kifu verify`, `--using` and `kifu draw PROOF`.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use crate::cli::Session;
use crate::cli::arguments::Using;
use crate::cli::console::{CommandError, Status};
use crate::cli::inputs::Input;
use crate::model::{VerifiedProof, VerifyError};
use crate::play::GameKind;
use crate::search::{Search, Undecided};
use crate::text::{Text, printable, text};
use crate::tools::solve::{load_proof, verify};

impl Session {
    /// Checks the proof in a file. A true proof may take very long to check, so the default limit on
    /// time does not apply.
    pub(in crate::cli) fn verify(&mut self, path: &Path) -> Result<(), CommandError> {
        let search = self.search_for_verifying();
        match self.read_proof(path, |reader| verify(reader, &search))? {
            Some(proved) => {
                self.console.say(&text!("proved for {proved}", "証明されました。{proved}"; proved))
            }
            None => Ok(()),
        }
    }

    /// Verifies each proof of `--using`, and then runs `command` with them in the budget. `--time` is
    /// for the records, and does not limit this. Nothing is run unless every proof is true.
    pub(in crate::cli) fn using(
        &mut self,
        using: &Using,
        command: impl FnOnce(&mut Self) -> Result<(), CommandError>,
    ) -> Result<(), CommandError> {
        for path in &using.proofs {
            let search = self.limits.budget.search().without_time_limit();
            let Some(proof) = self.read_proof(path, |reader| load_proof(reader, &search))? else {
                return Ok(());
            };
            self.limits.budget.proofs.push(proof.strategy.clone());
            self.proofs.push(proof);
        }
        command(self)
    }

    /// Verifies the proof that `kifu draw` is to draw, as `kifu verify` would.
    pub(super) fn proof_to_draw(
        &mut self,
        path: &Path,
    ) -> Result<Option<VerifiedProof>, CommandError> {
        let search = self.search_for_verifying();
        self.read_proof(path, |reader| load_proof(reader, &search))
    }

    /// A search that has no limit on time, unless the user has given one.
    fn search_for_verifying(&self) -> Search {
        let search = self.limits.budget.search();
        if self.is_time_given { search } else { search.without_time_limit() }
    }

    /// Gives what `check` makes of the proof at `path`. If it does not accept the proof, this reports
    /// why, raises the exit status, and gives `None`.
    fn read_proof<T>(
        &mut self,
        path: &Path,
        check: impl FnOnce(&mut dyn BufRead) -> Result<T, VerifyError>,
    ) -> Result<Option<T>, CommandError> {
        let input = Input::at(path);
        let file = printable(&input.name()).into_owned();
        let mut reader = BufReader::new(input.open().map_err(|unread| unread.why)?);
        match check(&mut reader) {
            Ok(checked) => return Ok(Some(checked)),
            Err(VerifyError::Wrong(why)) => {
                let message = text!(
                    "{file} is not a proof: {why}",
                    "{file} は証明になっていません。{why}";
                    why
                );
                self.console.error(Status::Invalid, &message);
            }
            Err(VerifyError::Undecided(Undecided(why))) => {
                let message = text!(
                    "{file} was not checked to its end, and may be right or wrong",
                    "{file} は最後まで検査できなかったため、正しいかどうかは分かりません"
                );
                self.console.raise(Status::Undecided);
                self.console.notice(&message.then(&why));
            }
            Err(VerifyError::Unreadable(error)) => {
                return Err(input.unread(&Text::verbatim(error)).why.into());
            }
        }
        Ok(None)
    }
}

/// Whether the input at `path` starts as a proof does. Nothing of it is used up. An input that cannot
/// be read is no proof here, and is reported when it is read as records.
pub(super) fn is_proof(path: &Path) -> bool {
    match Input::at(path) {
        Input::Standard => io::stdin().lock().fill_buf().is_ok_and(GameKind::starts_a_proof),
        // A pipe that has a name could not be opened again with its start still there.
        Input::File(path) if path.is_file() => {
            let Ok(file) = File::open(path) else { return false };
            let mut reader = BufReader::with_capacity(GameKind::PROOF_HEAD_BYTES, file);
            reader.fill_buf().is_ok_and(GameKind::starts_a_proof)
        }
        Input::File(_) | Input::Piped(..) | Input::Inline(_) => false,
    }
}
