//! `kifu compose`, which makes new problems from one record that ends with an `ask` or with goals.

use crate::cli::Session;
use crate::cli::arguments::ComposeArguments;
use crate::cli::console::{CommandError, Status, printable_record};
use crate::cli::files::deliver;
use crate::cli::inputs::Record;
use crate::cli::signals::on_the_way_out;
use crate::search::Undecided;
use crate::tools::compose::{ComposeRequest, ComposedSheet, Composer, compose};
use crate::tools::report::Checked;

impl Session {
    pub(in crate::cli) fn compose(
        &mut self,
        arguments: &ComposeArguments,
    ) -> Result<(), CommandError> {
        let request = ComposeRequest { count: arguments.count, seed: arguments.seed };
        self.only(&arguments.sources, |session, Record { file, chunk }| {
            let style = session.console.style;
            // The comments before the record give `None`, and an invalid record has no composer.
            let Some(composition) = compose(request, chunk, &session.limits, style) else {
                return Ok(());
            };
            session.diagnose(&Checked::new(file, chunk, &composition.played));
            match composition.composer {
                Some(composer) => session.print_sheet(composer?),
                None => Ok(()),
            }
        })
    }

    /// Makes the problems and prints them. Their order is known only once all have been made.
    fn print_sheet(&mut self, mut composer: Composer) -> Result<(), CommandError> {
        let filled = composer.fill(save_on_signal);
        on_the_way_out(None);
        self.console.print_record(&composer.sheet().text())?;
        if let Some(warning) = composer.sheet().warning() {
            self.console.warning(&warning);
        }
        if let Err(Undecided(why)) = filled {
            self.console.raise(Status::Undecided);
            self.console.notice(&why);
        }
        Ok(())
    }
}

/// Has the problems so far printed if a signal ends the program, since each may have taken long.
fn save_on_signal(sheet: &ComposedSheet) {
    let sheet = sheet.clone();
    on_the_way_out(Some(Box::new(move || {
        // The program is ending, and can do nothing about a failure.
        let _ = deliver(&printable_record(&sheet.text()), None);
    })));
}
