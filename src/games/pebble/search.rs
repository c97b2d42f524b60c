//! Shortest play between any two positions, by breadth-first search from both ends.
//!
//! Every move can be undone and changes the number of pebbles, so a layer's neighbours lie only in
//! the layers before and after it, and no older one need be kept.

use rustc_hash::FxHashMap;

use super::rules::Step;
use crate::search::{Bits, Decided, Search, Undecided};
use crate::text::text;

/// Bit i is cell i+1.
pub(super) type State = u64;

/// Bytes for each entry of a layer, with the slack that a growing hash table has.
const ENTRY_BYTES: usize = 64;

/// The positions of a board of at most 64 cells.
pub(super) struct Space {
    pub(super) cells: u32,
    pub(super) pebbles: u64,
}

pub(super) struct Route {
    pub(super) turns: u64,
    /// The cells at which a shortest route can start.
    pub(super) openings: State,
    /// A position halfway along one.
    middle: State,
}

/// One end's last two layers. Each position has the first moves that lead to it.
struct Front {
    previous: FxHashMap<State, State>,
    current: FxHashMap<State, State>,
    depth: u64,
}

impl Front {
    fn new(start: State) -> Self {
        Self {
            previous: FxHashMap::default(),
            current: [(start, 0)].into_iter().collect(),
            depth: 0,
        }
    }

    fn entries(&self) -> usize {
        self.previous.len() + self.current.len()
    }
}

pub(super) fn step(state: State, bit: usize) -> Step {
    Step { cell: bit as i64 + 1, put: !state.has(bit) }
}

impl Space {
    /// The cells that can change.
    fn moves(&self, state: State) -> State {
        let supported = (state << 1 | 1) & State::MAX >> (64 - self.cells);
        if u64::from(state.count()) < self.pebbles { supported } else { supported & state }
    }

    fn advance(&self, front: &mut Front, room: usize, search: &Search) -> Decided<()> {
        let mut next = FxHashMap::default();
        for (index, (&state, &openings)) in front.current.iter().enumerate() {
            if index % 4096 == 4095 {
                search.check()?;
            }
            if front.entries() + next.len() > room {
                return Err(Undecided::out_of_memory());
            }
            for bit in self
                .moves(state)
                .cells()
                .filter(|bit| !front.previous.contains_key(&(state ^ 1 << bit)))
            {
                *next.entry(state ^ 1 << bit).or_default() |=
                    if front.depth == 0 { 1 << bit } else { openings };
            }
        }
        front.previous = std::mem::replace(&mut front.current, next);
        front.depth += 1;
        Ok(())
    }

    /// The two positions must be connected.
    pub(super) fn route(&self, from: State, to: State, search: &Search) -> Decided<Route> {
        let (mut near, mut far) = (Front::new(from), Front::new(to));
        loop {
            let turns = near.depth + far.depth;
            let met = near.current.iter().filter(|(state, _)| far.current.contains_key(state));
            if let Some(middle) = met.clone().map(|(state, _)| *state).min() {
                return Ok(Route {
                    turns,
                    middle,
                    openings: met.fold(0, |all, (_, openings)| all | openings),
                });
            }
            search.report(|| text!("more than {turns} turns", "{turns} 手より長い解を探索中"));
            // Each end moves at least once, so that `middle` lies strictly between them.
            let from_near =
                near.depth == 0 || (far.depth > 0 && near.current.len() <= far.current.len());
            let (front, other) = if from_near { (&mut near, &far) } else { (&mut far, &near) };
            self.advance(
                front,
                (search.memory() / ENTRY_BYTES).saturating_sub(other.entries()),
                search,
            )?;
        }
    }

    /// Appends a shortest route's moves to `steps`.
    pub(super) fn path(
        &self,
        from: State,
        to: State,
        search: &Search,
        steps: &mut Vec<Step>,
    ) -> Decided<()> {
        let Route { turns, middle, .. } = self.route(from, to, search)?;
        if turns < 2 {
            steps.extend((from ^ to).cells().map(|bit| step(from, bit)));
            return Ok(());
        }
        self.path(from, middle, search, steps)?;
        self.path(middle, to, search, steps)
    }
}
