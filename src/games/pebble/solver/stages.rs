//! Tells when in a shortest clearing the pebbles could stand as they do. `optimal_lines` asks this,
//! to learn whether the moves so far have wasted a turn. A *clearing* ends with a pebble on the
//! last cell alone, and `optimum` defines F(n, S), Knill's recurrence and a best split.
//!
//! In a shortest clearing of n cells with S pebbles, let m be the highest that the lowest pebble
//! ever stands while all S are in play, or 1 if they never are. The cells above m never hold all S.
//! After that moment, nor do the cells up to m, or all that was done above them would have been in
//! vain. So the play is three *subgames*, interleaved: the *climb* to m with S pebbles, its
//! *undoing* with S − 1, and the *rest* with S − 1. By Knill's recurrence each is itself shortest,
//! and m is a best split. By induction, a subgame begins with a move on its first cell and ends
//! with one, so the rest is under way only while m has its pebble.
//!
//! The subgames compete for pebbles. F(n, S) falls strictly with S up to n, so each has a *peak* of
//! min(n, S), and if m > 1 the rest has at least S − 1 cells. Two subgames can therefore overlap
//! only between the last peak of one and the first of the next. By induction, play before a first
//! peak is a series of straight climbs, each tidied behind it sooner or later, and play after a
//! last peak is the reverse of one.
//!
//! A *straight* climb puts a pebble on each cell in turn, and *tidying* takes back all but the top
//! one: `+1 +2 +3`, and then `-2 -1`.
//!
//! Throughout, `pebbles` lists the pebbled cells in ascending order, counted from the *base* of the
//! subgame in hand, which is the cell below its first. The base of the rest is m.
//!
//! A `Stage` here is a moment of a clearing, and has nothing to do with the stages of a move.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::super::optimum::{Slopes, TurnCurve};
use crate::search::{Decided, Pacer, Search, check_system_memory};

/// The most pebbles in play of a position that can be judged. It bounds how deep subgames are
/// nested.
pub(super) const MOST_PEBBLES: usize = 256;

/// The bytes that an entry of `Stages::known` takes, beside its pebbles and its stages.
const BYTES_PER_ENTRY: usize = 120;

/// How subgames may follow each other.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Interleaving {
    /// One ends before the next begins, as the recurrence plays them. A position that is allowed so
    /// does lie on a shortest clearing.
    Sequential,
    /// They may overlap. A position that is not allowed even so lies on none.
    Any,
}

/// A time at which some pebbles can stand as they do: after so many `turns` of a shortest clearing,
/// of any board from `least_cells` to `most_cells` long.
#[derive(Clone, Copy)]
struct Stage {
    turns: u64,
    least_cells: u64,
    most_cells: u64,
}

impl Stage {
    fn has_board(self, cells: u64) -> bool {
        self.least_cells <= cells && cells <= self.most_cells
    }

    /// Returns whether the two are at the same turn, and their boards make one range.
    fn adjoins(self, other: Self) -> bool {
        self.turns == other.turns
            && self.least_cells <= other.most_cells + 1
            && other.least_cells <= self.most_cells + 1
    }

    /// Returns the stage on only those of its boards that have at most so many `cells`, if any has.
    fn up_to(self, cells: u64) -> Option<Self> {
        let most_cells = self.most_cells.min(cells);
        (self.least_cells <= most_cells).then_some(Self { most_cells, ..self })
    }
}

/// The lengths that the rest can have, for a split to be a best one.
#[derive(Clone, Copy)]
struct RestLengths {
    least: u64,
    most: u64,
}

/// Pebbles of a subgame's supply that other subgames are sure to hold.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct HeldElsewhere {
    /// So many are held for all of its future.
    ahead: u64,
    /// So many have been held for all of its past.
    behind: u64,
}

/// What a subgame has to work with.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Subgame {
    supply: u64,
    held: HeldElsewhere,
    /// Whether it is played backward. Only what is still to come need fit, so then the pebbles that
    /// are held behind are counted, and otherwise those ahead.
    is_undone: bool,
    interleaving: Interleaving,
}

impl Subgame {
    /// Returns its rest, which is a pebble short.
    fn rest(self) -> Self {
        Self { supply: self.supply - 1, ..self }
    }

    /// Returns its undoing, seen as a climb, so that its future and its past change places.
    fn undoing(self) -> Self {
        let held = HeldElsewhere { ahead: self.held.behind, behind: self.held.ahead };
        Self { held, is_undone: !self.is_undone, ..self.rest() }
    }

