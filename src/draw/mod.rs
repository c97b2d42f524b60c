//! A picture as data, and its back ends: text, SVG and HTML.

mod chart;
mod grid;
pub(crate) mod html;
mod picture;
mod surface;
pub(crate) mod svg;
mod terminal;
mod words;

use crate::text::printable;

pub(crate) use chart::Chart;
pub(crate) use grid::{Edges, Grid, Link, Mark, Spot, Stone};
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
