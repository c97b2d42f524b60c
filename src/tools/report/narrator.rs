//! Tells a record as it is played, for a terminal.

use crate::draw::{Chart, Picture};
use crate::model::{Evaluation, FactValue};
use crate::play::{Observation, Observer, Position};
use crate::syntax::Labelled;
use crate::text::{Style, Text, text};

/// The columns and rows that a chart may take on a terminal.
const CHART_COLUMNS: usize = 90;
const CHART_ROWS: usize = 32;
/// What each open variation adds to the start of a line.
const INDENT: &str = "    ";

/// A position's picture, and its status below.
pub(crate) fn position_text(position: &dyn Position, style: Style) -> String {
    style.picture(&position.picture()) + &status_line(position, style)
}

fn status_line(position: &dyn Position, style: Style) -> String {
    format!("  {}\n", style.say(&position.status()))
}

/// What `show` prints for a fact: its value and any reason for it, or that it is undecided.
pub(crate) fn shown_text(fact: &str, evaluation: &Evaluation, style: Style) -> String {
    let Ok(found) = evaluation else {
        return format!("{fact}: {}\n", style.say(&text!("undecided", "未決定")));
    };
    if let FactValue::Board(grid) = &found.value {
        return format!("{fact}:\n{}", style.grid(grid));
    }
    let mut line = format!("{fact}: {}", style.notation(&found.value));
    if let Some(reason) = &found.reason {
        line += &style.dim(&format!("  # {}", style.say(reason)));
    }
    line + "\n"
}

/// An observer that gives `write` each `show` as it is answered, and if asked, each move too.
pub(crate) struct Narrator<W> {
    style: Style,
    /// Whether each move is told, with each of its stages.
    tells_steps: bool,
    open_variations: usize,
    /// The main line over time, in a game that is charted.
    chart: Option<Chart>,
    write: W,
}

impl<W: FnMut(&str)> Narrator<W> {
    /// A narrator that tells each `show`, and no moves.
    pub(crate) fn new(style: Style, write: W) -> Self {
        Self { style, tells_steps: false, open_variations: 0, chart: None, write }
    }

    /// Makes it tell each move too, with each of the move's stages.
    pub(crate) fn tell_steps(&mut self) {
        self.tells_steps = true;
    }

    /// What ends the telling: the main line's chart if there is one, or else the picture of its
    /// `last` position, and then that position's status.
    pub(crate) fn finish(self, last: &dyn Position) -> String {
        match self.chart {
            Some(chart) if chart.turns > 0 => {
                self.style.chart(&chart) + &status_line(last, self.style)
            }
            _ => position_text(last, self.style),
        }
    }

    /// Writes text, with each line indented for the variations that are open.
    fn say(&mut self, text: &str) {
        let indent = INDENT.repeat(self.open_variations);
        for line in text.split_inclusive('\n') {
            (self.write)(&format!("{indent}{line}"));
        }
    }

    fn tell_move(&mut self, label: Labelled, after: &dyn Position, stages: &[(Text, Picture)]) {
        let style = self.style;
        let heading = style.paint(anstyle::Style::new().bold(), &style.notation(label));
        self.say(&format!("{heading}\n"));
        for (caption, picture) in stages {
            self.say(&format!("  {}\n{}", style.say(caption), style.picture(picture)));
        }
        if stages.is_empty() {
            self.say(&position_text(after, style));
        } else {
            self.say(&status_line(after, style));
        }
    }
}

impl<W: FnMut(&str)> Observer for Narrator<W> {
    fn note(&mut self, observation: Observation<'_>) {
        match observation {
            Observation::Start(position) => {
                self.chart = position.picture().chart(CHART_COLUMNS, CHART_ROWS)
            }
            Observation::Moved(_, label, position, stages) => {
                if self.open_variations == 0
                    && let Some(chart) = &mut self.chart
                    && let Some(change) = position.trace()
                {
                    chart.record(change);
                }
                if self.tells_steps {
                    self.tell_move(label, position, stages);
                }
            }
            Observation::Enter(_) => {
                if self.tells_steps {
                    self.say("try {\n");
                }
                self.open_variations += 1;
            }
            Observation::Leave(..) => {
                self.open_variations -= 1;
                if self.tells_steps {
                    self.say("}\n");
                }
            }
            Observation::Shown(fact, value) => self.say(&shown_text(&fact, &value, self.style)),
            Observation::Before(..)
            | Observation::After { .. }
            | Observation::Judged(..)
            | Observation::Illustrated(..) => {}
        }
    }

    fn wants_stages(&self) -> bool {
        self.tells_steps
    }
}
