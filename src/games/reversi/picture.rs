//! Draws a position as a grid with its links, and says what tapping cells means.
//!
//! A *pair* is the two quantum stones of one move, and is drawn as a *link* between their cells. A
//! cycle of links is *pending* until a player chooses how it collapses, and its *branches* are the
//! other cells that are linked to it.

use super::messages;
use super::rules::{Reversi, ReversiEvent, ReversiMove};
use crate::draw::{Grid, Highlight, Link, Picture, Stone};
use crate::model::Pictures;
use crate::search::Bits;
use crate::syntax::Place;
use crate::text::Text;

impl Pictures for Reversi {
    /// Draws the position, and highlights what the `events` did. They are the stages of a whole
    /// move, or just one if each stage gets its own picture.
    fn picture(&self, events: &[ReversiEvent]) -> Picture {
        let mut grid = self.grid();
        let mut highlight = |index: usize, highlight| grid.spots[index].mark = Some(highlight);
        for event in events {
            match *event {
                // A pair that has closed a cycle is shown as part of that.
                ReversiEvent::Paired([one, other]) if self.pending().is_none() => {
                    highlight(one, Highlight::Placed);
                    highlight(other, Highlight::Placed);
                }
                ReversiEvent::Chosen(cell) | ReversiEvent::Settled { cell, .. } => {
                    highlight(cell, Highlight::Placed);
                }
                ReversiEvent::Flipped { cells, .. } => {
                    for cell in cells.cells() {
                        highlight(cell, Highlight::Flipped);
                    }
                }
                // The branches are shown only when their stage has a picture to itself.
                ReversiEvent::Spread if events.len() == 1 => {
                    for cell in self.branches() {
                        highlight(cell, Highlight::Cycle);
                    }
                }
                ReversiEvent::Paired(_) | ReversiEvent::CycleClosed | ReversiEvent::Spread => {}
            }
        }
        Picture::Grid(grid)
    }

    /// Gives the move that the taps so far in the playground mean, legal or not, or none if another
    /// tap must follow.
    fn tapped(&self, places: &[Place]) -> Vec<ReversiMove> {
        let cells = Vec::from_iter(places.iter().filter_map(|place| place.cell()));
        match cells[..] {
            [] => Vec::new(),
            [cell] if self.pending().is_some() => vec![ReversiMove::Choose(cell)],
            // This is the first cell of a pair, so another tap must follow.
            [cell] if self.free > 1 && self.free_index(cell).is_ok() => Vec::new(),
            // This is the last free cell, or else one that the rules will refuse with a reason.
            [cell] => vec![ReversiMove::Pair(cell, cell)],
            [one, .., other] => vec![ReversiMove::Pair(one.min(other), one.max(other))],
        }
    }

    /// Gives the caption for one stage of a move, such as "a1 flips b2".
    fn narrate(&self, event: &ReversiEvent) -> Option<Text> {
        messages::narrate(self, *event)
    }
}

impl Reversi {
    /// Returns the stones and the links, with any pending cycle highlighted.
    pub(super) fn grid(&self) -> Grid {
        let mut grid = Grid::new(self.width, self.height);
        for (spot, stone) in grid.spots.iter_mut().zip(&self.stones) {
            spot.stone = stone.map(|colour| Stone { colour, number: None });
        }
        let cycle = if self.pending().is_some() { self.entanglement.cycle() } else { Vec::new() };
        for pair in &self.entanglement.pairs {
            let number = pair.number;
            let colour = self.first.at_move(number);
            // In the middle of a collapse, one end of a pair may already be taken.
            let is_free = |&end: &usize| self.stones[end].is_none();
            for end in pair.ends.into_iter().filter(is_free) {
                grid.spots[end].quantum.push((colour, number));
            }
            if pair.ends.iter().all(is_free) {
                let in_cycle = pair.ends.iter().all(|end| cycle.contains(end));
                let ends = pair.ends.map(|end| self.cell(end));
                grid.links.push(Link { ends, number, in_cycle });
            }
        }
        grid.mark(cycle.into_iter().map(|index| self.cell(index)), Highlight::Cycle);
        grid
    }
}
