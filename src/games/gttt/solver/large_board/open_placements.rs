//! Finds the placements that a player could still finish near some cells of a large board.
//!
//! Such a board has too many placements to list, so a window and the refuter make their sets from
//! these.

use rustc_hash::FxHashSet;

use crate::games::gttt::{Animal, Gttt};
use crate::hypergraph::StoneGame;
use crate::search::{Decided, Pacer};
use crate::syntax::{Cell, Colour};

/// A placement in which the other player has no stone.
pub(super) struct OpenPlacement {
    /// The cells that the player still needs.
    pub(super) empty: Vec<Cell>,
    /// The cells that the player has.
    pub(super) held: Vec<Cell>,
}

impl Gttt {
    /// The placements through the stones of `player` that they could finish with `moves` more.
    pub(super) fn started_placements(
        &self,
        player: Colour,
        moves: u32,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Vec<OpenPlacement>> {
        self.open_placements(player, &self.stones.of(player), moves, pacer)
    }

    /// The placements through any of `cells` that `player` could finish with `moves` stones, those
    /// that need fewest first. On a board with joined edges some may come twice.
    pub(super) fn open_placements(
        &self,
        player: Colour,
        cells: &[Cell],
        moves: u32,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Vec<OpenPlacement>> {
        let mut found = Vec::new();
        if !self.has_sets(player) {
            return Ok(found);
        }
        let size = self.terms.smallest_shape() as usize;
        // A placement through one of these cells has been found already.
        let mut done = FxHashSet::default();
        for &cell in cells {
            pacer.add(200 * self.terms.placements_per_cell * size)?;
            for (shape, corner) in self.terms.shapes_through(cell) {
                let missing = self.missing_stones(player, shape, corner, &done);
                if missing.is_some_and(|missing| missing <= moves)
                    && let Some(mut empty) = self.terms.board.place(shape, corner)
                {
                    let held = empty.extract_if(.., |cell| self.stone(*cell).is_some()).collect();
                    found.push(OpenPlacement { empty, held });
                }
            }
            done.insert(cell);
            pacer.hold(found.len() * (80 + 16 * size))?;
        }
        found.sort_by_key(|placement| placement.empty.len());
        Ok(found)
    }

    /// How many more stones `player` needs to cover `shape` at `corner`. It is `None` if the shape
    /// leaves the board, or meets a stone of the other player's or one of the `excluded` cells.
    fn missing_stones(
        &self,
        player: Colour,
        shape: &Animal,
        corner: Cell,
        excluded: &FxHashSet<Cell>,
    ) -> Option<u32> {
        let mut missing = 0;
        for part in &shape.cells {
            let cell = self.terms.board.locate(corner.offset(part.x, part.y))?;
            let stone = self.stone(cell);
            if stone == Some(player.other()) || excluded.contains(&cell) {
                return None;
            }
            missing += u32::from(stone.is_none());
        }
        Some(missing)
    }
}
