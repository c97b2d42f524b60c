//! `kifu import`.

use std::path::Path;

use crate::cli::Session;
use crate::cli::console::{Failure, Status};
use crate::cli::inputs::{Input, Record};
use crate::play::GAMES;
use crate::text::{Locator, Records, Snippets, decode};

impl Session {
    pub(in crate::cli) fn import(&mut self, path: &Path) -> Result<(), Failure> {
        let (input, import) = (Input::at(path), GAMES.iter().find_map(|game| game.import));
        let reader = input.open().map_err(|unread| unread.why)?;
        let (text, _) = decode(reader, self.encoding).map_err(|why| input.unread(&why).why)?;
        match import.expect("some game can be imported")(&text) {
            // A record that passes one of kifu's limits is reported, and not printed.
            Ok(record) => match Records::of(&record)
                .last()
                .and_then(|chunk| self.checked(&Record { file: "-".into(), chunk }))
            {
                Some(_) => self.console.print(&record),
                None => Ok(()),
            },
            Err(fault) => {
                let snippet =
                    Snippets::new(&input.name(), Locator::new(&text, 1), self.console.error_style)
                        .render(&fault);
                self.console.raise(Status::Invalid);
                self.console.complain(&snippet);
                Ok(())
            }
        }
    }
}
