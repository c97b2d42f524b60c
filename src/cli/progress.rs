use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::search::ProgressSink;
use crate::text::{Style, Text};

/// How long a search runs before it is worth a line on the terminal.
const PATIENCE: Duration = Duration::from_millis(300);

/// Shows a long search on standard error, and clears itself afterwards.
pub(crate) struct Spinner {
    style: Style,
    running: Mutex<Option<(Instant, Option<ProgressBar>)>>,
}

impl Spinner {
    pub(crate) fn new(style: Style) -> Self {
        Self { style, running: Mutex::new(None) }
    }
}

impl ProgressSink for Spinner {
    fn update(&self, doing: &Text) {
        let Ok(mut running) = self.running.lock() else { return };
        let (start, bar) = running.get_or_insert_with(|| (Instant::now(), None));
        if start.elapsed() >= PATIENCE {
            let bar = bar.get_or_insert_with(|| {
                let look = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}")
                    .unwrap_or_else(|_| ProgressStyle::default_spinner());
                let bar = ProgressBar::new_spinner()
                    .with_style(look.tick_chars("|/-\\ "))
                    .with_elapsed(start.elapsed());
                bar.enable_steady_tick(Duration::from_millis(150));
                bar
            });
            bar.set_message(self.style.say(doing));
        }
    }

    fn finish(&self) {
        if let Some((_, Some(bar))) =
            self.running.lock().ok().and_then(|mut running| running.take())
        {
            bar.finish_and_clear();
        }
    }
}
