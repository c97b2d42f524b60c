//! Explains the position at the cursor, for `:why`. The record in hand is not changed.

use super::{Echo, Workbench, WorkbenchError};
use crate::play::{Explained, Question};
use crate::text::text;
use crate::tools::explain::explain_task;
use crate::tools::problem::Problem;
use crate::tools::tree::{Destination, NodeKind};

/// What `:why` is about.
#[derive(Clone, Copy)]
pub(crate) enum WhySubject<'a> {
    /// `best`, or the answer to the problem that is posed here.
    Position,
    /// The user's last move, which the computer may have answered since.
    LastMove,
    /// The move that this text would play here.
    Move(&'a str),
}

impl Workbench {
    /// Argues about `subject`. `problem` is the one that the record poses, if it poses any.
    pub(crate) fn why(
        &self,
        subject: WhySubject<'_>,
        problem: Option<&Problem>,
    ) -> Result<Explained, WorkbenchError> {
        let position = self.position()?;
        match subject {
            WhySubject::Position => match problem {
                Some(problem) if problem.task.stands_at(position) => {
                    Ok(explain_task(&problem.text, &self.limits)?)
                }
                _ => Ok(self.ask(&Question::Best)?),
            },
            WhySubject::LastMove => self.clone().explain_last_move(),
            WhySubject::Move(typed) => {
                let mut trial = Self { opponent: None, ..self.clone() };
                let mut echo = Echo::new(self.style);
                trial.enter_typed(typed, &mut echo)?;
                if !echo.has_moved {
                    let usage = text!(
                        "after `:why`, write a move, `last`, or nothing",
                        "`:why` の後には、手か `last` を書くか、何も書きません"
                    );
                    return Err(usage.into());
                }
                trial.explain_last_move()
            }
        }
    }

    /// Goes back to the position before the user's last move, and explains that move.
    fn explain_last_move(mut self) -> Result<Explained, WorkbenchError> {
        self.go(Destination::Undo(1)).map_err(|_| {
            text!("you have made no move to explain yet", "説明できる手がまだありません")
        })?;
        let before = self.clone();
        self.go(Destination::Redo(1))?;
        let step = self.tree.last_step_that_moved(self.cursor);
        match step.map(|step| &self.tree[step].kind) {
            Some(NodeKind::Move(label)) if before.position()?.after(&label.action).is_some() => {
                before.ask(&Question::Move(&label.action))
            }
            _ => Err(text!(
                "the last step is a strategy, and only a single move can be explained",
                "直前は戦略の呼び出しです。説明できるのは一つの手だけです"
            )
            .into()),
        }
    }

    fn ask(&self, question: &Question<'_>) -> Result<Explained, WorkbenchError> {
        let position = self.position()?;
        Ok(self.limits.budget.clone().spend(|search| position.explain(question, search)))
    }
}
