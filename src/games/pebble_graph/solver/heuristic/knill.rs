//! The cheapest use of checkpoints for a given supply, by Knill's recursion for a path, applied to
//! blocks of nodes.
//!
//! To *make* a run of blocks is to put pebbles on those of its nodes that are needed after it, and
//! to leave the rest of it empty. The *room* is the pebbles that this may use. With room for every
//! node, the run is pebbled straight through and cleaned up. Otherwise it is split in two: make the
//! early part, make the late part, and then undo the early part, by making it backward.
//!
//! With ghosts to spare, the early part is first made by going *ahead*: each node is pebbled once, and
//! becomes a ghost after its last use. Once the late part is done and empty, the early part has all
//! the room to itself, and is made again to be rid of its ghosts. The outputs have their own pebbles.
//!
//! A table holds the least cost of each run for each room, which it rounds down to a whole number of
//! *units*.

use std::ops::Range;

use super::super::problem::{NodeMove, PebblingProblem};
use super::blocks::Blocks;
use super::checkpoints::play_backward;
use crate::draw::Holding;
use crate::search::{Decided, Pacer, Search};

/// The most blocks. The time grows as the cube of their number.
const MOST_BLOCKS: usize = 128;
/// The most rooms that the table tells apart.
const MOST_ROOMS: usize = 256;
/// The cost of what cannot be done.
const NEVER: f32 = f32::INFINITY;

/// The least costs of making the runs of one order of the nodes.
pub(super) struct KnillPlanner<'a> {
    problem: &'a PebblingProblem,
    blocks: Blocks<'a>,
    /// Whether the plan makes ghosts, for which there must be no limit.
    has_ghosts: bool,
    /// The pebbles that are no part of any room.
    reserved: usize,
    /// The pebbles in one unit of room.
    unit: usize,
    /// The rooms in the table, from none up.
    rooms: usize,
    /// For each boundary, the price of putting and taking every pebble before it.
    price_before: Vec<f64>,
    /// The costs by run and by room.
    costs: Vec<f32>,
}

/// A run in two parts, with the pebbles that each step must leave alone.
struct Split {
    early: Range<usize>,
    late: Range<usize>,
    /// The pebbles that the early part holds while the late one is made.
    kept_by_early: usize,
    /// The pebbles that the whole run must keep while the early part is undone.
    kept_by_run: usize,
    /// The room that going ahead through the early part takes, if the plan has ghosts.
    room_to_go_ahead: usize,
}

impl Split {
    fn least_room(&self) -> usize {
        self.kept_by_early.max(self.kept_by_run).max(self.room_to_go_ahead)
    }
}

impl<'a> KnillPlanner<'a> {
    /// About how much memory the table takes.
    pub(super) const BYTES: usize = MOST_BLOCKS * MOST_BLOCKS / 2 * MOST_ROOMS * size_of::<f32>();

    /// Fills in the table for `order`, and for rooms up to `most_room`.
    pub(super) fn new(
        problem: &'a PebblingProblem,
        order: &'a [usize],
        most_room: usize,
        has_ghosts: bool,
        search: &Search,
    ) -> Decided<Self> {
        let blocks = Blocks::new(problem, order, MOST_BLOCKS);
        let mut price_before = vec![0.0];
        for block in 0..blocks.len() {
            let nodes = &order[blocks.places(&(block..block + 1))];
            let prices = nodes.iter().map(|&node| problem.prices(node));
            let price: u64 = prices.map(|prices| prices.put + prices.take).sum();
            price_before.push(price_before[block] + price as f64);
        }
        let unit = most_room.div_ceil(MOST_ROOMS - 1);
        let rooms = most_room / unit + 1;
        let reserved = if has_ghosts { problem.outputs().count() } else { 0 };
        let costs = Vec::new();
        let mut planner =
            Self { problem, blocks, has_ghosts, reserved, unit, rooms, price_before, costs };

        // A run's parts end sooner than it does or are shorter, so they come before it in the table.
        let mut pacer = Pacer::new(search);
        for end in 1..=planner.blocks.len() {
            for start in (0..end).rev() {
                pacer.add((end - start) * rooms)?;
                let costs = planner.least_costs(start..end);
                planner.costs.extend(costs);
            }
        }
        Ok(planner)
    }

    /// Returns the cost of making `run` with each room. The table must have its parts.
    fn least_costs(&self, run: Range<usize>) -> Vec<f32> {
        let mut costs = vec![NEVER; self.rooms];
        for middle in run.start + 1..run.end {
            let split = self.split(&run, middle);
            let early = self.costs_of(&split.early);
            let late = self.costs_of(&split.late);
            let first_price = self.price(&split.early);
            let units_by_early = split.kept_by_early.div_ceil(self.unit);
            let units_by_run = split.kept_by_run.div_ceil(self.unit);
            for room in split.least_room().div_ceil(self.unit)..self.rooms {
                let first = if self.has_ghosts { first_price } else { early[room] };
                let cost = first + late[room - units_by_early] + early[room - units_by_run];
                costs[room] = costs[room].min(cost);
            }
        }
        let straight_room = self.blocks.places(&run).len().div_ceil(self.unit);
        costs[straight_room.min(self.rooms)..].fill(self.price(&run));
        costs
    }

    fn split(&self, run: &Range<usize>, middle: usize) -> Split {
        let early = run.start..middle;
        Split {
            kept_by_early: self.blocks.kept(&early),
            kept_by_run: if self.has_ghosts { 0 } else { self.blocks.kept(run) },
            room_to_go_ahead: if self.has_ghosts { self.blocks.width(&early) } else { 0 },
            early,
            late: middle..run.end,
        }
    }

