//! Plays `show` and `expect`.
//!
//! These methods are part of `GameInterpreter`. Play is *live* while moves are being played, and is
//! not once an error has stopped it, or if only syntax is being checked. A fact's name and a
//! claim's value are checked even then, but nothing is evaluated.

use super::game_interpreter::GameInterpreter;
use super::line::read_move;
use super::{Condition, Context, Depth, Interpreter, Observation};
use crate::model::{
    Evaluation, Evaluator, Expected, Fact, FactKind, FactRequest, FactValue, Illustration,
    Playable, Reasoned, ValueShape,
};
use crate::search::Undecided;
use crate::syntax::{Claim, Literal, MoveStatement, Query};
use crate::text::{Code, Diagnostic, Kind, Span, Spanned, Text, quoted, text};

/// Why a fact is being evaluated.
#[derive(Clone, Copy)]
enum FactUse<'a> {
    Show,
    /// To judge a claim that says this.
    Claim(&'a Expected),
}

impl<G: Playable> GameInterpreter<G> {
    /// Finds the fact that a query names, and refuses one that this record cannot have.
    pub(super) fn fact(&self, query: &Query) -> Result<&'static Fact<G>, Diagnostic> {
        let Some(fact) = G::FACTS.iter().find(|fact| fact.name == query.name.value) else {
            return Err(unknown_fact::<G>(&query.name));
        };
        let Some(why) = self.why_unavailable(fact, query) else { return Ok(fact) };
        let span = query.place.as_ref().map_or(query.name.span, |place| place.span);
        let message = text!(
            "this record cannot have `{query}`: {why}",
            "この棋譜で `{query}` は使えません。{why}";
            why
        );
        Err(Diagnostic::new(Code::UNAVAILABLE_FACT, span, message))
    }

    /// Says why this record cannot have a fact of its game, if it cannot.
    fn why_unavailable(&self, fact: &Fact<G>, query: &Query) -> Option<Text> {
        let line = self.line.as_ref()?;
        if let Some(why) = (fact.lacking)(&line.game, query.place()) {
            return Some(why);
        }
        // Once play has stopped, it is not known whether a problem would stand here.
        if fact.kind == FactKind::Aimed && !self.has_stopped() && self.aim().is_none() {
            return Some(text!(
                "no `goal win` or `goal draw` stands directly before it",
                "直前に `goal win` か `goal draw` がありません"
            ));
        }
        None
    }

    /// Works out a fact's value. It gives `None` if play is not live, or if the context's `Depth`
    /// leaves out this use, as `Depth::Claims` leaves out `show`.
    fn evaluate(
        &self,
        fact: &Fact<G>,
        query: &Query,
        fact_use: FactUse<'_>,
        context: &mut Context<'_>,
    ) -> Result<Option<Evaluation>, Diagnostic> {
        let depth = match fact_use {
            FactUse::Show => Depth::Shows,
            FactUse::Claim(_) => Depth::Claims,
        };
        if context.depth < depth && !(fact.is_drawn && context.wants_illustrations()) {
            return Ok(None);
        }
        let Some(line) = self.live_line(context) else { return Ok(None) };

        // A list walks the whole board, so many of them on a large one must count for something.
        if fact.shape.is_list() {
            context.charge(line.game.size(), query.name.span)?;
        }
        let claimed_pairs = match fact_use {
            FactUse::Claim(expected) => expected.pairs(),
            FactUse::Show => None,
        };
        let evaluation = match (&fact.read, claimed_pairs) {
            // Claimed pairs are checked with no search, and their flaw is given as the reason.
            (_, Some(pairs)) => {
                let flaw = context.budget.answer(|search| line.game.flaw_in_pairs(pairs, search));
                flaw.map(|flaw| Reasoned::because(FactValue::Pairs(pairs.to_vec()), flaw))
            }
            (Evaluator::Direct(read), None) => Ok(Reasoned::plain(read(&line.game, query.place()))),
            (Evaluator::Solved(solve), None) => {
                let winner_only =
                    matches!(fact_use, FactUse::Claim(expected) if expected.is_winner_only());
                context.budget.answer(|search| {
                    solve(&line.game, &FactRequest { winner_only, aim: self.aim(), search })
                })
            }
        };
        if let Ok(Reasoned { value, .. }) = &evaluation {
            context.charge(value.size(), query.name.span)?;
        }
        Ok(Some(evaluation))
    }

    /// Tells the observer the value of a fact. One that is undecided is a diagnostic too.
    pub(super) fn show(&self, query: &Query, context: &mut Context<'_>) -> Result<(), Diagnostic> {
        let fact = self.fact(query)?;
        let Some(evaluation) = self.evaluate(fact, query, FactUse::Show, context)? else {
            return Ok(());
        };
        let result = match &evaluation {
            Ok(shown) => {
                self.illustrate(fact, &shown.value, context);
                Ok(())
            }
            Err(why) => Err(undecided(query, query.name.span, why.clone())),
        };
        context.notify(|| Observation::Shown(query.to_string(), evaluation));
        result
    }

    /// Tells an observer who wants illustrations the true value of a fact, if that fact is drawn.
    fn illustrate(&self, fact: &Fact<G>, value: &FactValue, context: &mut Context<'_>) {
        if fact.is_drawn
            && context.wants_illustrations()
            && let Some(line) = &self.line
        {
            let illustration = Illustration { fact: fact.name, value: value.clone() };
            context.notify(|| Observation::Illustrated(line, illustration));
        }
    }

    /// Reads what a claim says of its `fact`.
    fn expected(
        &mut self,
        fact: &Fact<G>,
        claim: &Claim,
        context: &mut Context<'_>,
    ) -> Result<Expected, Diagnostic> {
        let literal = claim.value.as_ref().map(|value| &value.value);
        // Only the game can read a list of moves, so `Expected::read` is left the other values.
        if let ValueShape::Moves = fact.shape
            && let Some(Literal::List(list)) = literal
            && list.is_only(&list.moves)
        {
            return Ok(Expected::Value(self.listed_moves(&list.moves, context)?));
        }
        Expected::read(fact.name, fact.shape, G::DIALECT, literal, value_span(claim))
    }

    /// Reads a claim as a condition that can be tried on other positions, as a `goal` is on the
    /// last position of an answer.
    pub(super) fn condition(
        &mut self,
        claim: &Claim,
        context: &mut Context<'_>,
    ) -> Result<Condition, Diagnostic> {
        let fact = self.fact(&claim.query)?;
        Ok(Condition {
            query: claim.query.clone(),
            expected: self.expected(fact, claim, context)?,
            about: (fact.about)(),
            kind: fact.kind,
        })
    }

    /// Judges the `expect` at `span`.
    pub(super) fn judge(
        &mut self,
        claim: &Claim,
        span: Span,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        let query = &claim.query;
        let fact = self.fact(query)?;
        let expected = self.expected(fact, claim, context)?;
        let verdict = match self.evaluate(fact, query, FactUse::Claim(&expected), context)? {
            None => return Ok(()),
            Some(Ok(actual)) => {
                let drawn = fact.is_drawn.then(|| actual.value.clone());
                let verdict = expected.judge(&query.to_string(), actual, value_span(claim));
                if let (Ok(()), Some(value)) = (&verdict, drawn) {
                    self.illustrate(fact, &value, context);
                }
                verdict
            }
            Some(Err(why)) => Err(undecided(query, value_span(claim), why)),
        };
        record_verdict(verdict, span, context)
    }

    /// Reads the moves of a list, each in the one spelling that the game itself writes.
    fn listed_moves(
        &mut self,
        entries: &[MoveStatement],
        context: &mut Context<'_>,
    ) -> Result<FactValue, Diagnostic> {
        let mut moves = Vec::new();
        for entry in entries {
            if entry.number.is_some() || entry.colour.is_some() {
                let message = text!(
                    "a move in a list takes no number or colour",
                    "一覧の中の手には番号や色を付けません"
                );
                let error = Diagnostic::new(Code::BAD_VALUE, entry.span, message);
                return Err(error.fix(entry.label(), ""));
            }
            if let Some(action) = self.action(entry, context)? {
                moves.push(read_move::<G>(&action, entry.span)?);
            }
        }
        match &self.line {
            Some(line) => Ok(line.game.written(moves)),
            // The settings gave no game, so the claim will not be judged, and any list will do.
            None => Ok(FactValue::Moves(Vec::new())),
        }
    }

    /// Judges the `expect illegal` at `span`, by trying its move on a copy of the position.
    pub(super) fn judge_illegal(
        &mut self,
        written: &MoveStatement,
        span: Span,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        let action = match self.action(written, context) {
            Ok(Some(action)) if context.depth >= Depth::Claims => action,
            Ok(_) => return Ok(()),
            // A move whose number cannot be worked out, as on dividing by zero, is illegal.
            Err(error) if error.kind() == Kind::Rule => {
                return record_verdict(Ok(()), span, context);
            }
            Err(error) => return Err(error),
        };
        let Some(line) = &self.line else { return Ok(()) };
        context.charge(line.game.size() + line.game.move_cost() - 1, written.span)?;

        // The move is only tried, so the observer must not hear of it.
        let observer = context.observer.take();
        let is_legal =
            line.clone().play_written(written, &action, &self.recent_moves, context).is_ok();
        context.observer = observer;

        let verdict = if is_legal {
            let action = action.plain();
            let message = text!("`{action}` is legal here", "`{action}` はここでは合法手です");
            Err(Diagnostic::new(Code::FALSE, written.span, message))
        } else {
            Ok(())
        };
        record_verdict(verdict, span, context)
    }
}

