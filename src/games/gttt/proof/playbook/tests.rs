//! Plays kifu's own proofs against random moves, and holds all that they settle to the solver.

use fastrand::Rng;

use super::*;
use crate::model::{
    Best, Outcome, Proven, Prover, Rules, Solver, best_with_proofs, winner_with_proofs,
};
use crate::search::Budget;
use crate::syntax::{Cell, Colour};
use crate::text::Language;

/// A game on a small board for each kind of strategy, with the moves before its proof starts.
const SMALL_GAMES: &[(&str, &[(i64, i64)])] = &[
    ("board 3x3 line 3", &[]),
    ("board 3x3 line 3", &[(1, 1), (2, 2)]),
    ("board 3x3 animal El", &[(1, 1), (2, 2), (3, 3)]),
    ("board 4x4 animal Tippy", &[]),
    ("board 4x4 animal Tippy rules weak", &[]),
    ("board 4x4 torus animal Knobby", &[]),
    ("board 4x4 animal Knobby", &[]),
    ("board 4x4 animal Knobby rules weak", &[]),
    ("board 4x4 animal Fatty", &[]),
    ("board 4x4 torus animal T", &[]),
    ("board 4x4 torus animal Skinny", &[(1, 1), (2, 2)]),
    ("board 4x3 mobius animal Elly", &[]),
    ("board 4x3 klein animal Skinny", &[(2, 2)]),
    ("board 4x3 animal Fatty stones 2 opening 1", &[]),
    ("board 4x3 animal Skinny stones 2 opening 1", &[]),
    ("board 4x3 animal Skinny opening 2", &[]),
];

/// The same for boards that are too large for strategies.
const LARGE_GAMES: &[(&str, &[(i64, i64)])] = &[
    ("animal Knobby", &[]),
    ("animal Tippy rules weak", &[(0, 0), (-900, 7)]),
    ("animal Elly stones 2 opening 1", &[]),
    ("animal Fatty stones 3 opening 2", &[]),
    ("animal Elly", &[(1, 1)]),
    ("animal Knobby stones 2 opening 1 rules weak", &[]),
    ("board 12x12 animal Tippy", &[]),
    ("animal Fatty", &[]),
    ("animal V", &[]),
    ("board 12x12 torus animal Fatty rules weak", &[]),
];

fn position(settings: &str, moves: &[(i64, i64)]) -> Gttt {
    let start = from_line(&format!("game gttt {settings}")).unwrap();
    moves.iter().fold(start, |game, &(x, y)| game.after(Cell::new(x, y)).unwrap())
}

fn plain_search() -> Search {
    Budget::default().search().without_time_limit()
}

fn proof_of(game: &Gttt) -> String {
    game.prove(&plain_search()).unwrap()
}

/// A search that carries `proof`.
fn search_using(proof: &str) -> Search {
    let mut budget = Budget::default();
    budget.proofs.push(load(&mut proof.as_bytes(), &plain_search()).unwrap().strategy);
    budget.search().without_time_limit()
}

fn proven(game: &Gttt, search: &Search) -> Proven {
    Proven::of(game, search).unwrap()
}

/// A legal move, which on a large board is near some stone, where it can do harm.
fn random_move(game: &Gttt, random: &mut Rng) -> Cell {
    if game.legal_moves().is_some_and(|cells| cells.len() <= 128) {
        return random.choice(game.legal_moves().unwrap()).unwrap();
    }
    let stones = game.stones.sorted();
    loop {
        let near = random.choice(&stones).map_or(Cell::new(5, 5), |&(cell, _)| cell);
        let reach = random.choice([1, 1, 1, 3]).unwrap();
        let cell = near.offset(random.i64(-reach..=reach), random.i64(-reach..=reach));
        if game.after(cell).is_some() {
            return cell;
        }
    }
}

