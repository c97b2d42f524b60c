//! The REPL: reads lines, and gives them to a [`Workbench`] or to a command.

mod commands;
mod editor;
mod files;

mod opponent;
mod quiz;
mod view;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::atomic::Ordering;

use editor::{Editor, Typed};
use encoding_rs::Encoding;
use files::Origin;

use super::console::{CommandError, Console, Status};
use super::files::cannot_read;
use crate::cli::signals;
use crate::draw::Picture;
use crate::model::Outcome;
use crate::play::{DIALECTS, Depth, Limits, Position};
use crate::syntax::{Dialect, check_preamble};
use crate::text::limits::RECORD_BYTES;
use crate::text::{Folded, LineReader, Locator, Text, starts_record, text};
use crate::tools::problem::Problem;
use crate::tools::workbench::{
    Buffer, Command, Echo, Objection, Remarks, Standing, Workbench, help,
};

struct Repl<'a> {
    console: &'a mut Console,
    limits: &'a Limits,
    encoding: Option<&'static Encoding>,
    /// `None` when standard input is not a terminal.
    editor: Option<Editor>,
    workbench: Option<Workbench>,
    /// The problem that the record has posed.
    problem: Option<Problem>,
    buffer: Buffer,
    /// Comments that wait to see whether a `game` line follows, whose they would be.
    preamble: String,

    /// The record as it was last loaded or saved.
    saved: Option<String>,
    /// The file that it was in then.
    origin: Option<Origin>,
    /// A line that was typed ahead of a question, and is no answer to it.
    ahead: Option<String>,
}

/// Why a line did not take effect.
enum Refusal {
    /// Diagnostics, already drawn.
    Drawn(String),
    Because(Text),
    /// The user has chosen to leave.
    Quit,
    /// The terminal has gone, or a signal has ended the session.
    Gone,
    Fatal(CommandError),
}

type Done = Result<(), Refusal>;

impl From<Text> for Refusal {
    fn from(why: Text) -> Self {
        Self::Because(why)
    }
}

impl From<String> for Refusal {
    fn from(drawn: String) -> Self {
        Self::Drawn(drawn)
    }
}

impl From<Remarks> for Refusal {
    fn from(remarks: Remarks) -> Self {
        Self::Drawn(remarks.drawn)
    }
}

impl From<Objection> for Refusal {
    fn from(objection: Objection) -> Self {
        match objection {
            Objection::Remarks(remarks) => remarks.into(),
            Objection::Because(why) => why.into(),
        }
    }
}

impl From<CommandError> for Refusal {
    fn from(failure: CommandError) -> Self {
        Self::Fatal(failure)
    }
}

pub(crate) fn run(
    console: &mut Console,
    limits: &Limits,
    encoding: Option<&'static Encoding>,
    file: Option<&Path>,
    record: Option<usize>,
) -> Result<(), CommandError> {
    let editor = io::stdin().is_terminal().then(|| Editor::new(console.style)).transpose()?;
    let (buffer, preamble) = (Buffer::default(), String::new());
    let mut repl = Repl {
        console,
        limits,
        encoding,
        editor,
        workbench: None,
        problem: None,
        buffer,
        preamble,

        saved: None,
        origin: None,
        ahead: None,
    };
    let session = match file.map(|path| repl.load(path, record)) {
        Some(Err(Refusal::Because(why))) => return Err(why.into()),
        Some(Err(refusal)) => {
            repl.console.raise(Status::Invalid);
            repl.handle(Err(refusal))
        }
        _ if repl.editor.is_some() => repl.converse(),
        _ => repl.read_script(),
    };
    if !matches!(session, Ok(()) | Err(Refusal::Quit)) {
        repl.rescue();
    }
    match session {
        Err(Refusal::Fatal(failure)) => Err(failure),
        _ => Ok(()),
    }
}

