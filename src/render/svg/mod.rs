//! Figures for print. Stones are shapes, and nothing depends on colour.

mod drawing;
mod grid;
mod pebbles;
mod plot;

pub(crate) use drawing::Drawing;
pub(crate) use grid::{grid, shape};
pub(crate) use pebbles::chart;
pub(crate) use plot::{Plot, Series};

use crate::picture::Picture;
use crate::vocabulary::Language;

pub(crate) fn picture(picture: &Picture, copies: bool, language: Language) -> Drawing {
    match picture {
        Picture::Grid(board) => grid(board, copies),
        Picture::Track(track) => pebbles::track(track, language),
    }
}
