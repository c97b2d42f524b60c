//! Shortest clearings, by breadth-first search from both ends, up to symmetry.
//!
//! A *clearing* is a list of moves that ends with pebbles on just the outputs. A *state* is a
//! position as bits (`space`), and a *canonical* one stands for all that are symmetric to it
//! (`symmetry`). An *end* is the start or the goal, and a *layer* is the states at one distance
//! from an end.
//!
//! As in Zhou and Hansen's breadth-first heuristic search, a state is dropped if no clearing
//! through it could be within a bound. A layer is split by hash into *shards*, each small enough
//! for a hash table that stays in the cache, and the threads share those out.
//!
//! The answer is undecided if the system refuses memory. Every list that grows with the search asks
//! for its memory first, and some is always left over for the threads and the small lists.

use std::collections::TryReserveError;
use std::hash::BuildHasher;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::problem::{NodeMove, PebblingProblem};
use super::space::{GhostMoves, GraphSpace, GraphState, SearchDirection};
use super::symmetry::{Canonicalizer, ConeLayout};
use crate::search::{Decided, Pacer, Search, Undecided, check_system_memory, parallel_map};
use crate::text::{Remedy, text};

const SHARDS: usize = 128;

/// A layer with no more states than this is not worth threads, nor a look at the clock.
const SMALL_LAYER: usize = 2000;

/// The bytes that the system must still have to give, for a search of a large layer to go on.
const HEADROOM: usize = 40 << 20;

/// The headroom is checked again after about so many states, which take only a part of it.
const HEADROOM_PERIOD: usize = 1 << 15;

/// The states at one distance from an end, as a list for each shard.
type StateLayer<S> = Vec<Vec<S>>;

/// How much of [`ShortestClearings`] is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SearchDetail {
    /// Only their length, so that old layers can be freed.
    Turns,
    /// The moves of one of them.
    Moves,
    /// Every move that begins one, so that even a needless ghost must be tried.
    FirstMoves,
}

/// The shortest clearings of a problem. Their nodes have their numbers in the whole graph.
pub(super) struct ShortestClearings {
    pub(super) turns: u64,
    /// The moves of one of them, if [`SearchDetail::Moves`] was asked for.
    pub(super) moves: Vec<NodeMove>,
    /// Every move that begins one of them, if [`SearchDetail::FirstMoves`] was asked for.
    pub(super) first_moves: Vec<NodeMove>,
}

/// Finds the shortest clearings, if they take at most `bound` turns. The board must not be cleared
/// already, and the problem must not [lack pebbles](PebblingProblem::lacks_pebbles), since the
/// search takes its goal for a legal position.
pub(super) fn shortest_clearings(
    problem: &PebblingProblem,
    bound: usize,
    detail: SearchDetail,
    search: &Search,
) -> Decided<Option<ShortestClearings>> {
    assert!(!problem.lacks_pebbles());
    let bits = if problem.ghosts > 0 { 2 * problem.len() } else { problem.len() };
    if bits > 128 {
        let why = text!(
            "a search takes at most 128 nodes, or 64 with ghosts",
            "探索できる頂点は 128 個（幽霊ありなら 64 個）までです"
        );
        return Err(Undecided(why.advising(Remedy::Heuristic, |option| {
            text!("`{option}` takes any number", "`{option}` に上限はありません")
        })));
    }
    let layout = ConeLayout::new(problem);
    let bound = u32::try_from(bound).unwrap_or(u32::MAX);
    if bits <= 64 {
        BidirectionalSearch::<u64>::new(&layout, bound, detail, search).run()
    } else {
        BidirectionalSearch::<u128>::new(&layout, bound, detail, search).run()
    }
}

/// Why a layer could not be added.
enum LayerError {
    /// The system refused memory. This is put into words only once the layers have been freed,
    /// since the words need memory too.
    Refused(TryReserveError),
    OutOfBudget(Undecided),
}

impl From<TryReserveError> for LayerError {
    fn from(error: TryReserveError) -> Self {
        Self::Refused(error)
    }
}

impl From<Undecided> for LayerError {
    fn from(why: Undecided) -> Self {
        Self::OutOfBudget(why)
    }
}

impl LayerError {
    /// Gives the reason, for a search that was looking for clearings of so many `turns`.
    fn into_undecided(self, turns: u32) -> Undecided {
        let why = match self {
            Self::Refused(error) => error.into(),
            Self::OutOfBudget(why) => why,
        };
        why.knowing(&text!(
            "proved so far: no clearing takes fewer than {turns} turns",
            "ここまでの証明: {turns} 手未満ではクリアできません"
        ))
    }
}

