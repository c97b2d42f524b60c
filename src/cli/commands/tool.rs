//! The one driver of the commands that turn each record into a text: `annotate`, `explain`,
//! `export` and `solve`.

use std::fmt;

use crate::cli::arguments::{Format, Sources};
use crate::cli::console::{CommandError, Console};
use crate::cli::inputs::Record;
use crate::cli::{Session, status};
use crate::tools::report::Checked;
use crate::tools::{Tool, ToolOutput};

impl Session {
    /// Runs a tool on each record, and prints each result as soon as it is known. As text, the
    /// results have blank lines between them.
    pub(in crate::cli) fn run_tool<T: Tool>(
        &mut self,
        tool: &T,
        sources: &Sources,
        format: Format,
    ) -> Result<(), CommandError> {
        let mut separator = "";
        let handle = |session: &mut Self, record: &Record| {
            let Some(output) = tool.run(&record.chunk, &session.limits, session.console.style)?
            else {
                // This chunk is the preamble, the comments before a file's first record.
                if T::KEEPS_PREAMBLE && format == Format::Text {
                    session.console.print_record(record.chunk.own_text())?;
                }
                return Ok(());
            };
            if format == Format::Text && output.played().errors == 0 {
                session.console.print(separator)?;
                separator = "\n";
            }
            session.print_output(record, &output, format)
        };
        if tool.takes_one_record() {
            self.only(sources, handle)
        } else {
            self.each(sources, handle)
        }
    }

    /// Prints what a tool made of a record, and counts the record toward the exit status.
    pub(super) fn print_output(
        &mut self,
        record: &Record,
        output: &impl ToolOutput,
        format: Format,
    ) -> Result<(), CommandError> {
        let checked = Checked::new(&record.file, &record.chunk, output.played());
        // The status counts even if nobody reads what is printed.
        self.console.raise(status(checked.verdict()));
        match format {
            Format::Json => self.console.print(&checked.json(self.console.style, output))?,
            Format::Text => {
                if output.played().errors == 0 {
                    self.print_text(output)?;
                }
                self.diagnose(&checked);
            }
        }
        self.console.flush()
    }

    /// Prints a tool's text piece by piece, since it may be too long to hold, and then its notices.
    fn print_text(&mut self, output: &impl ToolOutput) -> Result<(), CommandError> {
        let mut writer = ConsoleWriter { console: &mut self.console, result: Ok(()) };
        let Ok(notices) = output.write_text(&mut writer) else { return writer.result };
        for notice in &notices {
            self.console.notice(notice);
        }
        Ok(())
    }
}

/// Prints the pieces of a record, and keeps the reason for a failure, which [`fmt::Error`] cannot
/// carry.
struct ConsoleWriter<'a> {
    console: &'a mut Console,
    result: Result<(), CommandError>,
}

impl fmt::Write for ConsoleWriter<'_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.result = self.console.print_record(piece);
        if self.result.is_ok() { Ok(()) } else { Err(fmt::Error) }
    }
}
