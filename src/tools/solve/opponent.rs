//! The computer as an opponent.

use std::time::Duration;

use super::{Hint, THINKING, hint};
use crate::model::Outcome;
use crate::play::Position;
use crate::search::{Budget, Guarantee};
use crate::syntax::Action;
use crate::text::{Code, Diagnostic, Span, text};

/// The time that [`Strength::Hasty`] takes.
const HASTY: Duration = Duration::from_millis(5);
/// The most time that [`Strength::Patient`] takes.
const PATIENT: Duration = Duration::from_secs(10);

/// How well the computer plays.
#[derive(Clone, Copy)]
pub(crate) enum Strength {
    /// It plays any move that the picture offers.
    Random,
    /// It plays a guess, made in a moment.
    Hasty,
    /// It plays the move of a proof in the budget, or else a best move if one is found in about a
    /// second, or else a guess.
    Strong,
    /// As [`Self::Strong`], in ten seconds.
    Patient,
    /// As [`Self::Strong`], in this time.
    Thinking(Duration),
}

/// The move that the computer would make.
pub(crate) struct ChosenMove {
    pub(crate) action: Action,
    /// Whether the move is neither proved best nor a proof's.
    pub(crate) is_guess: bool,
    /// What a proof shows of the move, if it is a proof's.
    pub(crate) guarantee: Option<Guarantee>,
}

impl Strength {
    /// Chooses a move, and does not play it. `seed` picks among moves that seem equally good.
    ///
    /// It fails if the game is over, if a solitaire can no longer be cleared, or if the search gave
    /// not even a guess. The diagnostic's code says which, and it points at no text.
    pub(crate) fn choose(
        self,
        position: &dyn Position,
        budget: &Budget,
        seed: u64,
    ) -> Result<ChosenMove, Diagnostic> {
        if position.outcome() != Outcome::Open {
            let message = text!("the game is over", "ゲームは終わっています");
            return Err(Diagnostic::new(Code::GAME_OVER, Span::default(), message));
        }
        let mut budget = budget.clone();
        budget.seed = seed;
        match self {
            Self::Random => {
                let gesture = fastrand::Rng::with_seed(seed).choice(position.tap_sequences(&[]));
                guessed(gesture.map(|(_, action)| action))
            }
            Self::Hasty => guessed(budget.at_most(HASTY).spend(|search| position.guess(search))),
            Self::Strong => think(position, &budget, THINKING),
            Self::Patient => think(position, &budget, PATIENT),
            Self::Thinking(time) => think(position, &budget, time),
        }
    }
}

/// A proof's move, or one of the best moves, picked by the budget's seed, or a guess if they are not
/// found in `time`.
fn think(
    position: &dyn Position,
    budget: &Budget,
    time: Duration,
) -> Result<ChosenMove, Diagnostic> {
    match hint(position, budget, Some(time)) {
        Ok(Hint::Exact { moves, .. }) if moves.is_empty() => Err(no_move(Code::OUT_OF_REACH)),
        Ok(Hint::Exact { moves, .. }) => {
            let index = budget.seed % moves.len() as u64;
            Ok(ChosenMove {
                action: moves[index as usize].clone(),
                is_guess: false,
                guarantee: None,
            })
        }
        Ok(Hint::Proved { action, guarantee }) => {
            Ok(ChosenMove { action, is_guess: false, guarantee: Some(guarantee) })
        }
        Ok(Hint::Guess(guess)) => guessed(Some(guess)),
        Err(_) => guessed(None),
    }
}

fn guessed(guess: Option<Action>) -> Result<ChosenMove, Diagnostic> {
    match guess {
        Some(action) => Ok(ChosenMove { action, is_guess: true, guarantee: None }),
        None => Err(no_move(Code::UNDECIDED)),
    }
}

fn no_move(code: Code) -> Diagnostic {
    let message = text!("the computer has no move", "コンピュータに打つ手がありません");
    Diagnostic::new(code, Span::default(), message)
}
