//! A handout as drawings: one long one, or one for each page.

use super::drawing::Drawing;
use crate::draw::{Handout, HandoutSection};

/// The most lines of an answer that are kept together on a page.
const LINES_TOGETHER: usize = 12;

impl Handout {
    /// The width of a handout's text, in pixels, without the blank border of a finished figure.
    pub(crate) const WIDTH: f64 = 640.0;

    /// Draws the whole handout in one column.
    pub(crate) fn drawing(&self) -> Drawing {
        Drawing::column(&self.parts())
    }

    /// Draws the handout in columns that are at most `height` pixels tall.
    pub(crate) fn pages(&self, height: f64) -> Vec<Drawing> {
        Drawing::pages(&self.parts(), height)
    }

    /// Draws the parts between which a page may end.
    fn parts(&self) -> Vec<Drawing> {
        let opening = match &self.instructions {
            Some(instructions) => prose(instructions, 13.0),
            None => prose(&self.title, 22.0),
        };
        let mut parts = vec![opening];
        parts.extend(self.sections.iter().flat_map(HandoutSection::parts));
        parts
    }
}

impl HandoutSection {
    /// Draws the problem with the start of its answer, and then the rest of a long answer.
    fn parts(&self) -> Vec<Drawing> {
        let blank_line = prose("", 14.0);
        let picture_scale = (Handout::WIDTH / self.picture.width).min(0.75);
        let mut problem = vec![
            blank_line,
            prose(&self.heading, 19.0),
            prose(&self.rules, 13.0),
            self.picture.scaled(picture_scale),
            prose(&self.question, 15.0),
        ];
        let mut answer = self
            .answer
            .chunks(LINES_TOGETHER)
            .map(|lines| Drawing::paragraph(&lines.join("\n"), 14.0, Handout::WIDTH));
        problem.extend(answer.next());

        let mut parts = vec![Drawing::column(&problem)];
        parts.extend(answer);
        parts
    }
}

/// Draws a paragraph without its backquotes, since a drawing has only one typeface.
fn prose(text: &str, size: f64) -> Drawing {
    Drawing::paragraph(&text.replace('`', ""), size, Handout::WIDTH)
}
