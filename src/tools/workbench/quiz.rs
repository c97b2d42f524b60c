//! A workbench on a problem.

use super::entry::{Entry, Role, listing};
use super::{Quiet, Workbench};
use crate::play::{Demand, Depth};
use crate::syntax::Colour;
use crate::text::Records;
use crate::tools::problem::{Grade, Mark, Problem};

/// How an attempt at a problem stands.
pub(crate) enum Standing {
    /// There is nothing to say yet.
    Open,
    /// The moves so far keep the aim, which is answer enough, and play can go on.
    OnCourse,
    Solved,
    /// It is wrong, thrown away or undecided, as the note says.
    Failed(Mark),
}

impl From<Mark> for Standing {
    fn from(mark: Mark) -> Self {
        if mark.grade == Grade::Right { Self::Solved } else { Self::Failed(mark) }
    }
}

impl Workbench {
    /// The problem that the record has posed, if it has. If it has an aim, the computer takes the
    /// other side.
    pub(crate) fn pose(&mut self) -> Option<Problem> {
        let end = self.entries.iter().rposition(|entry| entry.role == Role::Demand)? + 1;
        let text = self.heading() + &listing(&self.entries[..end], false);
        let problem = Problem::read(&Records::of(&text).last()?, &self.limits)?;
        if problem.task.aim().is_some() {
            self.opponent = problem.task.start.decider().map(Colour::other);
        }
        Some(problem)
    }

    /// Takes `typed` for the answer to an `ask`, in place of any earlier one, if it is a value of
    /// that fact.
    pub(crate) fn answer(&mut self, problem: &Problem, typed: &str) -> Option<Standing> {
        let claim = problem
            .claim_in(typed)
            .filter(|_| self.position().is_ok_and(|position| problem.task.stands_at(position)))?;
        match self.entries.iter_mut().find(|entry| entry.role == Role::Answer) {
            Some(earlier) => earlier.text = claim,
            None => {
                self.enter(&claim, Depth::Moves.into(), &mut Quiet).ok()?;
                let is_claim = |entry: &&mut Entry| entry.role == Role::Aside;
                self.entries[..self.cursor].iter_mut().rfind(is_claim)?.role = Role::Answer;
            }
        }
        Some(problem.mark_short(typed).into())
    }

    /// What has been played since the problem was posed, as a short answer.
    pub(crate) fn attempt(&self) -> String {
        let since = self.entries[self.floor()..self.cursor].iter();
        let moves = since.filter(|entry| entry.is_step() || entry.role == Role::Definition);
        listing(&Vec::from_iter(moves.cloned()), true)
            .trim_start_matches([' ', ';', '\n'])
            .to_owned()
    }

    /// How the moves so far stand as an answer to some goals.
    pub(crate) fn standing(&self, problem: &Problem) -> Standing {
        let Demand::Goals(goals) = &problem.task.demand else { return Standing::Open };
        let mark =
            problem.mark_text(&(self.heading() + &listing(&self.entries[..self.cursor], false)));
        let goes_on = goals.aim.is_some()
            && self.position().is_ok_and(|position| position.decider().is_some());
        match mark.grade {
            Grade::Right if goes_on => Standing::OnCourse,
            Grade::Right => Standing::Solved,
            Grade::Unfinished => Standing::Open,
            Grade::Wrong | Grade::Undecided => Standing::Failed(mark),
        }
    }
}