/// Plays the proof's moves for `player` against random ones, and sees that every position on the way
/// is covered, that no promise grows weaker, and that the game ends as promised.
fn play_out(start: &Gttt, player: Colour, search: &Search, random: &mut Rng) {
    let mut game = start.clone();
    let mut promised = Guarantee::NoLoss;
    while game.outcome() == Outcome::Open && game.stones.len() < start.stones.len() + 40 {
        let found = proven(&game, search).assurance(player).cloned();
        let assurance = found.unwrap_or_else(|| panic!("{player} in {}", game.subject()));
        assert!(assurance.guarantee <= promised, "{}", game.subject());
        promised = assurance.guarantee;
        if game.player() == player
            && let Guarantee::WinWithin(moves) = promised
        {
            promised = Guarantee::WinWithin(moves.checked_sub(1).unwrap());
        }
        let cell = match &assurance.action {
            Some(action) => Gttt::read(action).unwrap(),
            None => random_move(&game, random),
        };
        game = game.after(cell).unwrap();
    }
    assert_ne!(game.won_by(), Some(player.other()), "{}", game.subject());
    assert!(promised == Guarantee::NoLoss || game.won_by() == Some(player), "{}", game.subject());
}

/// Sees that the proof of `start` settles its winner, and plays it so many `times` for each player
/// whom it assures.
fn play_proof(start: &Gttt, proof: &str, times: usize) {
    let search = search_using(proof);
    let at_start = proven(start, &search);
    assert_eq!(at_start.winner(), Some(start.winner(&plain_search()).unwrap().value), "{proof}");
    let mut random = Rng::with_seed(7);
    for player in Colour::BOTH {
        // Under weak rules, Black needs no strategy so as not to lose.
        let has_a_strategy = match at_start.winner() {
            Some(Best::Draw) => start.can_win(player.other()),
            winner => winner == Some(Best::Wins(player)),
        };
        if has_a_strategy {
            (0..times).for_each(|_| play_out(start, player, &search, &mut random));
        }
    }
}

#[test]
fn a_proof_wins_within_its_bound_or_holds_the_draw() {
    for (settings, moves) in SMALL_GAMES.iter().chain(LARGE_GAMES) {
        let start = position(settings, moves);
        play_proof(&start, &proof_of(&start), 15);
    }
}

/// The first two games have walls that cite walls. The last two leave out attacks that are dominated.
#[test]
fn walls_hold_against_any_attack() {
    for (settings, times) in [
        ("board 5x4 torus animal L", 3),
        ("board 5x4 torus animal L rules weak", 40),
        ("board 5x5 animal Skinny rules weak", 150),
        ("board 5x5 animal Y rules weak", 150),
    ] {
        let start = position(settings, &[]);
        let proof = proof_of(&start);
        assert!(proof.contains("walls") && proof.contains('#'));
        play_proof(&start, &proof, times);
    }
}

/// The pairs are too heavy for Erdős and Selfridge, and the wall is so light that it lists no attack.
#[test]
fn a_light_wall_is_held_beside_heavy_pairs() {
    let stones = ".B.W.B.W.B.W.B.W...W.";
    let start =
        position(&format!("board 21x1 animal Tic rules weak setup \"{stones}\" first W"), &[]);
    let argument =
        format!("walls\nWWWWWWWWWWWWWWWW...WW\nstrategy W\n{stones} u1 a1-c1 e1-g1 i1-k1 m1-o1 #1");
    let proof = format!("{}result draw\n{argument}\nend", start.subject());
    play_proof(&start, &proof, 100);

    let mut game = start;
    for x in [21, 17, 1, 18] {
        game = game.after(Cell::new(x, 1)).unwrap();
    }
    let found = proven(&game, &search_using(&proof));
    assert_eq!(found.assurance(Colour::White).unwrap().action.as_ref().unwrap().to_string(), "s1");
}

#[test]
fn theorem_2_holds_on_every_surface() {
    for board in ["infinite", "5x5", "5x5 torus", "7x3 cylinder", "5x4 mobius", "5x4 klein"] {
        let start = position(&format!("board {board} animal V"), &[]);
        play_proof(&start, &format!("{}result draw\ntheorem-2\nend", start.subject()), 10);
    }
}

