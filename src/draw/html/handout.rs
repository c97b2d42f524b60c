use std::fmt::Write;

use super::prose;
use crate::draw::escaped;
use crate::draw::vector::Drawing;
use crate::text::{Language, text};

/// One problem of a handout.
pub(crate) struct Section {
    pub(crate) heading: String,
    pub(crate) rules: String,
    pub(crate) picture: Drawing,
    pub(crate) question: String,
}

/// A page for the screen or for paper.
pub(crate) fn handout(
    title: &str,
    how: &str,
    sections: impl Iterator<Item = Section>,
    language: Language,
) -> String {
    let mut body = String::new();
    for Section { heading, rules, picture, question } in sections {
        let (heading, rules, picture, question) =
            (escaped(&heading), prose(&rules), picture.element(" role=\"img\""), prose(&question));
        let _ = writeln!(
            body,
            "<section>\n<h2>{heading}</h2>\n<p class=\"rules\">{rules}</p>\n{picture}<p>{question}</p>\n</section>"
        );
    }
    let language = text!("en", "ja").get(language).to_owned();
    format!(
        include_str!("handout.html"),
        language = language,
        title = escaped(title),
        how = prose(how),
        body = body
    )
}
