//! Pages that load nothing, and so can be mailed.

mod handout;
mod page;

pub(crate) use handout::{Section, handout};
pub(crate) use page::{Heading, Reel, Remark, page};

use crate::draw::escaped;
use crate::text::joined;

/// Lines of text. Each stone is marked, so that a dark page can still show a black one as black.
fn lines(text: &str) -> String {
    joined(text.lines().map(escaped), "\n")
        .replace('●', "<span class=\"black\">●</span>")
        .replace('○', "<span class=\"white\">○</span>")
}

/// Prose, with what stands in backquotes as code.
fn prose(text: &str) -> String {
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => lines(piece),
        _ => format!("<code>{}</code>", lines(piece)),
    };
    text.split('`').enumerate().map(piece).collect()
}
