//! Shows a long search on the terminal.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::search::ProgressSink;
use crate::text::{Style, Text};

/// How long a search runs before it is worth a line on the terminal.
const PATIENCE: Duration = Duration::from_millis(300);
/// How often the spinner turns.
const TICK: Duration = Duration::from_millis(150);

/// A line on standard error that says what a search is doing, and clears itself afterwards. The
/// session puts one in the budget if standard error is a terminal, and searches report to it.
pub(crate) struct Spinner {
    style: Style,
    running: Mutex<Option<RunningSearch>>,
}

/// A search that has reported, and has not yet finished.
struct RunningSearch {
    start: Instant,
    /// The line on the terminal, once the search has run long enough to have one.
    bar: Option<ProgressBar>,
}

impl Spinner {
    pub(crate) fn new(style: Style) -> Self {
        Self { style, running: Mutex::new(None) }
    }
}

impl ProgressSink for Spinner {
    fn update(&self, doing: &Text) {
        let Ok(mut running) = self.running.lock() else { return };
        let search =
            running.get_or_insert_with(|| RunningSearch { start: Instant::now(), bar: None });
        let elapsed = search.start.elapsed();
        if elapsed >= PATIENCE {
            let bar = search.bar.get_or_insert_with(|| start_bar(elapsed));
            bar.set_message(self.style.say(doing));
        }
    }

    fn finish(&self) {
        let Ok(mut running) = self.running.lock() else { return };
        if let Some(RunningSearch { bar: Some(bar), .. }) = running.take() {
            bar.finish_and_clear();
        }
    }
}

/// Starts to draw the line for a search that has already run so long.
fn start_bar(elapsed: Duration) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    let style = style.expect("the template is well formed").tick_chars("|/-\\ ");
    let bar = ProgressBar::new_spinner().with_style(style).with_elapsed(elapsed);
    bar.enable_steady_tick(TICK);
    bar
}
