use crate::play::{Observation, Observer};
use crate::text::{Style, text};
use crate::tools::report::shown_text;

/// Gathers what a line has to say, to be printed if the whole line succeeds.
pub(crate) struct Echo {
    pub(crate) text: String,
    /// Whether the main line has moved.
    pub(crate) moved: bool,
    depth: usize,
    style: Style,
}

impl Echo {
    pub(crate) fn new(style: Style) -> Self {
        Self { text: String::new(), moved: false, depth: 0, style }
    }
}

impl Observer for Echo {
    fn note(&mut self, note: Observation<'_>) {
        let style = self.style;
        match note {
            Observation::Enter(_) => self.depth += 1,
            Observation::Leave(..) => self.depth -= 1,
            Observation::Moved(_, _, _, stages) if self.depth == 0 => {
                self.moved = true;
                self.text.extend(
                    stages.iter().map(|(caption, _)| format!("  {}\n", style.say(caption))),
                );
            }
            Observation::Shown(fact, answer) => self.text += &shown_text(&fact, &answer, style),
            Observation::Judged(_, None) => {
                self.text += &style.say(&text!("  the claim holds\n", "  主張は成り立ちます\n"))
            }
            _ => {}
        }
    }

    fn wants_stages(&self) -> bool {
        true
    }
}
