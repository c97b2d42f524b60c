//! Which positions lie on a shortest clearing of the empty board, at any size.
//!
//! In a shortest clearing of n cells with S pebbles, let m be the highest that the lowest pebble ever stands
//! while all S are in play, or 1 if they never are. The cells above m never hold all S. After that moment,
//! nor do the cells up to m, or all that was done above them would have been in vain. So the play is three
//! games, interleaved: the climb to m with S pebbles, its undoing with S − 1, and the rest with S − 1. By
//! Knill's recurrence each is itself shortest, and m is a best split. By induction, a game begins with a move
//! on its first cell and ends with one, so the rest is under way only while m has its pebble.
//!
//! That is necessary, but the games compete for pebbles, so not every such position can be finished in time.
//! One can if its games are *in sequence*, as the recurrence plays them. A short search from the first kind
//! of position to the second decides.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::optimum::Slopes;
use super::rules::Pebble;
use crate::model::Rules;
use crate::search::{Decided, Pacer, Search};

/// The most pebbles in play, unless there is one for every cell.
const PEBBLES: usize = 256;

/// Pebbles can stand so after this many turns of a shortest clearing, of any of these numbers of cells.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stage {
    turns: u64,
    least: u64,
    most: u64,
}

pub(super) struct Course<'a> {
    cells: u64,
    supply: u64,
    /// For the supply, then one pebble fewer, and so on.
    slopes: Vec<Slopes>,
    /// By the pebbles' cells, the supply, and whether the games must be in sequence.
    stages: FxHashMap<(Vec<u64>, u64, bool), Rc<[Stage]>>,
    /// Positions from which the clearing cannot be finished in time, with their turns.
    dead: FxHashSet<(Vec<u64>, u64)>,
    bytes: usize,
    pacer: Pacer<'a>,
}

fn pebbles(game: &Pebble) -> Vec<u64> {
    game.occupied().skip(1).collect()
}

impl<'a> Course<'a> {
    /// The board must be one that can be cleared.
    pub(super) fn new(game: &Pebble, search: &'a Search) -> Self {
        let (cells, supply) = (game.cells, game.capacity().min(game.cells));
        let fewest = supply.saturating_sub(2 * PEBBLES as u64).max(1);
        let more = |slopes: &Slopes| Some(slopes.with_another_pebble(cells));
        let all = std::iter::successors(Some(Slopes::new(cells, fewest)), more);
        let mut slopes = Vec::from_iter(all.take((supply - fewest + 1) as usize));
        slopes.reverse();
        let (stages, dead) = Default::default();
        Self { cells, supply, slopes, stages, dead, bytes: 0, pacer: Pacer::new(search) }
    }

    /// Whether this position comes after `turns` turns of some shortest clearing; `None` if it has too
    /// many pebbles to tell.
    pub(super) fn has(&mut self, game: &Pebble, turns: u64) -> Decided<Option<bool>> {
        if self.supply == self.cells {
            return Ok(Some(self.only_way(game, turns)));
        }
        let mut positions = vec![(game.clone(), turns)];
        let mut tried = Vec::new();
        while let Some((game, turns)) = positions.pop() {
            let key = (pebbles(&game), turns);
            if key.0.len() > PEBBLES {
                tried.iter().for_each(|key| _ = self.dead.remove(key));
                return Ok(None);
            } else if self.fits(&key.0, turns, true)? {
                tried.iter().for_each(|key| _ = self.dead.remove(key));
                return Ok(Some(true));
            } else if self.dead.insert(key.clone()) && self.fits(&key.0, turns, false)? {
                // Taking a pebble back is tried first, since it leaves the most room.
                let mut moves = game.legal_moves().unwrap_or_default();
                moves.sort_by_key(|step| !step.put);
                positions.extend(
                    moves.into_iter().filter_map(|step| Some((game.after(step)?, turns + 1))),
                );
                tried.push(key);
            }
        }
        Ok(Some(false))
    }

    /// With a pebble for every cell, they go down in order, and all but the last come back.
    fn only_way(&self, game: &Pebble, turns: u64) -> bool {
        let Some(taken) = turns.checked_sub(self.cells) else {
            return pebbles(game).into_iter().eq(1..=turns);
        };
        taken < self.cells
            && pebbles(game).into_iter().eq((1..self.cells - taken).chain([self.cells]))
    }

    fn fits(&mut self, pebbles: &[u64], turns: u64, in_sequence: bool) -> Decided<bool> {
        Ok(self.turns(pebbles, self.supply, self.cells, in_sequence)?.contains(&turns))
    }

    /// After how many turns of a shortest clearing of `cells` the pebbles can stand so.
    fn turns(
        &mut self,
        pebbles: &[u64],
        supply: u64,
        cells: u64,
        in_sequence: bool,
    ) -> Decided<Vec<u64>> {
        let stages = self.stages(pebbles, supply, in_sequence)?;
        Ok(stages
            .iter()
            .filter(|stage| (stage.least..=stage.most).contains(&cells))
            .map(|stage| stage.turns)
            .collect())
    }

