//! Alpha-beta with a null window: can the mover finish with a lead of at least so much?

use super::board::Board;
use super::state::{State, landed, lead};
use crate::search::{Bits, Busy, Key, Meter, Stop, Transpositions, counting};

/// Positions with fewer moves left are quicker to search than to look up.
const TABLED: usize = 4;
/// Positions with this many moves left are worth sharing out among threads.
const SHARED: usize = 7;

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
}

pub(super) struct Searcher<'a, 'm, B: Board, const N: usize> {
    shared: &'a Shared<B>,
    meter: &'a mut Meter<'m>,
    /// How often each player's join of each two cells has succeeded, weighted by depth.
    history: Vec<u32>,
    /// A list of joins for each number of moves left, reused from node to node.
    lists: Vec<Vec<(u32, u8, u8)>>,
}

/// What the table knows of a position's value.
#[derive(Clone, Copy)]
struct Bounds {
    least: i16,
    most: i16,
}

impl<'a, 'm, B: Board, const N: usize> Searcher<'a, 'm, B, N> {
    pub(super) fn new(shared: &'a Shared<B>, meter: &'a mut Meter<'m>) -> Self {
        Self { shared, meter, history: vec![0; 2 * N * N], lists: vec![Vec::new(); N + 1] }
    }

    /// Whether the mover can finish with a lead of `target` or more. Final leads are even, as
    /// `target` must be.
    pub(super) fn root(&mut self, state: &State<B::Set, N>, target: i32) -> Result<bool, Stop> {
        let keeps = |map: &Vec<usize>| {
            state
                .stones
                .iter()
                .all(|&stones| B::Set::of(stones.cells().map(|cell| map[cell])) == stones)
                && state.edges().iter().all(|&[one, other, _]| {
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
    ) -> Result<bool, Stop> {
        match state.moves_left {
            0 => return Ok(lead(state.stones, state.mover) >= target),
            1 => return Ok(self.last_move(state, target)),
            2 => return self.meter.tick().map(|()| self.last_two_moves(state, target)),
            _ => self.meter.tick()?,
        }
        if state.moves_left < TABLED {
            return Ok(self.by_collapse(state, target)? || self.by_join(state, target, symmetries)?);
        }
        let key = state.key();
        let mut bounds = self.bounds(key);
        if target <= bounds.least.into() || target > bounds.most.into() {
            return Ok(target <= bounds.least.into());
        }
        let reached =
            self.by_collapse(state, target)? || self.by_join(state, target, symmetries)?;
        if reached {
            bounds.least = target as i16
        } else {
            bounds.most = target as i16 - 2
        }
        let worth = state.moves_left.min(255) as u64;
        self.shared.table.set(
            key,
            [worth | u64::from(bounds.least as u16) << 16 | u64::from(bounds.most as u16) << 32],
        );
        Ok(reached)
    }

    fn bounds(&self, key: Key) -> Bounds {
        let all = self.shared.cells as i16;
        let unpack =
            |[word]: [u64; 1]| Bounds { least: (word >> 16) as i16, most: (word >> 32) as i16 };
        self.shared.table.get(key).map_or(Bounds { least: -all, most: all }, unpack)
    }

    /// Whether at least `needed` of the `roots` are `good`.
    #[inline]
    fn enough(roots: B::Set, needed: usize, mut good: impl FnMut(usize) -> bool) -> bool {
        roots.cells().filter(|&root| good(root)).nth(needed - 1).is_some()
    }

    /// The last free cell is played alone, so it needs only its own one root.
    #[inline]
    fn needed(&self, tree: B::Set) -> usize {
        self.shared.roots_needed.min(tree.count() as usize)
    }

    fn last_move(&self, state: &State<B::Set, N>, target: i32) -> bool {
        counting(
            #[inline(always)]
            || {
                let good =
                    |root| lead(state.collapsed(&self.shared.board, root), state.mover) >= target;
                Self::enough(state.free, self.needed(state.free), good)
            },
        )
    }

    fn last_two_moves(&self, state: &State<B::Set, N>, target: i32) -> bool {
        counting(
            #[inline(always)]
            || {
                let (board, needed) = (&self.shared.board, self.shared.roots_needed);
                let (mover, opponent) = (state.mover, state.mover ^ 1);
                let first = state.tree[state.free.first()];
                let sides = [(first, state.free ^ first), (state.free ^ first, first)];
                let collapse = |(tree, rest): (B::Set, B::Set)| {
                    let good = |root| {
                        let stones = state.collapsed(board, root);
                        let spoils = |reply| {
                            let end = state.settled(
                                board,
                                landed(board, stones, reply, opponent),
                                rest,
                                B::Set::one(reply),
                            );
                            lead(end, mover) < target
                        };
                        !Self::enough(rest, self.needed(rest), spoils)
                    };
                    tree.count() > 1 && Self::enough(tree, needed, good)
                };
                // After a join, a root in one tree sends the joining stone to its end in the other,
                // whichever its first end was. So each end can be picked alone, to leave the fewest
                // roots that spoil.
                let fewest_spoilers = |(ends, roots): (B::Set, B::Set), limit: usize| {
                    let mut fewest = limit;
                    for end in ends.cells() {
                        let spoils = |&root: &usize| {
                            let stones = landed(
                                board,
                                landed(board, state.stones, root, opponent),
                                end,
                                mover,
                            );
                            lead(
                                state.settled(
                                    board,
                                    stones,
                                    state.free,
                                    B::Set::one(root) | B::Set::one(end),
                                ),
                                mover,
                            ) < target
                        };
                        fewest = roots.cells().filter(spoils).take(fewest).count();
                    }
                    fewest
                };
                sides.into_iter().any(collapse) || {
                    let spare = needed - fewest_spoilers(sides[0], needed);
                    spare > 0 && fewest_spoilers(sides[1], spare) < spare
                }
            },
        )
    }

    /// Collapses come first: they leave far smaller games.
    fn by_collapse(&mut self, state: &State<B::Set, N>, target: i32) -> Result<bool, Stop> {
        for tree in state.trees().filter(|tree| tree.count() > 1) {
            let mut outcomes = [(0, [B::Set::NONE; 2]); N];
            let outcomes = &mut outcomes[..tree.count() as usize];
            for (outcome, root) in outcomes.iter_mut().zip(tree.cells()) {
                let stones = state.collapsed(&self.shared.board, root);
                let corners = stones.map(|stones| stones & self.shared.corners);
                *outcome = (-lead(stones, state.mover) - 4 * lead(corners, state.mover), stones);
            }
            outcomes.sort_unstable_by_key(|outcome| outcome.0);
            let mut wanted = self.shared.roots_needed;
            for (tried, &(_, stones)) in outcomes.iter().enumerate() {
                if outcomes.len() - tried < wanted {
                    break;
                }
                let mut child = state.clone();
                child.remove(tree, stones);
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
    ) -> Result<bool, Stop> {
        let slot =
            |one: u8, other: u8| (state.mover * N + usize::from(one)) * N + usize::from(other);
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
            joins.extend(
                distinct
                    .map(|(one, other)| (u32::MAX - self.history[slot(one, other)], one, other)),
            );
        }
        joins.sort_unstable_by_key(|join| join.0);
        let (fresh, sharing) = (joins.len(), self.meter.shared && state.moves_left >= SHARED);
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
            reached = !match key {
                Some(key) if (2..=fresh).contains(&next) && self.shared.busy.has(key) => {
                    joins.push(join);
                    continue;
                }
                Some(key) => {
                    self.shared.busy.during(key, || self.reaches(&child, 2 - target, kept))?
                }
                None => self.reaches(&child, 2 - target, kept)?,
            };
            if reached {
                self.reward(slot(one, other), state.moves_left);
            }
        }
        self.lists[state.moves_left] = joins;
        Ok(reached)
    }

    fn reward(&mut self, slot: usize, moves_left: usize) {
        self.history[slot] += (moves_left * moves_left) as u32;
        if self.history[slot] > 1 << 14 {
            self.history.iter_mut().for_each(|count| *count /= 2);
        }
    }
}

/// Where a symmetry takes a pair, lower cell first.
fn image(map: &[usize], one: u8, other: u8) -> (u8, u8) {
    let (one, other) = (map[usize::from(one)] as u8, map[usize::from(other)] as u8);
    (one.min(other), one.max(other))
}
