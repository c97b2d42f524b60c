//! Holds the solver to plain minimax, and its searches of large boards to those of small ones.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::large_board::{self, LargeBoardEngine};
use super::*;
use crate::games::gttt::settings::from_line;
use crate::games::gttt::{
    Animal, Gttt, GtttBoard, StoneRules, Surface, Target, Terms, TurnSizes, proof,
};
use crate::hypergraph::StoneGame;
use crate::hypergraph::solver::tree_search::UNLIMITED;
use crate::hypergraph::solver::{LiveAnalysis, WinQuestion};
use crate::model::{Best, Outcome, Rules, Solver};
use crate::search::{Bits, Budget, Key, Search};
use crate::syntax::{Cell, Colour};

const SURFACES: [Surface; 5] =
    [Surface::Plane, Surface::Torus, Surface::Cylinder, Surface::Mobius, Surface::Klein];

/// A search that a slow machine cannot make undecided.
fn untimed() -> Search {
    Budget::default().search().without_time_limit()
}

/// By plain minimax over the rules: 0 for a draw, or 100 less the turns to a win of Black's, or
/// the negative of that for White's.
fn minimax(game: &Gttt, known: &mut FxHashMap<Key, i32>) -> i32 {
    if let Some(winner) = game.won_by() {
        return if winner == Colour::Black { 100 } else { -100 };
    }
    let key = game.key();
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

/// A game of a small target on `board`, half the time with several stones a turn.
fn random_game(board: GtttBoard, random: &mut fastrand::Rng) -> Gttt {
    let animals = Animal::all_named();
    let target = match random.u8(..8) {
        0 => Target::Line(random.usize(3..=4)),
        1 => Target::Animals(random.choose_multiple(animals[4..].iter().cloned(), 2)),
        _ => Target::Animals(vec![animals[random.usize(2..14)].clone()]),
    };
    let turns = if random.bool() {
        TurnSizes::ONE_STONE
    } else {
        TurnSizes { black: random.u32(1..=3), white: random.u32(1..=3), opening: random.u32(1..=3) }
    };
    let rules = if random.u8(..4) == 0 { StoneRules::Weak } else { StoneRules::Strong };
    Gttt::new(
        Terms { turns, rules, ..Terms::new(board, target) },
        random.choice(Colour::BOTH).unwrap(),
    )
}

fn small_board(random: &mut fastrand::Rng) -> GtttBoard {
    let (width, height) =
        random.choice([(3, 3), (4, 3), (4, 4), (5, 3), (2, 5), (5, 4), (3, 4)]).unwrap();
    GtttBoard::new(width, height, random.choice(SURFACES).unwrap())
}

/// What the checker says of the game's proof.
fn verdict(game: &Gttt, search: &Search) -> String {
    let text = crate::model::Prover::prove(game, search).unwrap();
    let verdict =
        proof::verify(&mut text.as_bytes(), search).unwrap_or_else(|why| panic!("{why:?}\n{text}"));
    verdict.get(crate::text::Language::English).to_owned()
}

#[test]
fn the_solver_agrees_with_minimax_on_random_positions() {
    let search = untimed();
    let mut random = fastrand::Rng::with_seed(5);
    let mut second_player_wins = 0;
    for _ in 0..500 {
        let mut game = random_game(small_board(&mut random), &mut random);
        while game.legal_moves().unwrap().len() > 9 {
            game = game.after(random.choice(game.legal_moves().unwrap()).unwrap()).unwrap();
        }
        let known = &mut FxHashMap::default();
        let value = minimax(&game, known);
        let turns = u64::from(100 - value.unsigned_abs());
        let winner = if value > 0 { Colour::Black } else { Colour::White };
        let states =
            std::iter::successors(Some(game.turn_state(winner)), |state| Some(state.next()));
        let moves = states.take(turns as usize).filter(|state| state.is_ours).count() as u64;
        let wanted = if value == 0 { Best::Draw } else { Best::Within(winner, moves) };
        let proved =
            if value == 0 { "a draw".into() } else { format!("{winner} wins within {moves} ") };
        assert!(verdict(&game, &search).contains(&proved), "{}", game.game_line());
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
    let search = untimed();
    let mut random = fastrand::Rng::with_seed(8);
    for (board, animal) in [("infinite", "Fatty"), ("13x13 torus", "V")] {
        let mut game =
            from_line(&format!("game gttt board {board} animal {animal} rules weak")).unwrap();
        for _ in 0..12 {
            let attack = guess::ranked_moves(&game, &search)[random.usize(..3)];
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
    let search = Budget::new(Duration::MAX, 1 << 24, 3).search();
    let mut random = fastrand::Rng::with_seed(9);
    let animals = Animal::all_named();
    let mut long_wins = 0;
    let mut draws = 0;
    for round in 0..48 {
        let (width, height) = [(6, 5), (11, 11), (16, 8), (9, 9)][round % 4];
        let board = GtttBoard::new(width, height, random.choice(SURFACES).unwrap());
        let target = Target::Animals(vec![animals[random.usize(4..14)].clone()]);
        // The gap straddles the middle of the board's bits, and no animal fits a chequered rest.
        let left = random.i64(1..=width as i64 - 3);
        let top = (64 / width as i64).min(height as i64 - 2);
        let in_gap =
            |cell: &Cell| (left..left + 4).contains(&cell.x) && (top..top + 3).contains(&cell.y);
        let (empty, filled): (Vec<_>, Vec<_>) = board.cells().partition(in_gap);
        let stones =
            filled.into_iter().map(|cell| (cell, Colour::BOTH[(cell.x + cell.y) as usize % 2]));
        let blank = Gttt::new(
            Terms {
                rules: if round % 5 == 0 { StoneRules::Weak } else { StoneRules::Strong },
                ..Terms::new(board, target)
            },
            random.choice(Colour::BOTH).unwrap(),
        );
        let Some(game) = blank.with_setup(stones).filter(|game| game.win.is_none()) else {
            continue;
        };
        let needs = [game.player(), game.player().other()].map(|player| {
            let mut open = game.terms.placements(&search).unwrap();
            open.retain(|cells| {
                game.can_win(player)
                    && cells.iter().all(|&cell| game.stone(cell) != Some(player.other()))
            });
            Vec::from_iter(
                open.iter()
                    .map(|cells| u16::of((0..12).filter(|&bit| cells.contains(&empty[bit])))),
            )
        });
        let value = deep_minimax([&needs[0], &needs[1]], [0, 0], 0xFFF, &mut FxHashMap::default());
        let winner = if value > 0 { game.player() } else { game.player().other() };
        let moves = (100 - value.unsigned_abs()).div_ceil(2);
        let wanted = if value == 0 { Best::Draw } else { Best::Within(winner, moves.into()) };
        assert_eq!(game.best(&search).unwrap().value, wanted, "{}", game.game_line());
        if value != 0 {
            let threaded = |moves| {
                game.terms
                    .engine(&search)
                    .unwrap()
                    .attempt(WinQuestion::new(&game, winner), moves, u64::MAX)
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

/// The searches of large boards, where the search of the whole board can judge them.
#[test]
fn plans_and_refutations_are_sound_on_every_surface() {
    let search = untimed();
    let mut random = fastrand::Rng::with_seed(3);
    let mut engine = LargeBoardEngine::new(&search);
    let mut counts = [0; 3];
    for _ in 0..600 {
        let mut game = random_game(small_board(&mut random), &mut random);
        for _ in 0..random.usize(..6) {
            game = random
                .choice(game.legal_moves().unwrap())
                .and_then(|cell| game.after(cell))
                .unwrap_or(game);
        }
        let attacker = random.choice(Colour::BOTH).unwrap();
        let moves = random.u32(1..=5);
        if game.outcome() == Outcome::Open && game.can_win(attacker) {
            let wins = game.wins_within(attacker, moves.into(), &search).unwrap();
            let planned =
                large_board::find_win(&game, attacker, moves, &mut engine).unwrap().is_some();
            let refuted = large_board::refutes(&game, attacker, moves, &mut engine).unwrap();
            assert!(
                !(planned && !wins || refuted && wins),
                "{} {attacker} {moves}",
                game.game_line()
            );
            counts[if planned {
                0
            } else if refuted {
                1
            } else {
                2
            }] += 1;
        }
    }
    assert!(counts[0] > 40 && counts[1] > 100 && counts[2] < 30, "{counts:?}");
}

/// A few stones in the middle of an 11x11 board cannot feel its edges in so few moves.
#[test]
#[ignore = "slow"]
fn short_wins_on_large_boards_are_those_of_a_board_searched_whole() {
    let search = untimed();
    let mut random = fastrand::Rng::with_seed(4);
    let mut wins = 0;
    for round in 0..150 {
        let (large, shift) = [
            (GtttBoard::Infinite, -700),
            (GtttBoard::Infinite, 0),
            (GtttBoard::plane(19, 17), 3),
            (GtttBoard::new(20, 20, Surface::Klein), 5),
        ][round % 4];
        let [mut small, mut large] =
            [GtttBoard::plane(11, 11), large].map(|board| random_game(board, &mut random.clone()));
        random.u64(..);
        for _ in 0..random.usize(2..8) {
            let cell = Cell::new(random.i64(5..=7), random.i64(5..=7));
            if let Some(both) = small.after(cell).zip(large.after(cell.offset(shift, shift))) {
                (small, large) = both;
            }
        }
        // Spare stones add up quickly for a player who has the longer turns, so the search of a
        // large board may leave such a game undecided. It must still never be wrong.
        let may_be_undecided = small.terms.turns.black != small.terms.turns.white;
        let mut shortest = None;
        for (player, moves) in (0..=3).flat_map(|moves| Colour::BOTH.map(|player| (player, moves)))
        {
            let wanted = small.wins_within(player, moves, &search).unwrap();
            let found = large.wins_within(player, moves, &search).ok();
            if found.is_none() && may_be_undecided {
                break;
            }
            assert_eq!(found, Some(wanted), "{} {player} {moves}", small.game_line());
            if wanted {
                shortest = Some((player, moves));
                break;
            }
        }
        if let Some((winner, moves)) = shortest {
            assert_eq!(large.best(&search).unwrap().value, Best::Within(winner, moves));
            assert!(verdict(&large, &search).contains(&format!("{winner} wins within {moves} ")));
            let end = large
                .best_play(&search)
                .unwrap()
                .unwrap()
                .try_fold(large.clone(), |game, cell| game.after(cell));
            assert_eq!(end.unwrap().outcome(), Outcome::Won(winner));
            wins += 1;
        }
    }
    assert!(wins > 60, "{wins}");
}

/// Lower bounds on the infinite board where the attacker has two free moves or more, so that the
/// distance within which cells are tried must double. A search of the whole of an 11x11 board needs
/// no such argument, and must find the same fewest moves.
#[test]
fn long_wins_on_the_infinite_board_are_as_short_as_on_a_board_searched_whole() {
    let search = untimed();
    for (settings, stones, fewest) in [
        ("animal Skinny rules weak", &[][..], 6),
        ("animal Skinny rules weak", &[(6, 6), (6, 7)], 5),
        ("line 4 rules weak", &[], 5),
        ("animal L rules weak", &[], 7),
    ] {
        let [finite, infinite] = ["11x11", "infinite"].map(|board| {
            let start = from_line(&format!("game gttt board {board} {settings}")).unwrap();
            stones.iter().fold(start, |game, &(x, y)| game.after(Cell::new(x, y)).unwrap())
        });
        let mut whole_board = finite.terms.engine(&search).unwrap();
        let length = whole_board.length(WinQuestion::new(&finite, Colour::Black)).unwrap();
        assert_eq!(length, fewest, "{settings}");

        let mut engine = LargeBoardEngine::new(&search);
        let mut refutes =
            |moves| large_board::refutes(&infinite, Colour::Black, moves, &mut engine).unwrap();
        assert!(refutes(fewest - 1), "{settings}");
        assert!(!refutes(fewest), "{settings}");
    }
}

/// The rows of a `setup` on a 13x12 board whose cells are all White's, but for a square of `side` cells
/// in which `stone` gives each cell.
fn padded(side: usize, mut stone: impl FnMut(usize, usize) -> char) -> String {
    let mut rows = Vec::new();
    for y in 0..12_usize {
        let cell = |x: usize| match (x.checked_sub(1), y.checked_sub(1)) {
            (Some(x), Some(y)) if x < side && y < side => stone(x, y),
            _ => 'W',
        };
        rows.push(String::from_iter((0..13).map(cell)));
    }
    rows.join("/")
}

#[test]
fn padding_a_board_past_128_cells_changes_no_value_and_loses_no_proof() {
    let search = untimed();
    let mut random = fastrand::Rng::with_seed(3);
    let mut wins = 0;
    for animal in ["Knobby", "Skinny", "N", "L", "Fatty"].repeat(6) {
        let cells = Vec::from_iter((0..25).map(|_| random.choice(*b"........BW").unwrap() as char));
        let rows = Vec::from_iter(cells.chunks(5).map(String::from_iter)).join("/");
        let game = |board: &str, rows: &str| {
            from_line(&format!(
                "game gttt board {board} animal {animal} rules weak setup \"{rows}\""
            ))
        };
        let small = game("5x5", &rows).unwrap();
        let large = game("13x12", &padded(5, |x, y| cells[5 * y + x])).unwrap();
        let value = small.best(&search).unwrap().value;
        assert_eq!(large.best(&search).unwrap().value, value, "{animal} {rows}");
        let result = if value == Best::Draw { "a draw" } else { "● wins" };
        assert!(verdict(&large, &search).contains(result), "{animal} {rows}");
        assert!(large.best_play(&search).unwrap().is_some());
        wins += usize::from(value != Best::Draw);
    }
    assert!((5..25).contains(&wins), "{wins}");
}

#[test]
fn sets_of_256_cells_give_the_values_that_narrower_ones_do() {
    let search = untimed();
    for (settings, fewest) in [("animal Knobby", 4), ("animal Tippy rules weak", 4), ("line 3", 3)]
    {
        let game = from_line(&format!("game gttt board 16x16 {settings}")).unwrap();
        let live = LiveAnalysis::new(&search).engine(&game, Colour::Black, UNLIMITED).unwrap();
        let (mut engine, question) = live.unwrap();
        assert_eq!(engine.board.cell_count(), 256);
        assert_eq!(engine.length(question).unwrap(), fewest, "{settings}");
    }
    // Nine boards of 4x4, side by side, have 144 live cells.
    let rows = ["....W....W...."; 4].join("/");
    let setup = [&*rows; 3].join("/WWWWWWWWWWWWWW/");
    let game = format!("game gttt board 14x14 animal U rules weak setup \"{setup}\"");
    let game = from_line(&game).unwrap();
    let live = LiveAnalysis::new(&search).engine(&game, Colour::Black, UNLIMITED).unwrap();
    let (mut engine, question) = live.unwrap();
    assert_eq!(engine.board.cell_count(), 144);
    assert!(!engine.wins_with_limit(question, 6).unwrap());
}
