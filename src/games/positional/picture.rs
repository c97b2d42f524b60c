//! A position as a picture of tiles.

use super::Positional;
use crate::draw::{Highlight, PairLabel, Picture, Spot, Tile, Tiling};
use crate::hypergraph::StoneGame;
use crate::model::{FactValue, Illustration, Notation, Pictures};
use crate::syntax::{CellPair, Name, Place};

/// The most threats whose sets are drawn, since more would hide one another.
const MOST_SETS_SHOWN: usize = 8;

impl Pictures for Positional {
    /// Draws the position. Each event is the cell of a new stone, and the last one is marked.
    fn picture(&self, events: &[usize]) -> Picture {
        let mut tiling = self.empty_tiling();
        for (tile, &stone) in tiling.tiles.iter_mut().zip(&self.stones) {
            tile.spot.stone = stone;
        }
        tiling.mark(events.last().copied(), Highlight::Placed);
        if let Some(set) = &self.completed {
            tiling
                .mark(set.cells.iter().copied(), Highlight::of_completed_set(self.is_avoidance()));
        }
        Picture::Tiling(tiling)
    }

    fn illustrate(&self, picture: &mut Picture, illustration: &Illustration) {
        let Picture::Tiling(tiling) = picture else { return };
        match &illustration.value {
            FactValue::Moves(threats) => {
                self.show_threats(tiling, &Vec::from_iter(threats.iter().filter_map(Self::read)));
            }
            FactValue::Pairs(pairs) => self.show_pairs(tiling, pairs),
            _ => {}
        }
    }

    fn tapped(&self, places: &[Place]) -> Vec<Name> {
        places.iter().filter_map(Self::cell_at).collect()
    }
}

impl Positional {
    /// The board with no stones. Its tiles are in the order of the cells.
    pub(super) fn empty_tiling(&self) -> Tiling {
        let layout = &self.terms.layout;
        let cells = self.terms.cells.all().iter().zip(&layout.places);
        let tile =
            |(name, &place): (&Name, _)| Tile { name: name.clone(), place, spot: Spot::default() };
        Tiling {
            lines: layout.lines.clone(),
            ..Tiling::new(layout.shape, cells.map(tile).collect())
        }
    }

    fn indices_of(&self, names: &[Name]) -> Vec<usize> {
        names.iter().filter_map(|name| self.terms.cells.index(name)).collect()
    }

    fn show_threats(&self, tiling: &mut Tiling, threats: &[Name]) {
        tiling.mark(self.indices_of(threats), Highlight::Threat);
        for threat in threats.iter().take(MOST_SETS_SHOWN) {
            if let Some(set) = self.threatened_set(self.last_player(), threat) {
                tiling.threatened.push(self.indices_of(&set));
            }
        }
    }

    fn show_pairs(&self, tiling: &mut Tiling, pairs: &[CellPair]) {
        for (number, CellPair(places)) in pairs.iter().enumerate() {
            for cell in self.indices_of(&self.tapped(places)) {
                tiling.tiles[cell].spot.pair_label = Some(PairLabel(number));
            }
        }
    }
}
