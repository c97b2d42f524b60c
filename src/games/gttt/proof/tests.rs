//! Holds the checker to refusing damaged proofs, and both it and the writer to their budgets.

use std::time::Duration;

use super::*;
use crate::games::gttt::settings::from_line;
use crate::model::{Rules, VerifyError};
use crate::search::Budget;
use crate::syntax::Cell;
use crate::text::Language;

/// The proof for the game that has these `settings`, after these `moves`.
fn proof(settings: &str, moves: &[(i64, i64)]) -> String {
    let mut game = from_line(&format!("game gttt {settings}")).unwrap();
    for &(x, y) in moves {
        game = game.after(Cell::new(x, y)).unwrap();
    }
    game.prove(&Budget::default().search()).unwrap()
}

/// What `proof` proves, or why it is wrong.
fn verdict(proof: &str) -> Result<String, String> {
    match verify(&mut proof.as_bytes(), &Budget::default().search().without_time_limit()) {
        Ok(proved) => Ok(proved.get(Language::English).to_owned()),
        Err(VerifyError::Wrong(why)) => Err(why.get(Language::English).to_owned()),
        Err(other) => panic!("{other:?}"),
    }
}

/// Proofs of each kind, with words of their verdicts.
fn samples() -> Vec<(String, &'static str)> {
    vec![
        (proof("board 4x4 torus animal Knobby", &[]), "● wins"),
        (proof("board 4x4 animal Knobby", &[]), "a draw"),
        (proof("board 4x4 animal Tippy rules weak", &[]), "● wins"),
        (proof("board 3x3 animal El", &[(1, 1), (2, 2), (3, 3)]), "○ wins"),
        (proof("board 4x4 torus animal Skinny", &[(1, 1), (2, 2)]), "a draw"),
        (proof("board 5x5 torus animal T", &[]), "a draw"),
        (proof("animal Fatty", &[]), "a draw"),
        (proof("animal Knobby", &[]), "● wins within 4"),
        (proof("animal Tippy rules weak", &[(0, 0), (-900, 7)]), "● wins within 3"),
    ]
}

#[test]
fn whole_proofs_are_accepted() {
    for (proof, result) in samples() {
        assert!(verdict(&proof).unwrap().contains(result), "{proof}");
    }
}

#[test]
fn a_proof_with_any_line_missing_is_refused() {
    for (proof, _) in samples() {
        let lines: Vec<_> = proof.lines().collect();
        // With no white stones the game is easier, and a last entry may only repeat another.
        let is_spare = |line: usize| {
            lines[line].starts_with("white")
                || (lines[line].contains('|') && line + 2 == lines.len())
        };
        for missing in (0..lines.len()).filter(|&line| !is_spare(line)) {
            let damaged = [&lines[..missing], &lines[missing + 1..]].concat().join("\n");
            assert!(verdict(&damaged).is_err(), "without line {missing}:\n{proof}");
        }
    }
}

#[test]
fn a_proof_for_another_animal_or_result_is_refused() {
    for (proof, _) in samples() {
        let harder =
            proof.replace("Knobby", "Fatty").replace("Tippy", "Fatty").replace("El", "Fatty");
        let easier =
            ["Knobby", "Skinny", "Fatty", "T\n"].iter().fold(proof.clone(), |text, name| {
                text.replace(
                    &format!("animal {name}"),
                    if name.ends_with('\n') { "animal El\n" } else { "animal El" },
                )
            });
        assert!(
            verdict(if proof.contains("result draw") { &easier } else { &harder }).is_err(),
            "{proof}"
        );
        let other = if proof.contains("result draw") {
            proof.replace("result draw", "result B")
        } else {
            proof.replace("result B", "result draw").replace("result W", "result draw")
        };
        assert!(verdict(&other).is_err(), "{proof}");
    }
}

#[test]
fn a_header_must_be_a_game_line_in_some_spelling() {
    let with = |header: &str| {
        verdict(&format!("kifu-proof 1\n{header}\nresult B\nstrategy B\n../.. a1\nend\n"))
    };
    for header in
        ["game gttt board 2x2 animal Domino", "GAME gttt animal \"x/x\" title \"t\" board 2 x 2"]
    {
        assert!(with(header).unwrap().starts_with("`game gttt board 2x2 animal Domino`: ● wins"));
    }
    for header in [
        "gamegttt board 2x2 animal Domino",
        "game gttt board 2x2 animal Domino; a1",
        "game gttt board 2x2 animal Domino setup \"B./../..\"",
        "game gttt board 2x2 animal \"X./.X\"",
    ] {
        assert!(
            with(header).unwrap_err().starts_with("line 2: expected `game gttt …`"),
            "{header}"
        );
    }
}

