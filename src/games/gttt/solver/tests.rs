//! Holds the solver to plain minimax.

use std::collections::HashMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::super::rules::{Target, Terms};
use super::super::{Animal, Board, Surface};
use super::*;
use crate::search::{Bits, Budget};

/// By plain minimax over the rules: 0 for a draw, or 100 less the turns to a win of Black's, or
/// the negative of that for White's.
fn minimax(game: &Gttt, known: &mut HashMap<String, i32>) -> i32 {
    if let Some((winner, _)) = game.win {
        return if winner == Colour::Black { 100 } else { -100 };
    }
    let key = game.grid(None).sketch();
    if let Some(value) = known.get(&key) {
        return *value;
    }
    let values = game
        .legal_moves()
        .unwrap()
        .into_iter()
        .map(|cell| minimax(&game.after(cell).unwrap(), known));
    let value =
        if game.player() == Colour::Black { values.max() } else { values.min() }.unwrap_or(0);
    *known.entry(key).or_insert(value - value.signum())
}

#[test]
fn the_solver_agrees_with_minimax_on_random_positions() {
    let (search, mut random) = (Budget::default().search(), fastrand::Rng::with_seed(5));
    let animals = Animal::all_named();
    let mut second_player_wins = 0;
    for _ in 0..400 {
        let (width, height) =
            random.choice([(3, 3), (4, 3), (4, 4), (5, 3), (2, 5), (5, 4)]).unwrap();
        let target = match random.u8(..8) {
            0 => Target::Line(random.usize(3..=4)),
            1 => Target::Animals(random.choose_multiple(animals[4..].iter().cloned(), 2)),
            _ => Target::Animals(vec![animals[random.usize(2..14)].clone()]),
        };
        let terms = Terms::new(
            random.choice([Surface::Plane, Surface::Torus]).unwrap().board(width, height),
            target,
            random.u8(..4) == 0,
            None,
        );
        let mut game = Gttt::blank(terms, random.choice(Colour::BOTH).unwrap());
        while game.legal_moves().unwrap().len() > 9 {
            game = game.after(random.choice(game.legal_moves().unwrap()).unwrap()).unwrap();
        }
        let known = &mut HashMap::new();
        let value = minimax(&game, known);
        let turns = (100 - value.unsigned_abs()).into();
        let winner = if value > 0 { Colour::Black } else { Colour::White };
        let wanted =
            if value == 0 { Best::Draw } else { Best::Within(winner, u64::div_ceil(turns, 2)) };
        second_player_wins += usize::from(value != 0 && turns > 2 && winner != game.player());
        assert_eq!(game.best(&search).unwrap().value, wanted, "{}", game.game_line());
        let mut keeping = game.legal_moves().unwrap();
        keeping
            .retain(|&cell| minimax(&game.after(cell).unwrap(), known) == value + value.signum());
        assert_eq!(game.best_moves(&search).unwrap(), keeping, "{}", game.game_line());
        let end = game
            .best_play(&search)
            .unwrap()
            .unwrap()
            .try_fold(game.clone(), |game, cell| game.after(cell))
            .unwrap();
        assert_eq!(end.outcome(), wanted.winner().map_or(Outcome::Draw, Outcome::Won));
        assert!(value == 0 || end.turns() == game.turns() + turns);
    }
    assert!(second_player_wins >= 5, "{second_player_wins}");
}

#[test]
fn a_guess_keeps_a_draw_that_needs_no_search() {
    let (search, mut random) = (Budget::default().search(), fastrand::Rng::with_seed(8));
    for (board, animal) in [(Board::Infinite, "Fatty"), (Surface::Torus.board(13, 13), "V")] {
        let mut game = Gttt::empty(board, Animal::named(animal).unwrap(), true);
        for _ in 0..12 {
            let attack = guess::candidates(&game, &search)[random.usize(..3)];
            game = game.after(attack).unwrap();
            game = game.after(game.guess(&search).unwrap()).unwrap();
            assert_eq!(game.winner(&search).unwrap().value, Best::Draw);
        }
    }
}

