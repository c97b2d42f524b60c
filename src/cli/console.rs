//! Standard output and standard error, and the exit status that a command works up to.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use anstream::AutoStream;
use anstream::stream::RawStream;
use anstyle::AnsiColor;

use crate::text::{Style, Text, joined, printable, text};

/// How a command went, from best to worst. The worst that applies gives the exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// Every record is valid, and every claim holds.
    #[default]
    Holds,
    /// The solver could not decide something within its budget.
    Undecided,
    /// A record, a claim, an answer or a proof is wrong.
    Invalid,
    /// The call is wrong, or a file cannot be read, decoded or written.
    Error,
}

/// Why a command cannot go on.
#[derive(Debug)]
pub(crate) enum CommandError {
    /// Nobody is reading the output any more, so the command ends quietly.
    PipeClosed,
    /// The command has failed, for a reason that the user is shown. The exit status is 2.
    Because(Text),
}

impl From<Text> for CommandError {
    fn from(why: Text) -> Self {
        Self::Because(why)
    }
}

/// The error must be one of writing to standard output.
impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => text!("cannot write the output: {error}", "出力を書き込めません: {error}").into(),
        }
    }
}

/// Decides whether to write colour codes to a standard stream, and readies the stream for them.
///
/// The classic Windows console shows the codes as text until it is told to read them. Making an
/// `AutoStream` tells it, for as long as the program runs, so the REPL's line editor is served too.
pub(super) fn prepare_colour(stream: impl RawStream, choice: clap::ColorChoice) -> bool {
    let choice = match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::AlwaysAnsi,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    };
    AutoStream::new(stream, choice).current_choice() == anstream::ColorChoice::AlwaysAnsi
}

/// Locks the buffer of standard output. It is shared, so that a signal can have it flushed.
pub(super) fn output() -> MutexGuard<'static, BufWriter<Stdout>> {
    static OUTPUT: LazyLock<Mutex<BufWriter<Stdout>>> =
        LazyLock::new(|| Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())));
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Flushes standard output, and keeps its lock for good, so that nothing more is half written to it
/// while the program ends.
pub(super) fn close_output() {
    let mut output = output();
    let _ = output.flush();
    std::mem::forget(output);
}

/// Where a command speaks: standard output for results, and standard error for diagnostics.
pub(crate) struct Console {
    /// The style of standard output.
    pub(crate) style: Style,
    /// The style of standard error, which may have colour when standard output has none.
    pub(crate) error_style: Style,
    /// Whether standard output is a terminal.
    pub(crate) is_terminal: bool,
    status: Status,
}

impl Console {
    pub(crate) fn new(style: Style, error_style: Style) -> Self {
        Self { style, error_style, is_terminal: io::stdout().is_terminal(), status: Status::Holds }
    }

    /// Writes to standard output, through its buffer.
    pub(crate) fn print(&mut self, text: &str) -> Result<(), CommandError> {
        Ok(output().write_all(text.as_bytes())?)
    }

    /// Prints part of a record, as `printable_record` gives it.
    pub(crate) fn print_record(&mut self, text: &str) -> Result<(), CommandError> {
        self.print(&printable_record(text))
    }

    /// Prints for an observer of the interpreter, which cannot return an error. The first error is
    /// kept in `failure`, and stops the play through `interrupt`. So `kifu run` ends when its pipe
    /// closes.
    pub(crate) fn print_or_stop(
        &mut self,
        text: &str,
        failure: &mut Option<CommandError>,
        interrupt: &AtomicBool,
    ) {
        if failure.is_some() {
            return;
        }
        if let Err(error) = self.print(text) {
            *failure = Some(error);
            interrupt.store(true, Ordering::Relaxed);
        }
    }

    /// Prints a message on a line of its own.
    pub(crate) fn say(&mut self, text: &Text) -> Result<(), CommandError> {
        self.print(&(self.style.say(text) + "\n"))
    }

    pub(crate) fn flush(&mut self) -> Result<(), CommandError> {
        Ok(output().flush()?)
    }

    /// Writes to standard error, after whatever has been printed. It reports no error: one of
    /// standard output shows again at the next write, and one of standard error has nowhere to go.
    pub(crate) fn complain(&mut self, text: &str) {
        if !text.is_empty() {
            let _ = output().flush();
            let _ = io::stderr().write_all(text.as_bytes());
        }
    }

    /// Reports an error, and raises the exit status to `status`.
    pub(crate) fn error(&mut self, status: Status, why: &Text) {
        self.raise(status);
        self.complain_under(&text!("error", "エラー"), AnsiColor::Red, why);
    }

    /// Tells the user something on standard error, with no effect on the exit status.
    pub(crate) fn notice(&mut self, what: &Text) {
        self.complain_under(&text!("note", "注意"), AnsiColor::Yellow, what);
    }

    /// As [`Self::notice`], for something that the user should act on.
    pub(crate) fn warning(&mut self, what: &Text) {
        self.complain_under(&text!("warning", "警告"), AnsiColor::Red, what);
    }

    /// Writes `heading: message` to standard error, with the message's later lines indented.
    fn complain_under(&mut self, heading: &Text, hue: AnsiColor, message: &Text) {
        let style = self.error_style;
        let heading = style.paint(hue.on_default().bold(), &style.say(heading));
        let message = style.say(message).replace('\n', "\n  ");
        self.complain(&format!("{heading}: {message}\n"));
    }

    /// Makes the exit status at least as bad as `status`.
    pub(crate) fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Reports how a command ended, and returns the exit status. A closed pipe is no error, so the
    /// status then stays as it was.
    pub(crate) fn finish(mut self, result: Result<(), CommandError>) -> u8 {
        if let Err(CommandError::Because(why)) = result.and_then(|()| self.flush()) {
            self.error(Status::Error, &why);
        }
        match self.status {
            Status::Holds => 0,
            Status::Invalid => 1,
            Status::Error => 2,
            Status::Undecided => 3,
        }
    }
}

/// Gives part of a record with stand-ins for the control characters that its titles and comments
/// may hold. They could otherwise command the terminal.
pub(super) fn printable_record(text: &str) -> String {
    joined(text.split('\n').map(printable), "\n")
}
