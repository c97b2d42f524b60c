//! Which positions lie on a shortest clearing of the empty board, at any size. [`Stages`] gives one
//! condition that is necessary and one that is sufficient, and a short search closes the gap.

use rustc_hash::FxHashSet;

use super::rules::Pebble;
use super::stages::{PEBBLES, Stages};
use crate::model::Rules;
use crate::search::{Decided, Search};

pub(super) struct Course<'a> {
    cells: u64,
    supply: u64,
    stages: Stages<'a>,
    /// Positions from which the clearing cannot be finished in time, with their turns.
    dead: FxHashSet<(Vec<u64>, u64)>,
}

fn pebbles(game: &Pebble) -> Vec<u64> {
    game.occupied().skip(1).collect()
}

impl<'a> Course<'a> {
    /// The board must be one that can be cleared.
    pub(super) fn new(game: &Pebble, search: &'a Search) -> Self {
        let (cells, supply) = (game.cells, game.capacity().min(game.cells));
        Self {
            cells,
            supply,
            stages: Stages::new(cells, supply, search),
            dead: FxHashSet::default(),
        }
    }

    /// Whether this position comes after `turns` turns of some shortest clearing; `None` if it has
    /// too many pebbles to tell.
    pub(super) fn has(&mut self, game: &Pebble, turns: u64) -> Decided<Option<bool>> {
        if self.supply == self.cells {
            return self.stages.fit(&pebbles(game), turns, true).map(Some);
        }
        let mut positions = vec![(game.clone(), turns)];
        let mut tried = Vec::new();
        while let Some((game, turns)) = positions.pop() {
            let key = (pebbles(&game), turns);
            if key.0.len() > PEBBLES {
                tried.iter().for_each(|key| _ = self.dead.remove(key));
                return Ok(None);
            } else if self.is_sure(&game, turns)? {
                tried.iter().for_each(|key| _ = self.dead.remove(key));
                return Ok(Some(true));
            } else if self.dead.insert(key.clone()) && self.stages.fit(&key.0, turns, false)? {
                // The lowest pebble that can be taken back is tried first, since its game is the
                // oldest.
                let mut moves = game.legal_moves().unwrap_or_default();
                moves.sort_by_key(|step| (!step.put, -step.cell));
                positions.extend(
                    moves.into_iter().filter_map(|step| Some((game.after(step)?, turns + 1))),
                );
                tried.push(key);
            }
        }
        Ok(Some(false))
    }

    /// Whether the games are in sequence, once each climb that is being tidied has been.
    fn is_sure(&mut self, game: &Pebble, turns: u64) -> Decided<bool> {
        let standing = pebbles(game);
        let mut tops = Vec::new();
        for run in standing.chunk_by(|below, above| below + 1 == *above) {
            let is_last = run.last() == standing.last();
            tops.extend(if is_last { run } else { &run[..usize::from(run[0] > 1)] });
        }
        let tidying = (standing.len() - tops.len()) as u64;
        Ok(self.stages.fit(&tops, turns + tidying, true)?
            || self.stages.fit(&standing, turns, true)?)
    }
}
