//! Writes the points of an argument as statements and comments.
//!
//! A move shares its line with the claims that directly follow it, and with one sentence if there
//! is room. Moves with nothing between them share a line too.

use unicode_width::UnicodeWidthStr;

use crate::model::{Argument, FactValue, Point};
use crate::syntax::Labelled;
use crate::text::Style;

/// The most columns of a line that holds several points.
const WIDTH: usize = 100;
/// The most numbered moves on a line.
const NUMBERED_PER_LINE: usize = 6;
/// The most moves of a game for one on a line. They are written without their numbers.
const UNNUMBERED_PER_LINE: usize = 10;

/// What the last line holds, which decides what may join it.
#[derive(Clone, Copy)]
enum LastLine {
    /// So many turns, and nothing else.
    Moves(usize),
    /// Moves, and then claims.
    Claims,
    /// Anything that nothing may join.
    Closed,
}

/// Writes an argument's points, and then each of its lemmas as a record. Its settings are left to
/// the caller.
pub(super) fn write_argument(argument: &Argument, style: Style) -> String {
    let mut text = write_points(&argument.points, style);
    for lemma in &argument.lemmas {
        text += &format!("\n{}\n{}", lemma.game_line, write_points(&lemma.points, style));
    }
    text
}

/// Writes an argument for someone who has its position before their eyes, as in the REPL.
pub(crate) fn write_alone(argument: &Argument, style: Style) -> String {
    let mut settings = argument.settings.clone();
    settings.dedup();
    let settings: String = settings.iter().map(|setting| format!("{setting}\n")).collect();
    settings + &write_argument(argument, style)
}

/// Writes some points as whole lines.
pub(crate) fn write_points(points: &[Point], style: Style) -> String {
    let mut writer = PointWriter { lines: Vec::new(), last: LastLine::Closed, style };
    for (index, point) in points.iter().enumerate() {
        let is_remarked_on = !matches!(points.get(index + 1), None | Some(Point::Move(_)));
        match point {
            Point::Sentence(sentence) => writer.add_comment(&style.say(sentence)),
            Point::Claim { fact, value: FactValue::YesNo(true) } => writer.add_claim(fact),
            Point::Claim { fact, value } => writer.add_claim(&format!("{fact} {value}")),
            Point::Illegal(action) => writer.add_claim(&format!("illegal {action}")),
            Point::Move(label) => {
                // In a game for two, a move starts the line that says something about it.
                if is_remarked_on && label.player.is_some() && label.action.is_turn() {
                    writer.last = LastLine::Closed;
                }
                writer.add_move(label);
            }
            Point::Variation(inner) => writer.add_variation(&write_points(inner, style)),
        }
    }
    writer.lines.iter().map(|line| format!("{line}\n")).collect()
}

struct PointWriter {
    lines: Vec<String>,
    last: LastLine,
    style: Style,
}

impl PointWriter {
    fn add_move(&mut self, label: &Labelled) {
        let (written, per_line) = match label.player {
            Some(_) => (self.style.notation(label), NUMBERED_PER_LINE),
            None => (label.action.to_string(), UNNUMBERED_PER_LINE),
        };
        let turns = usize::from(label.action.is_turn());
        if let LastLine::Moves(so_far) = self.last
            && so_far + turns <= per_line
            && self.join("  ", &written)
        {
            self.last = LastLine::Moves(so_far + turns);
        } else {
            self.lines.push(written);
            self.last = LastLine::Moves(turns);
        }
    }

    fn add_claim(&mut self, claim: &str) {
        let written = self.style.notation(format!("expect {claim}"));
        if self.join("; ", &written) {
            self.last = LastLine::Claims;
        } else {
            self.lines.push(written);
            self.last = LastLine::Closed;
        }
    }

    fn add_comment(&mut self, sentence: &str) {
        for line in sentence.lines() {
            let comment = format!("# {line}");
            if !self.join("  ", &comment) {
                self.lines.push(comment);
            }
            self.last = LastLine::Closed;
        }
    }

    /// Adds a `try` round some lines, on one line if they are one line with no comment.
    fn add_variation(&mut self, inner: &str) {
        let inner = inner.trim_end();
        if inner.contains(['\n', '#']) {
            let indented = inner.replace('\n', "\n  ");
            self.lines.push(format!("try {{\n  {indented}\n}}"));
        } else {
            self.lines.push(format!("try {{ {inner} }}"));
        }
        self.last = LastLine::Closed;
    }

    /// Adds `piece` to the last line if that is open and has room, and says whether it did.
    fn join(&mut self, separator: &str, piece: &str) -> bool {
        let Some(line) = self.lines.last_mut() else { return false };
        let has_room = line.width() + separator.len() + piece.width() <= WIDTH;
        if matches!(self.last, LastLine::Closed) || !has_room {
            return false;
        }
        line.extend([separator, piece]);
        true
    }
}
