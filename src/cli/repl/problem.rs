//! Poses the record's problem, and says how an attempt at it stands.

use super::{Repl, ReplResult};
use crate::play::Demand;
use crate::text::{Text, text};
use crate::tools::problem::{Grade, Mark};
use crate::tools::workbench::AttemptStatus;

impl Repl<'_> {
    /// Shows a record that has just been started or loaded. If it poses a problem, that is shown in
    /// full, and the position only if play has gone on from there.
    pub(super) fn present_record(&mut self) -> ReplResult {
        self.read_problem()?;
        if let Some(problem) = &self.problem {
            let style = self.console.style;
            self.console.say(&problem.shown.summary())?;
            // `shown` is what students are shown, and its targets are the shapes that win.
            for cells in problem.shown.targets() {
                self.console.print(&style.shape(&cells))?;
            }
            self.console.print(&style.picture(&problem.picture()))?;
        }
        self.print_question()?;
        if self.stands_at_problem() { Ok(()) } else { self.show_position() }
    }

    /// Looks again at which problem the record poses. It is called whenever the record, its
    /// settings or its task change. Posing a goal may also give the computer the other side.
    pub(super) fn read_problem(&mut self) -> ReplResult {
        self.problem = self.workbench()?.pose();
        Ok(())
    }

    /// Prints the problem's question, if there is a problem.
    pub(super) fn print_question(&mut self) -> ReplResult {
        if let Some(problem) = &self.problem {
            self.console.say(&problem.question())?;
        }
        Ok(())
    }

    /// Whether a problem has been posed, and no move has been made since. The position is then the
    /// problem's own, so it is neither shown again nor judged as an attempt.
    pub(super) fn stands_at_problem(&self) -> bool {
        match (&self.problem, self.position()) {
            (Some(problem), Ok(position)) => problem.task.stands_at(position),
            _ => false,
        }
    }

    /// Takes `text` for the answer to an `ask`, if it can be one. So a student can reply with a
    /// bare value, such as `8-5`. On `None`, the caller plays the text as statements.
    pub(super) fn take_as_answer(&mut self, text: &str) -> Option<AttemptStatus> {
        self.workbench.as_mut()?.answer(self.problem.as_ref()?, text)
    }

    /// How the moves so far stand as an attempt at the problem's goals. With no problem that is
    /// `Open`, for which nothing is printed.
    pub(super) fn attempt_status(&self) -> AttemptStatus {
        match (&self.workbench, &self.problem) {
            (Some(workbench), Some(problem)) => workbench.attempt_status(problem),
            _ => AttemptStatus::Open,
        }
    }

    /// Tells the user whether the attempt is right so far, solved or failed.
    pub(super) fn tell_status(&mut self, status: AttemptStatus) -> ReplResult {
        let words = match status {
            AttemptStatus::Open => return Ok(()),
            AttemptStatus::OnCourse => text!(
                "Right so far. That is answer enough, or you can play on.",
                "ここまで正解です。解答としてはこれで十分ですが、続けて打つこともできます。"
            ),
            AttemptStatus::Solved => text!(
                "Solved. `:save FILE` writes your answer.",
                "正解です。`:save FILE` で解答を保存できます。"
            ),
            AttemptStatus::Failed(mark) => self.explain_failure(mark),
        };
        Ok(self.console.say(&words)?)
    }

    /// Words an attempt that has not succeeded. An answer to an `ask` is wrong, while a goal is
    /// thrown away by a move, which can be undone.
    fn explain_failure(&self, mark: Mark) -> Text {
        if mark.grade == Grade::Undecided {
            return mark.note.unwrap_or_else(|| text!("undecided", "未決定"));
        }
        let note = mark.note.unwrap_or_else(|| text!("wrong", "不正解"));
        match self.problem.as_ref().map(|problem| &problem.task.demand) {
            Some(Demand::Ask(..)) => text!("Wrong: {note}.", "不正解です。{note}。"; note),
            _ => text!(
                "Thrown away: {note}. `:undo` goes back, and `:why last` says why.",
                "失敗です。{note}。`:undo` で戻れます。理由は `:why last` で分かります。";
                note
            ),
        }
    }
}
