//! A guess at the best move, from random games.

use web_time::Instant;

use super::super::rules::{Move, Reversi};
use super::board::Board;
use super::state::{State, lead};
use crate::model::Rules;
use crate::search::{Bits, Search};
use crate::syntax::Colour;

/// The most moves that are compared. On a large board, the rest are left out at random.
const CANDIDATES: usize = 512;
/// What a win is worth on top of its lead, in stones.
const WIN: i32 = 12;

/// A move, and the positions that it can give with the total score of each.
struct Candidate<S, const N: usize> {
    mv: Move,
    outcomes: Vec<(State<S, N>, i64)>,
    /// Whether the guesser picks among the outcomes.
    ours: bool,
}

impl<S: Bits, const N: usize> Candidate<S, N> {
    fn new(game: &Reversi, mv: Move, player: Colour) -> Option<Self> {
        let after = game.after(mv)?;
        let outcomes =
            super::resolutions(&after).iter().map(|game| (State::new(game), 0)).collect();
        Some(Self { mv, outcomes, ours: after.chooser() == Some(player) })
    }

    fn score(&self) -> Option<i64> {
        let scores = self.outcomes.iter().map(|outcome| outcome.1);
        if self.ours { scores.max() } else { scores.min() }
    }
}

/// Sequential halving: each round plays random games from every candidate, and drops the worse
/// half.
pub(super) fn guess<B: Board, const N: usize>(
    board: &B,
    game: &Reversi,
    player: Colour,
    search: &Search,
) -> Option<Move> {
    let mut random = fastrand::Rng::with_seed(game.turns() ^ search.seed().rotate_left(16));
    let mut moves = game.legal_moves()?;
    random.shuffle(&mut moves);
    let mut candidates: Vec<Candidate<B::Set, N>> = moves
        .into_iter()
        .take(CANDIDATES)
        .filter_map(|mv| Candidate::new(game, mv, player))
        .collect();
    while candidates.len() > 1 {
        let (start, time) =
            (Instant::now(), search.remaining() / candidates.len().next_power_of_two().ilog2());
        loop {
            for (state, total) in
                candidates.iter_mut().flat_map(|candidate| &mut candidate.outcomes)
            {
                let lead = lead(state.clone().played_out(board, &mut random), player as usize);
                *total += i64::from(lead + WIN * lead.signum());
            }
            if start.elapsed() >= time || search.check().is_err() {
                break;
            }
        }
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.score()));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates.first().map(|candidate| candidate.mv)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::model::{Outcome, Solver};
    use crate::search::Budget;

    /// The guesser has a twentieth of the time that it has in the REPL, and no exact endgame.
    #[test]
    #[ignore = "a benchmark: cargo test --release --lib random_player -- --ignored --nocapture"]
    fn the_guesser_beats_a_random_player() {
        let budget = Budget::default().at_most(Duration::from_millis(20));
        let wins = |&seed: &u64| {
            let (mut random, side) = (fastrand::Rng::with_seed(seed), Colour::Black.at_move(seed));
            let mut game = Reversi::new(6, Reversi::opening(6, 6), Colour::Black, false);
            while let Some(player) = game.decider() {
                let mv = if player == side {
                    game.guess(&budget.search())
                } else {
                    random.choice(game.legal_moves().unwrap())
                };
                game = game.after(mv.unwrap()).unwrap();
            }
            game.outcome() == Outcome::Won(side)
        };
        let won = (0..100).filter(wins).count();
        println!("won {won} of 100");
        assert!(won >= 95);
    }
}
