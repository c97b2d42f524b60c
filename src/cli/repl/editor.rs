//! The line editor: completion, highlighting and history.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;

use anstyle::{AnsiColor, Style as Paint};
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Helper, Hinter, Validator};

use crate::play::{DIALECTS, Position};
use crate::syntax::{Dialect, Token, tokens};
use crate::text::Style;
use crate::tools::complete::complete;
use crate::tools::workbench::help;

const HISTORY_LINES: usize = 1000;

pub(super) enum Typed {
    Line(String),
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-D, or a terminal that has gone.
    End,
}

pub(super) struct Editor {
    inner: rustyline::Editor<Assistant, FileHistory>,
    history: Option<PathBuf>,
}

#[derive(Helper, Hinter, Validator)]
struct Assistant {
    style: Style,
    dialect: Option<&'static Dialect>,
    position: Option<Box<dyn Position>>,
}

/// Where this user's own files for kifu go.
pub(super) fn state_folder() -> Option<PathBuf> {
    let folder = dirs::state_dir().or_else(dirs::data_local_dir)?.join("kifu");
    std::fs::create_dir_all(&folder).ok().map(|()| folder)
}

impl Editor {
    pub(super) fn new(style: Style) -> io::Result<Self> {
        let colours = if style.colour { ColorMode::Forced } else { ColorMode::Disabled };
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .color_mode(colours)
            .max_history_size(HISTORY_LINES);
        let mut inner = config
            .and_then(|config| rustyline::Editor::with_config(config.build()))
            .map_err(io::Error::other)?;
        inner.set_helper(Some(Assistant { style, dialect: None, position: None }));
        let history = state_folder().map(|folder| folder.join("history"));
        // History is a convenience: a session goes on without it.
        history.iter().for_each(|path| drop(inner.load_history(path)));
        Ok(Self { inner, history })
    }

    /// Reads a line of the session, with completions for `position`.
    pub(super) fn read(
        &mut self,
        prompt: &str,
        dialect: Option<&'static Dialect>,
        position: Option<Box<dyn Position>>,
    ) -> Typed {
        if let Some(assistant) = self.inner.helper_mut() {
            (assistant.dialect, assistant.position) = (dialect, position);
        }
        let typed = self.ask(prompt);
        if let (Typed::Line(line), Some(path)) = (&typed, &self.history) {
            let _ =
                self.inner.add_history_entry(line).and_then(|_| self.inner.append_history(path));
        }
        typed
    }

    /// Reads a line that does not go into the history.
    pub(super) fn ask(&mut self, prompt: &str) -> Typed {
        match self.inner.readline(prompt) {
            Ok(line) => Typed::Line(line),
            Err(ReadlineError::Interrupted) => Typed::Interrupt,
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Typed::Interrupt
            }
            Err(_) => Typed::End,
        }
    }
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = &line[..cursor];
        let pair = |text: String| Pair { display: text.clone(), replacement: text };
        let among = |start: usize, words: Vec<&str>| {
            Ok((
                start,
                words
                    .into_iter()
                    .filter(|word| word.starts_with(&typed[start..]))
                    .map(|word| pair(word.into()))
                    .collect(),
            ))
        };
        match typed.split_once(' ') {
            None if typed.starts_with(':') => among(0, help::commands()),
            Some((":load" | ":save" | ":draw", _)) => {
                FilenameCompleter::new().complete_path(line, cursor)
            }
            Some((command @ ":help", _)) => among(command.len() + 1, help::topics()),
            Some((command @ ":play", _)) => among(command.len() + 1, vec!["black", "white", "off"]),
            _ => {
                let mut found = complete(
                    typed,
                    self.dialect,
                    self.position.as_deref().filter(|_| !typed.starts_with(':')),
                    true,
                );
                let start = found.first().map_or(cursor, |candidate| candidate.start);
                found.retain(|candidate| candidate.start == start);
                Ok((start, found.into_iter().map(|candidate| pair(candidate.text)).collect()))
            }
        }
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if line.starts_with([':', '：']) {
            let (command, rest) = line.split_at(line.find(' ').unwrap_or(line.len()));
            return (self.style.paint(Paint::new().bold(), command) + rest).into();
        }
        let (mut painted, mut end) = (String::new(), 0);
        for (span, token) in tokens(line, &DIALECTS, self.dialect) {
            let paint = match token {
                Token::Keyword => AnsiColor::Magenta.on_default(),
                Token::Comment => Paint::new().dimmed(),
                Token::Text => AnsiColor::Green.on_default(),
                Token::Number => AnsiColor::Yellow.on_default(),
                Token::Value => AnsiColor::Cyan.on_default(),
                Token::Fact | Token::Function => Paint::new().bold(),
                Token::Variable | Token::Operator => continue,
            };
            painted.extend([&line[end..span.start()], &self.style.paint(paint, span.of(line))]);
            end = span.end();
        }
        (painted + &line[end..]).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}
