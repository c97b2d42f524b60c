use std::time::Duration;

use crate::model::{Best, Reasoned};
use crate::play::Position;
use crate::search::{Budget, Undecided};
use crate::syntax::Action;
use crate::text::text;

/// The time that a guess takes.
const GUESSING: Duration = Duration::from_millis(400);

/// What to play.
pub(crate) enum Advice {
    /// The value of the position, and every move that keeps it.
    Exact(Reasoned<Best>, Vec<Action>),
    /// The search did not finish. There may be a guess.
    Guess(Option<Action>, Undecided),
}

/// Searches for up to `time`, and then falls back on a guess.
pub(crate) fn advise(position: &dyn Position, budget: &Budget, time: Duration) -> Advice {
    let exact = match position.legal_moves() {
        Some(_) => budget.at_most(time).spend(|search| position.best_moves(search)),
        None => Err(Undecided(text!(
            "the infinite board has no list of moves",
            "無限の盤では手を列挙できません"
        ))),
    };
    // The value is part of what was just found, so this takes no longer than that did.
    let exact =
        exact.and_then(|moves| Ok((budget.clone().spend(|search| position.best(search))?, moves)));
    match exact {
        Ok((best, moves)) => Advice::Exact(best, moves),
        Err(why) => {
            Advice::Guess(budget.at_most(GUESSING).spend(|search| position.guess(search)), why)
        }
    }
}

/// The legal moves outside `known`, grouped by what each gives, counted from here as `best` is.
/// Those that `budget` does not reach have `None`.
pub(crate) fn alternatives(
    position: &dyn Position,
    known: &[Action],
    mut budget: Budget,
) -> Vec<(Option<Best>, Vec<Action>)> {
    let mut groups: Vec<(Option<Best>, Vec<Action>)> = Vec::new();
    for action in
        position.legal_moves().into_iter().flatten().filter(|action| !known.contains(action))
    {
        let after = position.after(action).filter(|_| budget.search().check().is_ok());
        let value = after
            .and_then(|after| budget.spend(|search| after.best(search)).ok())
            .map(|best| best.value.with_move(position.decider()));
        match groups.iter_mut().find(|group| group.0 == value) {
            Some(group) => group.1.push(action),
            None => groups.push((value, vec![action])),
        }
    }
    // Best first for the player who is to decide.
    groups.sort_by_key(|(value, _)| {
        let ours = value.and_then(Best::winner) == position.decider();
        match *value {
            Some(Best::Turns(turns)) => (0, turns as i64),
            Some(Best::Within(_, moves)) => {
                if ours {
                    (0, moves as i64)
                } else {
                    (2, -(moves as i64))
                }
            }
            Some(Best::Lead(_, lead)) => {
                if ours {
                    (0, -(lead as i64))
                } else {
                    (2, lead as i64)
                }
            }
            Some(_) => (1, 0),
            None => (3, 0),
        }
    });
    groups
}
