//! Alpha-beta search with a null window: can the mover finish with a lead of at least so much?
//!
//! Final leads are even, and so is every target. The mover therefore reaches `target` by a move
//! just if the opponent then cannot reach `2 - target`.
//!
//! Joins are ordered by the history heuristic, and in large positions by random games too. Threads
//! share the work by ABDADA: each puts off the joins that another is searching.
//!
//! A *lead* is a player's stones less the other's. Linked cells form a *tree*, and a move either
//! *joins* two trees or *collapses* one, from the cell that is chosen, its *root* (see `state`). A
//! root is *good* if the mover still reaches the target after the collapse from it. A join's
//! *history* is a score of how often it has lately reached the target in other positions.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::super::rules::{ChoiceRule, Reversi};
use super::analysis::LeadBounds;
use super::endgame::Endgame;
use super::flips::Flipper;
use super::state::{ReversiState, lead};
use crate::search::{Bits, Key, Meter, SharedSearch, Stopped, reflections, with_bit_instructions};

/// A position with this many moves left or more is *large*: it is worth sharing out among threads,
/// and worth random games.
const LARGE: usize = 7;
/// There is a history for each number of moves left below this. Longer games share the last.
const HISTORIES: usize = 13;
/// The history of a join that always succeeds.
const BEST_HISTORY: i32 = 1 << 20;
/// How many stones a corner is worth on top of itself, when collapses are ordered.
const CORNER_BONUS: i32 = 4;
/// The fewest random games for each join that are worth playing, and the most that are played.
const FEWEST_PLAYOUTS: u64 = 8;
const MOST_PLAYOUTS: u64 = 4096;

/// What all the threads of a search have in common.
pub(super) struct ReversiContext<F: Flipper> {
    pub(super) flipper: F,
    pub(super) shared: SharedSearch<1>,
    cells: usize,
    corners: F::Set,
    /// How many good roots a tree needs for the mover to be sure of one. A closing move offers two,
    /// so it is 2 where the opponent chooses between them, and 1 where the mover does.
    roots_needed: usize,
    /// The board's symmetries other than the identity, as maps of cells.
    symmetries: Vec<Vec<usize>>,
    /// The nodes that the joins of a large position have lately taken, by its moves left.
    efforts: [AtomicU64; HISTORIES],
}

impl<F: Flipper> ReversiContext<F> {
    /// Makes the context for the settings of `game`, with an empty table.
    pub(super) fn new(flipper: F, game: &Reversi) -> Self {
        let width = game.width;
        let cells = game.stones.len();
        Self {
            flipper,
            shared: SharedSearch::default(),
            cells,
            corners: F::Set::of([0, width - 1, cells - width, cells - 1]),
            roots_needed: match game.choice_rule {
                ChoiceRule::Opponent => 2,
                ChoiceRule::Mover => 1,
            },
            symmetries: reflections(width, game.height).skip(1).collect(),
            efforts: Default::default(),
        }
    }

    /// Returns what the table knows of the mover's final lead in the position with this `key`.
    fn look_up(&self, key: Key) -> LeadBounds {
        match self.shared.table.get(key) {
            Some([word]) => LeadBounds {
                least: i32::from((word >> 8) as i16),
                most: i32::from((word >> 24) as i16),
            },
            None => LeadBounds::widest(self.cells),
        }
    }

    /// Stores the `bounds` of a position. One with more `moves_left` is worth more to keep. The
    /// entry's word has that worth in its low byte, and then 16 bits for each bound.
    fn store(&self, key: Key, bounds: LeadBounds, moves_left: usize) {
        let worth = moves_left.min(255) as u64;
        let least = u64::from(bounds.least as u16);
        let most = u64::from(bounds.most as u16);
        self.shared.table.set(key, [worth | (least << 8) | (most << 24)]);
    }

    /// Returns the running mean of the nodes that the joins of a position take, if it is large. It
    /// sets how many random games are worth playing to order those joins.
    fn effort(&self, moves_left: usize) -> Option<&AtomicU64> {
        (moves_left >= LARGE).then(|| &self.efforts[moves_left.min(HISTORIES - 1)])
    }

    /// Returns the image of a pair under the symmetry with this `index`, with the lower cell first.
    fn image(&self, index: usize, ends: [u8; 2]) -> (u8, u8) {
        let map = &self.symmetries[index];
        in_order(ends.map(|end| map[usize::from(end)] as u8))
    }
}

/// A set of the context's symmetries, with a bit for each.
type SymmetrySet = u16;

/// A move that joins two trees.
#[derive(Clone, Copy)]
struct RankedJoin {
    /// Joins of lower rank are tried first.
    rank: i32,
    /// Its cells, with the lower first.
    ends: [u8; 2],
}

/// The outcome of a collapse.
#[derive(Clone, Copy)]
struct RankedCollapse<S> {
    /// Collapses of lower rank are tried first.
    rank: i32,
    stones: [S; 2],
}

