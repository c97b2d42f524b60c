//! Finds moves that meet a problem's goals, or shows that there are none.
//!
//! Checking a record uses this to refuse goals that are out of reach, and solving a problem uses it
//! to write an answer. Goals are of two sorts. The *aim* is a `goal win` or `goal draw`, which must
//! hold against any defence. The *tests*, such as `goal turns <= 9`, must hold in the last
//! position.
//!
//! The game's own solver is asked first, where it can help. Otherwise all play is tried.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Condition, Goals, Position, Test};
use crate::model::{Best, Expected, FactKind, FactValue, Outcome};
use crate::search::{Decided, Key, Pacer, Search, Undecided};
use crate::syntax::{Action, Operator};
use crate::text::text;

/// The most turns of best play that are followed, to see whether it meets some goals.
const LONGEST_PLAY: u64 = 8 << 20;
/// About how many bytes a position takes to keep, and so how much work it takes to copy.
const POSITION_BYTES: usize = 1 << 10;

/// How the search first came to a position.
#[derive(Clone)]
struct Predecessor {
    action: Action,
    /// The key of the position before.
    from: Key,
}

impl Goals {
    /// Gives the moves of an answer from `start`, or `None` if it is shown that there is none.
    pub(crate) fn solve(
        &self,
        start: &dyn Position,
        search: &Search,
    ) -> Decided<Option<Vec<Action>>> {
        // Only best play is known to keep an aim.
        if let Some(aim) = self.aim
            && let Some(player) = start.decider()
        {
            if !start.meets(aim, player, search)? {
                return Ok(None);
            }
            return match self.along_best_play(start, search)? {
                Some(moves) => Ok(Some(moves)),
                None => Err(Undecided(text!(
                    "best play does not meet the other goals",
                    "最善の手順ではほかの目標を満たせません"
                ))),
            };
        }

        // If a game for one must be cleared, the shortest clearing may settle the matter.
        if start.mover().is_none()
            && let Some(last_turn) = self.last_turn_to_clear()
            && let Ok(best) = start.best(search)
        {
            match best.value {
                Best::Impossible => return Ok(None),
                Best::Turns(turns) if start.turns() + turns > last_turn => return Ok(None),
                Best::Turns(..=LONGEST_PLAY) => {
                    if let Some(moves) = self.along_best_play(start, search)? {
                        return Ok(Some(moves));
                    }
                }
                _ => {}
            }
        }

        self.try_all_play(start, search)
    }

    /// Gives the tests that are claims about facts, which are all but `goal illegal`.
    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.tests.iter().filter_map(|test| match test {
            Test::Holds(condition) => Some(&**condition),
            Test::Illegal(_) => None,
        })
    }

    /// Says whether `position` meets every goal but the aim.
    pub(crate) fn tests_hold(&self, position: &dyn Position, search: &Search) -> Decided<bool> {
        for test in &self.tests {
            if !test.holds(position, search)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Gives the turn by which the board must be cleared, if the goals need it cleared at all. It
    /// is 9 for `goal result cleared` with `goal turns <= 9`, and `u64::MAX` if no goal bounds the
    /// turns.
    fn last_turn_to_clear(&self) -> Option<u64> {
        if !self.conditions().any(requires_clearing) {
            return None;
        }
        let on_turns = self.conditions().filter(|condition| condition.kind == FactKind::Turns);
        let ceilings = on_turns.filter_map(|condition| condition.expected.ceiling());
        Some(ceilings.min().unwrap_or(u64::MAX))
    }

    /// Follows the solver's best play, and gives its longest prefix after which the tests hold, if
    /// there is one. With an aim, the prefix must have at least one move.
    fn along_best_play(
        &self,
        start: &dyn Position,
        search: &Search,
    ) -> Decided<Option<Vec<Action>>> {
        let mut pacer = Pacer::new(search);
        let mut moves = Vec::new();
        let mut longest = None;
        if self.aim.is_none() && self.tests_hold(start, search)? {
            longest = Some(0);
        }

        if let Some(playback) = start.best_play(search)? {
            let mut position = start.copy();
            for labelled in playback() {
                pacer.add(POSITION_BYTES)?;
                position = position.after(&labelled.action).expect("best play is legal");
                moves.push(labelled.action);
                if self.tests_hold(&*position, search)? {
                    longest = Some(moves.len());
                }
            }
        }

        let Some(length) = longest else { return Ok(None) };
        moves.truncate(length);
        Ok(Some(moves))
    }

    /// Tries all play. A game for one is searched breadth first, so that each position is first
    /// reached in its fewest turns. A game for two is searched depth first, since its goals tend to
    /// lie near the end.
    fn try_all_play(&self, start: &dyn Position, search: &Search) -> Decided<Option<Vec<Action>>> {
        let is_breadth_first = start.mover().is_none();
        let turns_matter = self.conditions().any(tells_turns_apart);
        // A position that is reached again in more turns counts as new only if a goal could tell
        // the difference, as `goal turns 9` could.
        let key_of = |position: &dyn Position| {
            let key = position.key().then(if turns_matter { position.turns() } else { 0 });
            self.tests.iter().filter_map(|test| test.accrued(position, search)).fold(key, Key::then)
        };

        // The start is the one position that has no predecessor.
        let mut seen: FxHashMap<Key, Option<Predecessor>> = FxHashMap::default();
        seen.insert(key_of(start), None);
        let mut waiting = VecDeque::from([start.copy()]);
        let mut pacer = Pacer::new(search);

        loop {
            let next = if is_breadth_first { waiting.pop_front() } else { waiting.pop_back() };
            let Some(position) = next else { return Ok(None) };
            let key = key_of(&*position);
            if self.tests_hold(&*position, search)? {
                return Ok(Some(moves_to(key, &seen)));
            }

            let Some(actions) = position.legal_moves() else {
                let why = text!("the moves here have no end", "ここでは手を列挙できません");
                return Err(Undecided(why));
            };
            for action in actions {
                pacer.add(4 * POSITION_BYTES)?;
                if let Some(after) = position.after(&action)
                    && !self.tests.iter().any(|test| test.is_past(&*after, search))
                    && let Entry::Vacant(entry) = seen.entry(key_of(&*after))
                {
                    entry.insert(Some(Predecessor { action, from: key }));
                    waiting.push_back(after);
                }
                if seen.len() > search.memory() / POSITION_BYTES {
                    return Err(Undecided::out_of_memory());
                }
            }
        }
    }
}

/// Says whether a condition can hold only on a cleared board.
fn requires_clearing(condition: &Condition) -> bool {
    match condition.expected {
        Expected::Value(FactValue::YesNo(true)) => condition.kind == FactKind::Clearing,
        Expected::Value(FactValue::Outcome(Outcome::Cleared)) => true,
        _ => false,
    }
}

/// Says whether a condition could fail in a position, and yet hold when that position is reached
/// again in more turns. An upper bound on the turns could not.
fn tells_turns_apart(condition: &Condition) -> bool {
    match condition.kind {
        FactKind::Turns => {
            !matches!(condition.expected, Expected::Compared(Operator::Less | Operator::AtMost, _))
        }
        FactKind::Clearing => true,
        _ => false,
    }
}

/// Follows the predecessors back from the position with this `key`, and gives the moves that led
/// there.
fn moves_to(mut key: Key, seen: &FxHashMap<Key, Option<Predecessor>>) -> Vec<Action> {
    let mut moves = Vec::new();
    while let Some(arrival) = &seen[&key] {
        moves.push(arrival.action.clone());
        key = arrival.from;
    }
    moves.reverse();
    moves
}
