//! Draws problems in a game for one, where random play alone would get nowhere.
//!
//! The *route* is a model answer to the template's goals, or for an `ask`, a shortest clearing. A
//! position is *on the way* if it lies on the route, or on another order of the same moves. A
//! *detour* is a few random moves from there. Goals are set on the way for as long as such
//! positions last. An `ask` takes detours too, so that `best` is not always the length of the route
//! less the moves so far.

use rustc_hash::FxHashSet;

use super::questions::value_of;
use super::selection::{Candidate, CandidateSource, Difficulty, Merit, legal_move_count};
use crate::draw::Picture;
use crate::model::{FactValue, Outcome};
use crate::play::{Demand, Goals, Position};
use crate::search::{Decided, Key, Pacer, Search, Undecided};
use crate::syntax::{Action, Labelled, Query};
use crate::text::text;

/// The most moves of the route that a problem shows. A student has to read them.
const MOST_SHOWN: usize = 200;
/// The most moves of a detour from the route.
const LONGEST_DETOUR: usize = 3;
/// The most random moves that are played when there is no route to follow.
const LONGEST_WALK: usize = 16;
/// A problem is trivial with fewer moves than this to read, or left to find.
const FEWEST_MOVES: usize = 3;
/// About how many machine operations it takes to copy a position and play a move.
const WORK_OF_A_MOVE: usize = 1 << 10;

/// Finds positions on the way, and near it.
pub(super) struct SolitaireSource {
    start: Box<dyn Position>,
    demand: Demand,
    /// The route, once the first draw has found it.
    route: Option<Route>,
    /// The boards that have been drawn.
    seen: FxHashSet<Key>,
}

/// The beginning of a route.
#[derive(Default)]
struct Route {
    /// Its first moves, up to `MOST_SHOWN`.
    first_moves: Vec<Action>,
    /// How many moves it has in all.
    length: u64,
}

/// Moves from the template's position, which pass through no board twice.
struct Walk {
    moves: Vec<Labelled>,
    end: Box<dyn Position>,
    boards: FxHashSet<Key>,
    /// How many of the moves follow the route, before any detour.
    on_route: usize,
}

impl CandidateSource for SolitaireSource {
    fn draw(&mut self, random: &mut fastrand::Rng, search: &Search) -> Decided<Option<Candidate>> {
        let mut route = match self.route.take() {
            Some(route) => route,
            None => self.find_route(search)?,
        };
        route.reorder(&*self.start, random);
        let walk = Walk::draw(&*self.start, &route, random);
        let route_length = route.length;
        self.route = Some(route);

        let board = board_key(&*walk.end);
        if walk.moves.is_empty() || self.seen.contains(&board) {
            return Ok(None);
        }
        let candidate = match &self.demand {
            Demand::Goals(goals) => walk.with_goals(goals, route_length, search)?,
            Demand::Ask(query, _) => walk.with_question(query, route_length, search)?,
        };
        if candidate.is_some() {
            self.seen.insert(board);
        }
        Ok(candidate)
    }
}

impl SolitaireSource {
    pub(super) fn new(start: Box<dyn Position>, demand: Demand) -> Self {
        Self { start, demand, route: None, seen: FxHashSet::default() }
    }

    /// Finds the route. It is empty if the board cannot be cleared, and for a fact that takes no
    /// solver, which can then be asked on a board of any size.
    fn find_route(&self, search: &Search) -> Decided<Route> {
        match &self.demand {
            Demand::Goals(goals) => {
                let Some(mut moves) = goals.solve(&*self.start, search)? else {
                    let why = text!("no play meets the goals", "目標を満たす手順はありません");
                    return Err(Undecided(why));
                };
                let length = moves.len() as u64;
                moves.truncate(MOST_SHOWN);
                Ok(Route { first_moves: moves, length })
            }
            Demand::Ask(query, _) if self.start.needs_solver(&query.name.value) => {
                let Some(length) = self.start.best(search)?.value.turns() else {
                    return Ok(Route::default());
                };
                let mut first_moves = Vec::new();
                if let Some(play) = self.start.best_play(search)? {
                    first_moves.extend(play().take(MOST_SHOWN).map(|label| label.action));
                }
                Ok(Route { first_moves, length })
            }
            Demand::Ask(..) => Ok(Route::default()),
        }
    }
}

impl Route {
    /// Exchanges some neighbouring moves whose order makes no difference to the position after
    /// both. The route stays an answer, and comes to pass through other positions.
    fn reorder(&mut self, start: &dyn Position, random: &mut fastrand::Rng) {
        let mut position = start.copy();
        for second in 1..self.first_moves.len() {
            let first = second - 1;
            if random.bool()
                && commute(&*position, &self.first_moves[first], &self.first_moves[second])
            {
                self.first_moves.swap(first, second);
            }
            position = position.after(&self.first_moves[first]).expect("the route is legal");
        }
    }
}

/// Says whether two moves can be played in either order, to the same position.
fn commute(position: &dyn Position, one: &Action, other: &Action) -> bool {
    let key_after = |first, second| Some(position.after(first)?.after(second)?.key());
    key_after(one, other) == key_after(other, one)
}