#[test]
fn a_proof_is_kept_only_within_the_memory() {
    let comment = "# This takes no memory.\n".repeat(100_000);
    let entries = "B1 1 any | | | 1,1 | |\n".repeat(4000);
    let proof = |middle: &str| {
        let start = "kifu-proof 2\ngame gttt animal Monomino rules weak\nresult B\nzones";
        format!("{start}\n{middle}B1 1 any | | | 1,1 | |\nend")
    };
    let search = plain_search().split(1024);
    assert!(load(&mut proof(&comment).as_bytes(), &search).is_ok());
    assert!(crate::games::gttt::proof::verify(&mut proof(&entries).as_bytes(), &search).is_ok());
    let loaded = load(&mut proof(&entries).as_bytes(), &search);
    assert!(matches!(loaded, Err(VerifyError::Undecided(_))));
}

#[test]
fn a_win_in_format_1_is_played_with_no_bound() {
    let start = position("board 4x4 animal Tippy", &[]);
    let mut earlier = String::new();
    for line in proof_of(&start).replace("kifu-proof 2", "kifu-proof 1").lines() {
        let is_counted = line.starts_with("result") || line.contains('/');
        let words = line.split(' ').take(if is_counted { 2 } else { usize::MAX });
        earlier += &(joined(words, " ") + "\n");
    }
    play_proof(&start, &earlier, 15);
    let at_start = proven(&start, &search_using(&earlier));
    assert_eq!(at_start.assurance(Colour::Black).unwrap().guarantee, Guarantee::Win);
}

/// Both players stray from the proof now and then, and the game may start in another turn.
#[test]
fn all_that_a_proof_assures_agrees_with_the_solver() {
    let mut random = Rng::with_seed(3);
    let mut checked = 0;
    for (settings, moves) in SMALL_GAMES {
        let start = position(settings, moves);
        let search = search_using(&proof_of(&start));
        let other_start = position(&format!("{settings} first W"), &[]);
        for mut game in [&start, &start, &other_start].repeat(4).into_iter().cloned() {
            while game.outcome() == Outcome::Open {
                let found = proven(&game, &search);
                checked += assert_solver_agrees(&game, &found);
                let winner = winner_with_proofs(&game, &search).unwrap().value;
                assert_eq!(winner, game.winner(&plain_search()).unwrap().value);
                let own = found.assurance(game.player()).and_then(|own| own.action.as_ref());
                let cell = match own {
                    Some(action) if random.u8(..4) > 0 => Gttt::read(action).unwrap(),
                    _ => random_move(&game, &mut random),
                };
                game = game.after(cell).unwrap();
            }
        }
    }
    assert!(checked > 1000, "{checked}");
}

/// Holds each player's assurance to the solver, and gives how many there were.
fn assert_solver_agrees(game: &Gttt, found: &Proven) -> usize {
    let assurances: Vec<_> = Colour::BOTH.iter().filter_map(|&one| found.assurance(one)).collect();
    for Assurance { player, guarantee, .. } in &assurances {
        let holds = match *guarantee {
            Guarantee::WinWithin(moves) => game.wins_within(*player, moves, &plain_search()),
            Guarantee::Win => game.can_force_a_win(*player, &plain_search()),
            Guarantee::NoLoss => game.can_force_a_win(player.other(), &plain_search()).map(|w| !w),
        };
        assert!(holds.unwrap(), "{player} {guarantee:?} in {}", game.subject());
    }
    assurances.len()
}

/// A win by zones must not be claimed once the other player has become quick enough to win first.
#[test]
fn zones_assure_only_true_wins_off_the_strategy() {
    let mut random = Rng::with_seed(5);
    let mut checked = 0;
    for settings in ["animal El", "animal Tippy", "board 12x12 animal Elly"] {
        let start = position(settings, &[]);
        let search = search_using(&proof_of(&start));
        for _ in 0..15 {
            let mut game = start.clone();
            while game.outcome() == Outcome::Open && game.stones.len() < 8 {
                if proven(&game, &search).winner().is_some() {
                    play_out(&game, Colour::Black, &search, &mut random);
                    checked += 1;
                }
                game = game.after(random_move(&game, &mut random)).unwrap();
            }
        }
    }
    assert!(checked > 100, "{checked}");

    let search = search_using(&proof_of(&position("animal Tippy", &[])));
    let white_is_ahead = [(1, 1), (20, 1), (2, 1), (21, 1), (40, 40), (21, 2)];
    assert_eq!(proven(&position("animal Tippy", &white_is_ahead), &search).winner(), None);
}

