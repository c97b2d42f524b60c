//! `kifu find`, which searches records on every thread for those in which some claims hold.

use crate::cli::Session;
use crate::cli::arguments::{CheckFormat, FindArguments};
use crate::cli::console::{CommandError, Status};
use crate::cli::inputs::{Record, Unread};
use crate::syntax::LineMemo;
use crate::tools::find::{FindRequest, RecordFinder};
use crate::tools::pipeline;
use crate::tools::report::{Checked, csv_row, json_line};

/// What one record adds to the output. It is put into words on the thread that searched the record.
#[derive(Default)]
struct FindOutput {
    /// The match as it is to be printed. It is empty if the record does not match.
    found: String,
    diagnostics: String,
    is_undecided: bool,
}

impl Session {
    /// Prints the matches, in the order of the inputs. As with grep, the exit status is 1 if there
    /// is none, unless a record was undecided. An invalid record has its diagnostics shown, but
    /// does not itself raise the status.
    pub(in crate::cli) fn find(&mut self, arguments: &FindArguments) -> Result<(), CommandError> {
        let finder = RecordFinder::new(FindRequest {
            claims: arguments.claims.clone(),
            tags: arguments.tags.clone(),
            anywhere: arguments.anywhere,
            symmetric: arguments.symmetric,
            shown: arguments.shown.clone(),
        })?;
        let sources = &arguments.sources;
        let records = self.inputs(sources).records(self.encoding, sources.record);
        let Self { console, limits, .. } = self;
        if arguments.format == CheckFormat::Csv {
            console.print(&csv_row(finder.columns()))?;
        }

        let style = console.style;
        let error_style = console.error_style;
        let search = |memo: &LineMemo, Record { file, chunk }: Record| {
            let Some(searched) = finder.search(&file, &chunk, limits, memo) else {
                return FindOutput::default();
            };
            let found = searched.found.map(|found| match arguments.format {
                CheckFormat::Text => found.text(style),
                CheckFormat::Json => json_line(&found),
                CheckFormat::Csv => found.csv_row(style),
            });
            FindOutput {
                found: found.unwrap_or_default(),
                diagnostics: Checked::new(&file, &chunk, &searched.played).snippets(error_style),
                is_undecided: searched.played.is_undecided(),
            }
        };

        let mut has_found = false;
        let mut is_undecided = false;
        let print = |output: Result<FindOutput, Unread>| match output {
            Ok(output) => {
                has_found |= !output.found.is_empty();
                is_undecided |= output.is_undecided;
                console.complain(&output.diagnostics);
                console.print(&output.found)
            }
            Err(unread) => {
                console.error(Status::Error, &unread.why);
                Ok(())
            }
        };
        let threads = limits.budget.threads;
        let work = |memo: &LineMemo, input: Result<Record, Unread>| Ok(search(memo, input?));
        pipeline::in_order(records, weigh, threads, work, print)?;

        if is_undecided {
            console.raise(Status::Undecided);
        } else if !has_found {
            console.raise(Status::Invalid);
        }
        Ok(())
    }
}

/// About how many bytes an input holds while it waits for a thread. The pipeline bounds its queues
/// by this.
fn weigh(record: &Result<Record, Unread>) -> usize {
    const OVERHEAD: usize = 200;
    match record {
        Ok(record) => OVERHEAD + record.chunk.text.len(),
        Err(_) => OVERHEAD,
    }
}
