//! Figures for print. Stones are shapes, and nothing depends on colour.
//!
//! Everything here makes a [`Drawing`], a list of simple elements at known places. `grid`,
//! `tiling`, `track` and `network` draw positions; `card`, `chart`, `plot`, `table` and `tree` draw more
//! than one; `arrange` and `handout` put drawings and text together; and `svg` and `tikz` write the result.

mod arrange;
mod axes;
mod card;
mod chart;
mod drawing;
mod geometry;
mod grid;
mod handout;
mod layers;
mod network;
mod paint;
mod plot;
mod svg;
mod table;
mod tikz;
mod tiling;
mod track;
mod track_rows;
mod tree;

use super::Picture;
use crate::text::Language;

pub(crate) use card::card_sheet;
pub(crate) use chart::chart;
pub(crate) use drawing::Drawing;
pub(crate) use grid::{grid_amid_copies, shape};
pub(crate) use plot::{Plot, PlotAxis, Series};
pub(crate) use table::table;
pub(crate) use track_rows::track_in_rows;
pub(crate) use tree::tree;

/// Draws a position.
pub(crate) fn picture(picture: &Picture, language: Language) -> Drawing {
    match picture {
        Picture::Grid(board) => grid::grid(board),
        Picture::Tiling(cells) => tiling::tiling(cells),
        Picture::Network(nodes) => network::network(nodes),
        Picture::Track(cells) => track::track(cells, language),
    }
}
