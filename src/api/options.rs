//! The language and the budget of a call, and the means to watch it or stop it.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::Error;
use crate::play::Limits;
use crate::search::{self, Budget};
use crate::text::{Chunk, Diagnostic, Language, Locator, Message, RemedyNames, Style, Text};

/// The language of a call's messages, and the limits on its work. The default has the `kifu`
/// program's limits, and is in English.
///
/// ```
/// let mut options = kifu::Options::default();
/// options.language = kifu::Language::Japanese;
/// let reports = kifu::check("game pebble cells 2\nA 1", &options);
/// assert!(reports[0].messages[0].message.contains("石がない"));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The language in which messages are written.
    pub language: Language,
    /// The most steps that playing one record may take. It ends a strategy that would never end.
    pub max_steps: u64,
    /// The time that the solver has for one record. A question that needs more is undecided.
    pub time: Duration,
    /// The bytes of memory that the solver may use.
    pub memory: usize,
    /// The most threads that the solver may use. An exact answer does not depend on it.
    pub threads: usize,
    /// A switch that stops whatever was started with these options.
    pub cancel: Cancel,
    /// A function to which long searches report, if there is one.
    pub progress: Option<Progress>,
    /// What a binding calls the options that a message may recommend.
    pub(super) remedies: RemedyNames,
}

impl Default for Options {
    fn default() -> Self {
        let Limits { steps, budget } = Limits::default();
        Self {
            language: Language::default(),
            max_steps: steps,
            time: budget.time,
            memory: budget.memory,
            threads: budget.threads,
            cancel: Cancel::default(),
            progress: None,
            remedies: &[],
        }
    }
}

impl Options {
    /// The same limits, as the interpreter and the solvers take them.
    pub(super) fn limits(&self) -> Limits {
        let mut budget = Budget::new(self.time, self.memory, self.threads);
        budget.interrupt = self.cancel.0.clone();
        if let Some(progress) = self.progress.clone() {
            budget.progress = Some(Arc::new(WordedProgress { progress, language: self.language }));
        }
        Limits { steps: self.max_steps, budget }
    }

    /// How messages are worded: in this language, and with the names of the caller's options.
    pub(crate) fn style(&self) -> Style {
        Style { remedies: self.remedies, ..Style::plain(self.language) }
    }

    /// Words the diagnostics of a record, and finds their lines and columns.
    pub(super) fn messages(&self, diagnostics: &[Diagnostic], chunk: &Chunk) -> Vec<Message> {
        Message::all(diagnostics, Locator::new(&chunk.text, chunk.first_line), self.style())
    }

    /// The error for a record with these diagnostics, of which there must be at least one.
    pub(super) fn error(&self, diagnostics: &[Diagnostic], chunk: &Chunk) -> Error {
        Error { messages: self.messages(diagnostics, chunk) }
    }
}

/// A switch that stops work from another thread. Its clones are the same switch.
///
/// A search that is stopped is undecided, and a long strategy ends with the error `limit::steps`.
///
/// ```
/// let options = kifu::Options::default();
/// let game = kifu::Game::new("game quantum-reversi board 8x8", &options)?;
/// let cancel = options.cancel.clone();
/// std::thread::spawn(move || cancel.cancel());
/// assert!(game.fact("best").unwrap_err().is_undecided());
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Stops the work in hand, and all later work until [`Self::reset`].
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Lets work run again.
    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }
}

/// A function to which a long search reports how far it has got.
///
/// ```
/// let mut options = kifu::Options::default();
/// let (cancel, (sender, heard)) = (options.cancel.clone(), std::sync::mpsc::channel());
/// options.progress = Some(kifu::Progress::new(move |doing| {
///     sender.send(doing.to_owned()).unwrap();
///     cancel.cancel();
/// }));
/// kifu::check("game quantum-reversi board 8x8; expect best draw", &options);
/// assert!(heard.recv().unwrap().contains("positions"));
/// ```
#[derive(Clone)]
pub struct Progress(Arc<AssertUnwindSafe<Listener>>);

// `Progress` wraps this in `AssertUnwindSafe`, since a boxed closure would otherwise keep `Options`
// from being used inside `catch_unwind`.
type Listener = Box<dyn Fn(&str) + Send + Sync>;

impl Progress {
    /// Wraps `listen`, which will be given a line for people to read. It is called at no fixed
    /// pace, on the thread that asked the question.
    pub fn new(listen: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self(Arc::new(AssertUnwindSafe(Box::new(listen))))
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}

/// Puts the reports of a search into one language, for a [`Progress`].
struct WordedProgress {
    progress: Progress,
    language: Language,
}

impl search::ProgressSink for WordedProgress {
    fn update(&self, doing: &Text) {
        let listen = &self.progress.0;
        listen(doing.get(self.language));
    }

    /// Does nothing, since a listener is told only of progress, and has no line to clear.
    fn finish(&self) {}
}
