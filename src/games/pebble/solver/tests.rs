//! Holds the three ways of solving to each other.

use std::collections::BTreeMap;
use std::time::Duration;

use super::*;
use crate::search::Budget;

#[test]
fn the_recurrence_agrees_with_breadth_first_search() {
    let search = Budget::default().search();
    for cells in 1..=14 {
        for pebbles in pebbles_needed(cells)..=cells {
            let problem = PathProblem::new(&Pebble::new(cells, Some(pebbles))).unwrap();
            let searched = problem.shortest_routes(&search).unwrap().turns;
            assert_eq!(Some(searched), fewest_turns(cells, pebbles));
        }
    }
}

/// Goes along the shortest clearings, with about six positions for each turn.
#[test]
fn the_optimal_lines_have_just_the_moves_that_search_finds() {
    let search = Budget::default().search();
    for cells in 2..=18 {
        for pebbles in pebbles_needed(cells)..=cells.min(7) {
            let mut games = vec![Pebble::new(cells, Some(pebbles))];
            let mut lines = OptimalLines::new(&games[0], &search);
            while games[0].outcome() == Outcome::Open {
                let mut next_games = BTreeMap::new();
                for game in games.iter().step_by(games.len().div_ceil(6)) {
                    let searched = PathProblem::new(game).unwrap().first_moves(&search).unwrap();
                    let on_lines = lines.next_moves(game, usize::MAX).unwrap().unwrap();
                    assert_eq!(on_lines, searched, "{game:?}");
                    for mv in searched {
                        let after = game.after(mv).unwrap();
                        let bits: u64 = after.pebbled_cells().map(|cell| 1 << cell).sum();
                        next_games.insert(bits, after);
                    }
                }
                games = next_games.into_values().collect();
            }
        }
    }
}

#[test]
#[ignore = "slow"]
fn best_moves_stay_decided_on_large_boards() {
    let search = Budget::new(Duration::MAX, 1 << 30, 1).search();
    let mut random = fastrand::Rng::with_seed(2);
    for (cells, pebbles) in [(100, 10), (70, 70), (1 << 39, 41), (1_000_000_000_000, 900)] {
        let mut game = Pebble::new(cells, Some(pebbles));
        let all = fewest_turns(cells, pebbles).unwrap();
        let turns_played = if cells > 100 { 20 } else { all };
        while game.turns() < turns_played {
            assert_eq!(game.best(&search).unwrap().value, Best::Turns(all - game.turns()));
            let mv = random.choice(game.best_moves(&search).unwrap()).unwrap();
            game = game.after(mv).unwrap();
        }
        assert_eq!(game.outcome() == Outcome::Cleared, cells <= 100);
    }
}

#[test]
fn clearings_of_the_empty_board_are_legal_and_optimal() {
    for cells in 1..=150 {
        for pebbles in pebbles_needed(cells)..=20 {
            let start = Pebble::new(cells, Some(pebbles));
            let mut moves = OptimalClearing::new(cells, pebbles);
            let end = moves.try_fold(start, |game, mv| game.after(mv)).unwrap();
            assert_eq!(end.outcome(), Outcome::Cleared);
            assert_eq!(Some(end.turns()), fewest_turns(cells, pebbles));
        }
    }
}

#[test]
fn best_moves_are_those_that_save_a_turn() {
    let search = Budget::default().search();
    let mut random = fastrand::Rng::with_seed(1);
    let turns_left = |game: &Pebble| game.best_play(&search).unwrap().unwrap().count();
    let mut game = Pebble::new(9, Some(5));
    for _ in 0..300 {
        let moves = game.legal_moves().unwrap();
        let mut saving = moves.clone();
        saving.retain(|&mv| turns_left(&game.after(mv).unwrap()) < turns_left(&game));
        assert_eq!(game.best_moves(&search).unwrap(), saving);
        assert_eq!(game.best(&search).unwrap().value, Best::Turns(turns_left(&game) as u64));
        game = game.after(random.choice(moves).unwrap()).unwrap();
    }
}