    /// Returns the price of putting and taking each pebble of `run` once.
    fn price(&self, run: &Range<usize>) -> f32 {
        (self.price_before[run.end] - self.price_before[run.start]) as f32
    }

    fn costs_of(&self, run: &Range<usize>) -> &[f32] {
        let runs_before = run.end * (run.end - 1) / 2 + run.len() - 1;
        &self.costs[runs_before * self.rooms..][..self.rooms]
    }

    /// Returns the cost of making `run` with so many pebbles of `room`.
    fn cost(&self, run: &Range<usize>, room: usize) -> f32 {
        if self.blocks.places(run).len() <= room {
            return self.price(run);
        }
        self.costs_of(run)[room / self.unit]
    }

    /// Returns the cost of a `split` with so many pebbles of `room`.
    fn cost_of_split(&self, split: &Split, room: usize) -> f32 {
        if room < split.least_room() {
            return NEVER;
        }
        let first =
            if self.has_ghosts { self.price(&split.early) } else { self.cost(&split.early, room) };
        let late = self.cost(&split.late, room - split.kept_by_early);
        first + late + self.cost(&split.early, room - split.kept_by_run)
    }

    /// Returns the cheapest split of `run` with so many pebbles of `room`, if any is possible.
    fn best_split(&self, run: &Range<usize>, room: usize) -> Option<Split> {
        let splits = (run.start + 1..run.end).map(|middle| self.split(run, middle));
        let priced = splits.map(|split| (self.cost_of_split(&split, room), split));
        let possible = priced.filter(|(cost, _)| *cost < NEVER);
        possible.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, split)| split)
    }

    /// Returns the fewest pebbles with which the table can clear the board in about so many `turns`.
    pub(super) fn fewest_pebbles(&self, turns: usize) -> Option<usize> {
        let most_cost = turns as f32 * self.problem.typical_price() as f32;
        let costs = self.costs_of(&(0..self.blocks.len()));
        Some(costs.iter().position(|&cost| cost <= most_cost)? * self.unit + self.reserved)
    }

    /// Returns a clearing for so many `pebbles`, unless the table has none, or it would take more than
    /// `most_turns`. One with ghosts keeps to that peak only once it has been cleaned up eagerly.
    pub(super) fn moves(&self, pebbles: usize, most_turns: usize) -> Option<Vec<NodeMove>> {
        let all = 0..self.blocks.len();
        let room = pebbles.checked_sub(self.reserved)?;
        let mut moves = Vec::new();
        if self.has_ghosts {
            let mut has_pebble = vec![false; self.problem.len()];
            self.clear_with_ghosts(all, room, &mut has_pebble, most_turns, &mut moves)?;
        } else {
            self.make(all, room, usize::MAX, most_turns, &mut moves)?;
        }
        Some(moves)
    }

    /// Adds moves after which `run` has pebbles on just its outputs, and no ghost. `has_pebble` says
    /// which places have one.
    fn clear_with_ghosts(
        &self,
        run: Range<usize>,
        room: usize,
        has_pebble: &mut [bool],
        most_turns: usize,
        moves: &mut Vec<NodeMove>,
    ) -> Option<()> {
        let Blocks { order, last_use, .. } = &self.blocks;
        let is_straight = self.blocks.places(&run).len() <= room;
        let split = if is_straight { None } else { Some(self.best_split(&run, room)?) };
        let first_part = split.as_ref().map_or(&run, |split| &split.early);
        let places = self.blocks.places(first_part);
        for place in places.clone() {
            if !std::mem::replace(&mut has_pebble[place], true) {
                moves.push(NodeMove::new(order[place], Holding::Pebble));
            }
        }
        if let Some(split) = &split {
            self.clear_with_ghosts(
                split.late.clone(),
                room - split.kept_by_early,
                has_pebble,
                most_turns,
                moves,
            )?;
        }
        let leaves = if is_straight { Holding::Nothing } else { Holding::Ghost };
        for place in places.rev().filter(|&place| last_use[place] < order.len()) {
            has_pebble[place] = false;
            moves.push(NodeMove::new(order[place], leaves));
        }
        match split {
            _ if moves.len() > most_turns => None,
            Some(split) => self.clear_with_ghosts(split.early, room, has_pebble, most_turns, moves),
            None => Some(()),
        }
    }

    /// Adds the moves that make `run`. The nodes that are needed from the place `horizon` on keep
    /// their pebbles all the while, and get no move.
    fn make(
        &self,
        run: Range<usize>,
        room: usize,
        horizon: usize,
        most_turns: usize,
        moves: &mut Vec<NodeMove>,
    ) -> Option<()> {
        let Blocks { order, last_use, .. } = &self.blocks;
        let places = self.blocks.places(&run);
        if places.len() <= room {
            let puts = places.clone().filter(|&place| last_use[place] < horizon);
            moves.extend(puts.map(|place| NodeMove::new(order[place], Holding::Pebble)));
            let takes = places.clone().rev().filter(|&place| last_use[place] < places.end);
            moves.extend(takes.map(|place| NodeMove::new(order[place], Holding::Nothing)));
            return (moves.len() <= most_turns).then_some(());
        }

        let split = self.best_split(&run, room)?;
        self.make(split.early.clone(), room, horizon, most_turns, moves)?;
        self.make(split.late, room - split.kept_by_early, horizon, most_turns, moves)?;
        let start = moves.len();
        self.make(split.early, room - split.kept_by_run, places.end, most_turns, moves)?;
        play_backward(&mut moves[start..]);
        Some(())
    }
}
