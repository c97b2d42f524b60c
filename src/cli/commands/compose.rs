//! `kifu compose`, which makes new problems from one record that ends with a goal.

use crate::cli::Session;
use crate::cli::arguments::ComposeArguments;
use crate::cli::console::{CommandError, Status};
use crate::cli::inputs::Record;
use crate::search::Undecided;
use crate::tools::compose::{ComposeRequest, Composer, compose};
use crate::tools::report::Checked;

impl Session {
    pub(in crate::cli) fn compose(
        &mut self,
        arguments: &ComposeArguments,
    ) -> Result<(), CommandError> {
        let request = ComposeRequest { count: arguments.count, seed: arguments.seed };
        self.only(&arguments.sources, |session, Record { file, chunk }| {
            let style = session.console.style;
            // The comments before the record give `None`, and an invalid record has no `problems`.
            let Some(composition) = compose(request, chunk, &session.limits, style) else {
                return Ok(());
            };
            session.diagnose(&Checked::new(file, chunk, &composition.played));
            match composition.problems {
                Some(problems) => session.print_problems(problems?),
                None => Ok(()),
            }
        })
    }

    /// Prints each problem as soon as it is found, with blank lines between them. `problems` is an
    /// iterator that searches as it is advanced, and gives `Undecided` if it falls short.
    fn print_problems(&mut self, problems: Composer) -> Result<(), CommandError> {
        let mut separator = "";
        for problem in problems {
            match problem {
                Ok(record) => {
                    self.console.print_record(&format!("{separator}{record}"))?;
                    self.console.flush()?;
                    separator = "\n";
                }
                Err(Undecided(why)) => {
                    self.console.raise(Status::Undecided);
                    self.console.notice(&why);
                }
            }
        }
        Ok(())
    }
}
