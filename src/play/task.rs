//! What a problem asks for, and whether that can be had.
//!
//! `goal.rs` builds a `Task` from a record's `ask` or goals. Tools then print it, solve it, and
//! mark answers against it. An *aim* is a `goal win` or `goal draw`, and a *test* is a goal about
//! the last position of an answer.

use std::sync::Arc;
use std::time::Duration;

use super::Position;
use crate::model::{Expected, FactKind, FactRequest, FactValue};
use crate::search::{Budget, Decided, Search, Undecided};
use crate::syntax::{Action, Aim, Colour, Query};
use crate::text::{Code, Diagnostic, Span, Text, text};

/// How long goals are searched for an answer when their record is only being checked.
const BRIEF_SEARCH: Duration = Duration::from_millis(500);

/// The problem that a record poses: a position, and what is wanted of it.
#[derive(Clone)]
pub(crate) struct Task {
    pub(crate) start: Arc<dyn Position>,
    pub(crate) demand: Demand,
    /// The span of the `ask`, or of each `goal`. There is at least one.
    pub(crate) spans: Vec<Span>,
}

/// What a problem wants as its answer.
#[derive(Clone)]
pub(crate) enum Demand {
    /// The exact value of a fact. The text describes that fact.
    Ask(Query, Text),
    /// Moves that meet some goals.
    Goals(Goals),
}

/// What an answer's moves must do.
#[derive(Clone, Default)]
pub(crate) struct Goals {
    /// The `goal win` or `goal draw`, if there is one. The side that is to move or choose at the
    /// start must still be able to force it after each of its moves.
    pub(crate) aim: Option<Aim>,
    /// Whether the answer must use no call or loop.
    pub(crate) by_hand: bool,
    /// What must hold in the last position.
    pub(crate) tests: Vec<Test>,
}

/// One goal that the last position of an answer must meet.
#[derive(Clone)]
pub(crate) enum Test {
    Holds(Box<Condition>),
    /// This move must be illegal there.
    Illegal(Action),
}

/// A claim that has been read, and can be tried on any position of its game.
#[derive(Clone)]
pub(crate) struct Condition {
    pub(crate) query: Query,
    pub(crate) expected: Expected,
    /// The description of the claim's fact.
    pub(crate) about: Text,
    pub(crate) kind: FactKind,
}

impl Test {
    /// Says whether `position` meets the test. That may take a solver, as `goal best draw` does.
    pub(crate) fn holds(&self, position: &dyn Position, search: &Search) -> Decided<bool> {
        match self {
            Self::Illegal(action) => Ok(position.after(action).is_none()),
            Self::Holds(condition) => {
                if let Some(pairs) = condition.expected.pairs() {
                    return Ok(position.flaw_in_pairs(pairs, search)?.is_none());
                }
                let winner_only = condition.expected.is_winner_only();
                let request = FactRequest { winner_only, aim: None, search };
                Ok(condition.expected.admits(position.value(&condition.query, &request)?))
            }
        }
    }

    /// Says whether the test bounds a count that never falls, and `position` is past the bound. No
    /// later position can then meet the test. For example, a position at turn 10 is past
    /// `goal turns <= 9`, so a search need not go on from it.
    pub(crate) fn is_past(&self, position: &dyn Position, search: &Search) -> bool {
        let Self::Holds(condition) = self else { return false };
        if !matches!(condition.kind, FactKind::Growing | FactKind::Accrued | FactKind::Turns) {
            return false;
        }
        let Some(most) = condition.expected.ceiling() else { return false };
        condition.count(position, search).is_some_and(|count| count > most)
    }

    /// Gives the count in `position` that the test is about, if that is [`FactKind::Accrued`].
    /// Whatever remembers the test's result by a position's key must remember this too.
    pub(crate) fn accrued(&self, position: &dyn Position, search: &Search) -> Option<u64> {
        match self {
            Self::Holds(condition) if condition.kind == FactKind::Accrued => {
                condition.count(position, search)
            }
            _ => None,
        }
    }
}

impl Condition {
    /// Gives the value of the condition's fact in `position`, if that is a count.
    fn count(&self, position: &dyn Position, search: &Search) -> Option<u64> {
        let request = FactRequest { winner_only: false, aim: None, search };
        match position.value(&self.query, &request) {
            Ok(FactValue::Count(count)) => Some(count),
            _ => None,
        }
    }
}

impl Task {
    /// Says whether `position`, which must be on the same line and no earlier, is still the one in
    /// which the problem was posed. A choice takes no turn, so the pending choice is compared as
    /// well as the turns.
    pub(crate) fn stands_at(&self, position: &dyn Position) -> bool {
        position.turns() == self.start.turns() && position.chooser() == self.start.chooser()
    }

    /// Gives the aim of a problem that has `goal win` or `goal draw`.
    pub(crate) fn aim(&self) -> Option<Aim> {
        match &self.demand {
            Demand::Goals(goals) => goals.aim,
            Demand::Ask(..) => None,
        }
    }

    /// Gives the value of a fact in the problem's position.
    pub(crate) fn value(&self, query: &Query, search: &Search) -> Decided<FactValue> {
        self.start.value(query, &FactRequest { winner_only: false, aim: None, search })
    }

    /// Reports goals that are shown to be out of reach. An aim has the whole budget, and is
    /// undecided if that is too little. The other goals get a brief search, which may well show
    /// nothing.
    pub(super) fn check(&self, budget: &mut Budget) -> Result<(), Diagnostic> {
        let Demand::Goals(goals) = &self.demand else { return Ok(()) };
        if let Some(aim) = goals.aim
            && let Some(player) = self.start.decider()
        {
            self.check_aim(aim, player, budget)?;
        }

        // The aim has been checked, so the tests are tried alone. Running out of time is no error.
        let other_goals = Goals { aim: None, ..goals.clone() };
        let answer =
            budget.at_most(BRIEF_SEARCH).spend(|search| other_goals.solve(&*self.start, search));
        if let Ok(None) = answer {
            let message = text!(
                "no play from here meets these goals",
                "ここからどう打っても、この目標は満たせません"
            );
            return Err(Diagnostic::new(Code::OUT_OF_REACH, self.span(), message));
        }
        Ok(())
    }

    /// Reports an aim that `player` cannot force, or that the budget leaves undecided.
    fn check_aim(&self, aim: Aim, player: Colour, budget: &mut Budget) -> Result<(), Diagnostic> {
        match budget.answer(|search| self.start.meets(aim, player, search)) {
            Ok(true) => Ok(()),
            Ok(false) => {
                let message = text!(
                    "{player} cannot force `{aim}` from here",
                    "ここから {player} は `{aim}` を達成できません"
                );
                let help = text!(
                    "`show best` gives what can be forced",
                    "達成できる結果は `show best` で分かります"
                );
                Err(Diagnostic::new(Code::OUT_OF_REACH, self.span(), message).help(help))
            }
            Err(Undecided(why)) => {
                let message =
                    text!("`goal {aim}` is undecided", "`goal {aim}` は決定できませんでした");
                Err(Diagnostic::new(Code::UNDECIDED, self.span(), message).help(why))
            }
        }
    }

    /// Gives the span from the problem's first statement to its last.
    fn span(&self) -> Span {
        self.spans[0].to(self.spans[self.spans.len() - 1])
    }
}