impl Walk {
    /// Follows the route for a random number of moves, and half the time adds a detour. With no
    /// route, all the moves are random.
    fn draw(start: &dyn Position, route: &Route, random: &mut fastrand::Rng) -> Self {
        let on_route = random.usize(..=route.first_moves.len());
        let boards = FxHashSet::from_iter([board_key(start)]);
        let mut walk = Self { moves: Vec::new(), end: start.copy(), boards, on_route };
        for action in &route.first_moves[..on_route] {
            let after = walk.end.after(action).expect("the route is legal");
            walk.push(action, after);
        }

        let mut detour = 0;
        if route.length == 0 {
            detour = random.usize(..=LONGEST_WALK);
        } else if random.bool() {
            detour = random.usize(..=LONGEST_DETOUR);
        }
        for _ in 0..detour {
            walk.stray(random);
        }
        walk
    }

    fn push(&mut self, action: &Action, after: Box<dyn Position>) {
        self.moves.push(self.end.label(self.end.as_shown(action)));
        self.boards.insert(board_key(&*after));
        self.end = after;
    }

    /// Plays a random move to a board that the walk has not had, if there is one.
    fn stray(&mut self, random: &mut fastrand::Rng) {
        let mut actions = self.end.legal_moves().unwrap_or_default();
        random.shuffle(&mut actions);
        for action in actions {
            if let Some(after) = self.end.after(&action)
                && !self.boards.contains(&board_key(&*after))
            {
                self.push(&action, after);
                return;
            }
        }
    }

    fn is_on_the_way(&self) -> bool {
        self.on_route == self.moves.len()
    }

    /// The turns that are left, by the route or after a detour by the solver. It gives `None` for a
    /// detour on a board that is too large to work out.
    fn turns_left(&self, route_length: u64, search: &Search) -> Decided<Option<u64>> {
        if self.is_on_the_way() {
            Ok(Some(route_length - self.on_route as u64))
        } else {
            self.end.lookahead(search)
        }
    }

    /// Sets `goals` at the end of the walk, if they are still to be met and surely can be.
    fn with_goals(
        self,
        goals: &Goals,
        route_length: u64,
        search: &Search,
    ) -> Decided<Option<Candidate>> {
        if goals.tests_hold(&*self.end, search)? {
            return Ok(None);
        }
        let Some(left) = self.turns_left(route_length, search)? else { return Ok(None) };
        let mut merit = self.merit(left, route_length);
        if !self.is_on_the_way() {
            if !best_play_meets(goals, &*self.end, search)? {
                return Ok(None);
            }
            merit = merit.max(Merit::Fair);
        }
        Ok(Some(self.into_candidate(merit, left, FactValue::Count(left))))
    }

    /// Asks `query` at the end of the walk, unless that is too hard.
    fn with_question(
        self,
        query: &Query,
        route_length: u64,
        search: &Search,
    ) -> Decided<Option<Candidate>> {
        if route_length == 0 {
            // Nothing is left to find, so the work lies in following the moves.
            let played = self.moves.len();
            let merit = if played < FEWEST_MOVES { Merit::Trivial } else { Merit::Good };
            let answer = value_of(query, &*self.end, search)?;
            return Ok(Some(self.into_candidate(merit, played as u64, answer)));
        }
        let Some(left) = self.turns_left(route_length, search)? else { return Ok(None) };
        let answer = value_of(query, &*self.end, search)?;
        let merit = self.merit(left, route_length).given_solved(&answer, &*self.end);
        Ok(Some(self.into_candidate(merit, left, answer)))
    }

    /// Rates a position with so many turns `left`. The last quarter of a route is mostly tidying
    /// up, which takes no plan.
    fn merit(&self, left: u64, route_length: u64) -> Merit {
        if self.moves.len() < FEWEST_MOVES || left < FEWEST_MOVES as u64 {
            Merit::Trivial
        } else if left < route_length / 4 {
            Merit::Fair
        } else {
            Merit::Good
        }
    }

    fn into_candidate(self, merit: Merit, steps: u64, answer: FactValue) -> Candidate {
        let breadth = legal_move_count(&*self.end);
        let difficulty = Difficulty { steps, has_hidden_key: false, breadth };
        Candidate { moves: self.moves, merit, difficulty, answer: Some(answer) }
    }
}

/// Says whether a shortest clearing from `start` meets the goals. After a detour it may be too late
/// for `goal turns <= 25`, say.
fn best_play_meets(goals: &Goals, start: &dyn Position, search: &Search) -> Decided<bool> {
    let Some(play) = start.best_play(search)? else { return Ok(false) };
    let mut pacer = Pacer::new(search);
    let mut position = start.copy();
    for label in play() {
        pacer.add(WORK_OF_A_MOVE)?;
        position = position.after(&label.action).expect("best play is legal");
    }
    Ok(position.outcome() == Outcome::Cleared && goals.tests_hold(&*position, search)?)
}

/// Hashes what a student sees of a position. The position's own key would also tell apart equal
/// boards whose peaks differ.
fn board_key(position: &dyn Position) -> Key {
    match position.picture() {
        Picture::Track(track) if track.hidden == 0 => {
            let pebbled = track.shown.iter().filter(|(_, has_pebble)| *has_pebble);
            pebbled.fold(Key::default(), |key, (cell, _)| key.then(*cell))
        }
        Picture::Network(network) if network.shown.len() == network.names.len() => {
            network.shown.iter().fold(Key::default(), |key, vertex| key.then(vertex.holds as u64))
        }
        _ => position.key(),
    }
}
