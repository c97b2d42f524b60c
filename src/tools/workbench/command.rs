//! Reads the commands of the REPL and of the playground's command line.

use std::time::Duration;

use super::{WhySubject, help};
use crate::play::DIALECTS;
use crate::syntax::{Colour, Dialect};
use crate::text::{Code, Diagnostic, Folded, Span, Text, quoted, text};
use crate::tools::tree::Destination;

/// A line that starts with `:`, and is no part of the record.
pub(crate) enum ReplCommand<'a> {
    /// `:undo`, `:redo` or `:goto`.
    Go(Destination),
    List,
    Annotate,
    Why(WhySubject<'a>),
    Hint {
        thinking_time: Option<Duration>,
    },
    /// The computer is to take `side`, or if there is none, to stop playing.
    Play {
        side: Option<Colour>,
        thinking_time: Option<Duration>,
    },
    /// `:set`, with the text of its settings.
    Set(&'a str),
    /// `:load`, with the name of a file and perhaps the number of a record.
    Load(&'a str),
    /// `:save`, with the name of a file, which may be empty.
    Save(&'a str),
    /// `:draw`, with the name of a file.
    Draw(&'a str),
    /// `:help`, with what there is to say on its topic.
    Help(Text),
    Quit,
}

/// Whether a command must have its colon.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Colon {
    /// The line stands alone, so a command's name is enough.
    Optional,
    /// The line may be part of a longer statement.
    Required,
}

/// Other words for commands, each with the command's own name.
const ALIASES: [(&str, &str); 10] = [
    ("h", "help"),
    ("?", "help"),
    ("ヘルプ", "help"),
    ("q", "quit"),
    ("exit", "quit"),
    ("終了", "quit"),
    ("戻す", "undo"),
    ("ヒント", "hint"),
    ("なぜ", "why"),
    ("保存", "save"),
];

impl<'a> ReplCommand<'a> {
    /// The command that a line is, in a game of `dialect`, or `None` if it is no command. A line
    /// with no colon that calls a strategy, such as `undo ()`, is never one, and nor is one that starts
    /// with a setting of the game, such as `set [a1, a2]`.
    pub(crate) fn in_line(
        line: &'a str,
        colon: Colon,
        dialect: Option<&'static Dialect>,
    ) -> Result<Option<Self>, Text> {
        let line = line.trim();
        let after_colon = line.strip_prefix([':', '：']);
        let words = after_colon.unwrap_or(line);
        let (name, argument) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
        let argument = argument.trim();
        let name = standard_name(name);
        if after_colon.is_none() {
            let is_call = argument.starts_with(['(', '（']);
            let is_setting = dialect.is_some_and(|dialect| dialect.key(&name).is_some());
            if colon == Colon::Required || is_call || is_setting || !is_command(&name) {
                return Ok(None);
            }
        }
        Self::read(&name, argument, dialect).map(Some)
    }

    /// Reads the command with this standard `name`, and its argument. Names of files and settings
    /// are passed on as they were typed, and any other argument is folded.
    fn read(
        name: &str,
        argument: &'a str,
        dialect: Option<&'static Dialect>,
    ) -> Result<Self, Text> {
        let folded = Folded::new(argument).text().to_ascii_lowercase();
        Ok(match name {
            "list" | "annotate" | "quit" if !argument.is_empty() => {
                return Err(text!(
                    "`:{name}` takes nothing after it",
                    "`:{name}` の後には何も書きません"
                ));
            }
            "list" => Self::List,
            "annotate" => Self::Annotate,
            "why" => Self::Why(match folded.as_str() {
                "" => WhySubject::Position,
                "last" => WhySubject::LastMove,
                _ => WhySubject::Move(argument),
            }),
            "quit" => Self::Quit,
            "undo" => Self::Go(Destination::Undo(read_steps(&folded)?)),
            "redo" => Self::Go(Destination::Redo(read_steps(&folded)?)),
            "goto" => Self::Go(Destination::Turn(read_number(&folded)? as u64)),
            "hint" => Self::Hint { thinking_time: read_seconds(&folded)? },
            "play" => {
                let (side, seconds) = folded.split_once(' ').unwrap_or((&folded, ""));
                Self::Play { side: read_side(side)?, thinking_time: read_seconds(seconds.trim())? }
            }
            "set" => Self::Set(argument),
            "load" => Self::Load(argument),
            "save" => Self::Save(argument),
            "draw" => Self::Draw(argument),
            "help" => match help::about(&folded, dialect) {
                Some(about) => Self::Help(about),
                None => return Err(unknown(&folded, &help::topics())),
            },
            _ => return Err(unknown(&format!(":{name}"), &help::commands())),
        })
    }
}

/// A command's name, folded and in lower case, with an alias replaced by the name that it stands for.
fn standard_name(written: &str) -> String {
    let name = Folded::new(written).text().to_ascii_lowercase();
    match ALIASES.iter().find(|(alias, _)| *alias == name) {
        Some((_, command)) => (*command).to_owned(),
        None => name,
    }
}

fn is_command(name: &str) -> bool {
    help::commands().iter().any(|command| command.strip_prefix(':') == Some(name))
}

/// Reads a colour, or `off` for neither side.
fn read_side(word: &str) -> Result<Option<Colour>, Text> {
    // Every game writes the colours alike.
    match DIALECTS[0].colour(word) {
        None if word != "off" => Err(text!(
            "write `:play ●`, `:play ○` or `:play off`",
            "`:play ●`、`:play ○`、`:play off` のどれかを書いてください"
        )),
        side => Ok(side),
    }
}

/// Reads a time to think, which may be left out.
fn read_seconds(word: &str) -> Result<Option<Duration>, Text> {
    if word.is_empty() {
        return Ok(None);
    }
    if let Ok(seconds) = word.parse()
        && let Ok(time) = Duration::try_from_secs_f64(seconds)
    {
        return Ok(Some(time));
    }
    Err(text!(
        "the time to think is in seconds, as in `:hint 5` or `:play ○ 0.5`",
        "考える時間は `:hint 5` や `:play ○ 0.5` のように秒数で書いてください"
    ))
}

/// Reads a number of steps, which is 1 if it is left out.
fn read_steps(word: &str) -> Result<usize, Text> {
    if word.is_empty() { Ok(1) } else { read_number(word) }
}

fn read_number(word: &str) -> Result<usize, Text> {
    word.parse().map_err(|_| {
        text!(
            "this command takes a number, as in `:goto 3`",
            "`:goto 3` のように数を書いてください"
        )
    })
}

/// Says that there is no such command or topic, and suggests the nearest of those that are `known`.
fn unknown(word: &str, known: &[&str]) -> Text {
    let written = quoted(word);
    let message = text!("there is no {written}", "{written} はありません");
    Diagnostic::new(Code::UNKNOWN_NAME, Span::default(), message).one_of(word, known).in_words()
}
