//! The REPL: reads lines, and gives them to a [`Workbench`] or to a command.
//!
//! A person at a terminal is served by `converse`, and piped input, a script, by `read_script`.
//! Both pass each line to `take_line`. The record that the session is working on is called the
//! record in hand. The other files of this folder add methods to `Repl`.

mod commands;
mod error;
mod files;
mod line_editor;
mod opponent;
mod problem;
mod questions;
mod statements;
mod view;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::atomic::Ordering;

use encoding_rs::Encoding;
use error::{ReplError, ReplResult};
use files::SessionFile;
use line_editor::{LineEditor, TypedInput};

use super::console::{CommandError, Console, Status};
use super::files::cannot_read;
use crate::cli::signals;
use crate::draw::Picture;
use crate::model::VerifiedProof;
use crate::play::{DIALECTS, Limits, Position};
use crate::syntax::Dialect;
use crate::text::{Folded, LineReader, starts_record, text};
use crate::tools::problem::Problem;
use crate::tools::workbench::{Colon, ReplCommand, StatementBuffer, Workbench, help};

/// One session.
struct Repl<'a> {
    console: &'a mut Console,
    limits: &'a Limits,
    /// The encoding of files and of piped input, if the user has named one.
    encoding: Option<&'static Encoding>,
    /// There is no line editor when standard input is not a terminal.
    line_editor: Option<LineEditor>,
    /// The record in hand, once a game has been started.
    workbench: Option<Workbench>,
    /// The problem that the record has posed.
    problem: Option<Problem>,
    /// The lines of a statement that is not whole yet.
    buffer: StatementBuffer,
    /// Comments that wait to see whether a `game` line follows, since they would belong to it.
    waiting_comments: String,
    /// The record as it was last loaded or saved.
    saved_text: Option<String>,
    /// The file that was last loaded or saved.
    file: Option<SessionFile>,
    /// A line that was read in reply to a yes-or-no question, but is neither. It was probably typed
    /// before the question appeared, so it is taken as the next line of input.
    typed_ahead: Option<String>,
}

/// Runs a session, which starts from the given `record` of `file` if there is one. `proofs` are
/// those that the budget of `limits` carries.
pub(crate) fn run(
    console: &mut Console,
    limits: &Limits,
    encoding: Option<&'static Encoding>,
    file: Option<&Path>,
    record: Option<usize>,
    proofs: &[VerifiedProof],
) -> Result<(), CommandError> {
    let line_editor =
        if io::stdin().is_terminal() { Some(LineEditor::new(console.style)?) } else { None };
    let mut repl = Repl {
        console,
        limits,
        encoding,
        line_editor,
        workbench: None,
        problem: None,
        buffer: StatementBuffer::default(),
        waiting_comments: String::new(),
        saved_text: None,
        file: None,
        typed_ahead: None,
    };
    let loaded = match file {
        Some(path) => repl.load(path, record),
        None if repl.is_interactive() => repl.introduce_proofs(proofs),
        None => Ok(()),
    };
    let session = match loaded {
        Ok(()) if repl.is_interactive() => repl.converse(),
        Ok(()) => repl.read_script(),
        Err(ReplError::Message(reason)) => return Err(reason.into()),
        Err(error) => {
            repl.console.raise(Status::Invalid);
            repl.report(Err(error))
        }
    };
    if !matches!(session, Ok(()) | Err(ReplError::Quit)) {
        repl.rescue_unsaved_work();
    }
    match session {
        Err(ReplError::Fatal(error)) => Err(error),
        _ => Ok(()),
    }
}

