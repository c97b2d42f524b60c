use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{Objection, Workbench};
use crate::play::{Depth, Observer};
use crate::syntax::Labelled;
use crate::tools::solve::{Advice, advise};

/// How long a two-player position is searched before a guess is made.
pub(crate) const THINKING: Duration = Duration::from_millis(800);

/// As much, for the defence of a problem.
const DEFENDING: Duration = Duration::from_secs(10);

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
        let thinking = if self.interpreter().task().is_some() { DEFENDING } else { THINKING };
        let (action, is_guess) = match advise(position, budget, thinking) {
            Advice::Exact(_, moves) => (moves.first().copied(), false),
            Advice::Guess(guess, _) => (guess, true),
        };
        budget.interrupt.store(false, Ordering::Relaxed);
        let Some(label) = action.map(|action| position.label(action)) else { return Ok(None) };
        self.enter(&label.action.to_string(), Depth::Shows.into(), observer)?;
        Ok(Some(Reply { label, is_guess }))
    }
}
