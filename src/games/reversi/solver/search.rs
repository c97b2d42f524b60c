//! Alpha-beta with a null window: can the mover finish with a lead of at least so much?

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::board::Board;
use super::endgame::Endgame;
use super::state::{State, lead};
use crate::search::{Bits, Busy, Key, Meter, Stopped, Transpositions, counting};

/// Positions with this many moves left are worth sharing out among threads.
const LARGE: usize = 7;
/// Positions with this many moves left or more share one history.
pub(super) const HISTORIES: usize = 13;
/// The history of a join that always succeeds.
const ALWAYS: i32 = 1 << 20;

/// What all threads of a search have in common.
pub(super) struct Shared<B: Board> {
    pub(super) board: B,
    pub(super) cells: usize,
    pub(super) corners: B::Set,
    /// How many good roots a tree needs for the mover to be sure of one. A closing move offers two,
    /// so it is 2 where the opponent chooses between them, and 1 where the mover does.
    pub(super) roots_needed: usize,
    /// The board's symmetries, as maps of cells.
    pub(super) symmetries: Vec<Vec<usize>>,
    pub(super) table: Transpositions<1>,
    pub(super) busy: Busy,
    /// The nodes that the joins of a large position have lately taken, by its moves left.
    pub(super) efforts: [AtomicU64; HISTORIES],
}

pub(super) struct Searcher<'a, 'm, B: Board, const N: usize> {
    shared: &'a Shared<B>,
    meter: &'a mut Meter<'m>,
    /// How often each join has lately succeeded, with each number of moves left.
    history: Vec<i32>,
    /// A list of joins for each number of moves left, reused from node to node.
    lists: Vec<Vec<(i32, u8, u8)>>,
}

/// What the table knows of a position's value.
#[derive(Clone, Copy)]
struct Bounds {
    least: i16,
    most: i16,
}

impl<'a, 'm, B: Board, const N: usize> Searcher<'a, 'm, B, N> {
    pub(super) fn new(shared: &'a Shared<B>, meter: &'a mut Meter<'m>) -> Self {
        Self { shared, meter, history: vec![0; HISTORIES * N * N], lists: vec![Vec::new(); N + 1] }
    }

    /// Whether the mover can finish with a lead of `target` or more. Final leads are even, as
    /// `target` must be.
    pub(super) fn root(&mut self, state: &State<B::Set, N>, target: i32) -> Result<bool, Stopped> {
        let keeps = |map: &Vec<usize>| {
            state
                .stones
                .iter()
                .all(|&stones| B::Set::of(stones.cells().map(|cell| map[cell])) == stones)
                && state.edges().all(|[one, other, ..]| {
                    image(map, one, other) == (one.min(other), one.max(other))
                })
        };
        let symmetries = self.shared.symmetries.iter().enumerate().filter(|(_, map)| keeps(map));
        self.reaches(state, target, u16::of(symmetries.map(|(index, _)| index)))
    }

    /// `symmetries` are some of those that the position has.
    fn reaches(
        &mut self,
        state: &State<B::Set, N>,
        target: i32,
        symmetries: u16,
    ) -> Result<bool, Stopped> {
        self.meter.tick()?;
        let endgame =
            Endgame { board: &self.shared.board, state, needed: self.shared.roots_needed, target };
        match state.moves_left {
            0 => return Ok(lead(state.stones, state.mover) >= target),
            1 => return Ok(endgame.last_move()),
            2 => return Ok(endgame.last_two_moves()),
            _ => {}
        }
        let key = state.key();
        let mut bounds = self.bounds(key);
        if target <= bounds.least.into() || target > bounds.most.into() {
            return Ok(target <= bounds.least.into());
        }
        let reached = self.by_collapse(state, target)? || {
            let (before, reached) = (self.meter.nodes, self.by_join(state, target, symmetries));
            if let Some(effort) = self.effort(state) {
                effort.store((3 * effort.load(Relaxed) + self.meter.nodes - before) / 4, Relaxed);
            }
            reached?
        };
        if reached {
            bounds.least = target as i16
        } else {
            bounds.most = target as i16 - 2
        }
        let worth = state.moves_left.min(255) as u64;
        self.shared.table.set(
            key,
            [worth | u64::from(bounds.least as u16) << 8 | u64::from(bounds.most as u16) << 24],
        );
        Ok(reached)
    }

    fn effort(&self, state: &State<B::Set, N>) -> Option<&AtomicU64> {
        (state.moves_left >= LARGE)
            .then(|| &self.shared.efforts[state.moves_left.min(HISTORIES - 1)])
    }

