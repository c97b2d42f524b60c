//! `kifu import`, which prints the record for another program's file, such as a netlist.

use std::path::Path;

use crate::cli::Session;
use crate::cli::console::{CommandError, Status};
use crate::cli::inputs::Input;
use crate::text::{Locator, Snippets, decode};
use crate::tools::import::import;
use crate::tools::report::Checked;

impl Session {
    /// Converts the file at `path`. Errors may come from reading that file, or from playing the
    /// record that is made of it, and the record is printed only if there are none.
    pub(in crate::cli) fn import(&mut self, path: &Path) -> Result<(), CommandError> {
        let input = Input::at(path);
        let reader = input.open().map_err(|unread| unread.why)?;
        let (text, _) = decode(reader, self.encoding).map_err(|why| input.unread(&why).why)?;
        let imported = import(&text, &self.limits);

        let name = input.name();
        let mut snippets = Snippets::new(&name, Locator::new(&text, 1), self.console.error_style);
        for diagnostic in &imported.diagnostics {
            self.console.complain(&snippets.render(diagnostic));
        }
        let Some(record) = imported.record else {
            self.console.raise(Status::Invalid);
            return Ok(());
        };
        // These diagnostics point into the new record, which no file holds, so it is called `-`.
        self.diagnose(&Checked::new("-", &record.chunk, &record.played));
        if record.played.errors == 0 {
            self.console.print(&record.text)?;
        }
        Ok(())
    }
}
