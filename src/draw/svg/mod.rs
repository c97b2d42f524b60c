//! Figures for print. Stones are shapes, and nothing depends on colour.

mod chart;
mod drawing;
mod grid;
mod layers;
mod network;
mod plot;
mod track;

use super::Picture;
use crate::text::Language;

pub(crate) use chart::chart;
pub(crate) use drawing::Drawing;
pub(crate) use grid::{grid, shape};
pub(crate) use plot::{Plot, Series};

pub(crate) fn picture(picture: &Picture, copies: bool, language: Language) -> Drawing {
    match picture {
        Picture::Grid(board) => grid(board, copies),
        Picture::Network(nodes) => network::network(nodes),
        Picture::Track(stretch) => track::track(stretch, language),
    }
}

/// A picture for a front end, in which each cell carries its name.
pub(crate) fn named_picture(shown: &Picture, language: Language) -> Drawing {
    picture(shown, false, language).with_names()
}
