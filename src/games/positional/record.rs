//! Writes a position as the settings of a record that starts in it.
//!
//! A proof starts with these lines, and its checker reads them in just this spelling and order.

use super::Positional;
use crate::draw::TileShape;
use crate::hypergraph::StoneGame;
use crate::hypergraph::settings::turn_settings;
use crate::syntax::{Colour, Place};
use crate::text::joined;

impl Positional {
    /// The lines from `game` on, each with its line end. The game must not be one of avoidance.
    pub(super) fn as_settings(&self) -> String {
        let cells = &self.terms.cells;
        let first = if self.player() == Colour::White { " first W" } else { "" };
        let mut lines = format!("game positional{}{first}\n", turn_settings(self));
        lines += &format!("cells [{}]\n", joined(cells.all(), ", "));
        for (owner, set) in self.terms.owned_sets() {
            let owner = owner.map(|owner| format!("{} ", owner.letter())).unwrap_or_default();
            lines += &format!("set {owner}[{}]\n", joined(cells.names_of(set), ", "));
        }
        if self.stone_count > 0 {
            let stones =
                self.placed_stones().map(|(cell, colour)| format!("{} {cell}", colour.letter()));
            lines += &format!("setup [{}]\n", joined(stones, ", "));
        }

        let layout = &self.terms.layout;
        if !matches!(layout.shape, TileShape::Squares | TileShape::List) {
            lines += &format!("tiling {}\n", layout.shape.name());
        }
        if layout.is_placed {
            for (name, &place) in cells.all().iter().zip(&layout.places) {
                lines += &format!("place {name} {}\n", Place::Point(place));
            }
        }
        lines
    }
}
