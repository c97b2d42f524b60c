//! `show` and `expect`.

use super::game_interpreter::GameInterpreter;
use super::line::{LineOfPlay, read};
use super::{Condition, Context, Depth, Interpreter, Observation};
use crate::model::{
    Evaluation, Evaluator, Expected, Fact, FactKind, FactRequest, FactValue, Notation, Reasoned,
    ValueShape,
};
use crate::search::Undecided;
use crate::syntax::{Claim, Literal, MoveStatement, Query};
use crate::text::{Code, Diagnostic, Kind, Span, Spanned, quoted, text};

impl<G: Notation> GameInterpreter<G> {
    /// The fact that a query names, if this record can have it.
    pub(super) fn fact(&self, query: &Query) -> Result<&'static Fact<G>, Diagnostic> {
        let Spanned { value: name, span } = &query.name;
        let Some(fact) = G::FACTS.iter().find(|fact| fact.name == name) else {
            let (game, written) = (G::DIALECT.name, quoted(name));
            let message = text!(
                "{game} has no fact called {written}",
                "{game} に {written} という事実はありません"
            );
            let names: Vec<_> = G::FACTS.iter().map(|fact| fact.name).collect();
            return Err(Diagnostic::new(Code::UNKNOWN_FACT, *span, message).one_of(name, &names));
        };
        let place = query.place.as_ref();
        let lacks_aim =
            !self.has_stopped() && fact.nature == FactKind::Aimed && self.aim().is_none();
        let no_aim = || {
            text!(
                "no `goal win` or `goal draw` stands directly before it",
                "直前に `goal win` か `goal draw` がありません"
            )
        };
        let lacking = |line: &LineOfPlay<G>| {
            (fact.lacking)(&line.game, place.map(|place| place.value))
                .or_else(|| lacks_aim.then(no_aim))
        };
        match self.line.as_ref().and_then(lacking) {
            None => Ok(fact),
            Some(why) => {
                let message = text!(
                    "this record cannot have `{query}`: {why}",
                    "この棋譜で `{query}` は使えません。{why}";
                    why
                );
                Err(Diagnostic::new(
                    Code::UNAVAILABLE_FACT,
                    place.map_or(*span, |place| place.span),
                    message,
                ))
            }
        }
    }

    /// The fact's value, if play is live and goes as deep as `depth`.
    fn ask(
        &self,
        fact: &Fact<G>,
        query: &Query,
        winner_only: bool,
        depth: Depth,
        context: &mut Context<'_>,
    ) -> Result<Option<Evaluation>, Diagnostic> {
        let Some(line) =
            self.line.as_ref().filter(|_| context.depth >= depth && self.is_live(context))
        else {
            return Ok(None);
        };
        // These walk the whole board, so that many of them on a large one must count for something.
        if fact.shape.is_list() {
            context.charge(line.game.size(), query.name.span)?;
        }
        let place = query.place.as_ref().map(|place| place.value);
        let answer = match fact.read {
            Evaluator::Direct(read) => Ok(Reasoned::plain(read(&line.game, place))),
            Evaluator::Solved(solve) => context.budget.answer(|search| {
                solve(&line.game, &FactRequest { winner_only, aim: self.aim(), search })
            }),
        };
        if let Ok(Reasoned { value, .. }) = &answer {
            context.charge(value.size(), query.name.span)?;
        }
        Ok(Some(answer))
    }

    pub(super) fn show(&self, query: &Query, context: &mut Context<'_>) -> Result<(), Diagnostic> {
        let Some(answer) = self.ask(self.fact(query)?, query, false, Depth::Shows, context)? else {
            return Ok(());
        };
        let open = answer.as_ref().err().map(|why| undecided(query, query.name.span, why.clone()));
        context.tell(|| Observation::Shown(query.to_string(), answer));
        open.map_or(Ok(()), Err)
    }

    /// A claim's fact, what it says of that, and where it says so.
    fn expected(
        &mut self,
        claim: &Claim,
        context: &mut Context<'_>,
    ) -> Result<(&'static Fact<G>, Expected, Span), Diagnostic> {
        let fact = self.fact(&claim.query)?;
        let place = claim.value.as_ref().map_or(claim.query.name.span, |value| value.span);
        let literal = claim.value.as_ref().map(|value| &value.value);
        let expected = match literal {
            Some(Literal::List(list))
                if matches!(fact.shape, ValueShape::Moves) && list.is_only(&list.moves) =>
            {
                Expected::Value(self.listed_moves(&list.moves, context)?)
            }
            _ => Expected::read(fact.name, fact.shape, G::DIALECT, literal, place)?,
        };
        Ok((fact, expected, place))
    }

    pub(super) fn condition(
        &mut self,
        claim: &Claim,
        context: &mut Context<'_>,
    ) -> Result<Condition, Diagnostic> {
        let (fact, expected, _) = self.expected(claim, context)?;
        Ok(Condition {
            query: claim.query.clone(),
            expected,
            about: (fact.about)(),
            nature: fact.nature,
        })
    }

    pub(super) fn judge(
        &mut self,
        claim: &Claim,
        span: Span,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        let (fact, expected, place) = self.expected(claim, context)?;
        let Some(answer) =
            self.ask(fact, &claim.query, expected.is_winner_only(), Depth::Claims, context)?
        else {
            return Ok(());
        };
        let verdict = match answer {
            Ok(answer) => expected.judge(&claim.query.to_string(), answer, place),
            Err(why) => Err(undecided(&claim.query, place, why)),
        };
        conclude(verdict, span, context)
    }

    /// The moves of a list, each in the one spelling that the game itself writes.
    fn listed_moves(
        &mut self,
        written: &[MoveStatement],
        context: &mut Context<'_>,
    ) -> Result<FactValue, Diagnostic> {
        let mut moves = Vec::new();
        for entry in written {
            if entry.number.is_some() || entry.colour.is_some() {
                let message = text!(
                    "a move in a list takes no number or colour",
                    "一覧の中の手には番号や色を付けません"
                );

                return Err(
                    Diagnostic::new(Code::BAD_VALUE, entry.span, message).fix(entry.label(), "")
                );
            }
            moves.extend(
                self.action(entry, context)?
                    .map(|action| read::<G>(action, entry.span))
                    .transpose()?,
            );
        }
        Ok(self.line.as_ref().map_or(FactValue::Moves(Vec::new()), |line| line.game.written(moves)))
    }

    pub(super) fn judge_illegal(
        &mut self,
        written: &MoveStatement,
        span: Span,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        let action = match self.action(written, context) {
            Err(error) if error.kind() == Kind::Rule => return conclude(Ok(()), span, context),
            other => other?.filter(|_| context.depth >= Depth::Claims),
        };
        let Some((action, line)) = action.zip(self.line.as_ref()) else { return Ok(()) };
        context.charge(line.game.size() + line.game.move_cost() - 1, written.span)?;
        let observer = context.observer.take();
        let accepted = line.clone().play_written(written, action, &self.trail, context).is_ok();
        context.observer = observer;
        let action = action.plain();
        let message = || text!("`{action}` is legal here", "`{action}` はここでは合法手です");
        let verdict = if accepted {
            Err(Diagnostic::new(Code::FALSE, written.span, message()))
        } else {
            Ok(())
        };
        conclude(verdict, span, context)
    }
}

fn conclude(
    verdict: Result<(), Diagnostic>,
    span: Span,
    context: &mut Context<'_>,
) -> Result<(), Diagnostic> {
    context.claims += u64::from(verdict.is_ok());
    context.tell(|| Observation::Judged(span, verdict.as_ref().err()));
    verdict
}

fn undecided(query: &Query, span: Span, why: Undecided) -> Diagnostic {
    let name = &query.name.value;
    Diagnostic::new(
        Code::UNDECIDED,
        span,
        text!("`{name}` is undecided", "`{name}` は決定できませんでした"),
    )
    .help(why.0)
}