/// As [`minimax`], on bits, which reaches deeper. `needs` has for each player the empty cells of
/// the placements that are open to them, and the value is that of the player who has `own`.
fn deep_minimax(
    needs: [&[u16]; 2],
    [own, other]: [u16; 2],
    all: u16,
    known: &mut FxHashMap<[u16; 2], i32>,
) -> i32 {
    if needs[1].iter().any(|need| need & !other == 0) {
        return -100;
    }
    if let Some(value) = known.get(&[own, other]) {
        return *value;
    }
    let reply =
        |cell| -deep_minimax([needs[1], needs[0]], [other, own | u16::one(cell)], all, known);
    let value = (all & !(own | other)).cells().map(reply).max().unwrap_or(0);
    *known.entry([own, other]).or_insert(value - value.signum())
}

/// Twelve empty cells among the stones of boards for both widths of engine, on several threads too.
#[test]
fn both_engines_agree_with_minimax_twelve_moves_from_the_end() {
    let (search, mut random) =
        (Budget::new(Duration::MAX, 1 << 24, 3).search(), fastrand::Rng::with_seed(9));
    let (animals, mut long_wins, mut draws) = (Animal::all_named(), 0, 0);
    for round in 0..48 {
        let (width, height) = [(6, 5), (11, 11), (16, 8), (9, 9)][round % 4];
        let board = random.choice([Surface::Plane, Surface::Torus]).unwrap().board(width, height);
        let target = Target::Animals(vec![animals[random.usize(4..14)].clone()]);
        // The gap straddles the middle of the board's bits, and no animal fits a chequered rest.
        let (left, top) =
            (random.i64(1..=width as i64 - 3), (64 / width as i64).min(height as i64 - 2));
        let in_gap =
            |cell: &Cell| (left..left + 4).contains(&cell.x) && (top..top + 3).contains(&cell.y);
        let (empty, filled): (Vec<_>, Vec<_>) = board.cells().partition(in_gap);
        let stones =
            filled.into_iter().map(|cell| (cell, Colour::BOTH[(cell.x + cell.y) as usize % 2]));
        let blank = Gttt::blank(
            Terms::new(board, target, round % 5 == 0, None),
            random.choice(Colour::BOTH).unwrap(),
        );
        let Some(game) = blank.with_setup(stones).filter(|game| game.win.is_none()) else {
            continue;
        };
        let needs = [game.player(), game.player().other()].map(|player| {
            let mut open = game.terms.placements(&search).unwrap();
            open.retain(|cells| {
                game.terms.can_win(player)
                    && cells.iter().all(|&cell| game.stone(cell) != Some(player.other()))
            });
            Vec::from_iter(
                open.iter()
                    .map(|cells| u16::of((0..12).filter(|&bit| cells.contains(&empty[bit])))),
            )
        });
        let value = deep_minimax([&needs[0], &needs[1]], [0, 0], 0xFFF, &mut FxHashMap::default());
        let (winner, moves) = (
            if value > 0 { game.player() } else { game.player().other() },
            (100 - value.unsigned_abs()).div_ceil(2),
        );
        let wanted = if value == 0 { Best::Draw } else { Best::Within(winner, moves.into()) };
        assert_eq!(game.best(&search).unwrap().value, wanted, "{}", game.game_line());
        if value != 0 {
            let threaded = |moves| {
                Engine::new(&game.terms, &search)
                    .unwrap()
                    .attempt(game.question(winner), moves, u64::MAX)
                    .unwrap()
            };
            assert_eq!(
                [moves - 1, moves].map(threaded),
                [Some(false), Some(true)],
                "{}",
                game.game_line()
            );
        }
        long_wins += usize::from(width * height > 64 && value != 0 && moves > 2);
        draws += usize::from(width * height > 64 && value == 0);
    }
    assert!(long_wins >= 5 && draws >= 5, "{long_wins} {draws}");
}
