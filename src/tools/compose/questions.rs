//! Draws problems for an `ask` in a game for two.
//!
//! A *solved* fact, such as `best`, is asked where a student can work out perfect play by hand. Any
//! other, such as `score`, is asked after a move that changes it, and that takes some following.

use rustc_hash::FxHashSet;

use super::random_game::RandomGame;
use super::selection::{Candidate, CandidateSource, Difficulty, Merit, legal_move_count};
use crate::model::{FactRequest, FactValue};
use crate::play::Position;
use crate::search::{Decided, Key, Search};
use crate::syntax::Query;

/// Finds positions in which a fact is worth asking.
pub(super) struct QuestionSource {
    start: Box<dyn Position>,
    query: Query,
    is_solved: bool,
    symmetries: Vec<Vec<usize>>,
    /// The positions that have been drawn or found too hard, up to symmetry.
    seen: FxHashSet<Key>,
}

/// A position of a random game, as a question.
struct Moment {
    /// How many of the game's moves lead to it.
    played: usize,
    key: Key,
    merit: Merit,
    difficulty: Difficulty,
}

impl CandidateSource for QuestionSource {
    /// Gives one of the best new positions of a random game.
    fn draw(&mut self, random: &mut fastrand::Rng, search: &Search) -> Decided<Option<Candidate>> {
        let mut game = RandomGame::play(&*self.start, random, search)?;
        let Some(moment) = self.best_moment(&game, random, search)? else { return Ok(None) };
        self.seen.insert(moment.key);

        let position = &*game.positions[moment.played];
        let answer = value_of(&self.query, position, search)?;
        let mut merit = moment.merit;
        if self.is_solved {
            merit = merit.given_solved(&answer, position);
        }
        game.moves.truncate(moment.played);
        let difficulty = moment.difficulty;
        Ok(Some(Candidate { moves: game.moves, merit, difficulty, answer: Some(answer) }))
    }

    fn most_passed_over(&self) -> usize {
        32
    }
}

impl QuestionSource {
    pub(super) fn new(start: Box<dyn Position>, query: Query) -> Self {
        Self {
            is_solved: start.needs_solver(&query.name.value),
            symmetries: start.symmetries(),
            start,
            query,
            seen: FxHashSet::default(),
        }
    }

    /// Tries the new positions of `game` in a random order, and gives the first of the best merit.
    fn best_moment(
        &mut self,
        game: &RandomGame,
        random: &mut fastrand::Rng,
        search: &Search,
    ) -> Decided<Option<Moment>> {
        let mut order = Vec::from_iter(1..game.positions.len());
        random.shuffle(&mut order);
        let mut best: Option<Moment> = None;
        for played in order {
            search.check()?;
            let position = &*game.positions[played];
            let key = position.canonical_key(&self.symmetries);
            // Until a pending choice is made, its move is only half played.
            if position.chooser().is_some() || self.seen.contains(&key) {
                continue;
            }
            let moment = if self.is_solved {
                to_solve(game, played, key, search)?
            } else {
                Some(self.to_follow(game, played, key, search)?)
            };
            let Some(moment) = moment else {
                self.seen.insert(key);
                continue;
            };
            if moment.merit == Merit::Good {
                return Ok(Some(moment));
            }
            if best.as_ref().is_none_or(|best| moment.merit < best.merit) {
                best = Some(moment);
            }
        }
        Ok(best)
    }

    /// Rates a position for a fact that is not solved, by the last of the moves that were `played`.
    fn to_follow(
        &self,
        game: &RandomGame,
        played: usize,
        key: Key,
        search: &Search,
    ) -> Decided<Moment> {
        let before = &*game.positions[played - 1];
        let after = &*game.positions[played];
        let changes_value =
            value_of(&self.query, before, search)? != value_of(&self.query, after, search)?;
        let effects = before.effects_to_follow(&game.moves[played - 1].action);
        let merit = match effects {
            Some(_) if changes_value => Merit::Good,
            Some(_) => Merit::Fair,
            None => Merit::Trivial,
        };
        let steps = effects.unwrap_or(0);
        let difficulty = Difficulty { steps, has_hidden_key: false, breadth: played };
        Ok(Moment { played, key, merit, difficulty })
    }
}

/// Rates a position for a solved fact. It gives `None` if the game is over, or is too hard.
fn to_solve(
    game: &RandomGame,
    played: usize,
    key: Key,
    search: &Search,
) -> Decided<Option<Moment>> {
    let position = &*game.positions[played];
    if position.decider().is_none() {
        return Ok(None);
    }
    let Some(steps) = position.lookahead(search)? else { return Ok(None) };
    let merit = if steps > 1 { Merit::Good } else { Merit::Trivial };
    let breadth = legal_move_count(position);
    let difficulty = Difficulty { steps, has_hidden_key: false, breadth };
    Ok(Some(Moment { played, key, merit, difficulty }))
}

/// The exact answer to `ask` in a position.
pub(super) fn value_of(
    query: &Query,
    position: &dyn Position,
    search: &Search,
) -> Decided<FactValue> {
    position.value(query, &FactRequest { winner_only: false, aim: None, search })
}
