//! `ask` and `goal`.

use super::game_interpreter::GameInterpreter;
use super::{Condition, Context, Demand, Position, Task, Test};
use crate::model::{FactKind, Notation};
use crate::syntax::{Aim, Colour, Goal, Literal, Query};
use crate::text::limits::GOALS;
use crate::text::{Code, Diagnostic, Span, text};

impl<G: Notation> GameInterpreter<G> {
    pub(super) fn pose_ask(&mut self, query: &Query, span: Span) -> Result<(), Diagnostic> {
        let about = (self.fact(query)?.about)();
        self.check_place(span, false)?;
        self.task = self.line.as_ref().map(|line| Task {
            start: line.copy().into(),
            demand: Demand::Ask(query.clone(), about),
            spans: vec![span],
        });
        Ok(())
    }

    pub(super) fn pose_goal(
        &mut self,
        goal: &Goal,
        span: Span,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        self.check_place(span, true)?;
        let (mut goals, mut spans) = match self.task.clone() {
            Some(Task { demand: Demand::Goals(goals), spans, .. }) => (goals, spans),
            _ => Default::default(),
        };
        match goal {
            Goal::ByHand => goals.by_hand = true,
            Goal::Keep(aim) => {
                self.check_aim(*aim, goals.aim, span, context)?;
                goals.aim = Some(*aim);
            }
            Goal::Claim(claim) => match self.condition(claim, context)? {
                Condition { nature: FactKind::Aimed, query, .. } => {
                    let message = text!(
                        "`{query}` speaks of the problem, so claim it with `expect`",
                        "`{query}` は問題についての事実なので、`expect` で主張します"
                    );
                    return Err(Diagnostic::new(Code::UNAVAILABLE_FACT, span, message));
                }
                condition => goals.tests.push(Test::Holds(Box::new(condition))),
            },
            Goal::Illegal(written) => {
                goals.tests.extend(self.action(written, context)?.map(Test::Illegal))
            }
        }
        spans.push(span);
        self.task = self.line.as_ref().map(|line| Task {
            start: line.copy().into(),
            demand: Demand::Goals(goals),
            spans,
        });
        Ok(())
    }

    /// A problem has one `ask` or some goals, which stand together on the main line.
    fn check_place(&self, span: Span, is_goal: bool) -> Result<(), Diagnostic> {
        let earlier = self.task.as_ref().zip(self.line.as_ref());
        let (code, message) = match earlier {
            _ if self.variations > 0 => (
                Code::MISPLACED,
                text!("a problem cannot be posed inside `try`", "`try` の中では出題できません"),
            ),
            Some((task, _)) if !is_goal || matches!(task.demand, Demand::Ask(..)) => (
                Code::MISPLACED,
                text!(
                    "a problem has one `ask`, or else only goals",
                    "一つの問題に書けるのは、一つの `ask` か、いくつかの `goal` です"
                ),
            ),
            Some((task, line)) if !task.stands_at(line) => (
                Code::MISPLACED,
                text!(
                    "a problem's goals stand together, with no move between them",
                    "`goal` は間に手を挟まず、続けて書きます"
                ),
            ),
            Some((task, _)) if task.spans.len() == GOALS => (
                Code::LARGE_SETTING,
                text!(
                    "a problem can have at most {GOALS} goals",
                    "一つの問題の `goal` は {GOALS} 個までです"
                ),
            ),
            _ => return Ok(()),
        };
        let first = earlier.map(|(task, _)| task.spans[0]);
        Err(Diagnostic::new(code, span, message)
            .related(first, text!("the problem was posed here", "出題はここです")))
    }

    fn check_aim(
        &self,
        aim: Aim,
        earlier: Option<Aim>,
        span: Span,
        context: &Context<'_>,
    ) -> Result<(), Diagnostic> {
        let (Some(line), game) = (&self.line, G::DIALECT.name) else { return Ok(()) };
        let has_lengths = G::FACTS
            .iter()
            .any(|fact| fact.shape.value(&Literal::Within(Colour::Black, 1)).is_some());
        let (code, message) = if line.game.mover().is_none() {
            (
                Code::UNAVAILABLE_FACT,
                text!(
                    "{game} has one player, so give the goal as a claim, such as `goal result cleared`",
                    "{game} は一人用なので、目標は `goal result cleared` のような主張で書きます"
                ),
            )
        } else if matches!(aim, Aim::Win(Some(_))) && !has_lengths {
            (
                Code::BAD_VALUE,
                text!(
                    "a win of {game} has no length; write `goal win`",
                    "{game} の勝ちに手数はありません。`goal win` と書いてください"
                ),
            )
        } else if let Some(earlier) = earlier {
            (
                Code::MISPLACED,
                text!(
                    "this problem already has `goal {earlier}`",
                    "この問題にはすでに `goal {earlier}` があります"
                ),
            )
        } else if line.game.decider().is_none() && self.is_live(context) {
            (
                Code::OUT_OF_REACH,
                text!(
                    "the game is over, so there is nothing to play for",
                    "ゲームは終わっているので、打つ手がありません"
                ),
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(code, span, message))
    }

    /// The aim of the problem that stands here, if one does.
    pub(super) fn aim(&self) -> Option<Aim> {
        self.task
            .as_ref()
            .zip(self.line.as_ref())
            .filter(|(task, line)| task.stands_at(*line))?
            .0
            .aim()
    }
}
