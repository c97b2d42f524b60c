//! Pictures, and the back ends that show them.
//!
//! A game describes a position as a [`Picture`], which is plain data. `terminal` prints a picture
//! as text, and `words` describes it for someone who cannot see it. `vector` lays it out as a
//! drawing, which can be written as SVG or TikZ. `html` and `latex` put drawings and text together
//! in pages.

mod card;
mod chart;
mod grid;
mod handout;
pub(crate) mod html;
pub(crate) mod latex;
mod length;
mod network;
mod picture;
mod surface;
mod terminal;
mod tiling;
pub(crate) mod vector;
mod words;

use crate::syntax::Name;
use crate::text::printable;

pub(crate) use card::{Card, CardSheet};
pub(crate) use chart::{Change, Chart};
pub(crate) use grid::{BoardArea, Edges, Grid, Highlight, Link, PairLabel, Spot, Stone};
pub(crate) use handout::{Handout, HandoutSection};
pub(crate) use length::Length;
pub(crate) use network::{Holding, Network, Vertex};
pub(crate) use picture::{Picture, Track};
pub(crate) use surface::Surface;
pub(crate) use tiling::{Tile, TileShape, Tiling};
pub(crate) use words::Symbol;

/// Escapes a user's text for the content or an attribute of an SVG or HTML element.
fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

/// Returns a node's or a cell's name as a label, without its middle if it is too long. Names are ASCII, so they
/// can be cut at any byte.
fn shortened(name: &Name) -> String {
    let name = name.as_str();
    if name.len() <= 24 {
        return name.to_owned();
    }
    let head = &name[..11];
    let tail = &name[name.len() - 12..];
    format!("{head}…{tail}")
}
