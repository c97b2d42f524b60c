//! `kifu solve` and `kifu verify`.

use std::io::BufReader;
use std::path::Path;

use crate::cli::Session;
use crate::cli::arguments::{Format, SolveArguments};
use crate::cli::console::{CommandError, Status};
use crate::cli::files::Output;
use crate::cli::inputs::{Input, Record};
use crate::model::VerifyError;
use crate::play::{Context, Depth, GameKind, Position, record};
use crate::search::Undecided;
use crate::text::{Text, printable, text};
use crate::tools::Tool;
use crate::tools::solve::{SolveRequest, no_proofs, verify};

impl Session {
    /// Solves each record. With `--proof` there must be just one, since a file holds one proof.
    pub(in crate::cli) fn solve(&mut self, arguments: &SolveArguments) -> Result<(), CommandError> {
        let SolveArguments { sources, format, proof, .. } = arguments;
        let request = if arguments.heuristic {
            SolveRequest::Heuristic
        } else if arguments.tree {
            SolveRequest::Tree { depth: arguments.depth }
        } else {
            SolveRequest::Exact
        };
        let Some(path) = proof else { return self.run_tool(&request, sources, *format) };
        let output = sources.output(path)?;
        self.only(sources, |session, record| {
            session.solve_and_prove(request, record, *format, &output)
        })
    }

    /// Prints a record's solution, and writes its proof even if nobody reads what is printed.
    fn solve_and_prove(
        &mut self,
        request: SolveRequest,
        record: &Record,
        format: Format,
        output: &Output,
    ) -> Result<(), CommandError> {
        // A game that has no proofs is refused before any time is spent on solving.
        if let Some(played) = record::play(&record.chunk, Context::new(&self.limits, Depth::Moves))
            && let Some(dialect) = played.dialect()
            && played.errors == 0
            && GameKind::of(dialect).verify.is_none()
        {
            return Err(no_proofs().into());
        }
        let Some(solution) = request.run(&record.chunk, &self.limits, self.console.style)? else {
            return Ok(());
        };
        let printed = self.print_output(record, &solution, format);
        // Who wins may be known where the length is not, and is all that a proof needs.
        if let Some(position) = solution.played.valid_position() {
            self.prove(position, output)?;
        }
        printed
    }

    /// Writes a proof of who wins from a position, or says why none was found.
    fn prove(&mut self, position: &dyn Position, output: &Output) -> Result<(), CommandError> {
        let prover = position.prover().ok_or_else(no_proofs)?;
        match self.limits.budget.clone().spend(|search| prover.prove(search)) {
            Ok(proof) => output.write(proof.as_bytes())?,
            Err(Undecided(why)) => {
                let message = text!("no proof was written", "証明は書き出していません");
                self.console.raise(Status::Undecided);
                self.console.notice(&message.then(&why));
            }
        }
        Ok(())
    }

    /// Checks the proof in a file. A true proof may take very long to check, so the default limit on
    /// time does not apply.
    pub(in crate::cli) fn verify(&mut self, path: &Path) -> Result<(), CommandError> {
        let input = Input::at(path);
        let file = printable(&input.name()).into_owned();
        let mut reader = BufReader::new(input.open().map_err(|unread| unread.why)?);
        let mut search = self.limits.budget.search();
        if !self.is_time_given {
            search = search.without_time_limit();
        }
        match verify(&mut reader, &search) {
            Ok(proved) => {
                self.console
                    .say(&text!("proved for {proved}", "証明されました。{proved}"; proved))?;
            }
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
        Ok(())
    }
}
