use std::time::Duration;

use crate::model::{Best, Reasoned};
use crate::play::Position;
use crate::search::{Budget, Undecided};
use crate::syntax::Action;
use crate::text::text;

/// The usual time for advice in a game for two.
pub(crate) const THINKING: Duration = Duration::from_millis(1200);

/// What to play.
pub(crate) enum Advice {
    /// The value of the position, and every move that keeps it.
    Exact(Reasoned<Best>, Vec<Action>),
    /// The search did not finish. There may be a guess.
    Guess(Option<Action>, Undecided),
}

/// Searches, and keeps a third of `time` for a guess. In a solitaire a guess is of less use, so it
/// gets only a moment, and by default the search has the whole budget.
pub(crate) fn advise(position: &dyn Position, budget: &Budget, time: Option<Duration>) -> Advice {
    let time = time.or(position.mover().map(|_| THINKING)).unwrap_or(budget.time);
    let guessing = (time / 3).min(position.mover().map_or(THINKING, |_| time));
    let exact = match position.legal_moves() {
        Some(_) => budget.at_most(time - guessing).spend(|search| position.best_moves(search)),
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
            Advice::Guess(budget.at_most(guessing).spend(|search| position.guess(search)), why)
        }
    }
}

/// What a move gives, counted from before it as `best` is, if `budget` is enough to say.
pub(crate) fn value_of(
    position: &dyn Position,
    action: Action,
    budget: &mut Budget,
) -> Option<Best> {
    let after = position.after(action).filter(|_| budget.search().check().is_ok())?;
    Some(budget.spend(|search| after.best(search)).ok()?.value.with_move(position.decider()))
}

/// The legal moves outside `known`, grouped by what each gives, best first.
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
        let value = value_of(position, action, &mut budget);
        match groups.iter_mut().find(|group| group.0 == value) {
            Some(group) => group.1.push(action),
            None => groups.push((value, vec![action])),
        }
    }
    groups.sort_by_key(|(value, _)| {
        (value.is_none(), value.map(|value| value.rank(position.decider())))
    });
    groups
}
