//! The commands that start with `:`.

use std::ffi::OsStr;
use std::path::PathBuf;

use super::{Done, Refusal, Repl, help};
use crate::text::{Code, Diagnostic, Folded, Span, Text, quoted, text};
use crate::tools::workbench::{Objection, Workbench};

/// Other words for commands.
const ALIASES: [(&str, &str); 9] = [
    ("h", "help"),
    ("?", "help"),
    ("ヘルプ", "help"),
    ("q", "quit"),
    ("exit", "quit"),
    ("終了", "quit"),
    ("戻す", "undo"),
    ("ヒント", "hint"),
    ("保存", "save"),
];

/// The command that a line is, with its name in the standard spelling. The colon may be left out
/// where the line `stands_alone`, unless it calls a strategy of that name.
pub(super) fn in_line(line: &str, stands_alone: bool) -> Option<String> {
    let marked = line.trim().strip_prefix([':', '：']);
    let line = marked.unwrap_or(line.trim());
    let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let name = Folded::new(name).text().to_ascii_lowercase();
    let name = ALIASES.iter().find(|alias| alias.0 == name).map_or(&*name, |alias| alias.1);
    let is_call = argument.trim_start().starts_with(['(', '（']);
    let is_bare =
        || stands_alone && !is_call && help::commands().iter().any(|command| command[1..] == *name);
    (marked.is_some() || is_bare()).then(|| format!("{name} {argument}"))
}

impl Repl<'_> {
    pub(super) fn command(&mut self, line: &str) -> Done {
        let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let argument = argument.trim();
        let word = Folded::new(argument).text().to_ascii_lowercase();
        match (name, argument) {
            ("undo", _) => self.change(|bench| bench.undo(number(&word, Some(1))?)),
            ("redo", _) => self.change(|bench| bench.redo(number(&word, Some(1))?)),
            ("goto", _) => self.change(|bench| bench.go_to_turn(number(&word, None)? as u64)),
            ("list", "") => {
                let text = self.workbench()?.text();
                Ok(self.console.print_record(&text)?)
            }
            ("hint", "") => self.hint(),
            ("play", _) => self.take_side(&word),
            ("set", _) => self.set(argument),
            ("load", _) => match argument
                .rsplit_once(' ')
                .and_then(|(file, record)| Some((file, record.parse().ok()?)))
            {
                Some((file, record)) if !path(argument)?.exists() => {
                    self.load(&existing(path(file)?), Some(record))
                }
                _ => self.load(&existing(path(argument)?), None),
            },
            ("save", "")
                if let Some(origin) = self.origin.as_ref().filter(|origin| origin.is_current) =>
            {
                self.save(&origin.path.clone())
            }
            ("save", _) => self.save(&with_ending(path(argument)?)),
            ("draw", _) => self.draw(&path(argument)?),
            ("help", _) => {
                let about = help::about(&word, self.workbench.as_ref().map(Workbench::dialect));
                Ok(self.console.say(&about.ok_or_else(|| unknown(&word, &help::topics()))?)?)
            }
            ("quit", "") => self.quit(),
            ("list" | "hint" | "quit", _) => {
                Err(text!("`:{name}` takes nothing after it", "`:{name}` の後には何も書きません")
                    .into())
            }
            _ => Err(unknown(&format!(":{name}"), &help::commands())),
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

fn number(word: &str, default: Option<usize>) -> Result<usize, Text> {
    let number = if word.is_empty() { default } else { word.parse().ok() };
    number.ok_or_else(|| {
        text!(
            "this command takes a number, as in `:goto 3`",
            "`:goto 3` のように数を書いてください"
        )
    })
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

fn unknown(word: &str, known: &[&str]) -> Refusal {
    let written = quoted(word);
    let error = Diagnostic::new(
        Code::UNKNOWN_NAME,
        Span::default(),
        text!("there is no {written}", "{written} はありません"),
    );
    error.one_of(word, known).in_words().into()
}