#[test]
fn the_checker_starts_from_the_setup() {
    let lines = |setup: &str| {
        let header = format!("game gttt board 2x2 animal Domino setup \"{setup}\"");
        let lines = ["kifu-proof 1", &header, "result B", "strategy B", "../.. a1", "end"];
        let lines = &mut lines.map(String::from).into_iter().enumerate();
        crate::hypergraph::proof::checker::check(lines, &|| false, checker::check_body).is_ok()
    };
    assert_eq!(["../..", "W./.W", "../../..", "q./.."].map(lines), [true, false, false, false]);
}

#[test]
fn a_win_is_not_accepted_as_any_faster() {
    for (proof, _) in samples().into_iter().filter(|(proof, _)| proof.contains("within")) {
        let (before, after) = proof.split_once("within ").unwrap();
        let sooner = after[..1].parse::<u32>().unwrap() - 1;
        assert!(verdict(&format!("{before}within {sooner}{}", &after[1..])).is_err(), "{proof}");
    }
}

/// Black has an open two, and wins in two unless White's far stones win first.
#[test]
fn far_stones_count() {
    let with = |white: &str, spare: &str| {
        verdict(&format!(
            "kifu-proof 2\ngame gttt animal Tic\nblack 0,0\nwhite {white}\nresult B within 2\nzones\n\
             B1 2 {spare} | 0,0 | {white} | -1,0 1,0 2,0 | 1,0 |\nend"
        ))
    };
    assert!(with("500,500 600,600", "0").is_ok());
    assert!(with("500,500 501,500", "0").unwrap_err().contains("no entry serves"));
    assert!(with("500,500", "1").unwrap_err().contains("no entry serves"));
    assert!(with("500,500 501,500", "any").unwrap_err().contains("from the start"));
    assert!(with("2,0", "0").unwrap_err().contains("lists a cell twice"));
}

#[test]
fn a_win_of_the_weak_game_is_not_one_of_the_strong() {
    let weak = proof("animal Skinny rules weak", &[]);
    assert!(verdict(&weak).unwrap().contains("within 6"));
    let (entries, last) = weak.trim_end_matches("\nend\n").rsplit_once('\n').unwrap();
    for spare in ["any", "0"] {
        let strong =
            format!("{}\n{}\nend", entries.replace(" rules weak", ""), last.replace("any", spare));
        assert!(verdict(&strong).is_err());
    }
}

#[test]
fn what_needs_one_stone_a_turn_is_refused_for_more() {
    for (proof, _) in samples()
        .into_iter()
        .filter(|(proof, _)| proof.contains("draw") && !proof.contains("setup"))
    {
        for turns in ["stones 2 opening 2", "stones 1 opening 3"] {
            assert!(
                verdict(&proof.replace("\nresult", &format!(" {turns}\nresult"))).is_err(),
                "{proof}"
            );
        }
    }
}

#[test]
fn a_wall_that_lacks_an_answer_or_cites_a_later_one_is_refused() {
    let proof = proof("board 5x4 torus animal L", &[]);
    let walls = Vec::from_iter(proof.lines().filter(|line| line.matches('|').count() > 1));
    assert!(verdict(&proof).is_ok() && walls.len() > 2 && proof.contains("#1"), "{proof}");
    for wall in walls {
        let bare = wall.split(" |").next().unwrap();
        assert!(verdict(&proof.replace(wall, bare)).is_err(), "{wall}");
    }
    assert!(verdict(&proof.replace("#1", "#9999")).is_err());
}

#[test]
fn a_changed_move_is_refused() {
    let (proof, _) = samples().swap_remove(2);
    let opening = proof.lines().find(|line| line.starts_with("..../..../..../....")).unwrap();
    for cell in ["a1", "a2", "e1", "zz"] {
        assert!(verdict(&proof.replace(opening, &format!("..../..../..../.... {cell}"))).is_err());
    }
}

#[test]
fn a_comment_may_stand_on_any_line() {
    for (proof, result) in samples() {
        let commented = format!("# First.\n{}", proof.replace('\n', "\n  # A | comment.\n"));
        assert!(verdict(&commented).unwrap().contains(result), "{proof}");
    }
}

#[test]
fn each_fault_has_its_own_words() {
    let domino = "board 2x2 animal Domino";
    for (body, words) in [
        (format!("{domino}\nresult B\nstrategy B\n../.. a1 0"), "line 5: a line that makes a move"),
        (
            format!("{domino}\nresult B\nstrategy B\n../.. a1\nW./.. a1"),
            "6: the move is on a stone",
        ),
        (format!("{domino}\nresult draw\nwalls\nB./.. | b1 a2"), "5: an attack on this wall wins"),
        (format!("{domino}\nresult draw\npairing ></<"), "4: a pairing's tile is rows of one"),
        (format!("{domino}\nresult draw\npairing ><"), "4: this does not stop every placement"),
        ("animal Tic\nblack 0,3\nwhite 0,3".to_owned(), "4: the starting position already has"),
    ] {
        let why = verdict(&format!("kifu-proof 2\ngame gttt {body}\nend")).unwrap_err();
        assert!(why.contains(words), "{why}");
    }
}

