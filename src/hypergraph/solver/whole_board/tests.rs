//! Holds the search by proof numbers to the depth-first one, which the games' tests hold to minimax.

use std::time::Duration;

use super::{Hypergraph, WholeBoardEngine, WinQuestion};
use crate::hypergraph::TurnState;
use crate::search::{Bits, Budget};
use crate::syntax::Colour;

/// Sets of four cells that lie near one another on a ring of so many `cells`, as placements do on a board.
fn random_sets(cells: usize, random: &mut fastrand::Rng) -> Vec<u128> {
    let count = random.usize(cells..3 * cells);
    let mut random_set = || {
        let start = random.usize(..cells);
        u128::of(random.choose_multiple(0..9, 4).into_iter().map(|step| (start + step) % cells))
    };
    (0..count).map(|_| random_set()).collect()
}

#[test]
fn proof_numbers_find_just_the_wins_that_there_are() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut long_wins = 0;
    let mut draws = 0;
    for round in 0..300 {
        let cells = random.usize(12..19);
        let blacks = random_sets(cells, &mut random);
        let is_strong = random.bool();
        let whites = if is_strong { random_sets(cells, &mut random) } else { Vec::new() };
        let turn = if random.u8(..4) == 0 { TurnState::DEFENCE } else { TurnState::ATTACK };
        let question = WinQuestion {
            player: Colour::Black,
            attacker: 0,
            defender: 0,
            turn,
            is_strong,
            part: None,
        };

        // Each engine has a budget of its own, so that neither reads the other's table.
        let searches = [1, 2].map(|threads| Budget::new(Duration::MAX, 1 << 26, threads).search());
        let [mut plain, mut engine] = searches.each_ref().map(|search| {
            let board = Hypergraph::new(cells, [blacks.clone(), whites.clone()]).unwrap();
            WholeBoardEngine::new(board, search)
        });
        let wins = !plain.holds(question).unwrap();
        let mut reports =
            (9..).map(|power| engine.attempt_by_proof_numbers(question, 1 << power).unwrap());
        let report = reports.find(|report| report.wins.is_some()).unwrap();
        assert_eq!(report.wins, Some(wins), "round {round}");

        if let Some(cell) = report.first_move.filter(|_| turn.is_ours) {
            assert!(!plain.holds(question.after(1 << cell)).unwrap(), "round {round}");
        }
        long_wins += usize::from(wins && !plain.wins_with_limit(question, 5).unwrap());
        draws += usize::from(!wins);
    }
    assert!(long_wins > 20 && draws > 20, "{long_wins} long wins, {draws} draws");
}
