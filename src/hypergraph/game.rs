//! What a game of stones on a hypergraph must say of itself, and what follows from that.
//!
//! A set is *open* to its player if the other has no stone in it, and its *need* is its empty cells.
//! A *threat* is a need of one cell, and a *fork* is a cell on which a stone would make two threats.
//! In a game of *avoidance*, whoever completes a set loses.

use std::collections::{BTreeMap, BTreeSet};

use super::solver::{Analysis, LiveAnalysis, guess};
use super::{TurnSizes, TurnState};
use crate::model::{Facts, Notation, Outcome, Pictures};
use crate::search::{Decided, Search};
use crate::syntax::{Colour, Place};
use crate::text::Text;

/// A position of a game in which each move is a stone on a cell, and is known by that cell.
pub(crate) trait StoneGame: Notation + Facts + Pictures {
    /// What the game's own sentences call one of its sets.
    fn set_noun() -> Text;

    /// The cell that a claim calls `place`, if a cell could have that name.
    fn cell_at(place: &Place) -> Option<Self::Move>;

    /// What a claim calls `cell`.
    fn place_of(cell: &Self::Move) -> Place;

    fn turn_sizes(&self) -> TurnSizes;

    /// The player who had the first turn.
    fn first(&self) -> Colour;

    /// Whether completing a set loses.
    fn is_avoidance(&self) -> bool;

    /// Whether `player` has any sets, open or not.
    fn has_sets(&self, player: Colour) -> bool;

    /// Whether every set is both players'.
    fn has_same_sets(&self) -> bool;

    /// The number of cells, unless the board is infinite.
    fn cell_count(&self) -> Option<usize>;

    /// The number of stones, with those of the setup.
    fn stone_count(&self) -> usize;

    /// The cells of the set that has ended the game, if one has.
    fn completed_set(&self) -> Option<Vec<Self::Move>>;

    /// The sets of `player` that are open, on a finite board. Each is given whole, and all
    /// have their cells in one order.
    fn open_sets(&self, player: Colour, search: &Search) -> Decided<Vec<Vec<Self::Move>>>;

    /// Whether `cell`, which must be on the board, has no stone.
    fn is_empty(&self, cell: &Self::Move) -> bool;

    /// A set that a stone of `player` on the empty cell `threat` would complete.
    fn threatened_set(&self, player: Colour, threat: &Self::Move) -> Option<Vec<Self::Move>>;

    /// Whether two cells touch, and so make a pair that is easy to see.
    fn are_neighbours(&self, one: &Self::Move, other: &Self::Move) -> bool;

    /// What decides the game's positions, unless it is one of avoidance. By default that is a
    /// search of the cells that still matter.
    fn analysis<'a>(search: &'a Search) -> Box<dyn Analysis<Self> + 'a> {
        Box::new(LiveAnalysis::new(search))
    }

    /// The legal moves, likeliest first by rule of thumb. An infinite board gives only some.
    fn ranked_moves(&self, search: &Search) -> Vec<Self::Move> {
        guess::ranked_moves(self, search)
    }

    /// The move to play when there is no exact answer.
    fn likeliest_move(&self, search: &Search) -> Option<Self::Move> {
        self.ranked_moves(search).into_iter().next()
    }

    /// The ranked moves without those that have been `shown`. A game that knows its symmetries also
    /// leaves out each move that is like an earlier one.
    fn distinct_moves(&self, shown: &[Self::Move], search: &Search) -> Vec<Self::Move> {
        let mut moves = self.ranked_moves(search);
        moves.retain(|cell| !shown.contains(cell));
        moves
    }

    /// Whether the game can have too many threats to list.
    fn has_endless_threats(&self) -> bool {
        false
    }

    /// The need of each set that is open to `player`, on a finite board.
    fn open_needs(&self, player: Colour, search: &Search) -> Decided<Vec<Vec<Self::Move>>> {
        let mut needs = self.open_sets(player, search)?;
        for need in &mut needs {
            need.retain(|cell| self.is_empty(cell));
        }
        Ok(needs)
    }

    /// The needs of at most `most` cells that `player` has. There are none once the game is over.
    fn short_needs(
        &self,
        player: Colour,
        most: usize,
        search: &Search,
    ) -> Decided<BTreeSet<Vec<Self::Move>>> {
        if self.outcome() != Outcome::Open {
            return Ok(BTreeSet::new());
        }
        let needs = self.open_needs(player, search)?;
        Ok(needs.into_iter().filter(|need| need.len() <= most).collect())
    }

    /// The threats of `player`, sorted.
    fn threats_of(&self, player: Colour, search: &Search) -> Decided<Vec<Self::Move>> {
        Ok(self.short_needs(player, 1, search)?.into_iter().flatten().collect())
    }

    /// The forks of `player`, sorted.
    fn forks_of(&self, player: Colour, search: &Search) -> Decided<Vec<Self::Move>> {
        let mut threats_made: BTreeMap<Self::Move, usize> = BTreeMap::new();
        let needs = self.short_needs(player, 2, search)?;
        for cell in needs.into_iter().filter(|need| need.len() == 2).flatten() {
            *threats_made.entry(cell).or_default() += 1;
        }
        threats_made.retain(|_, count| *count > 1);
        Ok(threats_made.into_keys().collect())
    }

    /// The player who places the stone that follows so many `moves`.
    #[inline]
    fn player_after(&self, moves: u64) -> Colour {
        let first = self.first();
        if self.turn_sizes().after(first, moves).is_ours { first } else { first.other() }
    }

    /// The player who places the next stone.
    #[inline]
    fn player(&self) -> Colour {
        self.player_after(self.turns())
    }

    /// The player who placed the last stone. Before any move, it is the one who does not start.
    fn last_player(&self) -> Colour {
        match self.turns().checked_sub(1) {
            Some(earlier_moves) => self.player_after(earlier_moves),
            None => self.first().other(),
        }
    }

    /// Whose turn it is, as `player` sees it.
    fn turn_state(&self, player: Colour) -> TurnState {
        let turn = self.turn_sizes().after(self.first(), self.turns());
        if player == self.first() { turn } else { turn.swapped() }
    }

    /// Whether the players place one stone each from here on.
    fn alternates(&self) -> bool {
        self.turn_state(self.first()).alternates()
    }

    /// How many of the next so many `stones` are those of `player`.
    fn stones_among_next(&self, stones: usize, player: Colour) -> u64 {
        self.turn_state(player).ours_among_next(stones).into()
    }

    /// The player who wins when `holder` completes a set.
    fn winner_by_set_of(&self, holder: Colour) -> Colour {
        if self.is_avoidance() { holder.other() } else { holder }
    }

    /// Whether the rules give `player` any way to win.
    fn can_win(&self, player: Colour) -> bool {
        self.has_sets(if self.is_avoidance() { player.other() } else { player })
    }

    /// Whether *strategy stealing* applies: the first player could place any stone, and then follow
    /// a winning strategy of the second's. That needs an empty board, one stone a turn, the same
    /// sets for both, and that a stone never hurts its owner.
    fn can_steal_a_strategy(&self) -> bool {
        self.stone_count() == 0 && self.alternates() && self.has_same_sets() && !self.is_avoidance()
    }

    /// The players who might win, the mover first.
    fn contenders(&self) -> Vec<Colour> {
        let mut contenders = vec![self.player()];
        if !self.can_steal_a_strategy() {
            contenders.push(self.player().other());
        }
        contenders.retain(|&player| self.can_win(player));
        contenders
    }
}
