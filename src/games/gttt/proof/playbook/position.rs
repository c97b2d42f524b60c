//! A position on a board of any size, in the checker's terms.
//!
//! A *need* of a player's is the empty cells of a placement in which the other player has no stone.

use std::collections::BTreeMap;

use super::super::checker::{Coord, ProofGame};
use super::Instruction;
use crate::games::gttt::limits::LARGEST_SHAPE;
use crate::hypergraph::proof::checker::{Player, Turn};
use crate::hypergraph::proof::playbook::turn_of;
use crate::hypergraph::proof::reader::player_of;
use crate::search::{Decided, Guarantee, Pacer, PlainPosition};
use crate::syntax::{Cell, Colour};

/// The stones on the board, and whose turn it is.
pub(super) struct CoordPosition {
    pub(super) stones: BTreeMap<Coord, Player>,
    pub(super) turn: Turn,
}

/// The cell that the checker, which counts from 0, calls `coord`.
pub(super) fn cell_at(coord: Coord) -> Cell {
    Cell::new(coord.x + 1, coord.y + 1)
}

/// What the checker calls `cell`.
pub(crate) fn coord_of(cell: Cell) -> Coord {
    Coord { x: cell.x - 1, y: cell.y - 1 }
}

impl CoordPosition {
    pub(super) fn new(position: &PlainPosition) -> Self {
        let stone = |&(cell, colour): &(Cell, Colour)| (coord_of(cell), player_of(colour));
        Self { stones: position.stones.iter().map(stone).collect(), turn: turn_of(position) }
    }

    /// The player who has a stone on `cell`, if either has.
    pub(super) fn owner(&self, cell: Coord) -> Option<Player> {
        self.stones.get(&cell).copied()
    }

    /// The cells on which `player` has a stone.
    pub(super) fn stones_of(&self, player: Player) -> Vec<Coord> {
        let own = self.stones.iter().filter(|&(_, &owner)| owner == player);
        own.map(|(&cell, _)| cell).collect()
    }

    /// The win of `player`, if they are to move and this turn is enough for a placement. No proof
    /// writes such a win down, since the checker sees it for itself.
    pub(super) fn win_in_this_turn(
        &self,
        rules: &ProofGame,
        player: Player,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Option<Instruction>> {
        if self.turn.player != player || !rules.can_win(player) {
            return Ok(None);
        }
        let Some(need) = self.smallest_need(rules, player, pacer)? else { return Ok(None) };
        let stones = need.len() as u64;
        if stones > self.turn.stones_left {
            return Ok(None);
        }
        let guarantee = Guarantee::WinWithin(stones);
        Ok(Some(Instruction { guarantee, cell: need.first().copied() }))
    }

    /// A need of `player` that has the fewest cells, unless they have no need.
    pub(super) fn smallest_need(
        &self,
        rules: &ProofGame,
        player: Player,
        pacer: &mut Pacer<'_>,
    ) -> Decided<Option<Vec<Coord>>> {
        let mut smallest: Option<Vec<Coord>> = None;
        for start in self.cells_to_search_from(rules, player) {
            pacer.add(rules.cells_of_shapes)?;
            for mut placement in rules.placements_through(start) {
                if placement.iter().any(|&cell| self.owner(cell) == Some(player.other())) {
                    continue;
                }
                placement.retain(|&cell| self.owner(cell).is_none());
                if smallest.as_ref().is_none_or(|smallest| placement.len() < smallest.len()) {
                    smallest = Some(placement);
                }
            }
        }
        Ok(smallest)
    }

    /// Some cells, through one of which goes a placement with the smallest need of `player`.
    fn cells_to_search_from(&self, rules: &ProofGame, player: Player) -> Vec<Coord> {
        if let Some(size) = rules.size {
            return size.cells().collect();
        }
        // On the infinite board, the placements that have none of the player's stones are no better
        // than those through one cell that is out of every stone's reach.
        let mut cells = self.stones_of(player);
        let rightmost = self.stones.keys().map(|cell| cell.x).max();
        cells.push(Coord { x: rightmost.map_or(0, |x| x + LARGEST_SHAPE as i64), y: 0 });
        cells
    }
}