    /// Returns the subgame with so many more `pebbles` held elsewhere for all of its future. One
    /// that is undone is left as it is, since that future has already been played.
    fn short_ahead(mut self, pebbles: u64) -> Self {
        if !self.is_undone {
            self.held.ahead += pebbles;
        }
        self
    }

    /// Returns the subgame with so many more `pebbles` held elsewhere for all of its past. That
    /// matters only if it is undone, since its past is then still to be played.
    fn short_behind(mut self, pebbles: u64) -> Self {
        if self.is_undone {
            self.held.behind += pebbles;
        }
        self
    }

    /// Returns the most cells that it can have if its peak is still to come.
    fn most_cells_before_peak(self) -> u64 {
        self.most_cells_without(self.held.ahead)
    }

    /// Returns the most cells that it can have if its peak is past.
    fn most_cells_after_peak(self) -> u64 {
        self.most_cells_without(self.held.behind)
    }

    /// Returns the most cells with which its peak fits while so many pebbles are `missing`.
    fn most_cells_without(self, missing: u64) -> u64 {
        if missing == 0 { u64::MAX } else { self.supply.saturating_sub(missing) }
    }
}

/// Finds the stages of positions of one board, and remembers them.
pub(super) struct Stages<'a> {
    cells: u64,
    supply: u64,
    /// The curve of the supply, then that of one pebble fewer, and so on.
    curves: Vec<TurnCurve>,
    /// What `stages` has returned for each list of pebbles in each subgame.
    known: FxHashMap<(Vec<u64>, Subgame), Rc<[Stage]>>,
    /// About how much memory `known` takes.
    bytes: usize,
    /// How far `bytes` can grow before the system is asked again whether it has more.
    bytes_granted: usize,
    pacer: Pacer<'a>,
}

impl<'a> Stages<'a> {
    /// Prepares for a board of so many `cells`, which the `supply` must be enough to clear.
    pub(super) fn new(cells: u64, supply: u64, search: &'a Search) -> Self {
        // A subgame has at most one pebble fewer than the one that it is part of, and is nested
        // only so deep as the pebbles in play allow. Smaller supplies therefore need no curve.
        let fewest = supply.saturating_sub(2 * MOST_PEBBLES as u64).max(1);
        let mut slopes = Slopes::new(cells, fewest);
        let mut curves = vec![slopes.curve()];
        for _ in fewest..supply {
            slopes = slopes.with_another_pebble(cells);
            curves.push(slopes.curve());
        }
        curves.reverse();
        Self {
            cells,
            supply,
            curves,
            known: FxHashMap::default(),
            bytes: 0,
            bytes_granted: 1 << 20,
            pacer: Pacer::new(search),
        }
    }

    /// Returns whether the `pebbles` can stand so after `turns` of a shortest clearing, as far as
    /// its subgames tell under this `interleaving`.
    pub(super) fn allow(
        &mut self,
        pebbles: &[u64],
        turns: u64,
        interleaving: Interleaving,
    ) -> Decided<bool> {
        let held = HeldElsewhere::default();
        let whole = Subgame { supply: self.supply, held, is_undone: false, interleaving };
        Ok(self.possible_turns(pebbles, whole, self.cells)?.contains(&turns))
    }

    /// Returns the turns after which the `pebbles` can stand so in a `subgame` of so many `cells`.
    fn possible_turns(
        &mut self,
        pebbles: &[u64],
        subgame: Subgame,
        cells: u64,
    ) -> Decided<Vec<u64>> {
        if cells > subgame.supply {
            let stages = self.stages(pebbles, subgame)?;
            let on_this_board = stages.iter().filter(|stage| stage.has_board(cells));
            return Ok(on_this_board.map(|stage| stage.turns).collect());
        }
        // A straight clearing has its peak after as many turns as it has cells.
        let Some(turns) = turn_of_straight_clearing(pebbles, cells) else { return Ok(Vec::new()) };
        let fits_ahead = turns > cells || cells <= subgame.most_cells_before_peak();
        let fits_behind = turns < cells || cells <= subgame.most_cells_after_peak();
        Ok(if fits_ahead && fits_behind { vec![turns] } else { Vec::new() })
    }

    /// Returns every stage of `subgame` at which the `pebbles` can stand so.
    fn stages(&mut self, pebbles: &[u64], subgame: Subgame) -> Decided<Rc<[Stage]>> {
        // 1. The smallest cases need no table.
        let most_cells = self.cells.min(subgame.most_cells_before_peak());
        let held_elsewhere = subgame.held.ahead.max(subgame.held.behind);
        if pebbles.len() as u64 + held_elsewhere > subgame.supply {
            return Ok(Rc::new([]));
        }
        if pebbles.is_empty() {
            return Ok(Rc::new([Stage { turns: 0, least_cells: 1, most_cells }]));
        }
        if subgame.supply == 1 {
            let cleared = Stage { turns: 1, least_cells: 1, most_cells: 1 };
            return Ok(if pebbles == [1] { Rc::new([cleared]) } else { Rc::new([]) });
        }
        self.pacer.add(20 * pebbles.len())?;
        let key = (pebbles.to_vec(), subgame);
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }

        // 2. The rest may be over, or under way from any pebble but the highest. In sequence it can
        // start only from the lowest.
        let mut found = self.stages_after_rest(pebbles, subgame)?;
        for count in 1..pebbles.len() {
            let (lower, upper) = pebbles.split_at(count);
            found.extend(self.stages_during_rest(lower, upper, subgame)?);
            if subgame.interleaving == Interleaving::Sequential {
                break;
            }
        }

        // 3. The rest may also not have begun.
        let stages: Rc<[Stage]> =
            self.with_stages_before_rest(found, subgame.supply, most_cells).into();
        self.make_room(BYTES_PER_ENTRY + size_of_val(pebbles) + size_of_val(&*stages))?;
        self.known.insert(key, stages.clone());
        Ok(stages)
    }

    /// Returns the stages at which the rest is over, so that the highest pebble is on the last cell
    /// and the others belong to the undoing.
    fn stages_after_rest(&mut self, pebbles: &[u64], subgame: Subgame) -> Decided<Vec<Stage>> {
        let mut stages = Vec::new();
        let Some((&cells, lower)) = pebbles.split_last() else { return Ok(stages) };
        if cells > subgame.most_cells_after_peak() {
            return Ok(stages);
        }
        let Some(all_turns) = self.curve(subgame.supply).turns(cells) else { return Ok(stages) };
        for &undoing in self.stages(lower, subgame.undoing())?.iter() {
            // What is being undone must be the climb to a best split of these cells.
            let is_of_best_split = || {
                let Some(climb) = undoing.up_to(cells - 1) else { return false };
                self.as_part_of_longer(climb, subgame.supply)
                    .is_some_and(|whole| whole.has_board(cells))
            };
            if lower.is_empty() || is_of_best_split() {
                let turns = all_turns - undoing.turns;
                stages.push(Stage { turns, least_cells: cells, most_cells: cells });
            }
        }
        Ok(stages)
    }

    /// Returns the stages at which the rest has the `upper` pebbles, and starts from the last of
    /// the `lower`. Neither list is empty.
    fn stages_during_rest(
        &mut self,
        lower: &[u64],
        upper: &[u64],
        subgame: Subgame,
    ) -> Decided<Vec<Stage>> {
        let supply = subgame.supply;
        let split = lower[lower.len() - 1];
        let lengths = self.rest_lengths(split, supply);
        let rest_reached = upper[upper.len() - 1] - split;
        let Some(climb_turns) = self.curve(supply).turns(split) else { return Ok(Vec::new()) };
        let Some(undoing_turns) = self.curve(supply - 1).turns(split) else {
            return Ok(Vec::new());
        };
        if rest_reached > lengths.most {
            return Ok(Vec::new());
        }
        let upper = Vec::from_iter(upper.iter().map(|cell| cell - split));
        let below_split = &lower[..lower.len() - 1];
        let held_below =
            if split < supply { below_split.len() as u64 } else { fewest_held(below_split) };

        // Each way for the lower pebbles to stand: the turns spent on them, and what the rest then
        // has.
        let mut ways = Vec::new();

        // 1. They may belong to the end of the climb.
        if split <= subgame.rest().most_cells_before_peak() {
            let held_above = if held_below > 0 { fewest_held(&upper) } else { 0 };
            for turns in self.possible_turns(lower, subgame.short_ahead(held_above), split)? {
                ways.push((turns, subgame.rest().short_behind(held_below)));
            }
        }

        // 2. They may belong to the undoing, which can begin only once the rest has reached its
        // last cell.
        if held_below > 0
            && split <= subgame.most_cells_after_peak()
            && rest_reached >= lengths.least
        {
            let held_above = fewest_held(&upper[..upper.len() - 1]);
            let undoing = subgame.short_behind(held_above).undoing();
            for turns_left in self.possible_turns(lower, undoing, split)? {
                let turns = climb_turns + undoing_turns - turns_left;
                ways.push((turns, subgame.rest().short_ahead(held_below)));
            }
        }

        // 3. Each of those goes with each stage of a rest whose length makes the split a best one.
        let mut stages = Vec::new();
        for (turns, rest) in ways {
            for stage in self.stages(&upper, rest)?.iter() {
                let least_cells = split + lengths.least.max(stage.least_cells);
                let most_cells = split + lengths.most.min(stage.most_cells);
                if least_cells <= most_cells {
                    stages.push(Stage { turns: turns + stage.turns, least_cells, most_cells });
                }
            }
        }
        Ok(stages)
    }

    /// Returns the `pending` stages, and those that they give as stages of the climb of a longer
    /// clearing, again and again up to `most_cells`. Stages that adjoin are merged.
    fn with_stages_before_rest(
        &self,
        mut pending: Vec<Stage>,
        supply: u64,
        most_cells: u64,
    ) -> Vec<Stage> {
        let mut stages: Vec<Stage> = Vec::new();
        while let Some(stage) = pending.pop() {
            let merged = match stages.iter_mut().find(|known| known.adjoins(stage)) {
                Some(known) => {
                    if known.has_board(stage.least_cells) && known.has_board(stage.most_cells) {
                        continue;
                    }
                    known.least_cells = known.least_cells.min(stage.least_cells);
                    known.most_cells = known.most_cells.max(stage.most_cells);
                    *known
                }
                None => {
                    stages.push(stage);
                    stage
                }
            };
            if let Some(longer) = self.as_part_of_longer(merged, supply) {
                pending.extend(longer.up_to(most_cells));
            }
        }
        stages
    }

    /// Takes `stage` for one of a climb, and returns it as a stage of the longer clearings for
    /// which that climb ends at a best split, if there are any.
    fn as_part_of_longer(&self, stage: Stage, supply: u64) -> Option<Stage> {
        let longest_undoing = self.curve(supply - 1).most_cells();
        let climb = stage.up_to(longest_undoing.min(self.cells - 1))?;
        Some(Stage {
            turns: climb.turns,
            least_cells: climb.least_cells + self.rest_lengths(climb.least_cells, supply).least,
            most_cells: climb.most_cells + self.rest_lengths(climb.most_cells, supply).most,
        })
    }

    /// Returns the lengths of the rest for which `split` is a best split. By convexity those are
    /// the lengths for which moving the split by one cell saves nothing.
    fn rest_lengths(&self, split: u64, supply: u64) -> RestLengths {
        let with_all = self.curve(supply);
        let with_one_fewer = self.curve(supply - 1);
        // This is what one more cell adds to a climb and its undoing together.
        let slope = |cells| match (with_all.slope(cells), with_one_fewer.slope(cells)) {
            (Some(climb), Some(undoing)) => climb + undoing,
            _ => u64::MAX,
        };
        RestLengths {
            least: if split == 1 { 1 } else { with_one_fewer.cells_below_slope(slope(split - 1)) },
            most: with_one_fewer.cells_below_slope(slope(split).saturating_add(1)),
        }
    }

    /// Returns the fewest turns with this `supply`, as a function of the cells.
    fn curve(&self, supply: u64) -> &TurnCurve {
        &self.curves[(self.supply - supply) as usize]
    }

    /// Makes sure that the budget and the system have room for an entry of so many `bytes`.
    fn make_room(&mut self, bytes: usize) -> Decided<()> {
        self.bytes += bytes;
        self.pacer.hold(self.bytes)?;
        self.known.try_reserve(1)?;
        if self.bytes > self.bytes_granted {
            // Far more is asked for than is granted, since `bytes` is only an estimate.
            check_system_memory(self.bytes)?;
            self.bytes_granted = self.bytes + self.bytes / 8;
        }
        Ok(())
    }
}

/// Returns the fewest pebbles that a series of straight climbs can hold from now on, given those
/// that it holds now. They are the top of each climb that is being tidied, and the top of the last.
/// Another subgame that overlaps them cannot use those pebbles.
fn fewest_held(pebbles: &[u64]) -> u64 {
    let mut count = 0;
    let mut previous = 0;
    for &cell in pebbles {
        let has_gap_below = previous + 1 < cell;
        if has_gap_below || Some(&cell) == pebbles.last() {
            count += 1;
        }
        previous = cell;
    }
    count
}

/// With a pebble for every cell, they go down in order, and all but the last come back. Returns the
/// turn of that clearing after which the `pebbles` stand so, if they ever do.
fn turn_of_straight_clearing(pebbles: &[u64], cells: u64) -> Option<u64> {
    let unbroken = pebbles.iter().zip(1..).take_while(|&(&cell, place)| cell == place).count();
    match pebbles[unbroken..] {
        [] => Some(unbroken as u64),
        [last] if last == cells => Some(2 * cells - 1 - unbroken as u64),
        _ => None,
    }
}