/// The cells of a square with so many on a `side`, as a proof by zones lists them.
fn square(side: u32) -> String {
    let cells = (1..=side).flat_map(|x| (1..=side).map(move |y| format!("{x},{y} ")));
    cells.collect()
}

/// Each of these is short and has no fault in its first lines, and each makes another loop of the
/// checker long.
#[test]
fn every_long_check_stops_when_its_time_is_up() {
    let block = ["XXXXXXXX"; 8].join("/");
    let tile = ["><".repeat(32).as_str(); 64].join("/");
    let empty_board = ["..........."; 11].join("/");
    let zones = "result B within 1\nzones";
    let bodies = [
        "board 8x8 line 9 stones 9 opening 9\nresult draw\nstrategy W\nstrategy B".to_owned(),
        format!("animal \"{block}\"\nresult draw\npairing {tile}"),
        format!("board 26x26 torus animal \"{block}\"\nresult draw\ntheorem-2"),
        "board 11x11 torus animal Snaky\nresult B\nstrategy B".to_owned(),
        format!("board 11x11 torus animal Snaky\nresult draw\nwalls\n{empty_board}"),
        format!("animal Monomino\n{zones}\nW1 1 any | | | {} | |", square(30)),
        format!("line 64\n{zones}\nB1 1 any | {} | | | |", square(60)),
    ];
    let no_time = Budget::default().at_most(Duration::ZERO).search();
    for body in bodies {
        let proof = format!("kifu-proof 2\ngame gttt {body}\nend\n");
        let checked = verify(&mut proof.as_bytes(), &no_time);
        assert!(matches!(checked, Err(VerifyError::Undecided(_))), "{body:.60}: {checked:?}");
    }
}

/// In each game the result is plain at once, but a turn can be played in billions of ways.
#[test]
fn writing_a_proof_stops_when_its_time_is_up() {
    let no_time = Budget::default().at_most(Duration::ZERO).search();
    for settings in ["8x8 line 9 stones 9", "11x11 animal Snaky stones 6 opening 5"] {
        let game = from_line(&format!("game gttt board {settings}")).unwrap();
        let Err(why) = game.prove(&no_time) else { panic!("{settings}") };
        assert!(why.0.get(Language::English).contains("ran out of time"), "{settings}");
    }
}

/// If each citation copied its entry, this would take two gigabytes.
#[test]
fn a_large_entry_can_be_cited_many_times() {
    let zone = square(90);
    let citations = "1 ".repeat(30_000);
    let proof = format!(
        "kifu-proof 2\ngame gttt animal Monomino\nresult B within 1\nzones\n\
         B1 1 any | | | {zone} | |\nB1 1 0 | | | 1,1 | | {citations}\nend\n"
    );
    assert!(verdict(&proof).unwrap().contains("● wins within 1 move"));
}

#[test]
fn the_walls_of_a_part_prove_a_draw_only_for_an_animal_that_contains_it() {
    let proof = proof("board 8x5 torus animal P", &[]);
    assert!(proof.starts_with("kifu-proof 3\n") && proof.contains("\npart \"XX/XX\"\n"));
    assert!(verdict(&proof).unwrap().contains("a draw"));
    for (honest, forged) in [("animal P", "animal Y"), ("part \"XX/XX\"", "part Knobby")] {
        assert!(proof.contains(honest) && verdict(&proof.replace(honest, forged)).is_err());
    }
    let why = verdict(&proof.replace("part \"XX/XX\"", "part square")).unwrap_err();
    assert!(why.contains("expected `part ANIMAL`"), "{why}");
}

#[test]
fn a_strategy_on_the_empty_cells_of_a_large_board_heeds_the_stones_around_them() {
    let rows = |third: &str| {
        let mut rows = ["WWWWWWWWWWWW"; 11];
        rows[..4].copy_from_slice(&["....WWWWWWWW", "....WWWWWWWW", third, "....WWWWWWWW"]);
        rows.join("/")
    };
    let honest = rows("....WWWWWWWW");
    let proof = proof(&format!("board 12x11 animal Knobby rules weak setup \"{honest}\""), &[]);
    assert!(proof.starts_with("kifu-proof 3\n") && proof.contains("strategy W"), "{proof}");
    assert!(verdict(&proof).unwrap().contains("a draw"));
    assert!(verdict(&proof.replace(&honest, &rows("....BBWWWWWW"))).is_err());
}

#[test]
#[ignore = "slow"]
fn a_win_whose_length_is_out_of_reach_is_proved_without_one() {
    let game = from_line("game gttt board 7x5 torus animal W").unwrap();
    let proof = game.prove(&Budget::new(Duration::MAX, 1 << 30, 1).search()).unwrap();
    assert!(proof.contains("\nresult B\n"));
    assert!(verdict(&proof).unwrap().contains("● wins,"));
}
