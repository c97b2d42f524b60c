//! The entries of a proof as data to draw.
//!
//! A *card* is the small board on which a paper shows one step of a proof: some stones, a move, and
//! the cells that must be empty or that are paired.

use super::Tiling;
use crate::syntax::{Cell, Colour};
use crate::text::Text;

/// One entry of a proof.
#[derive(Clone)]
pub(crate) struct Card {
    pub(crate) caption: Text,
    /// The whole entry, if its board is no grid. The fields below are then empty.
    pub(crate) tiling: Option<Tiling>,
    /// The bottom right cell of a board that is shown whole. Any other card shows only the part of
    /// the board that has something on it.
    pub(crate) board: Option<Cell>,
    pub(crate) stones: Vec<(Cell, Colour)>,
    /// The move that the entry makes.
    pub(crate) played: Option<(Cell, Colour)>,
    /// The cells that must be empty.
    pub(crate) shaded: Vec<Cell>,
    pub(crate) pairs: Vec<[Cell; 2]>,
}

/// Some cards, with all that says what they show.
#[derive(Clone)]
pub(crate) struct CardSheet {
    pub(crate) title: Text,
    /// The shapes that a player must make, in a game that has such shapes.
    pub(crate) shapes: Vec<Vec<Cell>>,
    pub(crate) cards: Vec<Card>,
    /// Sentences on how to read the cards.
    pub(crate) notes: Vec<Text>,
}

impl Card {
    /// Makes a card with nothing on it.
    pub(crate) fn new(caption: Text) -> Self {
        Self {
            caption,
            tiling: None,
            board: None,
            stones: Vec::new(),
            played: None,
            shaded: Vec::new(),
            pairs: Vec::new(),
        }
    }

    /// Returns each cell that has something on it.
    pub(super) fn cells(&self) -> Vec<Cell> {
        let mut cells = self.shaded.clone();
        cells.extend(self.stones.iter().chain(&self.played).map(|&(cell, _)| cell));
        cells.extend(self.pairs.iter().flatten());
        cells
    }
}
