//! Carries out the commands that start with `:`, once `ReplCommand` has parsed them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::{Repl, ReplResult, no_game};
use crate::play::Explained;
use crate::search::Undecided;
use crate::text::{Text, text};
use crate::tools::annotate::Review;
use crate::tools::explain::write_alone;
use crate::tools::workbench::{ReplCommand, WhySubject};

impl Repl<'_> {
    pub(super) fn run_command(&mut self, command: ReplCommand<'_>) -> ReplResult {
        match command {
            ReplCommand::Go(destination) => {
                self.workbench()?.go(destination)?;
                self.show_position()
            }
            ReplCommand::List => {
                let text = self.workbench()?.text();
                Ok(self.console.print_record(&text)?)
            }
            ReplCommand::Annotate => self.annotate(),
            ReplCommand::Why(subject) => self.why(subject),
            ReplCommand::Hint { thinking_time } => self.hint(thinking_time),
            ReplCommand::Play { side, thinking_time } => self.set_opponent(side, thinking_time),
            ReplCommand::Set(settings) => self.set(settings),
            ReplCommand::Load(argument) => self.load_as_typed(argument),
            ReplCommand::Save(argument) => self.save_as_typed(argument),
            ReplCommand::Draw(argument) => self.draw(&typed_path(argument)?),
            ReplCommand::Help(about) => Ok(self.console.say(&about)?),
            ReplCommand::Quit => self.quit(),
        }
    }

    /// Prints the record with its mistakes marked, and a summary. The record in hand is unchanged.
    fn annotate(&mut self) -> ReplResult {
        let chunk = self.valid_record()?.chunk;
        let review = Review::new(&chunk, self.limits).ok_or_else(no_game)?;
        self.console.print_record(&review.text(&chunk, self.console.style))?;
        Ok(self.console.say(&review.summary())?)
    }

    /// Prints as much of an explanation as there is time for, and fails if that is not all of it.
    fn why(&mut self, subject: WhySubject<'_>) -> ReplResult {
        let workbench = self.workbench.as_ref().ok_or_else(no_game)?;
        let Explained { argument, undecided } = workbench.why(subject, self.problem.as_ref())?;
        self.console.print_record(&write_alone(&argument, self.console.style))?;
        match undecided {
            Some(Undecided(why)) => Err(why.into()),
            None => Ok(()),
        }
    }

    /// Changes the game's settings, for `:set`. They are part of any problem that the record poses,
    /// so that is read and asked again.
    fn set(&mut self, settings: &str) -> ReplResult {
        let warnings = self.workbench()?.set(settings)?;
        self.console.complain(&warnings.snippets);
        self.read_problem()?;
        self.print_question()?;
        self.show_position()
    }

    /// Loads a file. A number after its name picks a record, unless a file has that whole name.
    fn load_as_typed(&mut self, argument: &str) -> ReplResult {
        let whole = typed_path(argument)?;
        if !whole.exists()
            && let Some((file, number)) = argument.rsplit_once(' ')
            && let Ok(record) = number.parse()
        {
            return self.load(&as_saved(typed_path(file)?), Some(record));
        }
        self.load(&as_saved(whole), None)
    }

    /// Saves the record. With no name, it goes to the file that it came from.
    fn save_as_typed(&mut self, argument: &str) -> ReplResult {
        let path = match &self.file {
            Some(file) if argument.is_empty() && file.holds_current_record => file.path.clone(),
            _ => with_record_ending(&typed_path(argument)?),
        };
        self.save(&path)
    }
}

/// The path of a file's name as it is typed or completed: perhaps in quotes, or with `\` before
/// spaces, or under `~/`.
fn typed_path(argument: &str) -> Result<PathBuf, Text> {
    let name = argument.trim().trim_matches('"').replace("\\ ", " ");
    if name.is_empty() {
        return Err(text!("this command takes the name of a file", "ファイル名を書いてください"));
    }
    if let Some(rest) =
        name.strip_prefix('~').and_then(|rest| rest.strip_prefix(std::path::is_separator))
        && let Some(home) = dirs::home_dir()
    {
        return Ok(home.join(rest));
    }
    Ok(name.into())
}

/// Adds `.kifr` to a name that has no ending, unless it names a device or the like. An ending starts
/// with a letter, so `week.2` has none.
fn with_record_ending(path: &Path) -> PathBuf {
    let starts_with_letter =
        |ending: &OsStr| ending.as_encoded_bytes().first().is_some_and(u8::is_ascii_alphabetic);
    let has_ending = path.extension().is_some_and(starts_with_letter);
    let is_special =
        path.starts_with("/dev") || (path.exists() && !path.is_file() && !path.is_dir());
    if has_ending || is_special { path.to_owned() } else { path.with_added_extension("kifr") }
}

/// The path as it was typed, unless there is a file only under the name that `:save` makes of it.
/// So `:load week1` finds the `week1.kifr` that `:save week1` wrote.
fn as_saved(path: PathBuf) -> PathBuf {
    let completed = with_record_ending(&path);
    if !path.is_file() && completed.is_file() { completed } else { path }
}
