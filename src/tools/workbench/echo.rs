//! What a command line says back about the statements that are typed at it.

use crate::play::{Observation, Observer};
use crate::text::{Style, text};
use crate::tools::report::shown_text;

/// Gathers what a line has to say, to be printed if the whole line succeeds.
pub(crate) struct Echo {
    pub(crate) text: String,
    /// Whether the line has made a move outside all variations.
    pub(crate) has_moved: bool,
    open_variations: usize,
    style: Style,
}

impl Echo {
    pub(crate) fn new(style: Style) -> Self {
        Self { text: String::new(), has_moved: false, open_variations: 0, style }
    }
}

impl Observer for Echo {
    fn note(&mut self, note: Observation<'_>) {
        let style = self.style;
        match note {
            Observation::Enter(_) => self.open_variations += 1,
            Observation::Leave(..) => self.open_variations -= 1,
            Observation::Moved(_, _, _, stages) if self.open_variations == 0 => {
                self.has_moved = true;
                for (caption, _) in stages {
                    self.text += &format!("  {}\n", style.say(caption));
                }
            }
            Observation::Shown(fact, answer) => self.text += &shown_text(&fact, &answer, style),
            Observation::Judged(_, None) => {
                self.text += &style.say(&text!("  the claim holds\n", "  主張は成り立ちます\n"));
            }
            _ => {}
        }
    }

    fn wants_stages(&self) -> bool {
        true
    }
}
