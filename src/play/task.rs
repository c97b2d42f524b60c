//! What a problem asks for, and whether that can be had.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Position;
use crate::model::{Best, Expected, FactKind, FactRequest, FactValue, Outcome};
use crate::search::{Budget, Decided, Key, Pacer, Search, Undecided};
use crate::syntax::{Action, Aim, Labelled, Operator, Query};
use crate::text::{Code, Diagnostic, Span, Text, text};

/// The longest best play that is followed, to see whether it meets some goals.
const LONGEST: u64 = 8 << 20;
/// About what a position takes to keep, in bytes.
const POSITION_BYTES: usize = 1 << 10;

/// A position, and what is wanted of it.
#[derive(Clone)]
pub(crate) struct Task {
    pub(crate) start: Arc<dyn Position>,
    pub(crate) demand: Demand,
    /// Each `ask` or `goal`.
    pub(crate) spans: Vec<Span>,
}

#[derive(Clone)]
pub(crate) enum Demand {
    /// A fact's exact value, and what that fact is.
    Ask(Query, Text),
    Goals(Goals),
}

/// What an answer's moves must do.
#[derive(Clone, Default)]
pub(crate) struct Goals {
    /// For the side that is to decide at the start.
    pub(crate) aim: Option<Aim>,
    pub(crate) by_hand: bool,
    /// These must hold at the end.
    pub(crate) tests: Vec<Test>,
}

#[derive(Clone)]
pub(crate) enum Test {
    Holds(Box<Condition>),
    Illegal(Action),
}

/// A claim that has been read, and can be tried on any position of its game.
#[derive(Clone)]
pub(crate) struct Condition {
    pub(crate) query: Query,
    pub(crate) expected: Expected,
    /// What its fact is.
    pub(crate) about: Text,
    pub(crate) nature: FactKind,
}

impl dyn Position + '_ {
    /// The value of a fact that this record can have.
    pub(crate) fn value(&self, query: &Query, inquiry: &FactRequest<'_>) -> Decided<FactValue> {
        Ok(self
            .fact(&query.name.value, query.place.as_ref().map(|place| place.value), inquiry)?
            .value)
    }
}

impl Test {
    pub(crate) fn holds(&self, position: &dyn Position, search: &Search) -> Decided<bool> {
        match self {
            Self::Illegal(action) => Ok(position.after(*action).is_none()),
            Self::Holds(condition) => {
                let inquiry = FactRequest {
                    winner_only: condition.expected.is_winner_only(),
                    aim: None,
                    search,
                };
                Ok(condition.expected.admits(position.value(&condition.query, &inquiry)?))
            }
        }
    }

    /// Whether it bounds a count that never falls, and `position` is past the bound.
    pub(crate) fn is_past(&self, position: &dyn Position, search: &Search) -> bool {
        let Self::Holds(condition) = self else { return false };
        let ceiling = condition
            .expected
            .ceiling()
            .filter(|_| matches!(condition.nature, FactKind::Growing | FactKind::Turns));
        let count = || {
            position.value(&condition.query, &FactRequest { winner_only: false, aim: None, search })
        };
        ceiling.is_some_and(|most| matches!(count(), Ok(FactValue::Count(count)) if count > most))
    }
}

