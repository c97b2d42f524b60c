//! Shortest clearings, by breadth-first search from both ends, up to symmetry.
//!
//! As in Zhou and Hansen's breadth-first heuristic search, a state is dropped if no clearing
//! through it could be within a bound. A layer is dealt into shards, each small enough for a hash
//! table that stays in the cache.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::problem::Problem;
use super::space::{Space, Way};
use super::state::State;
use super::symmetry::Layout;
use crate::draw::Holding;
use crate::search::{Decided, Pacer, Search, Undecided, each};
use crate::text::{Remedy, text};

const SHARDS: usize = 128;
/// A layer with fewer states is not worth threads.
const SMALL: usize = 2000;

type Layer<S> = Vec<Vec<S>>;
type Moves = Vec<(u32, Holding)>;

/// How much of a [`Route`] is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Turns,
    Moves,
    Openings,
}

/// The shortest clearings.
pub(super) struct Route {
    pub(super) turns: u32,
    /// The moves that begin one.
    pub(super) openings: Moves,
    pub(super) moves: Moves,
}

/// The search from one end.
struct Front<S> {
    way: Way,
    /// Those that are no longer needed are empty.
    layers: Vec<Layer<S>>,
    /// Each shard's states so far, if some moves cannot be undone. Otherwise a layer's neighbours
    /// lie only in the layers before and after it.
    seen: Vec<FxHashSet<S>>,
}

struct Meeting<'a, S> {
    space: Space<S>,
    bound: u32,
    is_traced: bool,
    search: &'a Search,
}

/// The shortest clearings of a board that is not cleared, if they take at most `bound` turns. Their
/// moves are those of the problem that comes with them.
pub(super) fn route(
    problem: &Problem,
    bound: usize,
    detail: Detail,
    search: &Search,
) -> Decided<Option<(Problem, Route)>> {
    let (bits, bound) =
        (problem.len() << u8::from(problem.ghosts > 0), bound.try_into().unwrap_or(u32::MAX));
    if bits > 128 {
        return Err(Undecided(
            text!(
                "a search takes at most 128 nodes, or 64 with ghosts",
                "探索できる頂点は 128 個（幽霊ありなら 64 個）までです"
            )
            .advising(Remedy::Heuristic, |option| {
                text!("`{option}` takes any number", "`{option}` に上限はありません")
            }),
        ));
    }
    let (layout, is_traced, is_thorough) =
        (Layout::new(problem), detail != Detail::Turns, detail == Detail::Openings);
    let route = match bits {
        ..=64 => {
            Meeting::<u64> { space: Space::new(&layout, is_thorough), bound, is_traced, search }
                .run()?
        }
        _ => Meeting::<u128> { space: Space::new(&layout, is_thorough), bound, is_traced, search }
            .run()?,
    };
    Ok(route.map(|route| (layout.problem, route)))
}

fn shard<S: State>(state: S) -> usize {
    // The tables take the hash's lowest and highest bits.
    (FxBuildHasher.hash_one(state) >> 18) as usize % SHARDS
}

fn size<S>(layer: &Layer<S>) -> usize {
    layer.iter().map(Vec::len).sum()
}

impl<S: State> Front<S> {
    fn new(state: S, way: Way) -> Self {
        let mut layer = vec![Vec::new(); SHARDS];
        layer[shard(state)].push(state);
        let seen = layer.iter().map(|states| states.iter().copied().collect()).collect();
        Self { way, layers: vec![layer], seen }
    }

    fn last(&self) -> &Layer<S> {
        &self.layers[self.layers.len() - 1]
    }

    fn states(&self) -> usize {
        self.layers
            .iter()
            .map(size)
            .chain(self.seen.iter().map(|seen| seen.capacity() * 5 / 4))
            .sum()
    }
}