    fn bounds(&self, key: Key) -> Bounds {
        let all = self.shared.cells as i16;
        let unpack =
            |[word]: [u64; 1]| Bounds { least: (word >> 8) as i16, most: (word >> 24) as i16 };
        self.shared.table.get(key).map_or(Bounds { least: -all, most: all }, unpack)
    }

    /// Collapses come first: they leave far smaller games.
    fn by_collapse(&mut self, state: &State<B::Set, N>, target: i32) -> Result<bool, Stopped> {
        for tree in state.trees().filter(|tree| tree.count() > 1) {
            let mut outcomes = [(0, [B::Set::NONE; 2]); N];
            let outcomes = &mut outcomes[..tree.count() as usize];
            let (board, pairs) = (&self.shared.board, state.pairs_in(tree));
            counting(
                #[inline(always)]
                || {
                    for (outcome, root) in outcomes.iter_mut().zip(tree.cells()) {
                        let stones = state.collapsed(board, pairs, root);
                        let corners = stones.map(|stones| stones & self.shared.corners);
                        *outcome =
                            (-lead(stones, state.mover) - 4 * lead(corners, state.mover), stones);
                    }
                },
            );
            outcomes.sort_unstable_by_key(|outcome| outcome.0);
            let mut wanted = self.shared.roots_needed;
            for (tried, &(_, stones)) in outcomes.iter().enumerate() {
                if outcomes.len() - tried < wanted {
                    break;
                }
                let mut child = state.clone();
                child.remove(tree, pairs, stones);
                wanted -= usize::from(!self.reaches(&child, 2 - target, 0)?);
                if wanted == 0 {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn by_join(
        &mut self,
        state: &State<B::Set, N>,
        target: i32,
        symmetries: u16,
    ) -> Result<bool, Stopped> {
        let slot = |one: u8, other: u8| {
            (state.moves_left.min(HISTORIES - 1) * N + usize::from(one)) * N + usize::from(other)
        };
        let maps = &self.shared.symmetries;
        let mut joins = std::mem::take(&mut self.lists[state.moves_left]);
        joins.clear();
        let mut later = state.free;
        for one in state.free.cells() {
            later = later.without_first();
            let pairs = (later & !state.tree[one]).cells().map(|other| (one as u8, other as u8));
            let distinct = pairs.filter(|&(one, other)| {
                symmetries.cells().all(|map| image(&maps[map], one, other) >= (one, other))
            });
            joins
                .extend(distinct.map(|(one, other)| (-self.history[slot(one, other)], one, other)));
        }
        // An eighth of the work goes on random games, which show what to try first.
        let games = self
            .effort(state)
            .map_or(0, |effort| effort.load(Relaxed) / (8 * joins.len() as u64 + 1));
        for (rank, one, other) in joins.iter_mut().filter(|_| games >= 8) {
            *rank -= self.promise(state, [*one, *other], games.min(4096))?;
        }
        joins.sort_unstable_by_key(|join| join.0);
        let (fresh, sharing) = (joins.len(), self.meter.shared && state.moves_left >= LARGE);
        let mut next = 0;
        let mut reached = false;
        while let Some(&join @ (_, one, other)) = joins.get(next).filter(|_| !reached) {
            next += 1;
            let mut child = state.clone();
            child.join(one.into(), other.into());
            let kept = u16::of(
                symmetries.cells().filter(|&map| image(&maps[map], one, other) == (one, other)),
            );
            let key = sharing.then(|| child.key());
            if (2..=fresh).contains(&next) && key.is_some_and(|key| self.shared.busy.has(key)) {
                joins.push(join);
                continue;
            }
            reached = !self.shared.busy.during(key, || self.reaches(&child, 2 - target, kept))?;
            let history = &mut self.history[slot(one, other)];
            *history += if reached { (ALWAYS - *history) / 4 } else { -*history / 8 };
        }
        self.lists[state.moves_left] = joins;
        Ok(reached)
    }

    /// The mean lead of random games after a join, where a stone is worth a whole history.
    fn promise(
        &mut self,
        state: &State<B::Set, N>,
        [one, other]: [u8; 2],
        games: u64,
    ) -> Result<i32, Stopped> {
        let (mut child, mut random, mut total) = (state.clone(), fastrand::Rng::with_seed(1), 0);
        child.join(one.into(), other.into());

        for _ in 0..games {
            self.meter.tick()?;
            total += i64::from(lead(
                child.clone().played_out(&self.shared.board, &mut random),
                state.mover,
            ));
        }
        Ok((total * i64::from(ALWAYS) / games as i64) as i32)
    }
}

/// Where a symmetry takes a pair, lower cell first.
fn image(map: &[usize], one: u8, other: u8) -> (u8, u8) {
    let (one, other) = (map[usize::from(one)] as u8, map[usize::from(other)] as u8);
    (one.min(other), one.max(other))
}