impl Goals {
    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.tests.iter().filter_map(|test| {
            if let Test::Holds(condition) = test { Some(&**condition) } else { None }
        })
    }

    fn hold(&self, position: &dyn Position, search: &Search) -> Decided<bool> {
        self.tests
            .iter()
            .map(|test| test.holds(position, search))
            .find(|holds| !matches!(holds, Ok(true)))
            .unwrap_or(Ok(true))
    }

    /// The moves of an answer from `start`, or `None` if it is shown that there is none.
    pub(crate) fn solve(
        &self,
        start: &dyn Position,
        search: &Search,
    ) -> Decided<Option<Vec<Action>>> {
        if let Some((aim, player)) = self.aim.zip(start.decider()) {
            if !start.meets(aim, player, search)? {
                return Ok(None);
            }
            let unknown = text!(
                "best play does not meet the other goals",
                "最善の手順ではほかの目標を満たせません"
            );
            return self.along_best_play(start, search)?.map(Some).ok_or(Undecided(unknown));
        }
        if start.mover().is_none()
            && let Some(most) = self.turns_to_clear()
            && let Ok(best) = start.best(search)
        {
            match best.value {
                Best::Turns(turns) if start.turns() + turns > most => return Ok(None),
                Best::Turns(..=LONGEST)
                    if let Some(moves) = self.along_best_play(start, search)? =>
                {
                    return Ok(Some(moves));
                }
                Best::Impossible => return Ok(None),
                _ => {}
            }
        }
        self.explore(start, search)
    }

    /// If the board must be cleared, by which turn.
    fn turns_to_clear(&self) -> Option<u64> {
        let clears = |condition: &Condition| match condition.expected {
            Expected::Value(FactValue::YesNo(true)) => condition.nature == FactKind::Clearing,
            _ => {
                matches!(condition.expected, Expected::Value(FactValue::Outcome(Outcome::Cleared)))
            }
        };
        let bounds = self.conditions().filter(|condition| condition.nature == FactKind::Turns);
        let most =
            bounds.filter_map(|condition| condition.expected.ceiling()).min().unwrap_or(u64::MAX);
        self.conditions().any(clears).then_some(most)
    }

    /// The longest start of best play that meets the tests. An aim needs at least one move.
    fn along_best_play(
        &self,
        start: &dyn Position,
        search: &Search,
    ) -> Decided<Option<Vec<Action>>> {
        let (mut position, mut moves, mut pacer) = (start.copy(), Vec::new(), Pacer::new(search));
        let mut length = (self.aim.is_none() && self.hold(start, search)?).then_some(0);
        for Labelled { action, .. } in start.best_play(search)?.into_iter().flat_map(|play| play())
        {
            pacer.add(POSITION_BYTES)?;
            position = position.after(action).expect("best play is legal");
            moves.push(action);
            length = self.hold(&*position, search)?.then_some(moves.len()).or(length);
        }
        Ok(length.map(|length| moves[..length].to_vec()))
    }

    /// Tries all play. A solitaire is searched breadth first, so each position is first reached in
    /// its fewest turns; a game for two depth first, since its goals tend to lie near the end.
    fn explore(&self, start: &dyn Position, search: &Search) -> Decided<Option<Vec<Action>>> {
        let counts_turns =
            self.conditions().any(|condition| match (condition.nature, &condition.expected) {
                (FactKind::Turns, Expected::Compared(Operator::Less | Operator::AtMost, _)) => {
                    false
                }
                (nature, _) => matches!(nature, FactKind::Turns | FactKind::Clearing),
            });
        let key = |position: &dyn Position| {
            position.key().then(if counts_turns { position.turns() } else { 0 })
        };
        // Each position that has been seen, with the move that led to it and the position before.
        let mut seen: FxHashMap<Key, Option<(Action, Key)>> =
            [(key(start), None)].into_iter().collect();
        let (mut waiting, mut pacer) = (VecDeque::from([start.copy()]), Pacer::new(search));
        while let Some(position) =
            if start.mover().is_none() { waiting.pop_front() } else { waiting.pop_back() }
        {
            let here = key(&*position);
            if self.hold(&*position, search)? {
                let back = std::iter::successors(seen[&here], |(_, before)| seen[before]);
                return Ok(Some(
                    back.map(|(action, _)| action).collect::<Vec<_>>().into_iter().rev().collect(),
                ));
            }
            let endless =
                || Undecided(text!("the moves here have no end", "ここでは手を列挙できません"));
            for action in position.legal_moves().ok_or_else(endless)? {
                pacer.add(4 * POSITION_BYTES)?;
                let next = position
                    .after(action)
                    .filter(|next| !self.tests.iter().any(|test| test.is_past(&**next, search)));
                if let Some(next) = next
                    && let Entry::Vacant(place) = seen.entry(key(&*next))
                {
                    place.insert(Some((action, here)));
                    waiting.push_back(next);
                }
                if seen.len() > search.memory() / POSITION_BYTES {
                    return Err(Undecided::out_of_memory());
                }
            }
        }
        Ok(None)
    }
}

impl Task {
    /// Whether `position`, a later one of the same line, is still the problem's.
    pub(crate) fn stands_at(&self, position: &dyn Position) -> bool {
        (position.turns(), position.chooser()) == (self.start.turns(), self.start.chooser())
    }

    pub(crate) fn aim(&self) -> Option<Aim> {
        if let Demand::Goals(goals) = &self.demand { goals.aim } else { None }
    }

    /// The value of a fact at the start.
    pub(crate) fn value(&self, query: &Query, search: &Search) -> Decided<FactValue> {
        self.start.value(query, &FactRequest { winner_only: false, aim: None, search })
    }

    /// Reports goals that are shown to be out of reach. An aim has the whole budget, and is
    /// undecided if that is too little. Other goals get a brief search, which may well show
    /// nothing.
    pub(super) fn check(&self, budget: &mut Budget) -> Result<(), Diagnostic> {
        const BRIEF: Duration = Duration::from_millis(500);
        let Demand::Goals(goals) = &self.demand else { return Ok(()) };
        let (start, span) = (&*self.start, self.spans[0].to(self.spans[self.spans.len() - 1]));
        if let Some((aim, player)) = goals.aim.zip(start.decider()) {
            let is_met = budget.answer(|search| start.meets(aim, player, search)).map_err(
                |Undecided(why)| {
                    let message =
                        text!("`goal {aim}` is undecided", "`goal {aim}` は決定できませんでした");
                    Diagnostic::new(Code::UNDECIDED, span, message).help(why)
                },
            )?;
            if !is_met {
                let message = text!(
                    "{player} cannot force `{aim}` from here",
                    "ここから {player} は `{aim}` を達成できません"
                );
                let help = text!(
                    "`show best` gives what can be forced",
                    "達成できる結果は `show best` で分かります"
                );
                return Err(Diagnostic::new(Code::OUT_OF_REACH, span, message).help(help));
            }
        }
        let unaimed = Goals { aim: None, ..goals.clone() };
        match budget.at_most(BRIEF).spend(|search| unaimed.solve(start, search)) {
            Ok(None) => Err(Diagnostic::new(
                Code::OUT_OF_REACH,
                span,
                text!(
                    "no play from here meets these goals",
                    "ここからどう打っても、この目標は満たせません"
                ),
            )),
            Ok(Some(_)) | Err(_) => Ok(()),
        }
    }
}