/// The search of one thread, on a board of at most `N` cells.
pub(super) struct ReversiSearcher<'a, 'm, F: Flipper, const N: usize> {
    context: &'a ReversiContext<F>,
    meter: &'a mut Meter<'m>,
    /// How often each join has lately succeeded, with each number of moves left.
    history: Vec<i32>,
    /// A list of joins for each number of moves left, reused from node to node.
    join_lists: Vec<Vec<RankedJoin>>,
}

impl<'a, 'm, F: Flipper, const N: usize> ReversiSearcher<'a, 'm, F, N> {
    pub(super) fn new(context: &'a ReversiContext<F>, meter: &'a mut Meter<'m>) -> Self {
        let history = vec![0; HISTORIES * N * N];
        Self { context, meter, history, join_lists: vec![Vec::new(); N + 1] }
    }

    /// Returns whether the mover can finish with a lead of at least `target`, which must be even.
    /// `engine` calls this on each thread. The root in its name is that of the search, and not of a
    /// collapse.
    pub(super) fn search_root(
        &mut self,
        state: &ReversiState<F::Set, N>,
        target: i32,
    ) -> Result<bool, Stopped> {
        let context = self.context;
        // The symmetries that leave the position as it is are found first, since of the joins that
        // they take to each other, only one need be searched.
        let keeps_state = |&index: &usize| {
            let map = &context.symmetries[index];
            let keeps_stones =
                |stones: F::Set| F::Set::of(stones.cells().map(|cell| map[cell])) == stones;
            state.stones.into_iter().all(keeps_stones)
                && state.pairs().all(|pair| context.image(index, pair.ends) == in_order(pair.ends))
        };
        let symmetries = SymmetrySet::of((0..context.symmetries.len()).filter(keeps_state));
        self.reaches(state, target, symmetries)
    }

    /// Does as [`Self::search_root`], given some of the `symmetries` that `state` has.
    fn reaches(
        &mut self,
        state: &ReversiState<F::Set, N>,
        target: i32,
        symmetries: SymmetrySet,
    ) -> Result<bool, Stopped> {
        // 1. The last two moves are quicker to search than to look up.
        self.meter.tick()?;
        let context = self.context;
        let endgame = Endgame {
            flipper: &context.flipper,
            state,
            roots_needed: context.roots_needed,
            target,
        };
        match state.moves_left {
            0 => return Ok(lead(state.stones, state.mover) >= target),
            1 => return Ok(endgame.with_one_move()),
            2 => return Ok(endgame.with_two_moves()),
            _ => {}
        }

        // 2. The table may have a bound that answers the question.
        let key = state.key();
        let mut bounds = context.look_up(key);
        if target <= bounds.least {
            return Ok(true);
        }
        if target > bounds.most {
            return Ok(false);
        }

        // 3. Collapses are tried before joins, since they leave far smaller games.
        let mut is_reached = self.by_collapse(state, target)?;
        if !is_reached {
            let nodes_before = self.meter.nodes;
            let by_join = self.by_join(state, target, symmetries);
            if let Some(effort) = context.effort(state.moves_left) {
                let nodes = self.meter.nodes - nodes_before;
                effort.store((3 * effort.load(Relaxed) + nodes) / 4, Relaxed);
            }
            is_reached = by_join?;
        }

        // 4. The answer is one more bound.
        bounds.learn(target, is_reached);
        context.store(key, bounds, state.moves_left);
        Ok(is_reached)
    }

