//! An attempt at the problem that a workbench's record poses.

use super::{SilentObserver, Workbench};
use crate::play::{Demand, Depth};
use crate::syntax::Colour;
use crate::text::Records;
use crate::tools::problem::{Grade, Mark, Problem};
use crate::tools::tree::NodeKind;

/// How an attempt at a problem stands.
pub(crate) enum AttemptStatus {
    /// There is nothing to say yet.
    Open,
    /// The moves so far keep the aim, which is answer enough, and play can go on.
    OnCourse,
    Solved,
    /// The attempt is wrong, thrown away or undecided, as the mark's note says.
    Failed(Mark),
}

impl From<Mark> for AttemptStatus {
    fn from(mark: Mark) -> Self {
        if mark.grade == Grade::Right { Self::Solved } else { Self::Failed(mark) }
    }
}

impl Workbench {
    /// The problem that the record has posed, if it has. If the problem has an aim, the computer
    /// takes the other side. An aim is a goal that is played for against an opponent, such as
    /// `goal win in 3`.
    pub(crate) fn pose(&mut self) -> Option<Problem> {
        let text = self.tree.text_up_to(self.tree.problem()?);
        let problem = Problem::read(&Records::of(&text).last()?, &self.limits)?;
        if problem.task.aim().is_some() {
            self.opponent = problem.task.start.decider().map(Colour::other);
        }
        Some(problem)
    }

    /// Takes `typed` for the answer to an `ask`, in place of any earlier one. It gives `None`, and
    /// changes nothing, unless `typed` is a value of that fact and no move has been made since.
    pub(crate) fn answer(&mut self, problem: &Problem, typed: &str) -> Option<AttemptStatus> {
        let claim = problem.claim_in(typed)?;
        if !problem.task.stands_at(self.position().ok()?) {
            return None;
        }
        match self.answer {
            Some(earlier) => self.tree.replace_claim(earlier, &claim),
            None => {
                self.enter(&claim, Depth::Moves.into(), &mut SilentObserver).ok()?;
                let mut played = self.tree.ancestors(self.cursor.node);
                self.answer =
                    played.find(|&id| matches!(self.tree[id].kind, NodeKind::Claim { .. }));
            }
        }
        Some(problem.mark_short(typed).into())
    }

    /// Turns the moves that follow the record's problem into a variation. The cursor stays at its
    /// position, which may then be inside that variation.
    pub(crate) fn set_attempt_aside(&mut self) {
        self.tree.set_attempt_aside();
    }

    /// What has been played since the problem was posed, as a short answer. That is an answer which
    /// does not repeat the problem's record, as the playground writes it after `Q1` in a student's
    /// file.
    pub(crate) fn attempt(&self) -> String {
        self.tree.text_since_problem(self.cursor.node)
    }

    /// How the steps up to the cursor stand as an answer to a problem's goals.
    pub(crate) fn attempt_status(&self, problem: &Problem) -> AttemptStatus {
        let Demand::Goals(goals) = &problem.task.demand else { return AttemptStatus::Open };
        let mark = problem.mark_text(&self.tree.text_up_to(self.cursor.node));
        let is_over = !self.position().is_ok_and(|position| position.decider().is_some());
        match mark.grade {
            Grade::Right if goals.aim.is_some() && !is_over => AttemptStatus::OnCourse,
            Grade::Right => AttemptStatus::Solved,
            Grade::Unfinished => AttemptStatus::Open,
            Grade::Wrong | Grade::Undecided => AttemptStatus::Failed(mark),
        }
    }
}
