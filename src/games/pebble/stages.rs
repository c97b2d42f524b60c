//! When in a shortest clearing the pebbles could stand as they do.
//!
//! In a shortest clearing of n cells with S pebbles, let m be the highest that the lowest pebble
//! ever stands while all S are in play, or 1 if they never are. The cells above m never hold all S.
//! After that moment, nor do the cells up to m, or all that was done above them would have been in
//! vain. So the play is three games, interleaved: the climb to m with S pebbles, its undoing with S
//! − 1, and the rest with S − 1. By Knill's recurrence each is itself shortest, and m is a best
//! split. By induction, a game begins with a move on its first cell and ends with one, so the rest
//! is under way only while m has its pebble.
//!
//! The games compete for pebbles. F(n, S) falls strictly with S up to n, so each has a *peak* of
//! min(n, S), and if m > 1 the rest has at least S − 1 cells. Two games can therefore overlap only
//! between the last peak of one and the first of the next. By induction, play before a first peak
//! is a series of straight climbs, each tidied behind it sooner or later, and play after a last
//! peak is the reverse of one.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::optimum::{Curve, Slopes};
use crate::search::{Decided, Pacer, Search};

/// The most pebbles in play.
pub(super) const PEBBLES: usize = 256;

/// Pebbles can stand so after this many turns of a shortest clearing, of any of these numbers of
/// cells.
#[derive(Clone, Copy)]
struct Stage {
    turns: u64,
    least: u64,
    most: u64,
}

/// What one of the games has to work with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Room {
    supply: u64,
    /// The pebbles of its supply that other games are sure to hold for all of its future, and of
    /// its past.
    ahead: u64,
    behind: u64,
    /// Whether it is played backward. Only what is still to come need fit, so then `behind` is
    /// counted, and otherwise `ahead`.
    is_undone: bool,
    /// Whether its own games must follow each other, as the recurrence plays them.
    in_sequence: bool,
}

impl Room {
    /// For the rest, which is a pebble short.
    fn rest(self) -> Self {
        Self { supply: self.supply - 1, ..self }
    }

    /// For the undoing, seen as a climb.
    fn undoing(self) -> Self {
        Self { ahead: self.behind, behind: self.ahead, is_undone: !self.is_undone, ..self.rest() }
    }

    fn less(self, ahead: u64, behind: u64) -> Self {
        match self.is_undone {
            true => Self { behind: self.behind + behind, ..self },
            false => Self { ahead: self.ahead + ahead, ..self },
        }
    }

    /// The most cells that a whole game can have while `held` pebbles are missing.
    fn most(self, held: u64) -> u64 {
        if held == 0 { u64::MAX } else { self.supply.saturating_sub(held) }
    }
}

/// The fewest pebbles that a series of straight climbs can hold from now on: the top of each one
/// that is being tidied, and of the last.
fn floor(pebbles: &[u64]) -> u64 {
    let below = std::iter::once(&0).chain(pebbles);
    let is_top = |(below, cell): (&u64, &u64)| below + 1 < *cell || Some(cell) == pebbles.last();
    below.zip(pebbles).filter(|&pair| is_top(pair)).count() as u64
}

/// With a pebble for every cell, they go down in order, and all but the last come back. This is the
/// turn at which they stand so, if they ever do.
fn straight(pebbles: &[u64], cells: u64) -> Option<u64> {
    let run = pebbles.iter().zip(1..).take_while(|&(&cell, place)| cell == place).count();
    match pebbles[run..] {
        [] => Some(run as u64),
        [top] if top == cells => Some(2 * cells - 1 - run as u64),
        _ => None,
    }
}

pub(super) struct Stages<'a> {
    cells: u64,
    supply: u64,
    /// For the supply, then one pebble fewer, and so on.
    curves: Vec<Curve>,
    known: FxHashMap<(Vec<u64>, Room), Rc<[Stage]>>,
    bytes: usize,
    pacer: Pacer<'a>,
}

impl<'a> Stages<'a> {
    pub(super) fn new(cells: u64, supply: u64, search: &'a Search) -> Self {
        let fewest = supply.saturating_sub(2 * PEBBLES as u64).max(1);
        let more = |slopes: &Slopes| Some(slopes.with_another_pebble(cells));
        let all = std::iter::successors(Some(Slopes::new(cells, fewest)), more);
        let mut curves =
            Vec::from_iter(all.take((supply - fewest + 1) as usize).map(|slopes| slopes.curve()));
        curves.reverse();
        Self {
            cells,
            supply,
            curves,
            known: FxHashMap::default(),
            bytes: 0,
            pacer: Pacer::new(search),
        }
    }

    /// For the pebbles to stand so after `turns` of a shortest clearing, this is necessary. It is
    /// sufficient if the games are `in_sequence`.
    pub(super) fn fit(&mut self, pebbles: &[u64], turns: u64, in_sequence: bool) -> Decided<bool> {
        let room = Room { supply: self.supply, ahead: 0, behind: 0, is_undone: false, in_sequence };
        Ok(self.turns(pebbles, room, self.cells)?.contains(&turns))
    }