/// The search from one end. Its states are canonical.
struct GraphFrontier<S> {
    direction: SearchDirection,
    /// The layers from that end on. Those that are no longer needed are empty.
    layers: Vec<StateLayer<S>>,
    /// Each shard's states so far, if some moves cannot be undone. Otherwise they are not needed,
    /// since a layer's neighbours lie only in the layers before and after it.
    seen: Vec<FxHashSet<S>>,
}

impl<S: GraphState> GraphFrontier<S> {
    fn new(end: S, direction: SearchDirection) -> Self {
        let mut layer = vec![Vec::new(); SHARDS];
        layer[shard_of(end)].push(end);
        let seen = layer.iter().map(|states| states.iter().copied().collect()).collect();
        Self { direction, layers: vec![layer], seen }
    }

    fn last_layer(&self) -> &StateLayer<S> {
        &self.layers[self.layers.len() - 1]
    }

    /// Returns the number of states in the last layer.
    fn width(&self) -> usize {
        layer_size(self.last_layer())
    }

    /// Returns the memory that is held, counted in states. A hash table takes about a quarter more
    /// than its capacity.
    fn states_held(&self) -> usize {
        let in_layers: usize = self.layers.iter().map(layer_size).sum();
        let in_tables: usize = self.seen.iter().map(|seen| seen.capacity() * 5 / 4).sum();
        in_layers + in_tables
    }
}

/// One shard of a new layer.
struct NewShard<S> {
    states: Vec<S>,
    /// The states that the search from the other end has just reached too.
    meeting: Vec<S>,
}

/// A search of one problem from both of its ends.
struct BidirectionalSearch<'a, S> {
    problem: &'a PebblingProblem,
    space: GraphSpace<S>,
    canonicalizer: Canonicalizer<S>,
    /// The most turns of a clearing that is wanted, or `u32::MAX` if any will do.
    bound: u32,
    detail: SearchDetail,
    search: &'a Search,
}

impl<'a, S: GraphState> BidirectionalSearch<'a, S> {
    fn new(layout: &'a ConeLayout, bound: u32, detail: SearchDetail, search: &'a Search) -> Self {
        let ghost_moves = match detail {
            SearchDetail::FirstMoves => GhostMoves::All,
            SearchDetail::Turns | SearchDetail::Moves => GhostMoves::Useful,
        };
        let space = GraphSpace::new(&layout.problem, ghost_moves);
        let canonicalizer = Canonicalizer::new(layout, space.ghost_shift);
        Self { problem: &layout.problem, space, canonicalizer, bound, detail, search }
    }

    /// Adds a layer to the narrower end, again and again, until the two ends meet.
    fn run(&self) -> Decided<Option<ShortestClearings>> {
        let mut forward = GraphFrontier::new(self.space.start, SearchDirection::Forward);
        let mut backward = GraphFrontier::new(self.space.goal, SearchDirection::Backward);
        for turns in 1..=self.bound {
            let (frontier, other) = if forward.width() <= backward.width() {
                (&mut forward, &backward)
            } else {
                (&mut backward, &forward)
            };
            let meeting = match self.advance(frontier, other) {
                Ok(meeting) => meeting,
                Err(error) => {
                    drop(forward);
                    drop(backward);
                    return Err(error.into_undecided(turns));
                }
            };
            if !meeting.is_empty() {
                let mut shortest = ShortestClearings {
                    turns: turns.into(),
                    moves: Vec::new(),
                    first_moves: Vec::new(),
                };
                if self.detail != SearchDetail::Turns {
                    self.trace(&meeting, &forward, &backward, &mut shortest)?;
                }
                return Ok(Some(shortest));
            }
            if frontier.width() == 0 {
                break;
            }
            self.search.report(|| text!("more than {turns} turns", "{turns} 手より長い解を探索中"));
        }
        Ok(None)
    }

