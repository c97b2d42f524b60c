//! A guess at the best move, from random games.
//!
//! A hint or the computer's move falls back on this where the exact search would take too long. A
//! random game is scored by the player's final *lead*, which is their stones less the other's.

use std::cmp::Reverse;

use web_time::Instant;

use super::super::rules::{Reversi, ReversiMove};
use super::after_any_choice;
use super::flips::Flipper;
use super::state::{ReversiState, lead};
use crate::model::Rules;
use crate::search::{Bits, Search};
use crate::syntax::Colour;

/// The most moves that are compared. On a large board, the rest are left out at random.
const MOST_CANDIDATES: usize = 512;
/// What a win is worth on top of its lead, in stones.
const WIN_BONUS: i32 = 12;

/// A move that may be guessed.
struct GuessCandidate<S, const N: usize> {
    mv: ReversiMove,
    /// The positions that the move can give: two if it closes a cycle, and otherwise one.
    outcomes: Vec<SampledState<S, N>>,
    /// Whether it is the guesser who chooses among the outcomes.
    is_own_choice: bool,
}

/// A position, and the total score of the random games that have been played from it.
struct SampledState<S, const N: usize> {
    state: ReversiState<S, N>,
    total: i64,
}

impl<S: Bits, const N: usize> GuessCandidate<S, N> {
    /// Makes the candidate of a move by `player`, if the move is legal.
    fn new(game: &Reversi, mv: ReversiMove, player: Colour) -> Option<Self> {
        let after = game.after(mv)?;
        let unsampled = |game| SampledState { state: ReversiState::new(game), total: 0 };
        let choices = after_any_choice(&after);
        let outcomes = choices.iter().map(unsampled).collect();
        Some(Self { mv, outcomes, is_own_choice: after.chooser() == Some(player) })
    }

    /// Plays one random game from each outcome, and scores it for `player`.
    fn sample(
        &mut self,
        flipper: &impl Flipper<Set = S>,
        player: Colour,
        random: &mut fastrand::Rng,
    ) {
        for outcome in &mut self.outcomes {
            let stones = outcome.state.clone().play_out(flipper, random);
            let lead = lead(stones, player as usize);
            outcome.total += i64::from(lead + WIN_BONUS * lead.signum());
        }
    }

    /// Returns the total of the outcome that its chooser would pick.
    fn score(&self) -> Option<i64> {
        let totals = self.outcomes.iter().map(|outcome| outcome.total);
        if self.is_own_choice { totals.max() } else { totals.min() }
    }
}

/// Guesses a move for `player` by sequential halving: each round plays random games from every
/// candidate for an equal share of the time, and drops the worse half.
pub(super) fn guess<F: Flipper, const N: usize>(
    flipper: &F,
    game: &Reversi,
    player: Colour,
    search: &Search,
) -> Option<ReversiMove> {
    // The seed differs from turn to turn, and with the budget's own seed.
    let mut random = fastrand::Rng::with_seed(game.turns() ^ search.seed().rotate_left(16));
    let mut moves = game.legal_moves()?;
    random.shuffle(&mut moves);
    moves.truncate(MOST_CANDIDATES);
    let mut candidates: Vec<GuessCandidate<F::Set, N>> =
        moves.into_iter().filter_map(|mv| GuessCandidate::new(game, mv, player)).collect();

    while candidates.len() > 1 {
        let rounds_left = candidates.len().next_power_of_two().ilog2();
        let time = search.remaining() / rounds_left;
        let start = Instant::now();
        loop {
            for candidate in &mut candidates {
                candidate.sample(flipper, player, &mut random);
            }
            if start.elapsed() >= time || search.check().is_err() {
                break;
            }
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.score()));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates.first().map(|candidate| candidate.mv)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::super::rules::ChoiceRule;
    use super::*;
    use crate::model::{Outcome, Solver};
    use crate::search::Budget;

    /// The guesser has a twentieth of the time that it has in the REPL, and no exact endgame.
    #[test]
    #[ignore = "a benchmark: cargo test --release --lib random_player -- --ignored --nocapture"]
    fn the_guesser_beats_a_random_player() {
        let budget = Budget::default().at_most(Duration::from_millis(20));
        let guesser_wins = |&seed: &u64| {
            let mut random = fastrand::Rng::with_seed(seed);
            let guesser = Colour::Black.at_move(seed);
            let stones = Reversi::usual_stones(6, 6);
            let mut game = Reversi::new(6, stones, Colour::Black, ChoiceRule::Opponent);
            while let Some(player) = game.decider() {
                let mv = if player == guesser {
                    game.guess(&budget.search())
                } else {
                    random.choice(game.legal_moves().unwrap())
                };
                game = game.after(mv.unwrap()).unwrap();
            }
            game.outcome() == Outcome::Won(guesser)
        };
        let won = (0..100).filter(guesser_wins).count();
        println!("won {won} of 100");
        assert!(won >= 95);
    }
}
