//! Shortest play between two positions, by breadth-first search from both ends.
//!
//! Every move can be undone and changes the number of pebbles, so a layer's neighbours lie only in
//! the layers before and after it, and no older layer need be kept. The moves themselves are found
//! by divide and conquer, from the position where the two ends meet.
//!
//! An *end* is the start or the goal, and a *layer* is the positions at one distance from an end.
//! The solver falls back on this search for a position that is not known to lie on a shortest
//! clearing of the empty board.

use rustc_hash::FxHashMap;

use super::super::rules::{Pebble, PebbleMove};
use crate::search::{Bits, Decided, Search, Undecided};
use crate::text::text;

/// A set of cells, in which bit i is cell i+1. A position is the set of its pebbled cells.
type PathCells = u64;

/// The bytes for each entry of a layer, with the slack that a growing hash table has.
const BYTES_PER_ENTRY: usize = 64;

/// How many positions are expanded between two looks at the clock.
const CLOCK_PERIOD: usize = 4096;

/// The task of getting from one position to another, on a board of at most 64 cells.
#[derive(Clone, Copy)]
pub(super) struct PathProblem {
    all_cells: PathCells,
    supply: u64,
    start: PathCells,
    goal: PathCells,
}

/// The shortest routes from the start of a problem to its goal.
pub(super) struct ShortestRoutes {
    pub(super) turns: u64,
    /// The cells on which one of them can make its first move.
    first_cells: PathCells,
    /// A position partway along one of them.
    middle: PathCells,
}

/// The last two layers of the search from one end. Each maps a position to the cells on which a
/// shortest route from that end to it can make its first move.
struct PathFrontier {
    previous: FxHashMap<PathCells, PathCells>,
    current: FxHashMap<PathCells, PathCells>,
    /// The moves from the end to the current layer.
    depth: u64,
}

impl PathFrontier {
    fn new(end: PathCells) -> Self {
        Self { previous: FxHashMap::default(), current: FxHashMap::from_iter([(end, 0)]), depth: 0 }
    }

    /// Returns how many positions the two layers hold, which is the measure of their memory.
    fn entries(&self) -> usize {
        self.previous.len() + self.current.len()
    }
}

impl PathProblem {
    /// Makes the problem of clearing `game`, whose supply must be enough for that, or the two ends
    /// would never meet. It is undecided if the board is too long to search.
    pub(super) fn new(game: &Pebble) -> Decided<Self> {
        if !game.is_searchable() {
            return Err(Undecided(text!(
                "on more than 64 cells, only the empty board and best play from it can be solved",
                "64 マスを超える盤で解けるのは、石のない局面と、そこから最善を尽くした局面だけです"
            )));
        }
        Ok(Self {
            all_cells: PathCells::of(0..game.cells as usize),
            supply: game.capacity(),
            start: PathCells::of(game.pebbled_cells().map(|cell| cell as usize - 1)),
            goal: PathCells::one(game.cells as usize - 1),
        })
    }

    /// Returns every move that begins a shortest route.
    pub(super) fn first_moves(&self, search: &Search) -> Decided<Vec<PebbleMove>> {
        Ok(self.moves_on(self.shortest_routes(search)?.first_cells).collect())
    }

    /// Appends the moves of a shortest route to `moves`. A search keeps no route, only a position
    /// in the middle of one, so each half is then searched in the same way.
    pub(super) fn append_shortest_route(
        &self,
        moves: &mut Vec<PebbleMove>,
        search: &Search,
    ) -> Decided<()> {
        let ShortestRoutes { turns, middle, .. } = self.shortest_routes(search)?;
        if turns < 2 {
            moves.extend(self.moves_on(self.start ^ self.goal));
            return Ok(());
        }
        Self { goal: middle, ..*self }.append_shortest_route(moves, search)?;
        Self { start: middle, ..*self }.append_shortest_route(moves, search)
    }

    /// Adds a layer to the narrower end, again and again, until the two ends meet.
    pub(super) fn shortest_routes(&self, search: &Search) -> Decided<ShortestRoutes> {
        let mut forward = PathFrontier::new(self.start);
        let mut backward = PathFrontier::new(self.goal);
        loop {
            if let Some(routes) = routes_through_meeting(&forward, &backward) {
                return Ok(routes);
            }
            let turns = forward.depth + backward.depth;
            search.report(|| text!("more than {turns} turns", "{turns} 手より長い解を探索中"));
            // Each end moves at least once, so that the middle lies strictly between them.
            let is_forward_narrower = forward.current.len() <= backward.current.len();
            if forward.depth == 0 || (backward.depth > 0 && is_forward_narrower) {
                self.advance(&mut forward, &backward, search)?;
            } else {
                self.advance(&mut backward, &forward, search)?;
            }
        }
    }

    /// Adds a layer to `frontier`, in the memory that the `other` leaves.
    fn advance(
        &self,
        frontier: &mut PathFrontier,
        other: &PathFrontier,
        search: &Search,
    ) -> Decided<()> {
        let room = (search.memory() / BYTES_PER_ENTRY).saturating_sub(other.entries());
        let mut next: FxHashMap<PathCells, PathCells> = FxHashMap::default();
        for (index, (&position, &first_cells)) in frontier.current.iter().enumerate() {
            if (index + 1) % CLOCK_PERIOD == 0 {
                search.check()?;
            }
            if frontier.entries() + next.len() > room {
                return Err(Undecided::out_of_memory());
            }
            let changeable = self.changeable_cells(position);
            next.try_reserve(changeable.count() as usize)?;
            for bit in changeable.cells() {
                let cell = PathCells::one(bit);
                let neighbour = position ^ cell;
                if !frontier.previous.contains_key(&neighbour) {
                    let first_cells = if frontier.depth == 0 { cell } else { first_cells };
                    *next.entry(neighbour).or_default() |= first_cells;
                }
            }
        }
        frontier.previous = std::mem::replace(&mut frontier.current, next);
        frontier.depth += 1;
        Ok(())
    }

    /// Returns the cells on which `position` has a legal move.
    fn changeable_cells(&self, position: PathCells) -> PathCells {
        let supported = ((position << 1) | 1) & self.all_cells;
        if u64::from(position.count()) < self.supply { supported } else { supported & position }
    }

    /// Returns the move that the start has on each of these `cells`.
    fn moves_on(&self, cells: PathCells) -> impl Iterator<Item = PebbleMove> {
        cells.cells().map(|bit| PebbleMove { cell: bit as i64 + 1, is_put: !self.start.has(bit) })
    }
}

/// Returns the routes through the positions that both frontiers have reached, if there are any.
fn routes_through_meeting(
    forward: &PathFrontier,
    backward: &PathFrontier,
) -> Option<ShortestRoutes> {
    let turns = forward.depth + backward.depth;
    let mut found: Option<ShortestRoutes> = None;
    for (&position, &first_cells) in &forward.current {
        if backward.current.contains_key(&position) {
            let routes =
                found.get_or_insert(ShortestRoutes { turns, first_cells, middle: position });
            routes.first_cells |= first_cells;
            // Taking the least keeps the route from depending on the order of the table.
            routes.middle = routes.middle.min(position);
        }
    }
    found
}