#[test]
fn a_position_is_known_however_it_is_written_or_turned() {
    let settles = |proof: &str, settings: &str, moves: &[(i64, i64)]| {
        proven(&position(settings, moves), &search_using(proof)).winner()
    };
    let black = Some(Best::Wins(Colour::Black));
    let corner = proof_of(&position("board 3x3 line 3", &[(1, 1), (2, 1)]));
    assert_eq!(settles(&corner, "line 3 board 3 x 3", &[(3, 3), (3, 2)]), black);
    assert_eq!(settles(&corner, "board 3x3 line 3 setup \"..B/..W/...\"", &[]), black);
    assert_eq!(settles(&corner, "board 3x3 line 3 setup \"..B/..W/...\" first W", &[]), None);
    assert_eq!(settles(&corner, "board 3x3 line 3", &[]), None);

    let knobby = proof_of(&position("animal Knobby", &[]));
    assert_eq!(settles(&knobby, "animal \"X./XX/X.\" title \"T\"", &[(-70, 900)]), black);

    // These are a column of two, which the rule of three in a row meets only once it is turned.
    let column = [(1, 1), (1, 0), (1, 2), (1, 3)];
    let theorem = "kifu-proof 2\ngame gttt animal V rules weak\nresult draw\ntheorem-2\nend";
    assert_eq!(settles(theorem, "animal V rules weak", &column), Some(Best::Draw));
}

#[test]
fn a_proof_of_another_game_settles_nothing() {
    let search = search_using(&proof_of(&position("board 4x4 animal Tippy", &[])));
    for settings in [
        "board 4x4 animal Tippy rules weak",
        "board 4x4 torus animal Tippy",
        "board 5x4 animal Tippy",
        "board 4x4 animal Tippy or Fatty",
        "board 4x4 animal Tippy stones 2 opening 1",
    ] {
        assert!(proven(&position(settings, &[]), &search).in_words().is_none(), "{settings}");
    }
}

#[test]
fn a_proof_settles_no_more_than_it_proves() {
    // The proof allows four moves where two are enough.
    let domino = position("board 2x2 animal Domino", &[]);
    let slow = proof_of(&domino).replace("within 2", "within 4").replace("a1 2", "a1 4");
    let best = best_with_proofs(&domino, &search_using(&slow)).unwrap();
    assert_eq!(best.value, Best::Within(Colour::Black, 2));

    // That White cannot win leaves it open whether Black can.
    let stopped = "kifu-proof 2\ngame gttt board 2x2 animal Domino\nresult not W\nstrategy B\n\
                   ../.. a1\nend";
    let found = proven(&domino, &search_using(stopped));
    assert_eq!(found.assurance(Colour::Black).unwrap().guarantee, Guarantee::NoLoss);
    assert_eq!(found.winner(), None);
}

#[test]
fn a_loaded_proof_gives_its_record_and_its_player() {
    let loaded = |settings: &str, moves: &[(i64, i64)]| {
        let proof = proof_of(&position(settings, moves));
        let proof = load(&mut proof.as_bytes(), &plain_search()).unwrap();
        let claim = proof.claim.get(Language::English);
        format!("{}{} {claim}", proof.record.unwrap(), proof.player)
    };
    assert_eq!(loaded("board 3x3 line 3", &[]), "game gttt board 3x3 line 3\n○ a draw");
    assert_eq!(
        loaded("animal Tippy rules weak", &[(0, 0), (-900, 7)]),
        "game gttt board infinite animal Tippy rules weak\n(0, 0) (-900, 7)\n● ● wins within 3 moves"
    );
}

#[test]
#[ignore = "slow"]
fn the_walls_of_a_part_and_a_strategy_on_empty_cells_can_be_played() {
    let mut rows = ["WWWWWWWWWWWW"; 11];
    rows[2..7].fill("WW.....WWWWW");
    let padded = format!("board 12x11 animal L rules weak setup \"{}\"", rows.join("/"));
    for settings in ["board 8x5 torus animal P", &padded] {
        let start = from_line(&format!("game gttt {settings}")).unwrap();
        let proof = proof_of(&start);
        assert!(proof.starts_with("kifu-proof 3"), "{proof}");
        play_proof(&start, &proof, 5);
    }
}
