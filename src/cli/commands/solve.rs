//! `kifu solve` and `kifu verify`.

use std::io::BufReader;
use std::path::Path;

use serde_json::json;

use crate::cli::arguments::{Format, Solve};
use crate::cli::console::{CommandError, Status};
use crate::cli::files::Output;
use crate::cli::inputs::{Input, Record};
use crate::cli::{Session, status};
use crate::play::{Context, Depth, GameKind, Position, record};
use crate::text::{Text, printable, text};
use crate::tools::report::Checked;
use crate::tools::solve::{Solution, no_proofs, verify};

impl Session {
    pub(in crate::cli) fn solve(&mut self, arguments: &Solve) -> Result<(), CommandError> {
        let (Solve { sources, format, proof, .. }, mut is_first) = (arguments, true);
        let Some(path) = proof else {
            return self.each(sources, |session, record| {
                if *format == Format::Text
                    && record.chunk.number > 0
                    && !std::mem::take(&mut is_first)
                {
                    session.console.print("\n")?;
                }
                session.solve_record(record, arguments, None)
            });
        };
        let output = sources.output(path)?;
        self.only(sources, |session, record| {
            let played = record::play(&record.chunk, Context::new(&session.limits, Depth::Moves));
            let dialect =
                played.filter(|played| played.errors == 0).and_then(|played| played.dialect());
            if dialect.is_some_and(|dialect| GameKind::of(dialect).verify.is_none()) {
                return Err(no_proofs().into());
            }
            session.solve_record(record, arguments, Some(&output))
        })
    }

    /// Prints a solution, and writes its proof even if nobody reads what is printed.
    fn solve_record(
        &mut self,
        record: &Record,
        &Solve { format, heuristic, tree, depth, .. }: &Solve,
        proof: Option<&Output>,
    ) -> Result<(), CommandError> {
        let found = match heuristic {
            true => Solution::guess(&record.chunk, &self.limits, self.console.style)?,
            false => Solution::find(&record.chunk, &self.limits, self.console.style),
        };
        let Some(mut solution) = found else { return Ok(()) };
        if tree && !solution.branch_out(depth.unwrap_or(u64::MAX), &self.limits) {
            self.console.notice(&text!(
                "only a position that one of two players wins has a tree",
                "手順の木があるのは、二人のどちらかが勝つ局面だけです"
            ));
        }
        solution.play_out();
        let printed = self.print_solution(record, &solution, format);
        // Who wins may be known where the length is not, and is all that a proof needs.
        if let Some((output, position)) = proof.zip(solution.played.valid_position()) {
            self.prove(position, output)?;
        }
        printed
    }

    fn print_solution(
        &mut self,
        Record { file, chunk }: &Record,
        solution: &Solution,
        format: Format,
    ) -> Result<(), CommandError> {
        let style = self.console.style;
        let checked = Checked { file, chunk, played: &solution.played, answer: None };
        self.console.raise(status(checked.verdict()));
        if format == Format::Json {
            let best = solution.best.as_ref();
            let reason =
                best.and_then(|best| best.reason.as_ref()).map(|reason| reason.get(style.language));
            let more = [
                ("best", json!(best.map(|best| best.value.to_string()))),
                ("reason", json!(reason)),
                ("model", json!(solution.model)),
                ("moves", json!(solution.moves())),
                ("turns", json!(solution.final_count("turns"))),
                ("peak", json!(solution.final_count("peak"))),
            ];

            self.console.print(&checked.json(style.language, more))?;
        } else {
            solution.write(|piece| self.console.print_record(piece))?;
            self.diagnose(&checked);
        }
        self.console.flush()
    }

    fn prove(&mut self, position: &dyn Position, output: &Output) -> Result<(), CommandError> {
        let prover = position.prover().ok_or_else(no_proofs)?;
        match self.limits.budget.clone().spend(|search| prover.prove(search)) {
            Ok(proof) => output.write(proof.as_bytes())?,
            Err(why) => {
                self.console.raise(Status::Undecided);
                self.console.notice(
                    &text!("no proof was written", "証明は書き出していません").then(&why.0),
                );
            }
        }
        Ok(())
    }

    pub(in crate::cli) fn verify(&mut self, path: &Path) -> Result<(), CommandError> {
        let input = Input::at(path);
        let mut reader = BufReader::new(input.open().map_err(|unread| unread.why)?);
        match verify(&mut reader).map_err(|error| input.unread(&Text::verbatim(error)).why)? {
            Ok(proved) => self.console.say(&text!(
                "proved for {proved}",
                "証明されました。{proved}";
                proved
            ))?,
            Err(why) => {
                let file = printable(&input.name()).into_owned();
                self.console.error(
                    Status::Invalid,
                    &text!(
                        "{file} is not a proof: {why}",
                        "{file} は証明になっていません。{why}";
                        why
                    ),
                );
            }
        }
        Ok(())
    }
}
