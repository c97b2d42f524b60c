//! Moving along the line. A step is a move, a choice or a strategy, and a place is the index of the
//! entry that would be played next.

use std::iter::once;
use std::ops::Range;

use super::entry::{Entry, Role, subject, units};
use super::{Objection, Remarks, Workbench};
use crate::text::{counted, text};

impl Workbench {
    /// Takes steps back. Against the computer, it goes on to a position where the user is to play.
    pub(crate) fn undo(&mut self, steps: usize) -> Result<(), Objection> {
        let place = self.behind(steps).ok_or_else(|| {
            let steps =
                counted(self.places(self.floor()..self.cursor).count() as u64, "move", "手");
            text!(
                "cannot undo that far, with {steps} played",
                "そこまでは戻せません。ここまで {steps}です";
                steps
            )
        })?;
        self.go_to(place)?;
        while self.is_opponents_turn()
            && let Some(place) = self.behind(1)
        {
            self.go_to(place)?;
        }
        Ok(())
    }

    pub(crate) fn redo(&mut self, steps: usize) -> Result<(), Objection> {
        let end = self.entries.len();
        let place = self.places(self.cursor..end).chain(once(end)).nth(steps).ok_or_else(|| {
            let left = counted(self.places(self.cursor..end).count() as u64, "move", "手");
            text!(
                "cannot redo that far, with {left} undone",
                "そこまでは進められません。戻したのは {left}です";
                left
            )
        })?;
        Ok(self.go_to(place)?)
    }

    /// Drops what has been undone, so that no `try` keeps it.
    pub(crate) fn forget_undone(&mut self) {
        self.entries.truncate(self.cursor);
    }

    pub(crate) fn go_to_turn(&mut self, turn: u64) -> Result<(), Objection> {
        let turns: Vec<_> =
            self.entries.iter().filter(|entry| entry.is_step()).map(|entry| entry.turns).collect();
        let steps = turns.partition_point(|&after| after <= turn);
        let reached = steps.checked_sub(1).map_or(0, |last| turns[last]);
        match turns.get(steps) {
            _ if steps < self.places(0..self.floor()).count() => {
                Err(text!("turn {turn} is part of the problem", "{turn} 手目は問題の一部です")
                    .into())
            }
            _ if reached == turn => Ok(self.go_to(self.step_from(0, steps))?),
            Some(next) => Err(text!(
                "turn {turn} is inside a strategy, which runs from turn {reached} to {next}",
                "{turn} 手目は戦略の途中です。移れるのは {reached} 手目か {next} 手目です"
            )
            .into()),
            None => {
                Err(text!("the line ends at turn {reached}", "この手順は {reached} 手目までです")
                    .into())
            }
        }
    }

    /// The earliest place that can be gone back to.
    pub(super) fn floor(&self) -> usize {
        let is_demand = |entry: &Entry| entry.role == Role::Demand;
        self.interpreter()
            .task()
            .and_then(|_| self.entries.iter().rposition(is_demand))
            .map_or(0, |last| last + 1)
    }

    pub(crate) fn steps_played(&self) -> usize {
        self.places(0..self.cursor).count()
    }

    /// The places before the steps among `entries`, and before the comments directly above them.
    fn places(&self, entries: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
        let first = entries.start;
        entries.filter(|&index| self.entries[index].is_step()).map(move |step| {
            let is_attached = |&above: &usize| {
                units(&self.entries[above..above + 2]).count() == 1
                    && self.entries[above].role == Role::Comment
            };
            (first..step).rev().take_while(is_attached).last().unwrap_or(step)
        })
    }

    /// The place so many steps back, if as many have been played.
    fn behind(&self, steps: usize) -> Option<usize> {
        once(self.cursor).chain(self.places(self.floor()..self.cursor).rev()).nth(steps)
    }

    /// The place of the first step from `start` on, with so many `skipped`, or else the end.
    pub(super) fn step_from(&self, start: usize, skipped: usize) -> usize {
        let end = self.entries.len();
        self.places(start..end).nth(skipped).unwrap_or(end)
    }

    pub(super) fn go_to(&mut self, place: usize) -> Result<(), Remarks> {
        let undone = place..self.cursor.max(place);
        let in_order = self.entries[undone.clone()].to_vec();
        // Definitions stay in force, and cannot be put in a `try`, so they move ahead of what is
        // undone.
        let mut sorted: Vec<_> = units(&in_order).collect();
        sorted.sort_by_key(|unit| subject(unit).is_none_or(|entry| entry.role != Role::Definition));
        self.entries[undone.clone()].clone_from_slice(&sorted.concat());
        let (cursor, unchanged) = (self.step_from(place, 0), place.min(self.cursor));
        let moved = self.history.move_to(
            &self.entries[..cursor],
            unchanged,
            self.has_play,
            &self.limits,
            self.style,
        );
        match moved {
            Ok(()) => self.cursor = cursor,
            Err(_) => self.entries[undone].clone_from_slice(&in_order),
        }
        moved
    }
}
