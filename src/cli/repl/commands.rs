//! The commands that start with `:`.

use std::path::PathBuf;

use super::{Done, Refusal, Repl, help};
use crate::text::{Code, Diagnostic, Folded, Span, Text, quoted, text};
use crate::tools::workbench::{Objection, Workbench};

impl Repl<'_> {
    pub(super) fn command(&mut self, line: &str) -> Done {
        let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (name, argument) = (Folded::new(name).text().to_ascii_lowercase(), argument.trim());
        let word = Folded::new(argument).text().to_ascii_lowercase();
        match (name.as_str(), argument) {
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
                    self.load(&path(file)?, Some(record))
                }
                _ => self.load(&path(argument)?, None),
            },
            ("save", "") if let Some((_, file)) = self.saved.clone() => self.save(&file),
            ("save", _) => self.save(&path(argument)?),
            ("draw", _) => self.draw(&path(argument)?),
            ("help" | "h" | "?", _) => {
                let about = help::about(&word, self.workbench.as_ref().map(Workbench::dialect));
                Ok(self.console.say(&about.ok_or_else(|| unknown(&word, &help::topics()))?)?)
            }
            ("quit" | "q" | "exit", "") => self.quit(),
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

/// A file's name as typed or completed: perhaps in quotes, or with `\` before spaces, or under `~/`.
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

fn unknown(word: &str, known: &[&str]) -> Refusal {
    let written = quoted(word);
    let error = Diagnostic::new(
        Code::UNKNOWN_NAME,
        Span::default(),
        text!("there is no {written}", "{written} はありません"),
    );
    error.one_of(word, known).in_words().into()
}
