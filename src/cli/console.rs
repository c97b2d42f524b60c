use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use anstyle::AnsiColor;

use crate::text::{Style, Text, joined, printable, text};

/// How a command went. The greatest that applies is the exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Holds,
    Undecided,
    Invalid,
    /// A wrong call, or a file that cannot be read, decoded or written.
    Error,
}

/// Why a command cannot go on.
#[derive(Debug)]
pub(crate) enum CommandError {
    /// Nobody is reading the output any more.
    PipeClosed,
    Because(Text),
}

impl From<Text> for CommandError {
    fn from(why: Text) -> Self {
        Self::Because(why)
    }
}

impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => text!("cannot write the output: {error}", "出力を書き込めません: {error}").into(),
        }
    }
}

/// Standard output. It is shared, so that a signal can have it flushed.
pub(super) fn output() -> MutexGuard<'static, BufWriter<Stdout>> {
    static OUTPUT: LazyLock<Mutex<BufWriter<Stdout>>> =
        LazyLock::new(|| Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())));
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Flushes standard output, and keeps anything more from being half written to it.
pub(super) fn close_output() {
    let mut output = output();
    let _ = output.flush();
    std::mem::forget(output);
}

/// Standard output for results, and standard error for diagnostics.
pub(crate) struct Console {
    pub(crate) style: Style,
    pub(crate) error_style: Style,
    pub(crate) is_terminal: bool,
    status: Status,
}

impl Console {
    pub(crate) fn new(style: Style, error_style: Style) -> Self {
        Self { style, error_style, is_terminal: io::stdout().is_terminal(), status: Status::Holds }
    }

    pub(crate) fn print(&mut self, text: &str) -> Result<(), CommandError> {
        Ok(output().write_all(text.as_bytes())?)
    }

    /// Prints part of a record, with stand-ins for the control characters that its titles and
    /// comments may hold.
    pub(crate) fn print_record(&mut self, text: &str) -> Result<(), CommandError> {
        self.print(&joined(text.split('\n').map(printable), "\n"))
    }

    /// Prints from inside play, where nothing can be returned. A failure is kept in `failure`, and
    /// stops the play through `interrupt`.
    pub(crate) fn print_or_stop(
        &mut self,
        text: &str,
        failure: &mut Option<CommandError>,
        interrupt: &AtomicBool,
    ) {
        if failure.is_none() {
            *failure = self.print(text).err().inspect(|_| interrupt.store(true, Ordering::Relaxed));
        }
    }

    pub(crate) fn say(&mut self, text: &Text) -> Result<(), CommandError> {
        self.print(&(self.style.say(text) + "\n"))
    }

    pub(crate) fn flush(&mut self) -> Result<(), CommandError> {
        Ok(output().flush()?)
    }

    /// Writes to standard error, after whatever has been printed. A failure of standard output
    /// shows again at the next write, and one of standard error has nowhere to be told.
    pub(crate) fn complain(&mut self, text: &str) {
        if !text.is_empty() {
            let _ = output().flush();
            let _ = io::stderr().write_all(text.as_bytes());
        }
    }

    pub(crate) fn error(&mut self, status: Status, why: &Text) {
        self.raise(status);
        self.headed(&text!("error", "エラー"), AnsiColor::Red, why);
    }

    pub(crate) fn notice(&mut self, what: &Text) {
        self.headed(&text!("note", "注意"), AnsiColor::Yellow, what);
    }

    fn headed(&mut self, word: &Text, hue: AnsiColor, text: &Text) {
        let style = self.error_style;
        self.complain(&format!(
            "{}: {}\n",
            style.paint(hue.on_default().bold(), &style.say(word)),
            style.say(text).replace('\n', "\n  ")
        ));
    }

    pub(crate) fn raise(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    /// Reports how a command ended, and gives the exit status.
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
