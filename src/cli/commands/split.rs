//! `kifu split`, and `kifu job`, whose calls it prints.

use std::path::{self, Path};

use crate::cli::Session;
use crate::cli::arguments::Sources;
use crate::cli::console::CommandError;
use crate::cli::files::Output;
use crate::cli::inputs::Record;
use crate::cli::jobs::Jobs;
use crate::model::Plan;
use crate::play::{Context, Depth, Position, record};
use crate::text::{Text, printable, quoted, text};
use crate::tools::report::Checked;
use crate::tools::solve::no_proofs;

/// A record's last position, and its text.
type Subject = (Box<dyn Position>, String);

impl Session {
    pub(in crate::cli) fn split(
        &mut self,
        sources: &Sources,
        folder: &Path,
    ) -> Result<(), CommandError> {
        let (jobs, call) = (Jobs(folder), self.job_call(folder)?);
        let Some((position, record)) = self.subject(sources)? else { return Ok(()) };
        let prover = position.prover().ok_or_else(no_proofs)?;
        let name = printable(&folder.to_string_lossy()).into_owned();
        let is_new = !jobs.record().exists();
        let is_ours = match is_new {
            true => !jobs.result().exists(),
            false => self.subject(&Sources::file(jobs.record()))?.is_some_and(|(own, _)| {
                own.prover().is_some_and(|own| own.subject() == prover.subject())
            }),
        };
        if !is_ours {
            return Err(text!(
                "{name} holds the jobs of another game; give `--jobs` a new folder",
                "{name} には別のゲームのジョブがあります。`--jobs` に新しいフォルダを指定してください"
            )
            .into());
        }
        let Plan { jobs: names, proof, notes, progress } =
            prover.plan(&jobs, &jobs.notes(), &self.limits.budget.search())?;
        if is_new {
            jobs.begin(&record)?;
        }
        jobs.keep_notes(&notes)?;
        self.console.notice(&progress);
        if let Some(proof) = proof {
            Output::new(&jobs.result(), [])?.write(proof.as_bytes())?;
            self.console.notice(&text!(
                "the proof is in {name}/result.proof",
                "証明を {name}/result.proof に書き出しました"
            ));
        }
        names.iter().try_for_each(|job| self.console.print(&format!("{call} {job}\n")))
    }

    pub(in crate::cli) fn job(&mut self, folder: &Path, name: &str) -> Result<(), CommandError> {
        let jobs = Jobs(folder);
        let Some((position, _)) = self.subject(&Sources::file(jobs.record()))? else {
            return Ok(());
        };
        let prover = position.prover().ok_or_else(no_proofs)?;
        let result =
            self.limits.budget.spend(|search| prover.job(name, search)).ok_or_else(|| {
                let name = quoted(name);
                text!(
                    "{name} is not a job of this game",
                    "{name} はこのゲームのジョブではありません"
                )
            })?;
        Ok(jobs.keep(name, result)?)
    }

    /// The one record. Its claims are not solved, since they may be the very question.
    /// An invalid record is reported.
    fn subject(&mut self, sources: &Sources) -> Result<Option<Subject>, CommandError> {
        let mut found = None;
        self.only(sources, |session, Record { file, chunk }| {
            if let Some(played) = &record::play(chunk, Context::new(&session.limits, Depth::Moves))
            {
                let position = played.valid_position();
                found = position.map(|position| (position.copy(), chunk.own_text().to_owned()));
                if found.is_none() {
                    session.diagnose(&Checked { file, chunk, played, answer: None });
                }
            }
            Ok(())
        })?;
        Ok(found)
    }

    /// A job's command, but for its name. It works from any folder.
    fn job_call(&self, folder: &Path) -> Result<String, Text> {
        let word = |path: &Path, is_searched: bool| {
            let whole = if is_searched { path.to_owned() } else { path::absolute(path).ok()? };
            let text = whole.to_str().filter(|text| !text.contains(char::is_control))?;
            Some(shlex::try_quote(text).ok()?.into_owned())
        };
        let words =
            word(&self.program, self.program.components().count() == 1).zip(word(folder, false));
        let (program, folder) = words.ok_or_else(|| {
            text!(
                "the name of the folder cannot be written in a line of the shell",
                "このフォルダの名前は、シェルの一行には書けません"
            )
        })?;
        let budget = &self.limits.budget;
        let (time, memory, threads) =
            (budget.time.as_secs_f64(), budget.memory >> 20, budget.threads);
        Ok(format!(
            "{program} job --time {time} --memory {memory} --threads {threads} --jobs {folder}"
        ))
    }
}
