//! A picture as text, SVG or HTML.

pub(crate) mod html;
pub(crate) mod svg;
mod text;

pub(crate) use text::Style;

use crate::source::printable;

/// A user's text as the content or an attribute of an SVG or HTML element.
fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
