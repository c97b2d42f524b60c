//! Tells which positions lie on a shortest clearing of the empty board, at any size. [`Stages`]
//! gives one condition that is necessary and one that is sufficient, and a short search closes the
//! gap between them.
//!
//! A *clearing* is a series of moves that ends with a pebble on the last cell alone, and an
//! *optimal line* is a shortest one. The solver uses this to go on from a record of best moves, on
//! a board that is too long to search. `stages` sees a clearing as nested *subgames*. The
//! sufficient condition is that a position arises with them in sequence, and the necessary one is
//! that it could arise with them overlapping.

use rustc_hash::FxHashSet;

use super::super::rules::{Pebble, PebbleMove};
use super::stages::{Interleaving, MOST_PEBBLES, Stages};
use crate::model::Rules;
use crate::search::{Decided, Search};

/// The shortest clearings of one board.
pub(super) struct OptimalLines<'a> {
    /// Whether there is a pebble for every cell, so that the clearing is straight up and down.
    is_straight: bool,
    stages: Stages<'a>,
    /// Positions from which the clearing cannot be finished in time, each as its pebbled cells and
    /// its turns.
    dead_ends: FxHashSet<(Vec<u64>, u64)>,
}

impl<'a> OptimalLines<'a> {
    /// Prepares to judge positions on the board of `game`, whose supply must be enough to clear it.
    pub(super) fn new(game: &Pebble, search: &'a Search) -> Self {
        let supply = game.capacity().min(game.cells);
        Self {
            is_straight: supply == game.cells,
            stages: Stages::new(game.cells, supply, search),
            dead_ends: FxHashSet::default(),
        }
    }

    /// Returns the first `wanted` legal moves after which `game` is on a shortest clearing, or
    /// `None` if one of the moves cannot be judged.
    pub(super) fn next_moves(
        &mut self,
        game: &Pebble,
        wanted: usize,
    ) -> Decided<Option<Vec<PebbleMove>>> {
        let mut moves = Vec::new();
        for mv in game.legal_moves().unwrap_or_default() {
            if moves.len() == wanted {
                break;
            }
            let Some(after) = game.after(mv) else { continue };
            match self.pass_through(&after)? {
                Some(true) => moves.push(mv),
                Some(false) => {}
                None => return Ok(None),
            }
        }
        Ok(Some(moves))
    }

    /// Returns whether some shortest clearing has the position of `game` after as many turns as
    /// `game` has had, or `None` if there are too many pebbles in play to tell.
    ///
    /// It searches depth first through positions that meet the necessary condition, for one that
    /// meets the sufficient condition.
    pub(super) fn pass_through(&mut self, game: &Pebble) -> Decided<Option<bool>> {
        if self.is_straight {
            let pebbles = Vec::from_iter(game.pebbled_cells());
            return Ok(Some(self.stages.allow(
                &pebbles,
                game.turns(),
                Interleaving::Sequential,
            )?));
        }
        let mut stack = vec![game.clone()];
        let mut expanded = Vec::new();
        let answer = loop {
            let Some(game) = stack.pop() else { return Ok(Some(false)) };
            let pebbles = Vec::from_iter(game.pebbled_cells());
            let turns = game.turns();
            if pebbles.len() > MOST_PEBBLES {
                break None;
            }
            if self.surely_pass_through(&pebbles, turns)? {
                break Some(true);
            }
            self.dead_ends.try_reserve(1)?;
            let is_new = self.dead_ends.insert((pebbles.clone(), turns));
            if is_new && self.stages.allow(&pebbles, turns, Interleaving::Any)? {
                // The lowest pebble that can be taken back is tried first, since its subgame is the
                // oldest. So it goes on the stack last.
                let mut moves = game.legal_moves().unwrap_or_default();
                moves.sort_by_key(|mv| (!mv.is_put, -mv.cell));
                stack.extend(moves.into_iter().filter_map(|mv| game.after(mv)));
                expanded.push((pebbles, turns));
            }
        };
        // The search did not fail, so the positions on its way are not known to be dead ends.
        for position in &expanded {
            self.dead_ends.remove(position);
        }
        Ok(answer)
    }

    /// Tests the sufficient condition: the subgames are in sequence, either now or once every climb
    /// that is being tidied has been. To *tidy* a climb is to take back the pebbles that it left
    /// below its top. For example, pebbles on 1, 2 and 5 are tidied to 5 alone.
    fn surely_pass_through(&mut self, pebbles: &[u64], turns: u64) -> Decided<bool> {
        // Of each run of adjacent pebbles but the last, tidying leaves only the lowest, and none of
        // a run from cell 1.
        let mut tidied = Vec::new();
        for run in pebbles.chunk_by(|below, above| below + 1 == *above) {
            if run.last() == pebbles.last() {
                tidied.extend(run);
            } else if run[0] > 1 {
                tidied.push(run[0]);
            }
        }
        let turns_when_tidied = turns + (pebbles.len() - tidied.len()) as u64;
        Ok(self.stages.allow(&tidied, turns_when_tidied, Interleaving::Sequential)?
            || self.stages.allow(pebbles, turns, Interleaving::Sequential)?)
    }
}
