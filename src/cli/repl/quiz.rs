//! The REPL on a problem.

use super::{Done, Refusal, Repl};
use crate::play::Demand;
use crate::text::text;
use crate::tools::problem::{Grade, Mark};
use crate::tools::workbench::Standing;

impl Repl<'_> {
    /// Poses the record's problem, and says whether it has one. Unless `in_full`, it gives only the
    /// question.
    pub(super) fn pose(&mut self, in_full: bool) -> Result<bool, Refusal> {
        self.problem = self.workbench()?.pose();
        let (Some(problem), style) = (&self.problem, self.console.style) else { return Ok(false) };
        if in_full {
            self.console.say(&problem.shown.summary())?;
            for cells in problem.shown.targets() {
                self.console.print(&style.shape(&cells))?;
            }
            self.console.print(&style.picture(&problem.picture()))?;
        }
        self.console.say(&problem.question())?;
        Ok(true)
    }

    /// How many `ask` and `goal` statements the record has.
    pub(super) fn demands(&self) -> usize {
        self.workbench
            .as_ref()
            .and_then(|workbench| workbench.interpreter().task())
            .map_or(0, |task| task.spans.len())
    }

    /// Whether no move has been made since a problem was posed.
    pub(super) fn stands_at_problem(&self) -> bool {
        self.problem
            .as_ref()
            .zip(self.position().ok())
            .is_some_and(|(problem, position)| problem.task.stands_at(position))
    }

    /// Takes `text` for the answer to an `ask`, and says whether it could.
    pub(super) fn answer(&mut self, text: &str) -> Result<bool, Refusal> {
        let asked = self.workbench.as_mut().zip(self.problem.as_ref());
        let Some(standing) = asked.and_then(|(workbench, problem)| workbench.answer(problem, text))
        else {
            return Ok(false);
        };
        self.tell(standing).map(|()| true)
    }

    /// How the moves so far stand, if there is a problem.
    pub(super) fn judge(&self) -> Option<Standing> {
        self.workbench
            .as_ref()
            .zip(self.problem.as_ref())
            .map(|(workbench, problem)| workbench.standing(problem))
    }

    pub(super) fn tell(&mut self, standing: Standing) -> Done {
        let words = match standing {
            Standing::Open => return Ok(()),
            Standing::OnCourse => text!(
                "Right so far. That is answer enough, or you can play on.",
                "ここまで正解です。解答としてはこれで十分ですが、続けて打つこともできます。"
            ),
            Standing::Solved => text!(
                "Solved. `:save FILE` writes your answer.",
                "正解です。`:save FILE` で解答を保存できます。"
            ),
            Standing::Failed(Mark { grade: Grade::Undecided, note }) => {
                note.unwrap_or_else(|| text!("undecided", "未決定"))
            }
            Standing::Failed(Mark { note, .. }) => {
                let note = note.unwrap_or_else(|| text!("wrong", "不正解"));
                match self.problem.as_ref().map(|problem| &problem.task.demand) {
                    Some(Demand::Ask(..)) => {
                        text!("Wrong: {note}.", "不正解です。{note}。"; note)
                    }
                    _ => {
                        text!(
                            "Thrown away: {note}. `:undo` goes back.",
                            "失敗です。{note}。`:undo` で戻れます。";
                            note
                        )
                    }
                }
            }
        };
        Ok(self.console.say(&words)?)
    }
}