    fn slopes(&self, supply: u64) -> &Slopes {
        &self.slopes[(self.supply - supply) as usize]
    }

    /// The least and the most cells above `middle` for which that is a best split: moving it by one cell
    /// saves nothing.
    fn rest(&self, middle: u64, supply: u64) -> (u64, u64) {
        let (climb, fewer) = (self.slopes(supply), self.slopes(supply - 1));
        let slope = |cells| {
            climb.slope(cells).zip(fewer.slope(cells)).map_or(u64::MAX, |(up, down)| up + down)
        };
        (
            if middle == 1 { 1 } else { fewer.below(slope(middle - 1)) },
            fewer.below(slope(middle).saturating_add(1)),
        )
    }

    /// The stage, as one of the first part of a longer clearing.
    fn longer(&self, stage: Stage, supply: u64) -> Option<Stage> {
        let most = stage.most.min(self.slopes(supply - 1).below(u64::MAX)).min(self.cells - 1);
        (stage.least <= most).then(|| Stage {
            least: stage.least + self.rest(stage.least, supply).0,
            most: most + self.rest(most, supply).1,
            ..stage
        })
    }

    fn stages(&mut self, pebbles: &[u64], supply: u64, in_sequence: bool) -> Decided<Rc<[Stage]>> {
        match pebbles {
            _ if pebbles.len() as u64 > supply => return Ok(Rc::new([])),
            [] => return Ok(Rc::new([Stage { turns: 0, least: 1, most: self.cells }])),
            [1] if supply == 1 => return Ok(Rc::new([Stage { turns: 1, least: 1, most: 1 }])),
            _ if supply == 1 => return Ok(Rc::new([])),
            _ => {}
        }
        let key = (pebbles.to_vec(), supply, in_sequence);
        self.pacer.add(20 * pebbles.len())?;
        if let Some(known) = self.stages.get(&key) {
            return Ok(known.clone());
        }
        let mut open = self.outermost(pebbles, supply, in_sequence)?;
        let mut stages = Vec::<Stage>::new();
        while let Some(stage) = open.pop() {
            let touches = |other: &&mut Stage| {
                other.turns == stage.turns
                    && other.least <= stage.most + 1
                    && stage.least <= other.most + 1
            };
            let whole = match stages.iter_mut().find(touches) {
                Some(other) if other.least <= stage.least && stage.most <= other.most => continue,
                Some(other) => {
                    (other.least, other.most) =
                        (other.least.min(stage.least), other.most.max(stage.most));
                    *other
                }
                None => *stages.push_mut(stage),
            };
            open.extend(self.longer(whole, supply).filter(|longer| longer.least <= self.cells));
        }
        self.bytes += 100 + 8 * pebbles.len() + size_of_val(&*stages);
        self.pacer.hold(self.bytes)?;
        Ok(self.stages.entry(key).or_insert(stages.into()).clone())
    }

    /// The stages at which the last of the three games has begun.
    fn outermost(
        &mut self,
        pebbles: &[u64],
        supply: u64,
        in_sequence: bool,
    ) -> Decided<Vec<Stage>> {
        let (top, mut stages) = (pebbles[pebbles.len() - 1], Vec::new());
        // The rest is done, and the climb is being undone.
        if let Some(all) = self.slopes(supply).turns(top) {
            for &undone in
                self.stages(&pebbles[..pebbles.len() - 1], supply - 1, in_sequence)?.iter()
            {
                let longer =
                    self.longer(Stage { most: undone.most.min(top - 1), ..undone }, supply);
                if pebbles.len() == 1
                    || longer.is_some_and(|longer| (longer.least..=longer.most).contains(&top))
                {
                    stages.push(Stage { turns: all - undone.turns, least: top, most: top });
                }
            }
        }
        // The rest is under way, from the pebble on `middle`.
        for count in 1..pebbles.len().min(if in_sequence { 2 } else { usize::MAX }) {
            let (lower, middle) = (&pebbles[..count], pebbles[count - 1]);
            let Some((climb, undoing)) =
                self.slopes(supply).turns(middle).zip(self.slopes(supply - 1).turns(middle))
            else {
                break;
            };
            let (least, most) = self.rest(middle, supply);
            let upper = Vec::from_iter(pebbles[count..].iter().map(|cell| cell - middle));
            if top - middle > most {
                continue;
            }
            let mut before = self.turns(lower, supply, middle, in_sequence)?;
            before.extend(
                self.turns(lower, supply - 1, middle, in_sequence)?
                    .iter()
                    .map(|left| climb + undoing - left),
            );
            for turns in before {
                for rest in self.stages(&upper, supply - 1, in_sequence)?.iter() {
                    let (least, most) =
                        (middle + least.max(rest.least), middle + most.min(rest.most));
                    stages.extend((least <= most).then_some(Stage {
                        turns: turns + rest.turns,
                        least,
                        most,
                    }));
                }
            }
        }
        Ok(stages)
    }
}
