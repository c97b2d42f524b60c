//! `kifu import`, which prints the record for another program's file, such as a netlist.

use std::path::Path;

use crate::cli::Session;
use crate::cli::console::{CommandError, Status};
use crate::cli::inputs::Input;
use crate::model::ImportDetail;
use crate::text::{Diagnostic, ForeignFile, Locator, Snippets};
use crate::tools::import::import;
use crate::tools::report::Checked;

impl Session {
    /// Converts the file at `path`. Errors may come from reading that file, or from playing the
    /// record that is made of it, and the record is printed only if there are none.
    pub(in crate::cli) fn import(
        &mut self,
        path: &Path,
        detail: ImportDetail,
    ) -> Result<(), CommandError> {
        let input = Input::at(path);
        let file = input.foreign_file(self.encoding).map_err(|unread| unread.why)?;
        let imported = import(&file, detail, &self.limits);
        self.diagnose_foreign(&input.name(), &file, &imported.diagnostics);
        let Some(record) = imported.record else { return Ok(()) };
        // These diagnostics point into the new record, which no file holds, so it is called `-`.
        self.diagnose(&Checked::new("-", &record.chunk, &record.played));
        if record.played.errors == 0 {
            self.console.print(&self.console.style.notation(&record.text))?;
        }
        Ok(())
    }

    /// Shows the `diagnostics` of another program's `file`, which is called `name`, and counts any
    /// error toward the exit status.
    pub(super) fn diagnose_foreign(
        &mut self,
        name: &str,
        file: &ForeignFile,
        diagnostics: &[Diagnostic],
    ) {
        let mut snippets =
            Snippets::new(name, Locator::new(&file.text, 1), self.console.error_style);
        for diagnostic in diagnostics {
            self.console.complain(&snippets.render(diagnostic));
            if diagnostic.kind().is_error() {
                self.console.raise(Status::Invalid);
            }
        }
    }
}
