//! Plays `ask` and `goal`, which pose a problem.
//!
//! These methods are part of `GameInterpreter`. They only gather the statements into its `Task`.
//! Whether the goals can be met is checked once the record has ended, in `task.rs`. An *aim* is a
//! `goal win` or `goal draw`, which must be forced against any defence.

use super::game_interpreter::GameInterpreter;
use super::{Context, Demand, Goals, Position, Task, Test};
use crate::model::{FactKind, Playable};
use crate::syntax::{Aim, Goal, Query};
use crate::text::limits::GOALS;
use crate::text::{Code, Diagnostic, Span, text};

/// A statement that poses a problem, or a part of one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ProblemStatement {
    Ask,
    Goal,
}

impl<G: Playable> GameInterpreter<G> {
    /// Poses the problem of the `ask` at `span`.
    pub(super) fn pose_ask(&mut self, query: &Query, span: Span) -> Result<(), Diagnostic> {
        let about = (self.fact(query)?.about)();
        self.check_place(ProblemStatement::Ask, span)?;
        self.pose(Demand::Ask(query.clone(), about), vec![span]);
        Ok(())
    }

    /// Adds the `goal` at `span` to the problem, which it starts if it is the first.
    pub(super) fn pose_goal(
        &mut self,
        goal: &Goal,
        span: Span,
        context: &mut Context<'_>,
    ) -> Result<(), Diagnostic> {
        self.check_place(ProblemStatement::Goal, span)?;
        let (mut goals, mut spans) = match self.task.clone() {
            Some(Task { demand: Demand::Goals(goals), spans, .. }) => (goals, spans),
            _ => (Goals::default(), Vec::new()),
        };
        match goal {
            Goal::ByHand => goals.by_hand = true,
            Goal::Keep(aim) => {
                self.check_aim(*aim, goals.aim, span, context)?;
                goals.aim = Some(*aim);
            }
            Goal::Claim(claim) => {
                let condition = self.condition(claim, context)?;
                if condition.kind == FactKind::Aimed {
                    let query = condition.query;
                    let message = text!(
                        "`{query}` speaks of the problem, so claim it with `expect`",
                        "`{query}` は問題についての事実なので、`expect` で主張します"
                    );
                    return Err(Diagnostic::new(Code::UNAVAILABLE_FACT, span, message));
                }
                goals.tests.push(Test::Holds(Box::new(condition)));
            }
            Goal::Illegal(written) => {
                if let Some(action) = self.action(written, context)? {
                    goals.tests.push(Test::Illegal(action.into_owned()));
                }
            }
        }
        spans.push(span);
        self.pose(Demand::Goals(goals), spans);
        Ok(())
    }

    /// Gives the aim, such as `win in 3`, of the problem that was posed in the current position, if
    /// there is one. The fact `unique` is about that aim.
    pub(super) fn aim(&self) -> Option<Aim> {
        let task = self.task.as_ref()?;
        let line = self.line.as_ref()?;
        if task.stands_at(line) { task.aim() } else { None }
    }

    /// Replaces the task with one that starts from the current position.
    fn pose(&mut self, demand: Demand, spans: Vec<Span>) {
        self.task =
            self.line.as_ref().map(|line| Task { start: line.copy().into(), demand, spans });
    }

    /// Refuses a statement that is out of place. A problem has one `ask` or some goals, which stand
    /// together on the main line.
    fn check_place(&self, statement: ProblemStatement, span: Span) -> Result<(), Diagnostic> {
        let refuse = |code, message| {
            let first = self.task.as_ref().map(|task| task.spans[0]);
            let label = text!("the problem was posed here", "出題はここです");
            Err(Diagnostic::new(code, span, message).related(first, label))
        };
        if self.variations > 0 {
            let message =
                text!("a problem cannot be posed inside `try`", "`try` の中では出題できません");
            return refuse(Code::MISPLACED, message);
        }

        let (Some(task), Some(line)) = (&self.task, &self.line) else { return Ok(()) };
        if statement == ProblemStatement::Ask || matches!(task.demand, Demand::Ask(..)) {
            let message = text!(
                "a problem has one `ask`, or else only goals",
                "一つの問題に書けるのは、一つの `ask` か、いくつかの `goal` です"
            );
            return refuse(Code::MISPLACED, message);
        }
        if !task.stands_at(line) {
            let message = text!(
                "a problem's goals stand together, with no move between them",
                "`goal` は間に手を挟まず、続けて書きます"
            );
            return refuse(Code::MISPLACED, message);
        }
        if task.spans.len() == GOALS {
            let message = text!(
                "a problem can have at most {GOALS} goals",
                "一つの問題の `goal` は {GOALS} 個までです"
            );
            return refuse(Code::LARGE_SETTING, message);
        }
        Ok(())
    }

    /// Refuses an aim that makes no sense in this game or position, or that follows an `earlier`.
    /// Whether it can be forced is left until the record ends.
    fn check_aim(
        &self,
        aim: Aim,
        earlier: Option<Aim>,
        span: Span,
        context: &Context<'_>,
    ) -> Result<(), Diagnostic> {
        let Some(line) = &self.line else { return Ok(()) };
        let game = G::DIALECT.name;
        if line.game.mover().is_none() {
            let message = text!(
                "{game} has one player, so give the goal as a claim, such as `goal result cleared`",
                "{game} は一人用なので、目標は `goal result cleared` のような主張で書きます"
            );
            return Err(Diagnostic::new(Code::UNAVAILABLE_FACT, span, message));
        }
        if matches!(aim, Aim::Win(Some(_))) && !line.game.wins_have_lengths() {
            let message = text!(
                "a win of this game has no length; write `goal win`",
                "このゲームの勝ちに手数はありません。`goal win` と書いてください"
            );
            return Err(Diagnostic::new(Code::BAD_VALUE, span, message));
        }
        if let Some(earlier) = earlier {
            let message = text!(
                "this problem already has `goal {earlier}`",
                "この問題にはすでに `goal {earlier}` があります"
            );
            return Err(Diagnostic::new(Code::MISPLACED, span, message));
        }
        if line.game.decider().is_none() && self.is_live(context) {
            let message = text!(
                "the game is over, so there is nothing to play for",
                "ゲームは終わっているので、打つ手がありません"
            );
            return Err(Diagnostic::new(Code::OUT_OF_REACH, span, message));
        }
        Ok(())
    }
}
