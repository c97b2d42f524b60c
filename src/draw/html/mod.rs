//! HTML files: a page that replays records, and a handout. Each has its styles, script and pictures
//! inside it, so it loads nothing and can be mailed.

mod handout;
mod page;

pub(crate) use page::{Heading, LineEnd, Reel, Remark, page};

use crate::draw::{Length, escaped};
use crate::text::{Language, joined};

/// Returns one of our pages with its body at most `width` wide.
pub(crate) fn with_width(page: &str, width: Length) -> String {
    page.replacen("</style>", &format!("body {{ max-width: {width}; }}\n</style>"), 1)
}

/// Returns the value of a page's `lang` attribute.
fn language_tag(language: Language) -> &'static str {
    match language {
        Language::English => "en",
        Language::Japanese => "ja",
    }
}

/// Escapes lines of text. Each stone is marked, so that a dark page can still show a black one as
/// black.
fn lines(text: &str) -> String {
    joined(text.lines().map(escaped), "\n")
        .replace('●', "<span class=\"black\">●</span>")
        .replace('○', "<span class=\"white\">○</span>")
}

/// Escapes prose, and marks what stands in backquotes as code.
fn prose(text: &str) -> String {
    let mut html = String::new();
    for (index, piece) in text.split('`').enumerate() {
        let is_code = index % 2 == 1;
        let piece = lines(piece);
        html += &if is_code { format!("<code>{piece}</code>") } else { piece };
    }
    html
}