    /// Adds a layer to `frontier`, and returns its states that are also in the last layer of the
    /// `other`.
    fn advance(
        &self,
        frontier: &mut GraphFrontier<S>,
        other: &GraphFrontier<S>,
    ) -> Result<Vec<S>, LayerError> {
        let width = frontier.width();
        let is_large = width > SMALL_LAYER;

        // 1. List the neighbours of the last layer, a group of its shards at a time.
        let shards_per_group = if is_large { SHARDS / 8 } else { SHARDS };
        let groups = Vec::from_iter(frontier.last_layer().chunks(shards_per_group));
        let states_held = frontier.states_held() + other.states_held();
        let room = (self.search.memory() / size_of::<S>()).saturating_sub(states_held);
        let room_per_group = room / groups.len();
        let neighbours = self.share_out(width, groups, |group| {
            self.expand(group, frontier.direction, room_per_group)
        })?;

        // 2. Keep those that are new and could be within the bound, a shard at a time.
        let mut seen = std::mem::take(&mut frontier.seen);
        let shards = Vec::from_iter(seen.iter_mut().enumerate());
        let new_shards = self.share_out(width, shards, |(shard, seen)| {
            if width > HEADROOM_PERIOD {
                check_system_memory(HEADROOM)?;
            }
            Ok(self.sift(shard, &neighbours, seen, frontier, other)?)
        })?;
        frontier.seen = seen;
        drop(neighbours);

        // 3. Make them the last layer. The last but two is needed only to trace the moves.
        if self.detail == SearchDetail::Turns
            && let [.., old_layer, _] = &mut frontier.layers[..]
        {
            *old_layer = Vec::new();
        }
        let mut layer = Vec::with_capacity(SHARDS);
        let mut meeting = Vec::new();
        for shard in new_shards {
            layer.push(shard.states);
            meeting.try_reserve(shard.meeting.len())?;
            meeting.extend(shard.meeting);
        }
        frontier.layers.push(layer);

        // A small layer is finished even with no time left, but it too must wait for its turn. That
        // is, `check` is called in any case, since it is where large searches take turns.
        match self.search.check() {
            Err(why) if is_large => Err(why.into()),
            _ => Ok(meeting),
        }
    }

    /// Does `work` on each item, on all the threads if a layer of this `width` is worth it. No item
    /// is begun once one has failed, since that would take the last of the memory.
    fn share_out<T: Send, R: Send>(
        &self,
        width: usize,
        items: Vec<T>,
        work: impl Fn(T) -> Result<R, LayerError> + Sync,
    ) -> Result<Vec<R>, LayerError> {
        if width <= SMALL_LAYER {
            return items.into_iter().map(work).collect();
        }
        check_system_memory(HEADROOM)?;
        let has_failed = AtomicBool::new(false);
        let results = parallel_map(self.search, items, |item| {
            if has_failed.load(Relaxed) {
                return None;
            }
            let result = work(item);
            has_failed.fetch_or(result.is_err(), Relaxed);
            Some(result)
        });
        results.into_iter().flatten().collect()
    }

    /// Returns the canonical neighbours of the states in some `shards`, with repeats. Fails if they
    /// would take more `room`, counted in states.
    fn expand(
        &self,
        shards: &[Vec<S>],
        direction: SearchDirection,
        room: usize,
    ) -> Result<StateLayer<S>, LayerError> {
        let mut neighbours = Vec::new();
        neighbours.try_reserve_exact(SHARDS)?;
        neighbours.resize(SHARDS, Vec::new());
        let mut count = 0;
        let mut pacer = Pacer::new(self.search);
        let mut refusal = None;
        let mut next_headroom_check = HEADROOM_PERIOD;
        for &state in shards.iter().flatten() {
            self.space.neighbours(state, direction, |next| {
                let next = self.canonicalizer.canonical(next);
                if let Err(error) = try_push(&mut neighbours[shard_of(next)], next) {
                    refusal = Some(error);
                }
                count += 1;
            });
            if let Some(error) = refusal {
                return Err(error.into());
            }
            if count >= next_headroom_check {
                check_system_memory(HEADROOM)?;
                next_headroom_check += HEADROOM_PERIOD;
            }
            pacer.add(300)?;
            // The lists are about two thirds full.
            if count * 3 / 2 > room.max(SMALL_LAYER) {
                return Err(Undecided::out_of_memory().into());
            }
        }
        Ok(neighbours)
    }

    /// Makes one `shard` of the next layer of `frontier` from the `neighbours` of its last.
    /// `all_seen` is that shard of [`GraphFrontier::seen`]. It drops repeats, states that were seen
    /// before, and those that cannot be within the bound.
    fn sift(
        &self,
        shard: usize,
        neighbours: &[StateLayer<S>],
        all_seen: &mut FxHashSet<S>,
        frontier: &GraphFrontier<S>,
        other: &GraphFrontier<S>,
    ) -> Result<NewShard<S>, TryReserveError> {
        let mut lately_seen = FxHashSet::default();
        let seen = if self.space.can_undo_every_move() {
            if let [.., layer_before, _] = &frontier.layers[..] {
                lately_seen.try_reserve(3 * layer_before[shard].len())?;
                lately_seen.extend(&layer_before[shard]);
            }
            &mut lately_seen
        } else {
            all_seen
        };

        let depth = frontier.layers.len() as u32;
        let mut states = Vec::new();
        for group in neighbours {
            for &state in &group[shard] {
                seen.try_reserve(1)?;
                if seen.insert(state) && self.may_be_within_bound(state, depth, frontier.direction)
                {
                    try_push(&mut states, state)?;
                }
            }
        }
        states.shrink_to_fit();

        let mut meeting = Vec::new();
        for &state in &other.last_layer()[shard] {
            if seen.contains(&state) {
                try_push(&mut meeting, state)?;
            }
        }
        Ok(NewShard { states, meeting })
    }

