//! The commands that start with `:`.

use std::path::PathBuf;

use super::{Done, Refusal, Repl, help};
use crate::syntax::{Form, Items, Statements};
use crate::text::{Code, Diagnostic, Folded, Span, Text, counted, quoted, text};

impl Repl<'_> {
    pub(super) fn command(&mut self, line: &str) -> Done {
        let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (name, argument) = (Folded::new(name).text().to_ascii_lowercase(), argument.trim());
        let word = Folded::new(argument).text().to_ascii_lowercase();
        match (name.as_str(), argument) {
            ("undo", _) => self.undo(number(&word, Some(1))?),
            ("redo", _) => self.redo(number(&word, Some(1))?),
            ("goto", _) => self.go_to_turn(number(&word, None)? as u64),
            ("list", "") => {
                let text = self.notebook()?.text();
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
                let about =
                    help::about(&word, self.notebook.as_ref().map(super::Notebook::dialect));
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

    /// Against the computer, this goes back to a position where the user is to play.
    fn undo(&mut self, count: usize) -> Done {
        let notebook = self.notebook()?;
        let place = notebook.behind(count).ok_or_else(|| {
            let steps = counted(notebook.steps_played() as u64, "move", "手");
            text!("cannot undo that far, with {steps} played", "そこまでは戻せません。ここまで {steps}です"; steps)
        })?;
        notebook.go_to(place)?;
        while self.is_computers_turn()
            && let Some(place) = self.notebook()?.behind(1)
        {
            self.notebook()?.go_to(place)?;
        }
        self.show()
    }

    fn redo(&mut self, count: usize) -> Done {
        let notebook = self.notebook()?;
        let place = notebook.ahead(count).ok_or_else(|| {
            let left = counted(notebook.steps_undone() as u64, "move", "手");
            text!("cannot redo that far, with {left} undone", "そこまでは進められません。戻したのは {left}です"; left)
        })?;
        notebook.go_to(place)?;
        self.show()
    }

    fn go_to_turn(&mut self, turn: u64) -> Done {
        let notebook = self.notebook()?;
        let turns = notebook.turns();
        let steps = turns.partition_point(|&after| after <= turn);
        let reached = steps.checked_sub(1).map_or(0, |last| turns[last]);
        match turns.get(steps) {
            _ if reached == turn => notebook.go_to(notebook.after(steps))?,
            Some(next) => {
                return Err(text!(
                    "turn {turn} is inside a strategy, which runs from turn {reached} to {next}",
                    "{turn} 手目は戦略の途中です。移れるのは {reached} 手目か {next} 手目です"
                )
                .into());
            }
            None => {
                return Err(text!(
                    "the line ends at turn {reached}",
                    "この手順は {reached} 手目までです"
                )
                .into());
            }
        }
        self.show()
    }

    fn set(&mut self, settings: &str) -> Done {
        let notebook = self.notebook()?;
        let source = Folded::new(settings);
        let mut statements = Statements::new(Items::new(&source, notebook.dialect()));
        if settings.is_empty()
            || !statements
                .all(|statement| matches!(statement.form, Form::Setting(_) | Form::Invalid(_)))
        {
            return Err(text!(
                "`:set` takes a setting, as in `:set title \"My game\"`",
                "`:set title \"My game\"` のように設定を書いてください"
            )
            .into());
        }
        let warnings;
        (*notebook, warnings) = notebook.with_settings(settings)?;
        self.console.complain(&warnings);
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