impl Repl<'_> {
    fn converse(&mut self) -> Done {
        signals::interrupt_on_signal(self.limits.budget.interrupt.clone());
        if self.workbench.is_none() {
            self.console.say(&help::greeting())?;
        }
        loop {
            self.console.flush()?;
            let (dialect, position) = (
                self.workbench.as_ref().map(Workbench::dialect),
                self.position().ok().map(Position::copy),
            );
            let prompt = if self.buffer.is_empty() {
                view::prompt(position.as_deref(), self.console.style)
            } else {
                "...> ".into()
            };
            let typed = match (self.ahead.take(), &mut self.editor) {
                (Some(line), _) => Typed::Line(line),
                (None, Some(editor)) => editor.read(&prompt, dialect, position),
                (None, None) => Typed::End,
            };
            match typed {
                _ if signals::ending().is_some() => return Err(Refusal::Gone),
                Typed::Interrupt => drop(self.buffer.take()),
                Typed::End => {
                    self.release_comments()?;
                    let left = self.quit();
                    self.handle(left)?;
                }
                Typed::Line(text) => {
                    text.split('\n')
                        .flat_map(|line| line.split('\r'))
                        .try_for_each(|line| self.line(line))?;
                    // A paste is over, and an empty line says that no more is coming.
                    if self.buffer.may_end()
                        && (text.trim().is_empty() || text.contains(['\n', '\r']))
                    {
                        self.flush()?;
                    }
                }
            }
        }
    }

    fn read_script(&mut self) -> Done {
        let mut input = LineReader::new(io::stdin().lock(), self.encoding);
        while let Some(line) = input
            .next()
            .transpose()
            .map_err(|error| CommandError::from(cannot_read("-", &error.message())))?
        {
            self.line(&line)?;
            self.console.flush()?;
        }
        self.flush()?;
        self.release_comments()
    }

    /// Reports a refusal, unless it ends the session.
    fn handle(&mut self, done: Done) -> Done {
        let status = if self.editor.is_none() { Status::Invalid } else { Status::Holds };
        match done {
            Err(Refusal::Drawn(diagnostics)) => {
                self.console.raise(status);
                self.console.complain(&diagnostics);
            }
            Err(Refusal::Because(why)) => self.console.error(status, &why),
            other => return other,
        }
        Ok(())
    }

    fn line(&mut self, line: &str) -> Done {
        if !self.buffer.accepts(line) {
            self.flush()?;
        }
        let folded = Folded::new(line);
        if self.buffer.is_empty() && folded.text().trim_start().starts_with('#') {
            self.preamble.extend([line, "\n"]);
            return Ok(());
        }
        if !starts_record(line) {
            self.release_comments()?;
        }
        let dialect = self.workbench.as_ref().map(Workbench::dialect);
        if let Some(command) = Command::in_line(line, self.buffer.is_empty(), dialect) {
            self.limits.budget.interrupt.store(false, Ordering::Relaxed);
            let done = command.map_err(Refusal::from).and_then(|command| self.command(command));
            return self.handle(done);
        }
        let height = || match self.position().ok()?.picture() {
            Picture::Grid(grid) => Some(grid.rows.len()),
            Picture::Track(_) | Picture::Network(_) => None,
        };
        let height = (!self.buffer.is_empty()).then(height).flatten();
        if self.buffer.push(line, dialect, height) { self.flush() } else { Ok(()) }
    }

    /// Gives the waiting comments to the record in hand, if there is one.
    fn release_comments(&mut self) -> Done {
        if self.workbench.is_none() || self.preamble.is_empty() || self.buffer.starts_record() {
            return Ok(());
        }
        let comments = std::mem::take(&mut self.preamble);
        let done = self.enter(comments.trim_end());
        self.handle(done)
    }

    fn flush(&mut self) -> Done {
        let text = self.buffer.take();
        self.limits.budget.interrupt.store(false, Ordering::Relaxed);
        let done = if text.trim().is_empty() { Ok(()) } else { self.enter(&text) };
        self.handle(done)
    }

    /// Plays whole statements.
    fn enter(&mut self, text: &str) -> Done {
        if text.len() > RECORD_BYTES {
            let limit = RECORD_BYTES >> 20;
            return Err(text!(
                "a record can be at most {limit} MiB",
                "棋譜は {limit} MiB までです"
            )
            .into());
        }
        let (style, error_style) = (self.console.style, self.console.error_style);
        let mut echo = Echo::new(style);
        let is_new = starts_record(text);
        if !is_new && self.answer(text)? {
            return Ok(());
        }
        let demands = if is_new { 0 } else { self.demands() };
        let warnings = match &mut self.workbench {
            _ if is_new => {
                let (mut workbench, warnings) = Workbench::open(
                    text,
                    Depth::Shows.into(),
                    &mut echo,
                    self.limits,
                    error_style,
                )?;
                self.confirm_discard()?;
                workbench.preamble = std::mem::take(&mut self.preamble);
                (self.workbench, self.saved) = (Some(workbench), None);
                self.origin.iter_mut().for_each(|origin| origin.is_current = false);
                warnings
            }
            Some(workbench) => workbench.enter_typed(text, &mut echo)?,
            None => {
                check_preamble(&Folded::new(text), &DIALECTS)
                    .map_err(|error| Remarks::new(&[error], Locator::new(text, 1), error_style))?;
                self.preamble.extend([text, "\n"]);
                return Ok(());
            }
        };
        self.console.complain(&warnings.drawn);
        self.console.print(&echo.text)?;
        if is_new || self.demands() > demands {
            let is_posed = self.pose(is_new)?;
            if is_posed && self.stands_at_problem() {
                return Ok(());
            }
        }
        let is_setting = !self.workbench()?.has_play()
            && echo.text.is_empty()
            && !text.trim_start().starts_with('#');
        if echo.moved || is_new || is_setting {
            self.show()?;
        }
        if !echo.moved {
            return Ok(());
        }
        let standing = self.judge();
        let was_on_course = matches!(standing, Some(Standing::OnCourse));
        standing.map_or(Ok(()), |standing| self.tell(standing))?;
        self.let_computer_play()?;
        if self.editor.is_some()
            && self.problem.is_none()
            && self.position()?.outcome() != Outcome::Open
        {
            self.console.say(&text!(
                "  `:annotate` marks the mistakes",
                "  `:annotate` で悪手を調べられます"
            ))?;
        }
        // The defence itself may have ended the game.
        match self.judge().filter(|_| was_on_course) {
            Some(Standing::Solved) => self.tell(Standing::Solved),
            _ => Ok(()),
        }
    }

    fn workbench(&mut self) -> Result<&mut Workbench, Refusal> {
        self.workbench.as_mut().ok_or_else(no_game)
    }

    fn position(&self) -> Result<&dyn Position, Refusal> {
        Ok(self.workbench.as_ref().ok_or_else(no_game)?.position()?)
    }

    /// Prints the position, or what it still needs.
    fn show(&mut self) -> Done {
        match self.position() {
            Ok(position) => self.console.print(&view::board(position, self.console.style))?,
            Err(Refusal::Because(needs)) => self.console.say(&needs)?,
            Err(other) => return Err(other),
        }
        Ok(())
    }
}

fn no_game() -> Refusal {
    let header = Dialect::shortest_header(&DIALECTS);
    text!(
        "there is no game yet; start one with a line such as `{header}`",
        "まだゲームがありません。`{header}` のような行で始めてください"
    )
    .into()
}
