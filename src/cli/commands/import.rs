//! `kifu import`.

use std::path::Path;

use crate::cli::Session;
use crate::cli::console::{CommandError, Status};
use crate::cli::inputs::{Input, Record};
use crate::play::GameKind;
use crate::text::limits::DIAGNOSTICS;
use crate::text::{Locator, Records, Snippets, decode};

impl Session {
    pub(in crate::cli) fn import(&mut self, path: &Path) -> Result<(), CommandError> {
        let input = Input::at(path);
        let reader = input.open().map_err(|unread| unread.why)?;
        let (text, _) = decode(reader, self.encoding).map_err(|why| input.unread(&why).why)?;
        let (record, diagnostics) = match GameKind::import(&text) {
            Ok((record, warnings)) => (Some(record), warnings),
            Err(fault) => (None, vec![fault]),
        };
        let name = input.name();
        let mut snippets = Snippets::new(&name, Locator::new(&text, 1), self.console.error_style);
        diagnostics
            .iter()
            .take(DIAGNOSTICS)
            .for_each(|diagnostic| self.console.complain(&snippets.render(diagnostic)));
        // A record that passes one of kifu's limits is reported, and not printed.
        let is_valid = |record: &String| {
            Records::of(record)
                .last()
                .and_then(|chunk| self.checked(&Record { file: "-".into(), chunk }))
                .is_some()
        };
        match record.filter(is_valid) {
            Some(record) => self.console.print(&record)?,
            None => self.console.raise(Status::Invalid),
        }
        Ok(())
    }
}
