//! `kifu solve`, which may write a proof too.

use crate::cli::Session;
use crate::cli::arguments::{Format, SolveArguments};
use crate::cli::console::{CommandError, Status};
use crate::cli::files::Output;
use crate::cli::inputs::Record;
use crate::play::{Context, Depth, GameKind, Position, record};
use crate::search::Undecided;
use crate::text::text;
use crate::tools::Tool;
use crate::tools::solve::{SolveRequest, no_proofs};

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
            && GameKind::of(dialect).checker.is_none()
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
}
