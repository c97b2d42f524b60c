//! The line editor: completion, highlighting and history.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;

use anstyle::AnsiColor;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Helper, Hinter, Validator};

use crate::play::{DIALECTS, Position};
use crate::syntax::{Dialect, Token, tokens};
use crate::text::Style;
use crate::tools::complete::{TypedAt, complete};
use crate::tools::workbench::help;

const HISTORY_LINES: usize = 1000;

/// What the user did at a prompt.
pub(super) enum TypedInput {
    Line(String),
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-D, or a terminal that has gone.
    End,
}

/// Reads lines from the terminal.
pub(super) struct LineEditor {
    editor: rustyline::Editor<LineHelper, FileHistory>,
    history_file: Option<PathBuf>,
}

/// Completes and colours the line that is being typed. rustyline calls it while a line is read, so
/// it holds its own copy of the position.
#[derive(Helper, Hinter, Validator)]
struct LineHelper {
    style: Style,
    dialect: Option<&'static Dialect>,
    position: Option<Box<dyn Position>>,
}

/// The folder for this user's own files of kifu's, if there is one or it can be made. It holds the
/// history, and the records that are rescued when a session is cut off.
pub(super) fn state_folder() -> Option<PathBuf> {
    let folder = dirs::state_dir().or_else(dirs::data_local_dir)?.join("kifu");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder)
}

impl LineEditor {
    pub(super) fn new(style: Style) -> io::Result<Self> {
        let colours = if style.colour { ColorMode::Forced } else { ColorMode::Disabled };
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .color_mode(colours)
            .max_history_size(HISTORY_LINES)
            .map_err(io::Error::other)?;
        let mut editor =
            rustyline::Editor::with_config(config.build()).map_err(io::Error::other)?;
        editor.set_helper(Some(LineHelper { style, dialect: None, position: None }));
        let history_file = state_folder().map(|folder| folder.join("history"));
        // History is a convenience, so a session goes on if it cannot be read or written.
        if let Some(path) = &history_file {
            let _ = editor.load_history(path);
        }
        Ok(Self { editor, history_file })
    }

    /// Reads a line of the session, with completions for `position`.
    pub(super) fn read(
        &mut self,
        prompt: &str,
        dialect: Option<&'static Dialect>,
        position: Option<Box<dyn Position>>,
    ) -> TypedInput {
        if let Some(helper) = self.editor.helper_mut() {
            helper.dialect = dialect;
            helper.position = position;
        }
        let input = self.ask(prompt);
        if let TypedInput::Line(line) = &input
            && let Some(path) = &self.history_file
            && self.editor.add_history_entry(line).is_ok()
        {
            let _ = self.editor.append_history(path);
        }
        input
    }

    /// Reads a line that does not go into the history.
    pub(super) fn ask(&mut self, prompt: &str) -> TypedInput {
        match self.editor.readline(prompt) {
            Ok(line) => TypedInput::Line(line),
            Err(ReadlineError::Interrupted) => TypedInput::Interrupt,
            // Bytes that are not text spoil only the line that they are in.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                TypedInput::Interrupt
            }
            Err(_) => TypedInput::End,
        }
    }
}

/// Where the text that completions replace starts, and the completions.
type LineCompletions = (usize, Vec<Pair>);

impl Completer for LineHelper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<LineCompletions> {
        let typed = &line[..cursor];
        match typed.split_once(' ') {
            None if typed.starts_with(':') => Ok(complete_word(typed, typed, &help::commands())),
            Some((":load" | ":save" | ":draw", _)) => {
                FilenameCompleter::new().complete_path(line, cursor)
            }
            Some((":help", word)) => Ok(complete_word(typed, word, &help::topics())),
            Some((":play", word)) => Ok(complete_word(typed, word, &["black", "white", "off"])),
            _ => Ok(self.complete_notation(typed)),
        }
    }
}

impl LineHelper {
    /// Completes a statement, or the setting after `:set`.
    fn complete_notation(&self, typed: &str) -> LineCompletions {
        // With no position, no move is offered after a command such as `:set`.
        let position = if typed.starts_with(':') { None } else { self.position.as_deref() };
        let mut found = complete(typed, self.dialect, position, TypedAt::Prompt);
        // The line editor can replace the text from one place only.
        let start = found.first().map_or(typed.len(), |candidate| candidate.start);
        found.retain(|candidate| candidate.start == start);
        (start, found.iter().map(|candidate| completion(&candidate.text)).collect())
    }
}

/// Completes the `word` with which `typed` ends, as one of `words`.
fn complete_word(typed: &str, word: &str, words: &[&str]) -> LineCompletions {
    let fitting = words.iter().filter(|whole| whole.starts_with(word));
    (typed.len() - word.len(), fitting.map(|whole| completion(whole)).collect())
}

fn completion(text: &str) -> Pair {
    Pair { display: text.to_owned(), replacement: text.to_owned() }
}

impl Highlighter for LineHelper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if line.starts_with([':', '：']) {
            let (command, rest) = line.split_at(line.find(' ').unwrap_or(line.len()));
            return (self.style.paint(anstyle::Style::new().bold(), command) + rest).into();
        }
        let mut painted = String::new();
        let mut end = 0;
        // A `game` line may start a record of any game, so every dialect is offered.
        for (span, token) in tokens(line, &DIALECTS, self.dialect) {
            let Some(paint) = paint_of(token) else { continue };
            painted += &line[end..span.start()];
            painted += &self.style.paint(paint, span.of(line));
            end = span.end();
        }
        (painted + &line[end..]).into()
    }

    /// Has the line painted again after every edit, since one character can change a whole token.
    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

/// How a token is painted, unless it is left plain.
fn paint_of(token: Token) -> Option<anstyle::Style> {
    match token {
        Token::Keyword => Some(AnsiColor::Magenta.on_default()),
        Token::Comment => Some(anstyle::Style::new().dimmed()),
        Token::Text => Some(AnsiColor::Green.on_default()),
        Token::Number => Some(AnsiColor::Yellow.on_default()),
        Token::Value => Some(AnsiColor::Cyan.on_default()),
        Token::Fact | Token::Function => Some(anstyle::Style::new().bold()),
        Token::Variable | Token::Operator => None,
    }
}
