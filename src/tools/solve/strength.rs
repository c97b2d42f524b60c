use std::time::Duration;

use serde::Deserialize;

use super::{Advice, THINKING, advise};
use crate::play::Position;
use crate::search::Budget;
use crate::syntax::Action;
use crate::text::{Text, text};

/// How well the computer plays.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Strength {
    /// Any move that the picture offers.
    Random,
    /// A guess, made in a moment.
    Hasty,
    /// A best move if one is found in about a second, or else a guess.
    Strong,
    /// The same in ten seconds.
    Patient,
    /// The same in this time.
    Thinking(Duration),
}

impl Strength {
    /// What to say when [`Self::choose`] gives none.
    pub(crate) fn no_move() -> Text {
        text!("the computer has no move", "コンピュータに打つ手がありません")
    }

    /// A move, if there is any, and whether it is not known to be best. `seed` picks among
    /// moves that seem equally good.
    pub(crate) fn choose(
        self,
        position: &dyn Position,
        budget: &Budget,
        seed: u64,
    ) -> (Option<Action>, bool) {
        let mut budget = budget.clone();
        budget.seed = seed;
        let best = |time| match advise(position, &budget, Some(time)) {
            Advice::Exact(_, moves) => {
                let index = seed.checked_rem(moves.len() as u64);
                (index.map(|index| moves[index as usize]), false)
            }
            Advice::Guess(guess, _) => (guess, true),
        };
        match self {
            Self::Random => {
                let gesture = fastrand::Rng::with_seed(seed).choice(position.gestures(&[]));
                (gesture.map(|(_, action)| action), true)
            }
            Self::Hasty => (
                budget.at_most(Duration::from_millis(5)).spend(|search| position.guess(search)),
                true,
            ),
            Self::Strong => best(THINKING),
            Self::Patient => best(Duration::from_secs(10)),
            Self::Thinking(time) => best(time),
        }
    }
}
