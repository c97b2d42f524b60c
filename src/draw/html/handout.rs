//! A handout as a page for the screen or for paper.

use super::{language_tag, lines, prose};
use crate::draw::{Handout, HandoutSection, escaped};

impl Handout {
    /// Makes a whole HTML file, by filling in the template `handout.html`. Model answers have no
    /// instructions, so that place is left empty.
    pub(crate) fn html(&self) -> String {
        format!(
            include_str!("handout.html"),
            language = language_tag(self.language),
            title = escaped(&self.title),
            how = prose(self.instructions.as_deref().unwrap_or_default()),
            body = String::from_iter(self.sections.iter().map(HandoutSection::html)),
        )
    }
}

impl HandoutSection {
    fn html(&self) -> String {
        let heading = escaped(&self.heading);
        let rules = prose(&self.rules);
        let picture = self.picture.element(" role=\"img\"");
        let question = prose(&self.question);
        let mut html = format!(
            "<section>\n<h2>{heading}</h2>\n<p class=\"rules\">{rules}</p>\n{picture}<p>{question}</p>\n"
        );
        if !self.answer.is_empty() {
            html += &format!("<p><code>{}</code></p>\n", lines(&self.answer.join("\n")));
        }
        html + "</section>\n"
    }
}
