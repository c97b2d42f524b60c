//! A sheet of problems as data, which HTML, LaTeX and the vector back end each lay out in their way.

use super::vector::Drawing;
use crate::text::Language;

/// A sheet of problems, or of their model answers. In its prose, backquotes surround notation.
pub(crate) struct Handout {
    pub(crate) language: Language,
    pub(crate) title: String,
    /// What students are told before the first problem. Model answers have no instructions, and on
    /// paper their title stands in that place.
    pub(crate) instructions: Option<String>,
    pub(crate) sections: Vec<HandoutSection>,
}

/// One problem of a handout. No page ends between its heading and its question.
pub(crate) struct HandoutSection {
    pub(crate) heading: String,
    pub(crate) rules: String,
    pub(crate) picture: Drawing,
    pub(crate) question: String,
    /// The lines of the model answer, which a handout for students leaves empty.
    pub(crate) answer: Vec<String>,
}
