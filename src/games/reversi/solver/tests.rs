//! Holds the solver to the plain rules, deeper than the tests that all games share.

use std::time::Duration;

use super::super::rules::ChoiceRule;
use super::flips::FLIP_TABLES;
use super::search::{ReversiContext, ReversiSearcher};
use super::state::ReversiState;
use super::*;
use crate::model::{Minimax, Next};
use crate::search::{Budget, race};

const CHOICE_RULES: [ChoiceRule; 2] = [ChoiceRule::Mover, ChoiceRule::Opponent];

/// Returns stones of random colours on all but so many `free` cells.
fn random_stones(cells: usize, free: usize, random: &mut fastrand::Rng) -> Vec<Option<Colour>> {
    let mut stones = Vec::from_iter((0..cells).map(|_| random.choice(Colour::BOTH)));
    stones[..free].fill(None);
    random.shuffle(&mut stones);
    stones
}

/// Returns whether Black can finish with at least `lead`, by the plain rules. It is minimax, cut
/// off at the first move that settles the question.
fn black_reaches(game: &Reversi, lead: i32) -> bool {
    let mut replies = game.legal_moves().unwrap().into_iter().map(|mv| game.after(mv).unwrap());
    match game.decider() {
        Some(Colour::Black) => replies.any(|after| black_reaches(&after, lead)),
        Some(Colour::White) => replies.all(|after| black_reaches(&after, lead)),
        None => game.count(Colour::Black) as i32 - game.count(Colour::White) as i32 >= lead,
    }
}

/// Seven moves from the end, the table is in use and the threads share out the work.
#[test]
fn the_table_and_the_threads_agree_with_minimax() {
    let search = Budget::new(Duration::MAX, 1 << 24, 3).search();
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..12 {
        let stones = random_stones(16, if round < 4 { 7 } else { 6 }, &mut random);
        let game = Reversi::new(4, stones, Colour::Black, CHOICE_RULES[round % 2]);
        let value = ReversiAnalysis::new(&game, &search).value(&game).unwrap();
        assert!(black_reaches(&game, value) && !black_reaches(&game, value + 2), "{game:?}");

        let context = ReversiContext::new(&*FLIP_TABLES, &game);
        let state = ReversiState::<u16, 16>::new(&game);
        for (target, wanted) in [(value, true), (value + 2, false)] {
            let (answer, _) = race(&search, u64::MAX, |meter| {
                assert!(meter.shared);
                ReversiSearcher::new(&context, meter).search_root(&state, target)
            });
            assert_eq!(answer, Some(wanted), "{game:?}");
        }
    }
}

#[test]
fn the_solver_agrees_with_minimax_on_random_endgames() {
    let mut random = fastrand::Rng::with_seed(6);
    for round in 0..120 {
        let search = Budget::default().search();
        let (width, height) = [(4, 4), (4, 4), (6, 4), (10, 8)][round % 4];
        let free = random.usize(3..=7);
        let stones = random_stones(width * height, free, &mut random);
        let first = random.choice(Colour::BOTH).unwrap();
        let mut game = Reversi::new(width, stones, first, random.choice(CHOICE_RULES).unwrap());
        while game.turns() + 4 < free as u64 {
            game = game.after(random.choice(game.legal_moves().unwrap()).unwrap()).unwrap();
        }

        let mut minimax = Minimax::new(&search);
        let value = minimax.value(&game).unwrap();
        assert_eq!(game.best(&search).unwrap().value, value, "{game:?}");
        assert_eq!(game.winner(&search).unwrap().value.winner(), value.winner());
        assert_eq!(game.best_moves(&search).unwrap(), minimax.best_moves(&game).unwrap());
        let mut play = game.best_play(&search).unwrap().unwrap();
        let end = play.try_fold(game, |game, mv| game.after(mv)).unwrap();
        assert_eq!(end.next(), Next::Nobody);
        assert_eq!(end.final_value(), value);
    }
}

#[test]
fn a_finished_game_is_worth_the_lead_of_its_winner() {
    let mut stones = vec![Some(Colour::White); 16];
    stones[..5].fill(Some(Colour::Black));
    let game = Reversi::new(4, stones, Colour::Black, ChoiceRule::Opponent);
    assert_eq!(game.final_value(), Best::Lead(Colour::White, 6));
}
