//! Perfect play in the pebble game. The way to it depends on the position.
//!
//! 1. **On the empty board**, Knill's recurrence (`super::optimum`) gives the fewest turns at any
//!    size, and `clearing` spells out the moves as they are read.
//! 2. **After best moves only**, what is left is the same total less the turns so far.
//!    `optimal_lines` tells at any size whether a position lies on a shortest clearing, by the
//!    conditions that `stages` derives from the recurrence.
//! 3. **Anywhere else**, `search` goes breadth first from both ends, on at most 64 cells.
//!
//! A *clearing* is a series of moves that ends with a pebble on the last cell alone. A board is
//! *possible* if its supply is enough for one.

mod clearing;
mod optimal_lines;
mod search;
mod stages;
#[cfg(test)]
mod tests;

use clearing::OptimalClearing;
use optimal_lines::OptimalLines;
use search::PathProblem;

use super::optimum::{fewest_turns, pebbles_needed};
use super::rules::{Pebble, PebbleMove};
use crate::model::{Best, Continuation, Outcome, Reasoned, Rules, Solver};
use crate::search::{Decided, Pacer, Search};
use crate::text::text;

impl Pebble {
    /// Returns whether the board can be cleared. Every position can be undone to the empty board,
    /// so this depends on the settings alone.
    fn is_possible(&self) -> bool {
        self.capacity() >= pebbles_needed(self.cells)
    }

    /// Returns whether the board is short enough for any position of it to be searched.
    pub(super) fn is_searchable(&self) -> bool {
        self.cells <= 64
    }

    /// Returns whether the board is not cleared yet, and can be.
    fn has_play_left(&self) -> bool {
        self.is_possible() && self.outcome() != Outcome::Cleared
    }

    /// Returns the shortest clearings of the empty board, if the moves so far are known to begin
    /// one.
    fn optimal_lines<'a>(&self, search: &'a Search) -> Decided<Option<OptimalLines<'a>>> {
        let mut lines = OptimalLines::new(self, search);
        let is_optimal_so_far = lines.pass_through(self)? == Some(true);
        Ok(is_optimal_so_far.then_some(lines))
    }

    /// Returns the fewest further turns, given `all`, the fewest from the empty board. The three
    /// cases are those of the module's list.
    fn turns_left(&self, all: u64, search: &Search) -> Decided<u64> {
        if self.placed == 0 {
            return Ok(all);
        }
        if self.optimal_lines(search)?.is_some() {
            return Ok(all - self.turns());
        }
        Ok(PathProblem::new(self)?.shortest_routes(search)?.turns)
    }

    /// Returns the moves of a shortest clearing from a position that has play left. They keep to
    /// the optimal lines as far as those can be followed, and come from a search after that.
    fn shortest_play(&self, search: &Search) -> Decided<Vec<PebbleMove>> {
        let mut game = self.clone();
        let mut moves = Vec::new();
        if let Some(mut lines) = self.optimal_lines(search)? {
            while let Some(&[mv]) = lines.next_moves(&game, 1)?.as_deref() {
                search.check()?;
                Pacer::new(search).hold(moves.len() * size_of::<PebbleMove>())?;
                moves.try_reserve(1)?;
                moves.push(mv);
                // `next_moves` gives only legal moves, so `after` does not fail.
                game = game.after(mv).unwrap_or(game);
            }
        }
        if game.has_play_left() {
            PathProblem::new(&game)?.append_shortest_route(&mut moves, search)?;
        }
        Ok(moves)
    }
}

impl Solver for Pebble {
    /// Gives the fewest further turns that clear the board, or why none do.
    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        if self.outcome() == Outcome::Cleared {
            return Ok(Reasoned::plain(Best::Turns(0)));
        }
        let Some(all) = fewest_turns(self.cells, self.capacity()) else {
            let cells = self.cells;
            let needed = pebbles_needed(cells);
            let reason = text!(
                "clearing {cells} cells takes at least {needed} pebbles",
                "{cells} マスをクリアするには石が {needed} 個以上必要です"
            );
            return Ok(Reasoned::because(Best::Impossible, Some(reason)));
        };
        Ok(Reasoned::plain(Best::Turns(self.turns_left(all, search)?)))
    }

    fn best_moves(&self, search: &Search) -> Decided<Vec<PebbleMove>> {
        if !self.has_play_left() {
            return Ok(Vec::new());
        }
        if self.placed == 0 {
            // The empty board has no other legal move.
            return Ok(vec![PebbleMove { cell: 1, is_put: true }]);
        }
        if let Some(mut lines) = self.optimal_lines(search)?
            && let Some(moves) = lines.next_moves(self, usize::MAX)?
        {
            return Ok(moves);
        }
        PathProblem::new(self)?.first_moves(search)
    }

    fn best_play(&self, search: &Search) -> Decided<Option<Continuation<PebbleMove>>> {
        let play = if !self.has_play_left() {
            Vec::new().into()
        } else if self.placed == 0 {
            // The moves are made only as they are read, since there can be too many to hold.
            Continuation::lazy(OptimalClearing::new(self.cells, self.capacity()))
        } else {
            self.shortest_play(search)?.into()
        };
        Ok(Some(play))
    }

    /// There is no guess for a hint to fall back on, since nothing short of a search tells a good
    /// move here from a bad one.
    fn guess(&self, _: &Search) -> Option<PebbleMove> {
        None
    }
}