    /// Returns whether the mover reaches `target` by closing a cycle, which is so if some tree has
    /// enough good roots. The roots that leave the mover the most stones and corners are tried
    /// first.
    fn by_collapse(
        &mut self,
        state: &ReversiState<F::Set, N>,
        target: i32,
    ) -> Result<bool, Stopped> {
        let context = self.context;
        for tree in state.trees().filter(|tree| tree.count() > 1) {
            let slots = state.slots_in(tree);
            let mut collapses = [RankedCollapse { rank: 0, stones: [F::Set::NONE; 2] }; N];
            let collapses = &mut collapses[..tree.count() as usize];
            with_bit_instructions(
                #[inline(always)]
                || {
                    for (collapse, root) in collapses.iter_mut().zip(tree.cells()) {
                        let stones = state.stones_after_collapse(&context.flipper, slots, root);
                        let corners = stones.map(|stones| stones & context.corners);
                        let worth =
                            lead(stones, state.mover) + CORNER_BONUS * lead(corners, state.mover);
                        *collapse = RankedCollapse { rank: -worth, stones };
                    }
                },
            );
            collapses.sort_unstable_by_key(|collapse| collapse.rank);

            let mut wanted = context.roots_needed;
            for (tried, collapse) in collapses.iter().enumerate() {
                if collapses.len() - tried < wanted {
                    break;
                }
                let mut child = state.clone();
                child.collapse(tree, slots, collapse.stones);
                let is_good = !self.reaches(&child, 2 - target, SymmetrySet::NONE)?;
                wanted -= usize::from(is_good);
                if wanted == 0 {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Returns whether the mover reaches `target` by joining two trees.
    fn by_join(
        &mut self,
        state: &ReversiState<F::Set, N>,
        target: i32,
        symmetries: SymmetrySet,
    ) -> Result<bool, Stopped> {
        let context = self.context;
        let mut joins = std::mem::take(&mut self.join_lists[state.moves_left]);
        self.list_joins(state, symmetries, &mut joins);
        self.rank_by_playouts(state, &mut joins)?;
        joins.sort_unstable_by_key(|join| join.rank);

        let is_shared = self.meter.shared && state.moves_left >= LARGE;
        let distinct_joins = joins.len();
        let mut tried = 0;
        let mut is_reached = false;
        while !is_reached && let Some(&join) = joins.get(tried) {
            let [one, other] = join.ends;
            let mut child = state.clone();
            child.join(one.into(), other.into());

            // A join that another thread is searching goes to the end of the list, unless it is the
            // first or has been put off already.
            let key = is_shared.then(|| child.key());
            let may_wait = 0 < tried && tried < distinct_joins;
            tried += 1;
            if may_wait && key.is_some_and(|key| context.shared.busy.has(key)) {
                joins.push(join);
                continue;
            }

            let keeps_join = |&index: &usize| context.image(index, join.ends) == (one, other);
            let kept = SymmetrySet::of(symmetries.cells().filter(keeps_join));
            is_reached =
                !context.shared.busy.during(key, || self.reaches(&child, 2 - target, kept))?;
            // A success moves the history a quarter of the way to the best, and a failure an eighth
            // of the way to zero.
            let history = &mut self.history[Self::history_index(state, join.ends)];
            *history += if is_reached { (BEST_HISTORY - *history) / 4 } else { -*history / 8 };
        }
        self.join_lists[state.moves_left] = joins;
        Ok(is_reached)
    }

    /// Fills `joins` with those of `state`, ranked by their history. Of the joins that the
    /// `symmetries` take to each other, only the least is listed.
    #[inline]
    fn list_joins(
        &self,
        state: &ReversiState<F::Set, N>,
        symmetries: SymmetrySet,
        joins: &mut Vec<RankedJoin>,
    ) {
        joins.clear();
        let mut later = state.free;
        for one in state.free.cells() {
            later = later.without_first();
            for other in (later & !state.tree_of[one]).cells() {
                let ends = [one as u8, other as u8];
                let is_least = |index| self.context.image(index, ends) >= (ends[0], ends[1]);
                if symmetries.cells().all(is_least) {
                    let rank = -self.history[Self::history_index(state, ends)];
                    joins.push(RankedJoin { rank, ends });
                }
            }
        }
    }

    /// In a large position, spends an eighth of the expected work on random games, which show what
    /// to try first. A stone of mean lead counts for as much as the best history.
    #[inline]
    fn rank_by_playouts(
        &mut self,
        state: &ReversiState<F::Set, N>,
        joins: &mut [RankedJoin],
    ) -> Result<(), Stopped> {
        let Some(effort) = self.context.effort(state.moves_left) else { return Ok(()) };
        let games = (effort.load(Relaxed) / (8 * joins.len() as u64 + 1)).min(MOST_PLAYOUTS);
        if games < FEWEST_PLAYOUTS {
            return Ok(());
        }
        for join in joins {
            let total_lead = self.total_lead_after(state, join.ends, games)?;
            join.rank -= (total_lead * i64::from(BEST_HISTORY) / games as i64) as i32;
        }
        Ok(())
    }

    /// Returns the sum of the mover's final leads in so many random `games` after a join. Every
    /// join gets the same random numbers, which makes their sums fairer to compare.
    fn total_lead_after(
        &mut self,
        state: &ReversiState<F::Set, N>,
        [one, other]: [u8; 2],
        games: u64,
    ) -> Result<i64, Stopped> {
        let mut child = state.clone();
        child.join(one.into(), other.into());
        let mut random = fastrand::Rng::with_seed(1);
        let mut total = 0;
        for _ in 0..games {
            self.meter.tick()?;
            let stones = child.clone().play_out(&self.context.flipper, &mut random);
            total += i64::from(lead(stones, state.mover));
        }
        Ok(total)
    }

    /// Returns the place in the history of a join of `state`.
    #[inline]
    fn history_index(state: &ReversiState<F::Set, N>, [one, other]: [u8; 2]) -> usize {
        (state.moves_left.min(HISTORIES - 1) * N + usize::from(one)) * N + usize::from(other)
    }
}

/// Returns two cells with the lower first.
fn in_order([one, other]: [u8; 2]) -> (u8, u8) {
    (one.min(other), one.max(other))
}
