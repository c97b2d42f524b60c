//! The commands that start with `:`.

use std::ffi::OsStr;
use std::path::PathBuf;

use super::{Done, Repl};
use crate::text::{Text, text};
use crate::tools::annotate::Review;
use crate::tools::workbench::{Command, Objection, Workbench};

impl Repl<'_> {
    pub(super) fn command(&mut self, command: Command<'_>) -> Done {
        match command {
            Command::Undo(steps) => self.change(|bench| bench.undo(steps)),
            Command::Redo(steps) => self.change(|bench| bench.redo(steps)),
            Command::Goto(turn) => self.change(|bench| bench.go_to_turn(turn)),
            Command::List => {
                let text = self.workbench()?.text();
                Ok(self.console.print_record(&text)?)
            }
            Command::Annotate => {
                let (chunk, style) = (self.record()?.1, self.console.style);
                let review = Review::new(&chunk, self.limits).ok_or_else(super::no_game)?;
                self.console.print_record(&review.text(&chunk, style))?;
                Ok(self.console.say(&review.summary())?)
            }
            Command::Hint(time) => self.hint(time),
            Command::Play(side, time) => self.take_side(side, time),
            Command::Set(settings) => self.set(settings),
            Command::Load(argument) => match argument
                .rsplit_once(' ')
                .and_then(|(file, record)| Some((file, record.parse().ok()?)))
            {
                Some((file, record)) if !path(argument)?.exists() => {
                    self.load(&existing(path(file)?), Some(record))
                }
                _ => self.load(&existing(path(argument)?), None),
            },
            Command::Save("")
                if let Some(origin) = self.origin.as_ref().filter(|origin| origin.is_current) =>
            {
                self.save(&origin.path.clone())
            }
            Command::Save(file) => self.save(&with_ending(path(file)?)),
            Command::Draw(file) => self.draw(&path(file)?),
            Command::Help(about) => Ok(self.console.say(&about)?),
            Command::Quit => self.quit(),
        }
    }

    /// Changes the workbench, and shows the position that results.
    fn change(&mut self, change: impl FnOnce(&mut Workbench) -> Result<(), Objection>) -> Done {
        change(self.workbench()?)?;
        self.show()
    }

    fn set(&mut self, settings: &str) -> Done {
        let warnings = self.workbench()?.set(settings)?;
        self.console.complain(&warnings.drawn);
        self.pose(false)?;
        self.show()
    }
}

/// A file's name as typed or completed: perhaps in quotes, or with `\` before spaces, or under
/// `~/`.
fn path(argument: &str) -> Result<PathBuf, Text> {
    let name = argument.trim().trim_matches('"').replace("\\ ", " ");
    match name.strip_prefix("~/").zip(dirs::home_dir()) {
        Some((rest, home)) => Ok(home.join(rest)),
        None if name.is_empty() => {
            Err(text!("this command takes the name of a file", "ファイル名を書いてください"))
        }
        None => Ok(name.into()),
    }
}

/// Adds `.kifr` to a name that has no ending, unless it is that of a device or the like.
fn with_ending(path: PathBuf) -> PathBuf {
    let is_ending =
        |ending: &OsStr| ending.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic);
    if path.extension().is_some_and(is_ending)
        || path.starts_with("/dev")
        || (path.exists() && !path.is_file() && !path.is_dir())
    {
        path
    } else {
        path.with_added_extension("kifr")
    }
}

/// The name as typed, or else as `:save` would have completed it.
fn existing(path: PathBuf) -> PathBuf {
    Some(with_ending(path.clone()))
        .filter(|longer| !path.is_file() && longer.is_file())
        .unwrap_or(path)
}