/// Gives the span of a claim's value, or of its fact if it has no value.
fn value_span(claim: &Claim) -> Span {
    claim.value.as_ref().map_or(claim.query.name.span, |value| value.span)
}

/// Counts the claim at `span` if it holds, tells the observer, and gives the verdict back.
fn record_verdict(
    verdict: Result<(), Diagnostic>,
    span: Span,
    context: &mut Context<'_>,
) -> Result<(), Diagnostic> {
    if verdict.is_ok() {
        context.claims += 1;
    }
    context.notify(|| Observation::Judged(span, verdict.as_ref().err()));
    verdict
}

fn unknown_fact<G: Playable>(name: &Spanned<String>) -> Diagnostic {
    let game = G::DIALECT.name;
    let written = quoted(&name.value);
    let message =
        text!("{game} has no fact called {written}", "{game} に {written} という事実はありません");
    let known: Vec<_> = G::FACTS.iter().map(|fact| fact.name).collect();
    Diagnostic::new(Code::UNKNOWN_FACT, name.span, message).one_of(&name.value, &known)
}

fn undecided(query: &Query, span: Span, Undecided(why): Undecided) -> Diagnostic {
    let name = &query.name.value;
    let message = text!("`{name}` is undecided", "`{name}` は決定できませんでした");
    Diagnostic::new(Code::UNDECIDED, span, message).help(why)
}
