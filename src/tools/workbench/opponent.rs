use std::sync::atomic::Ordering;

use super::{Objection, Workbench};
use crate::play::{Depth, Observer};
use crate::syntax::Labelled;
use crate::tools::solve::Strength;

/// A move that the computer has made.
pub(crate) struct Reply {
    pub(crate) label: Labelled,
    /// Whether it is not known to be best.
    pub(crate) is_guess: bool,
}

impl Workbench {
    pub(crate) fn is_opponents_turn(&self) -> bool {
        self.opponent.is_some()
            && self.position().is_ok_and(|position| position.decider() == self.opponent)
    }

    /// Makes the computer's move, if it is its turn and it has one. An interrupt cuts the thinking
    /// short, and the move is still made.
    pub(crate) fn reply(
        &mut self,
        observer: &mut dyn Observer,
    ) -> Result<Option<Reply>, Objection> {
        if !self.is_opponents_turn() {
            return Ok(None);
        }
        let (position, budget) = (self.position()?, &self.limits.budget);
        let is_defending = self.interpreter().task().is_some();
        let usual = if is_defending { Strength::Patient } else { Strength::Strong };
        let strength = self.thinking.map_or(usual, Strength::Thinking);
        let (action, is_guess) = strength.choose(position, budget, 0);
        budget.interrupt.store(false, Ordering::Relaxed);
        let Some(label) = action.map(|action| position.label(action)) else { return Ok(None) };
        self.enter(&label.action.to_string(), Depth::Shows.into(), observer)?;
        Ok(Some(Reply { label, is_guess }))
    }
}
