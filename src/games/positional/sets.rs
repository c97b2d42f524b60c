//! The game as one of stones on a hypergraph, from which it gets its solver and its explanations.

use super::Positional;
use crate::hypergraph::explanation::OwnArguments;
use crate::hypergraph::{StoneGame, TurnSizes, composition};
use crate::model::Composition;
use crate::search::{Decided, Pacer, Search};
use crate::syntax::{Colour, Name, Place};
use crate::text::{Text, text};

/// About the machine operations that it takes to copy a cell's name, and later to look it up.
const WORK_PER_CELL: usize = 100;

impl StoneGame for Positional {
    fn set_noun() -> Text {
        text!("set", "集合")
    }

    fn cell_at(place: &Place) -> Option<Name> {
        match place {
            Place::Name(name) => Some(name.clone()),
            _ => None,
        }
    }

    fn place_of(cell: &Name) -> Place {
        Place::Name(cell.clone())
    }

    fn turn_sizes(&self) -> TurnSizes {
        self.terms.turns
    }

    fn first(&self) -> Colour {
        self.terms.first
    }

    fn is_avoidance(&self) -> bool {
        self.terms.is_avoidance
    }

    fn has_sets(&self, player: Colour) -> bool {
        !self.terms.sets_of(player).is_empty()
    }

    fn has_same_sets(&self) -> bool {
        self.terms.has_same_sets
    }

    fn cell_count(&self) -> Option<usize> {
        Some(self.stones.len())
    }

    fn stone_count(&self) -> usize {
        self.stone_count
    }

    fn completed_set(&self) -> Option<Vec<Name>> {
        self.completed.as_ref().map(|set| self.terms.cells.names_of(&set.cells))
    }

    fn open_sets(&self, player: Colour, search: &Search) -> Decided<Vec<Vec<Name>>> {
        let mut pacer = Pacer::new(search);
        let mut open = Vec::new();
        for set in self.terms.sets_of(player) {
            pacer.add(WORK_PER_CELL * set.len())?;
            if set.iter().all(|&cell| self.owner(cell) != Some(player.other())) {
                open.push(self.terms.cells.names_of(set));
            }
        }
        Ok(open)
    }

    fn is_empty(&self, cell: &Name) -> bool {
        self.terms.cells.index(cell).is_some_and(|cell| self.owner(cell).is_none())
    }

    fn threatened_set(&self, player: Colour, threat: &Name) -> Option<Vec<Name>> {
        let threat = self.terms.cells.index(threat)?;
        let would_hold = |&cell: &usize| cell == threat || self.owner(cell) == Some(player);
        let set = self.terms.sets_through(player, threat).find(|set| set.iter().all(would_hold))?;
        Some(self.terms.cells.names_of(set))
    }

    fn are_neighbours(&self, one: &Name, other: &Name) -> bool {
        let place_of = |name| Some(self.terms.layout.places[self.terms.cells.index(name)?]);
        let (Some(one), Some(other)) = (place_of(one), place_of(other)) else { return false };
        one.x.abs_diff(other.x) <= 1 && one.y.abs_diff(other.y) <= 1
    }
}

impl OwnArguments for Positional {}

impl Composition for Positional {
    fn is_obvious(&self, cell: Name) -> bool {
        composition::is_obvious(self, &cell)
    }

    fn lookahead(&self, search: &Search) -> Decided<Option<u64>> {
        composition::lookahead(self, search)
    }
}