impl Repl<'_> {
    /// Whether a person is typing, who can be asked questions.
    fn is_interactive(&self) -> bool {
        self.line_editor.is_some()
    }

    /// Takes lines from the terminal until the session ends.
    fn converse(&mut self) -> ReplResult {
        signals::interrupt_on_signal(self.limits.budget.interrupt.clone());
        if self.workbench.is_none() {
            self.console.say(&help::greeting())?;
        }
        loop {
            self.console.flush()?;
            let input = self.read_input();
            if signals::ending().is_some() {
                return Err(ReplError::Disconnected);
            }
            match input {
                TypedInput::Line(text) => self.take_typed_text(&text)?,
                TypedInput::Interrupt => self.buffer = StatementBuffer::default(),
                TypedInput::End => {
                    self.release_comments()?;
                    let left = self.quit();
                    self.report(left)?;
                }
            }
        }
    }

    /// Prompts for a line, unless one has been typed ahead.
    fn read_input(&mut self) -> TypedInput {
        if let Some(line) = self.typed_ahead.take() {
            return TypedInput::Line(line);
        }
        let dialect = self.dialect();
        let position = self.position().ok().map(Position::copy);
        let prompt = if self.buffer.is_empty() {
            view::prompt(position.as_deref(), self.console.style)
        } else {
            "...> ".into()
        };
        match &mut self.line_editor {
            Some(editor) => editor.read(&prompt, dialect, position),
            None => TypedInput::End,
        }
    }

    /// Takes one typed line, or the lines of a paste.
    fn take_typed_text(&mut self, text: &str) -> ReplResult {
        for line in text.split(['\n', '\r']) {
            self.take_line(line)?;
        }
        // The end of a paste, and an empty line, both say that no more is coming.
        let is_over = text.contains(['\n', '\r']) || text.trim().is_empty();
        if is_over && self.buffer.may_end() {
            self.flush_buffer()?;
        }
        Ok(())
    }

    /// Takes lines from a pipe or a file, to its end.
    fn read_script(&mut self) -> ReplResult {
        for line in LineReader::new(io::stdin().lock(), self.encoding) {
            let line =
                line.map_err(|error| CommandError::from(cannot_read("-", &error.message())))?;
            self.take_line(&line)?;
            self.console.flush()?;
        }
        self.flush_buffer()?;
        self.release_comments()
    }

    /// Reports a line's error, and passes on only one that ends the session. An error makes the exit
    /// status 1 only in a script.
    fn report(&mut self, result: ReplResult) -> ReplResult {
        let status = if self.is_interactive() { Status::Holds } else { Status::Invalid };
        match result {
            Ok(()) | Err(ReplError::Declined) => {}
            Err(ReplError::Snippets(snippets)) => {
                self.console.raise(status);
                self.console.complain(&snippets);
            }
            Err(ReplError::Message(reason)) => self.console.error(status, &reason),
            Err(ending) => return Err(ending),
        }
        Ok(())
    }

    /// Runs a command, or adds a line to the buffer and plays that if it is whole. A line that
    /// cannot carry on the buffered statement has that played first. A comment waits, since only
    /// the next line tells which record it belongs to.
    fn take_line(&mut self, line: &str) -> ReplResult {
        if !self.buffer.accepts(line) {
            self.flush_buffer()?;
        }
        if self.buffer.is_empty() && Folded::new(line).text().trim_start().starts_with('#') {
            self.waiting_comments.extend([line, "\n"]);
            return Ok(());
        }
        if !starts_record(line) {
            self.release_comments()?;
        }
        let colon = if self.buffer.is_empty() { Colon::Optional } else { Colon::Required };
        match ReplCommand::in_line(line, colon, self.dialect()) {
            Ok(Some(command)) => {
                self.clear_interrupt();
                let result = self.run_command(command);
                self.report(result)
            }
            Ok(None) => self.add_to_buffer(line),
            Err(reason) => self.report(Err(reason.into())),
        }
    }

    fn add_to_buffer(&mut self, line: &str) -> ReplResult {
        // The height costs a picture, and only a line that carries on a statement can need it.
        let board_height = if self.buffer.is_empty() { None } else { self.board_height() };
        self.buffer.push(line, self.dialect(), board_height);
        if self.buffer.is_whole() { self.flush_buffer() } else { Ok(()) }
    }

    /// The number of rows of the board, in a game that has one. The buffer needs it to tell when a
    /// diagram that is being typed has all its rows.
    fn board_height(&self) -> Option<usize> {
        match self.position().ok()?.picture() {
            Picture::Grid(grid) => Some(grid.rows.len()),
            Picture::Tiling(_) | Picture::Track(_) | Picture::Network(_) => None,
        }
    }

    /// Gives the waiting comments to the record in hand, if there is one. They wait on while the
    /// buffer holds a `game` line, since they belong to the record that it starts.
    fn release_comments(&mut self) -> ReplResult {
        if self.workbench.is_none()
            || self.waiting_comments.is_empty()
            || self.buffer.starts_record()
        {
            return Ok(());
        }
        let comments = std::mem::take(&mut self.waiting_comments);
        let result = self.enter(comments.trim_end());
        self.report(result)
    }

    /// Plays whatever the buffer holds, whole or not.
    fn flush_buffer(&mut self) -> ReplResult {
        let text = self.buffer.take();
        self.clear_interrupt();
        if text.trim().is_empty() {
            return Ok(());
        }
        let result = self.enter(&text);
        self.report(result)
    }

    /// Forgets a Ctrl-C that was meant for earlier work.
    fn clear_interrupt(&self) {
        self.limits.budget.interrupt.store(false, Ordering::Relaxed);
    }

    fn dialect(&self) -> Option<&'static Dialect> {
        self.workbench.as_ref().map(Workbench::dialect)
    }

    fn workbench(&mut self) -> ReplResult<&mut Workbench> {
        self.workbench.as_mut().ok_or_else(no_game)
    }

    fn position(&self) -> ReplResult<&dyn Position> {
        Ok(self.workbench.as_ref().ok_or_else(no_game)?.position()?)
    }

    /// Prints the position, or what it still needs.
    fn show_position(&mut self) -> ReplResult {
        match self.position() {
            Ok(position) => self.console.print(&view::board(position, self.console.style))?,
            Err(ReplError::Message(needs)) => self.console.say(&needs)?,
            Err(other) => return Err(other),
        }
        Ok(())
    }
}

fn no_game() -> ReplError {
    let header = Dialect::shortest_header(&DIALECTS);
    ReplError::Message(text!(
        "there is no game yet; start one with a line such as `{header}`",
        "まだゲームがありません。`{header}` のような行で始めてください"
    ))
}
