use std::time::Duration;

use super::help;
use crate::play::DIALECTS;
use crate::syntax::{Colour, Dialect};
use crate::text::{Code, Diagnostic, Folded, Span, Text, quoted, text};

/// A line that starts with `:`, and is no part of the record.
pub(crate) enum Command<'a> {
    Undo(usize),
    Redo(usize),
    Goto(u64),
    List,
    Annotate,
    /// With any time to think.
    Hint(Option<Duration>),
    /// The side that the computer is to take, and any time to think.
    Play(Option<Colour>, Option<Duration>),
    Set(&'a str),
    Load(&'a str),
    Save(&'a str),
    Draw(&'a str),
    /// What help there is on its topic.
    Help(Text),
    Quit,
}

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

impl<'a> Command<'a> {
    /// The command that a line is, in a game of `dialect`. The colon may be left out where the line
    /// `stands_alone`, unless it calls a strategy of that name.
    pub(crate) fn in_line(
        line: &'a str,
        stands_alone: bool,
        dialect: Option<&'static Dialect>,
    ) -> Option<Result<Self, Text>> {
        let marked = line.trim().strip_prefix([':', '：']);
        let line = marked.unwrap_or(line.trim());
        let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let name = Folded::new(name).text().to_ascii_lowercase();
        let name = ALIASES.iter().find(|alias| alias.0 == name).map_or(&*name, |alias| alias.1);
        let is_call = argument.trim_start().starts_with(['(', '（']);
        let is_bare = || {
            stands_alone && !is_call && help::commands().iter().any(|command| command[1..] == *name)
        };
        (marked.is_some() || is_bare()).then(|| Self::read(name, argument.trim(), dialect))
    }

    fn read(
        name: &str,
        argument: &'a str,
        dialect: Option<&'static Dialect>,
    ) -> Result<Self, Text> {
        let word = Folded::new(argument).text().to_ascii_lowercase();
        Ok(match (name, argument) {
            ("undo", _) => Self::Undo(number(&word, Some(1))?),
            ("redo", _) => Self::Redo(number(&word, Some(1))?),
            ("goto", _) => Self::Goto(number(&word, None)? as u64),
            ("list", "") => Self::List,
            ("annotate", "") => Self::Annotate,
            ("hint", _) => Self::Hint(seconds(&word)?),
            ("play", _) => {
                let (player, time) = word.split_once(' ').unwrap_or((&word, ""));
                Self::Play(side(player)?, seconds(time.trim())?)
            }
            ("set", _) => Self::Set(argument),
            ("load", _) => Self::Load(argument),
            ("save", _) => Self::Save(argument),
            ("draw", _) => Self::Draw(argument),
            ("help", _) => Self::Help(
                help::about(&word, dialect).ok_or_else(|| unknown(&word, &help::topics()))?,
            ),
            ("quit", "") => Self::Quit,
            ("list" | "annotate" | "quit", _) => {
                return Err(text!(
                    "`:{name}` takes nothing after it",
                    "`:{name}` の後には何も書きません"
                ));
            }
            _ => return Err(unknown(&format!(":{name}"), &help::commands())),
        })
    }
}

fn side(word: &str) -> Result<Option<Colour>, Text> {
    match DIALECTS[0].colour(word) {
        None if word != "off" => Err(text!(
            "write `:play ●`, `:play ○` or `:play off`",
            "`:play ●`、`:play ○`、`:play off` のどれかを書いてください"
        )),
        side => Ok(side),
    }
}

fn seconds(word: &str) -> Result<Option<Duration>, Text> {
    let time = word.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    if time.is_some() || word.is_empty() {
        return Ok(time);
    }
    Err(text!(
        "the time to think is in seconds, as in `:hint 5` or `:play ○ 0.5`",
        "考える時間は `:hint 5` や `:play ○ 0.5` のように秒数で書いてください"
    ))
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

fn unknown(word: &str, known: &[&str]) -> Text {
    let written = quoted(word);
    let error = Diagnostic::new(
        Code::UNKNOWN_NAME,
        Span::default(),
        text!("there is no {written}", "{written} はありません"),
    );
    error.one_of(word, known).in_words()
}