    /// After how many turns of a shortest clearing of `cells` the pebbles can stand so.
    fn turns(&mut self, pebbles: &[u64], room: Room, cells: u64) -> Decided<Vec<u64>> {
        if cells <= room.supply {
            let has_room = |&turns: &u64| {
                (turns > cells || cells <= room.most(room.ahead))
                    && (turns < cells || cells <= room.most(room.behind))
            };
            return Ok(Vec::from_iter(straight(pebbles, cells).filter(has_room)));
        }
        let stages = self.stages(pebbles, room)?;
        let fitting = stages.iter().filter(|stage| (stage.least..=stage.most).contains(&cells));
        Ok(fitting.map(|stage| stage.turns).collect())
    }

    fn curve(&self, supply: u64) -> &Curve {
        &self.curves[(self.supply - supply) as usize]
    }

    /// The least and the most cells above `middle` for which that is a best split: moving it by one
    /// cell saves nothing.
    fn rest(&self, middle: u64, supply: u64) -> (u64, u64) {
        let (climb, fewer) = (self.curve(supply), self.curve(supply - 1));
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
        let most = stage.most.min(self.curve(supply - 1).below(u64::MAX)).min(self.cells - 1);
        (stage.least <= most).then(|| Stage {
            least: stage.least + self.rest(stage.least, supply).0,
            most: most + self.rest(most, supply).1,
            ..stage
        })
    }

    fn stages(&mut self, pebbles: &[u64], room: Room) -> Decided<Rc<[Stage]>> {
        let most = self.cells.min(room.most(room.ahead));
        match pebbles {
            _ if pebbles.len() as u64 + room.ahead.max(room.behind) > room.supply => {
                return Ok(Rc::new([]));
            }
            [] => return Ok(Rc::new([Stage { turns: 0, least: 1, most }])),
            [1] if room.supply == 1 => return Ok(Rc::new([Stage { turns: 1, least: 1, most: 1 }])),
            _ if room.supply == 1 => return Ok(Rc::new([])),
            _ => {}
        }
        let key = (pebbles.to_vec(), room);
        self.pacer.add(20 * pebbles.len())?;
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let (mut open, mut stages) = (self.rest_done(pebbles, room)?, Vec::<Stage>::new());
        for count in 1..pebbles.len().min(if room.in_sequence { 2 } else { usize::MAX }) {
            open.extend(self.rest_under_way(pebbles.split_at(count), room)?);
        }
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
            let longer = self.longer(whole, room.supply).filter(|longer| longer.least <= most);
            open.extend(longer.map(|longer| Stage { most: longer.most.min(most), ..longer }));
        }
        self.bytes += 120 + 8 * pebbles.len() + size_of_val(&*stages);
        self.pacer.hold(self.bytes)?;
        Ok(self.known.entry(key).or_insert(stages.into()).clone())
    }

    /// The stages at which only the undoing is left.
    fn rest_done(&mut self, pebbles: &[u64], room: Room) -> Decided<Vec<Stage>> {
        let (lower, top) = (&pebbles[..pebbles.len() - 1], pebbles[pebbles.len() - 1]);
        let all = self.curve(room.supply).turns(top).filter(|_| top <= room.most(room.behind));
        let Some(all) = all else { return Ok(Vec::new()) };
        let undoings = self.stages(lower, room.undoing())?;
        let leads_to_top = |undone: &&Stage| {
            let longer =
                self.longer(Stage { most: undone.most.min(top - 1), ..**undone }, room.supply);
            lower.is_empty()
                || longer.is_some_and(|longer| (longer.least..=longer.most).contains(&top))
        };
        let stage = |undone: &Stage| Stage { turns: all - undone.turns, least: top, most: top };
        Ok(undoings.iter().filter(leads_to_top).map(stage).collect())
    }

    /// The stages at which the rest has the `upper` pebbles, and starts from the last of the
    /// `lower`.
    fn rest_under_way(
        &mut self,
        (lower, upper): (&[u64], &[u64]),
        room: Room,
    ) -> Decided<Vec<Stage>> {
        let (middle, supply) = (lower[lower.len() - 1], room.supply);
        let (least, most) = self.rest(middle, supply);
        let lengths = self.curve(supply).turns(middle).zip(self.curve(supply - 1).turns(middle));
        let Some((climb, undoing)) = lengths.filter(|_| upper[upper.len() - 1] - middle <= most)
        else {
            return Ok(Vec::new());
        };
        let upper = Vec::from_iter(upper.iter().map(|cell| cell - middle));
        let but_top = |pebbles: &[u64]| floor(&pebbles[..pebbles.len() - 1]);
        let held = if middle < supply { lower.len() as u64 - 1 } else { but_top(lower) };
        let mut before = Vec::new();
        if middle <= room.rest().most(room.ahead) {
            let climbs =
                self.turns(lower, room.less(if held > 0 { floor(&upper) } else { 0 }, 0), middle)?;
            before.extend(climbs.into_iter().map(|turns| (turns, room.rest().less(0, held))));
        }
        // The undoing can begin only once the rest has reached its last cell.
        if held > 0 && middle <= room.most(room.behind) && upper[upper.len() - 1] >= least {
            let lefts = self.turns(lower, room.less(0, but_top(&upper)).undoing(), middle)?;
            before.extend(
                lefts.into_iter().map(|left| (climb + undoing - left, room.rest().less(held, 0))),
            );
        }
        let mut stages = Vec::new();
        for (turns, room) in before {
            for rest in self.stages(&upper, room)?.iter() {
                let (least, most) = (middle + least.max(rest.least), middle + most.min(rest.most));
                stages.extend((least <= most).then_some(Stage {
                    turns: turns + rest.turns,
                    least,
                    most,
                }));
            }
        }
        Ok(stages)
    }
}
