//! Figures for print. Stones are shapes, and nothing depends on colour.

mod arrange;
mod chart;
mod drawing;
mod frame;
mod grid;
mod layers;
mod network;
mod paint;
mod plot;
mod svg;
mod table;
mod tikz;
mod track;
mod tree;

use super::Picture;
use crate::text::Language;

pub(crate) use chart::chart;
pub(crate) use drawing::Drawing;
pub(crate) use grid::{grid, shape};
pub(crate) use plot::{Plot, Series};
pub(crate) use table::table;
pub(crate) use tree::tree;

pub(crate) fn picture(picture: &Picture, copies: bool, language: Language) -> Drawing {
    match picture {
        Picture::Grid(board) => grid(board, copies),
        Picture::Network(nodes) => network::network(nodes),
        Picture::Track(stretch) => track::track(stretch, language),
    }
}
