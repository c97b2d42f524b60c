//! The computer as one of the players.

use std::sync::atomic::Ordering;

use super::{Workbench, WorkbenchError};
use crate::play::Observer;
use crate::search::Guarantee;
use crate::syntax::Labelled;
use crate::tools::solve::{ChosenMove, Strength};

/// A move that the computer has made.
pub(crate) struct ComputerMove {
    pub(crate) label: Labelled,
    /// Whether the move is neither known to be best nor a proof's.
    pub(crate) is_guess: bool,
    /// What a proof shows of the move, if it is a proof's.
    pub(crate) guarantee: Option<Guarantee>,
}

impl Workbench {
    /// Makes the computer's move, if it is its turn and it has one. An interrupt cuts the thinking
    /// short, and the move is still made.
    pub(crate) fn reply(
        &mut self,
        observer: &mut dyn Observer,
    ) -> Result<Option<ComputerMove>, WorkbenchError> {
        let Ok(position) = self.position() else { return Ok(None) };
        if self.opponent.is_none() || position.decider() != self.opponent {
            return Ok(None);
        }
        let budget = &self.limits.budget;
        let chosen = self.strength().choose(position, budget, 0);
        // An interrupt was meant for the thinking, and must not stop the move from being played.
        budget.interrupt.store(false, Ordering::Relaxed);
        let Ok(ChosenMove { action, is_guess, guarantee }) = chosen else { return Ok(None) };
        let label = position.label(action.clone());
        self.play(action, observer)?;
        Ok(Some(ComputerMove { label, is_guess, guarantee }))
    }

    /// How hard the computer thinks. It takes longer to defend a problem than to play a game.
    fn strength(&self) -> Strength {
        match self.thinking_time {
            Some(time) => Strength::Thinking(time),
            None if self.tree.problem().is_some() => Strength::Patient,
            None => Strength::Strong,
        }
    }
}