impl<S: State> Meeting<'_, S> {
    fn run(&self) -> Decided<Option<Route>> {
        let (mut near, mut far) = (
            Front::new(self.space.start, Way::Forward),
            Front::new(self.space.goal, Way::Backward),
        );
        for turns in 1..=self.bound {
            let (front, other) = if size(near.last()) <= size(far.last()) {
                (&mut near, &far)
            } else {
                (&mut far, &near)
            };
            let known = |why: Undecided| {
                why.knowing(&text!(
                    "proved so far: no clearing takes fewer than {turns} turns",
                    "ここまでの証明: {turns} 手未満ではクリアできません"
                ))
            };
            let met = self.advance(front, other).map_err(known)?;
            if !met.is_empty() {
                return Ok(Some(self.trace(turns, met, [&near, &far])));
            } else if size(front.last()) == 0 {
                break;
            }
            self.search.report(|| text!("more than {turns} turns", "{turns} 手より長い解を探索中"));
        }
        Ok(None)
    }

    fn share<T: Send, R: Send>(
        &self,
        is_large: bool,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync,
    ) -> Vec<R> {
        if is_large {
            each(self.search, items, work)
        } else {
            items.into_iter().map(work).collect()
        }
    }

    /// Adds a layer, and gives its states that are in the other front's last.
    fn advance(&self, front: &mut Front<S>, other: &Front<S>) -> Decided<FxHashSet<S>> {
        let (space, way, depth) = (&self.space, front.way, front.layers.len());
        let (is_large, held) = (size(front.last()) > SMALL, front.states() + other.states());
        let groups =
            Vec::from_iter(front.last().chunks(if is_large { SHARDS / 8 } else { SHARDS }));
        let room = (self.search.memory() / size_of::<S>()).saturating_sub(held) / groups.len();
        let expand = |shards: &[Vec<S>]| {
            let (mut dealt, mut pacer, mut count) =
                (vec![Vec::new(); SHARDS], Pacer::new(self.search), 0);
            for &state in shards.iter().flatten() {
                space.neighbours(state, way, |next| {
                    let next = space.symmetry.canonical(next);
                    dealt[shard(next)].push(next);
                    count += 1;
                });
                pacer.add(300)?;
                if count * 3 / 2 > room.max(SMALL) {
                    return Err(Undecided::out_of_memory());
                }
            }
            Ok(dealt)
        };
        let dealt =
            self.share(is_large, groups, expand).into_iter().collect::<Decided<Vec<Layer<S>>>>()?;
        let is_hopeful = |&state: &S| {
            let left = || {
                if way == Way::Forward {
                    space.least_turns(state, space.goal)
                } else {
                    space.least_turns(space.start, state)
                }
            };
            self.bound == u32::MAX || depth as u32 + left() <= self.bound
        };
        let sift = |(index, kept): (usize, &mut FxHashSet<S>)| {
            let mut fresh = FxHashSet::default();
            let seen = if space.is_two_way() { &mut fresh } else { kept };
            if space.is_two_way() && depth > 1 {
                seen.reserve(3 * front.layers[depth - 2][index].len());
                seen.extend(&front.layers[depth - 2][index]);
            }
            let arrivals = dealt.iter().flat_map(|layer| &layer[index]).copied();
            let mut new =
                Vec::from_iter(arrivals.filter(|&state| seen.insert(state)).filter(is_hopeful));
            new.shrink_to_fit();
            (
                new,
                Vec::from_iter(
                    other.last()[index].iter().copied().filter(|state| seen.contains(state)),
                ),
            )
        };
        let (layer, met): (_, Vec<_>) = self
            .share(is_large, front.seen.iter_mut().enumerate().collect(), sift)
            .into_iter()
            .unzip();
        if !self.is_traced && depth > 1 {
            front.layers[depth - 2] = Vec::new();
        }
        front.layers.push(layer);
        self.search.check().or_else(|why| if is_large { Err(why) } else { Ok(()) })?;
        Ok(met.into_iter().flatten().collect())
    }

    /// Follows the layers from where they `met` back to both ends.
    fn trace(&self, turns: u32, met: FxHashSet<S>, fronts: [&Front<S>; 2]) -> Route {
        let (space, mut route) =
            (&self.space, Route { turns, openings: Vec::new(), moves: Vec::new() });
        if !self.is_traced {
            return route;
        }
        let [near, far] = fronts.map(|front| {
            let way = if front.way == Way::Forward { Way::Backward } else { Way::Forward };
            let mut stages = vec![met.clone()];
            for layer in front.layers.iter().rev().skip(1) {
                let mut beside = FxHashSet::default();
                for &state in &stages[stages.len() - 1] {
                    space.neighbours(state, way, |next| {
                        _ = beside.insert(space.symmetry.canonical(next))
                    });
                }
                stages.push(
                    layer
                        .iter()
                        .flatten()
                        .copied()
                        .filter(|state| beside.contains(state))
                        .collect(),
                );
            }
            stages
        });
        let mut state = space.start;
        for stage in near.iter().rev().chain(&far[1..]).skip(1) {
            let mut onward = Vec::new();
            space.neighbours(state, Way::Forward, |next| {
                onward.extend(stage.contains(&space.symmetry.canonical(next)).then_some(next))
            });
            if route.moves.is_empty() {
                route.openings = onward.iter().map(|&next| space.step(state, next)).collect();
            }
            route.moves.push(space.step(state, onward[0]));
            state = onward[0];
        }
        route
    }
}
