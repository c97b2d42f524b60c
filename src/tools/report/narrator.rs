use crate::draw::Chart;
use crate::model::{Evaluation, FactValue};
use crate::play::{Observation, Observer, Position};
use crate::text::{Style, text};

/// The columns and rows of a chart on a terminal.
const CHART_ROOM: (usize, usize) = (90, 32);

/// Tells a record as it is played: each `show`, and if asked, each move and each stage of one.
pub(crate) struct Narrator<W> {
    style: Style,
    steps: bool,
    depth: usize,
    chart: Option<Chart>,
    write: W,
}

/// A position's picture and status.
pub(crate) fn position_text(position: &dyn Position, style: Style) -> String {
    format!("{}  {}\n", style.picture(&position.picture()), style.say(&position.status()))
}

/// What `show` prints.
pub(crate) fn shown_text(fact: &str, answer: &Evaluation, style: Style) -> String {
    match answer {
        Err(_) => format!("{fact}: {}\n", style.say(&text!("undecided", "未決定"))),
        Ok(answer) => {
            let reason = answer
                .reason
                .as_ref()
                .map(|reason| style.dim(&format!("  # {}", style.say(reason))))
                .unwrap_or_default();
            match &answer.value {
                FactValue::Board(grid) => format!("{fact}:\n{}", style.grid(grid)),
                value => format!("{fact}: {}{reason}\n", style.notation(value)),
            }
        }
    }
}

impl<W: FnMut(&str)> Narrator<W> {
    pub(crate) fn new(style: Style, steps: bool, write: W) -> Self {
        Self { style, steps, depth: 0, chart: None, write }
    }

    /// The main line's chart, in a game that has one.
    pub(crate) fn chart(&self) -> Option<String> {
        self.chart.as_ref().filter(|chart| chart.turns > 0).map(|chart| self.style.chart(chart))
    }

    fn say(&mut self, text: &str) {
        let indent = "    ".repeat(self.depth);
        text.split_inclusive('\n').for_each(|line| (self.write)(&format!("{indent}{line}")));
    }
}

impl<W: FnMut(&str)> Observer for Narrator<W> {
    fn note(&mut self, note: Observation<'_>) {
        let style = self.style;
        match note {
            Observation::Start(position) => self.chart = position.picture().chart(CHART_ROOM),
            Observation::Moved(_, label, position, stages) => {
                if let (0, Some(chart), Some(change)) =
                    (self.depth, &mut self.chart, position.trace())
                {
                    chart.record(change);
                }
                if self.steps {
                    self.say(&format!(
                        "{}\n",
                        style.paint(anstyle::Style::new().bold(), &style.notation(label))
                    ));
                    for (caption, picture) in stages {
                        self.say(&format!("  {}\n{}", style.say(caption), style.picture(picture)));
                    }
                    let status = || format!("  {}\n", style.say(&position.status()));
                    self.say(&if stages.is_empty() {
                        position_text(position, style)
                    } else {
                        status()
                    });
                }
            }
            Observation::Enter(_) => {
                if self.steps {
                    self.say("try {\n");
                }
                self.depth += 1;
            }
            Observation::Leave(..) => {
                self.depth -= 1;
                if self.steps {
                    self.say("}\n");
                }
            }
            Observation::Shown(fact, answer) => self.say(&shown_text(&fact, &answer, style)),
            Observation::Before(..)
            | Observation::Ran(_)
            | Observation::After { .. }
            | Observation::Comment(_)
            | Observation::Judged(..) => {}
        }
    }

    fn wants_stages(&self) -> bool {
        self.steps
    }
}
