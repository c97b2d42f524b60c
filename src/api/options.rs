use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::play::Limits;
use crate::search::{self, Budget};
use crate::text::{Chunk, Diagnostic, Language, Locator, Message, RemedyNames, Style, Text};

/// How to word things, and how hard to try. The default is the `kifu` program's, in English.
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
    /// The language of messages.
    pub language: Language,
    /// The most steps that one record may take.
    pub max_steps: u64,
    /// The solver's time for one record.
    pub time: Duration,
    /// The solver's memory, in bytes.
    pub memory: usize,
    /// The solver's threads.
    pub threads: usize,
    /// Stops whatever was started with these options.
    pub cancel: Cancel,
    /// Hears from long searches.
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
    pub(super) fn limits(&self) -> Limits {
        let mut budget = Budget::new(self.time, self.memory, self.threads);
        budget.interrupt = self.cancel.0.clone();
        budget.progress =
            self.progress.clone().map(|progress| Arc::new((progress, self.language)) as _);
        Limits { steps: self.max_steps, budget }
    }

    pub(super) fn style(&self) -> Style {
        Style { remedies: self.remedies, ..Style::plain(self.language) }
    }

    pub(super) fn messages(&self, diagnostics: &[Diagnostic], chunk: &Chunk) -> Vec<Message> {
        Message::all(diagnostics, Locator::new(&chunk.text, chunk.first_line), self.style())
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

/// A function that a long search tells how it is getting on.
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

type Listener = Box<dyn Fn(&str) + Send + Sync>;

impl Progress {
    /// `listen` is given a line for people, at no fixed pace, on the thread that asked the
    /// question.
    pub fn new(listen: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self(Arc::new(AssertUnwindSafe(Box::new(listen))))
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}

impl search::ProgressSink for (Progress, Language) {
    fn update(&self, doing: &Text) {
        (self.0.0)(doing.get(self.1));
    }

    fn finish(&self) {}
}
