//! A picture as data, and its back ends: text, SVG, TikZ and HTML.

mod chart;
mod grid;
pub(crate) mod html;
pub(crate) mod latex;
mod network;
mod picture;
mod surface;
mod terminal;
pub(crate) mod vector;
mod words;

use crate::syntax::Name;
use crate::text::printable;

pub(crate) use chart::{Change, Chart};
pub(crate) use grid::{Edges, Grid, Highlight, Link, Spot, Stone};
pub(crate) use network::{Holding, Network, Vertex};
pub(crate) use picture::{Picture, Track};
pub(crate) use surface::Surface;
pub(crate) use words::Symbol;

/// A user's text as the content or an attribute of an SVG or HTML element.
fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// A name, without its middle if it is too long for a label.
fn shortened(name: Name) -> String {
    match name.as_str() {
        text if text.len() > 24 => format!("{}…{}", &text[..11], &text[text.len() - 12..]),
        text => text.to_owned(),
    }
}
