//! `kifu split`, which plans a long proof, and `kifu job`, whose calls it prints.
//!
//! The user runs `split`, runs the commands that it prints, and repeats that until it prints none.
//! The only state is the folder of `--jobs`, which `src/cli/jobs.rs` describes.

use std::path::{self, Path};

use crate::cli::Session;
use crate::cli::arguments::Sources;
use crate::cli::console::CommandError;
use crate::cli::files::Output;
use crate::cli::inputs::Record;
use crate::cli::jobs::JobFolder;
use crate::model::Prover;
use crate::play::{Context, Depth, Position, record};
use crate::text::{Text, printable, quoted, text};
use crate::tools::report::Checked;
use crate::tools::solve::no_proofs;

/// The record whose last position is to be proved.
struct RecordToProve {
    position: Box<dyn Position>,
    /// The record's text, which is copied into the folder for the jobs to read.
    text: String,
}

impl Session {
    /// Prints the commands of the jobs that must run next, or writes the whole proof if there are
    /// none.
    pub(in crate::cli) fn split(
        &mut self,
        sources: &Sources,
        path: &Path,
    ) -> Result<(), CommandError> {
        let folder = JobFolder::at(path);
        let name = printable(&path.to_string_lossy()).into_owned();
        let call = self.job_call(path)?;
        let Some(record) = self.record_to_prove(sources)? else { return Ok(()) };
        let prover = record.position.prover().ok_or_else(no_proofs)?;
        if !self.is_folder_for(&folder, prover)? {
            return Err(text!(
                "{name} holds the jobs of another game; give `--jobs` a new folder",
                "{name} には別のゲームのジョブがあります。`--jobs` に新しいフォルダを指定してください"
            )
            .into());
        }

        let plan = prover.plan(&folder, &folder.notes(), &self.limits.budget.search())?;
        if !folder.record().exists() {
            folder.begin(&record.text)?;
        }
        folder.save_notes(&plan.notes)?;
        self.console.notice(&plan.progress);
        if let Some(proof) = plan.proof {
            Output::new(&folder.result(), [])?.write(proof.as_bytes())?;
            self.console.notice(&text!(
                "the proof is in {name}/result.proof",
                "証明を {name}/result.proof に書き出しました"
            ));
        }
        for job in plan.jobs {
            self.console.print(&format!("{call} {job}\n"))?;
        }
        Ok(())
    }

    /// Runs the job of this `name`, and leaves its result in the folder. A job that is undecided
    /// has not failed, since the next plan cuts it smaller.
    pub(in crate::cli) fn job(&mut self, path: &Path, name: &str) -> Result<(), CommandError> {
        let folder = JobFolder::at(path);
        let Some(record) = self.record_to_prove(&Sources::file(folder.record()))? else {
            return Ok(());
        };
        let prover = record.position.prover().ok_or_else(no_proofs)?;
        let Some(result) = self.limits.budget.spend(|search| prover.job(name, search)) else {
            let name = quoted(name);
            return Err(text!(
                "{name} is not a job of this game",
                "{name} はこのゲームのジョブではありません"
            )
            .into());
        };
        Ok(folder.save_result(name, result)?)
    }

    /// Whether `folder` is new, or else holds the jobs of the position that `prover` is about.
    /// `split` asks so that it never mixes the parts of two proofs, or replaces another's result.
    fn is_folder_for(
        &mut self,
        folder: &JobFolder<'_>,
        prover: &dyn Prover,
    ) -> Result<bool, CommandError> {
        if !folder.record().exists() {
            return Ok(!folder.result().exists());
        }
        let Some(own) = self.record_to_prove(&Sources::file(folder.record()))? else {
            return Ok(false);
        };
        Ok(own.position.prover().is_some_and(|own| own.subject() == prover.subject()))
    }

    /// The one record of `sources`. Its claims are not solved, since they may be the very question.
    /// If the record is invalid, this reports that and gives `None`.
    fn record_to_prove(
        &mut self,
        sources: &Sources,
    ) -> Result<Option<RecordToProve>, CommandError> {
        let mut found = None;
        self.only(sources, |session, Record { file, chunk }| {
            let context = Context::new(&session.limits, Depth::Moves);
            let Some(played) = &record::play(chunk, context) else { return Ok(()) };
            match played.valid_position() {
                Some(position) => {
                    let text = chunk.own_text().to_owned();
                    found = Some(RecordToProve { position: position.copy(), text });
                }
                None => session.diagnose(&Checked { file, chunk, played, answer: None }),
            }
            Ok(())
        })?;
        Ok(found)
    }

    /// The shell command of a job in `folder`, all but the job's name. It works from any folder.
    fn job_call(&self, folder: &Path) -> Result<String, Text> {
        // A bare name is left as it is, for the shell to find as it found this program.
        let is_bare_name = self.program.components().count() == 1;
        let program =
            if is_bare_name { shell_word(&self.program) } else { absolute_word(&self.program) };
        let (Some(program), Some(folder)) = (program, absolute_word(folder)) else {
            return Err(text!(
                "the name of the folder cannot be written in a line of the shell",
                "このフォルダの名前は、シェルの一行には書けません"
            ));
        };
        let time = self.limits.budget.time.as_secs_f64();
        let memory = self.limits.budget.memory >> 20;
        let threads = self.limits.budget.threads;
        Ok(format!(
            "{program} job --time {time} --memory {memory} --threads {threads} --jobs {folder}"
        ))
    }
}

/// The absolute form of `path`, as one word of the shell.
fn absolute_word(path: &Path) -> Option<String> {
    shell_word(&path::absolute(path).ok()?)
}

/// `path` as one word of the shell, unless it is not text or has a control character. A line break
/// would make one command into two.
fn shell_word(path: &Path) -> Option<String> {
    let text = path.to_str()?;
    if text.contains(char::is_control) {
        return None;
    }
    Some(shlex::try_quote(text).ok()?.into_owned())
}
