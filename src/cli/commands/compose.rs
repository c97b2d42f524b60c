//! `kifu compose`.

use crate::cli::Session;
use crate::cli::arguments::Compose;
use crate::cli::console::{CommandError, Status};
use crate::cli::inputs::Record;
use crate::play::{Context, Depth, record};
use crate::search::Undecided;
use crate::text::text;
use crate::tools::compose::Composer;
use crate::tools::report::Checked;

impl Session {
    pub(in crate::cli) fn compose(
        &mut self,
        &Compose { ref sources, count, seed }: &Compose,
    ) -> Result<(), CommandError> {
        self.only(sources, |session, Record { file, chunk }| {
            let context = Context::new(&session.limits, Depth::Moves);
            let Some(played) = &record::play(chunk, context) else { return Ok(()) };
            session.diagnose(&Checked { file, chunk, played, answer: None });
            if played.errors > 0 {
                return Ok(());
            }
            let mut composer = Composer::new(chunk, played, seed)?;
            for made in 0..count {
                match composer.next(&session.limits.budget, session.console.style.ascii) {
                    Ok(problem) => session
                        .console
                        .print_record(&[if made == 0 { "" } else { "\n" }, &problem].concat())?,
                    Err(Undecided(why)) => {
                        session.console.raise(Status::Undecided);
                        session.console.notice(&text!(
                            "{made} of {count} problems were made: {why}",
                            "{count} 問のうち {made} 問を作りました。{why}";
                            why
                        ));
                        break;
                    }
                }
                session.console.flush()?;
            }
            Ok(())
        })
    }
}