    /// Returns whether a clearing through `state`, which is `depth` moves from its end, could be
    /// within the bound.
    #[inline]
    fn may_be_within_bound(&self, state: S, depth: u32, direction: SearchDirection) -> bool {
        if self.bound == u32::MAX {
            return true;
        }
        let turns_left = match direction {
            SearchDirection::Forward => self.space.least_turns(state, self.space.goal),
            SearchDirection::Backward => self.space.least_turns(self.space.start, state),
        };
        depth + turns_left <= self.bound
    }

    /// Fills in the moves of `shortest`, by walking from the start through the states that lie on a
    /// shortest clearing. The walk itself is not made canonical, so its moves are real ones.
    fn trace(
        &self,
        meeting: &[S],
        forward: &GraphFrontier<S>,
        backward: &GraphFrontier<S>,
        shortest: &mut ShortestClearings,
    ) -> Decided<()> {
        // For each turn from the first, the states that a shortest clearing can be in after it.
        let mut stages = self.stages_back_from(meeting, forward)?;
        stages.reverse();
        stages.extend(self.stages_back_from(meeting, backward)?.into_iter().skip(1));

        let mut state = self.space.start;
        let mut moves = Vec::new();
        let mut first_moves = Vec::new();
        for stage in &stages[1..] {
            let mut onward = Vec::new();
            self.space.neighbours(state, SearchDirection::Forward, |next| {
                if stage.contains(&self.canonicalizer.canonical(next)) {
                    onward.push(next);
                }
            });
            if moves.is_empty() {
                first_moves.extend(onward.iter().map(|&next| self.space.move_between(state, next)));
            }
            moves.push(self.space.move_between(state, onward[0]));
            state = onward[0];
        }
        shortest.moves = self.problem.on_whole_graph(moves);
        shortest.first_moves = self.problem.on_whole_graph(first_moves);
        Ok(())
    }

    /// Returns the states of each layer of `frontier` that lead to the `meeting`, from the last
    /// layer back to the first. A *stage* here is the set of states that a shortest clearing can be
    /// in after one number of turns.
    fn stages_back_from(
        &self,
        meeting: &[S],
        frontier: &GraphFrontier<S>,
    ) -> Decided<Vec<FxHashSet<S>>> {
        let mut stages = vec![try_collect(meeting.iter().copied())?];
        for layer in frontier.layers.iter().rev().skip(1) {
            let mut adjacent = FxHashSet::default();
            for &state in &stages[stages.len() - 1] {
                // A state has at most two neighbours for each node.
                adjacent.try_reserve(2 * self.problem.len())?;
                self.space.neighbours(state, frontier.direction.opposite(), |next| {
                    adjacent.insert(self.canonicalizer.canonical(next));
                });
            }
            let states = layer.iter().flatten().copied();
            stages.push(try_collect(states.filter(|state| adjacent.contains(state)))?);
        }
        Ok(stages)
    }
}

/// Returns the shard of `state`. It is the same in every layer and from both ends, so a repeat or a
/// meeting need be sought in only one shard.
fn shard_of<S: GraphState>(state: S) -> usize {
    // The hash tables take the hash's lowest and highest bits, so these come from its middle.
    (FxBuildHasher.hash_one(state) >> 18) as usize % SHARDS
}

fn layer_size<S>(layer: &StateLayer<S>) -> usize {
    layer.iter().map(Vec::len).sum()
}

/// Adds `state` to `states`, unless the system refuses the memory.
#[inline]
fn try_push<S>(states: &mut Vec<S>, state: S) -> Result<(), TryReserveError> {
    if states.len() == states.capacity() {
        states.try_reserve(1)?;
    }
    states.push(state);
    Ok(())
}

/// Makes a set of `states`, unless the system refuses the memory.
fn try_collect<S: GraphState>(
    states: impl Iterator<Item = S>,
) -> Result<FxHashSet<S>, TryReserveError> {
    let mut set = FxHashSet::default();
    for state in states {
        set.try_reserve(1)?;
        set.insert(state);
    }
    Ok(set)
}
