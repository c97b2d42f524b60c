//! A handout in LaTeX. Its words are ordinary paragraphs, so that they take the document's type and
//! width, and run over as many pages as they need.

use super::file;
use super::text::{escaped, typewriter};
use crate::draw::{Handout, HandoutSection, Length};

/// TeX's points to a pixel of a problem's picture, unless it would then be too large.
const POINTS_PER_PIXEL: f64 = 0.5;

impl Handout {
    /// Makes a file to `\input`, whose lines are `width` long, or as long as the document's.
    pub(crate) fn latex(&self, width: Option<Length>) -> String {
        let mut body = String::from("\\par\\begingroup\n");
        if let Some(width) = width {
            let points = width.tex_points();
            body += &format!("\\setlength\\linewidth{{{points:.2}pt}}\\hsize\\linewidth\n");
        }
        body += "\\raggedright\n";
        body += &match &self.instructions {
            Some(instructions) => format!("{{\\small {}\\par}}\n", prose(instructions)),
            None => format!("{{\\Large\\bfseries {}\\par}}\n", escaped(&self.title)),
        };
        for section in &self.sections {
            body += &section.latex(width);
        }
        body += "\\endgroup\n";
        file("tikz", &body)
    }
}

impl HandoutSection {
    /// Sets the problem in a minipage, which no page break enters, and then any answer.
    fn latex(&self, width: Option<Length>) -> String {
        let heading = escaped(&self.heading);
        let rules = prose(&self.rules);
        let picture = self.picture.tikz_within(POINTS_PER_PIXEL, width);
        let question = prose(&self.question);
        let mut latex = format!(
            "\n\\bigskip\\begin{{minipage}}[t]{{\\linewidth}}\\raggedright\n\
             {{\\large\\bfseries {heading}\\par}}\\smallskip\n\
             {{\\small {rules}\\par}}\\medskip\n\
             {picture}\\par\\medskip\n\
             {question}\\strut\n\
             \\end{{minipage}}\\par\n"
        );
        if !self.answer.is_empty() {
            latex += "\\nopagebreak\\smallskip\n";
        }
        for line in &self.answer {
            latex += &format!("{}\\par\n", typewriter(line));
        }
        latex
    }
}

/// Escapes prose, and sets what stands in backquotes in typewriter type.
fn prose(text: &str) -> String {
    let mut latex = String::new();
    for (index, piece) in text.replace('\n', " ").split('`').enumerate() {
        let is_notation = index % 2 == 1;
        latex += &if is_notation { typewriter(piece) } else { escaped(piece) };
    }
    latex
}
