use crate::program::{ROOT, folder, kifu, kifu_in};

#[test]
fn a_solution_is_a_valid_record_that_ends_as_promised() {
    let problems = [
        ("game pebble cells 1000 pebbles 11", "expect turns 25493; expect optimal"),
        (
            "game pebble cells 12 pebbles 5; def up(n) { A n }; up(0) +2 try { +3 }",
            "expect result cleared",
        ),
        ("game TorusGTTT(4,4) animal N", "expect result ●; expect turns 11"),
        ("game gttt board 4x4 animal Knobby", "expect result draw"),
        ("game TorusGTTT(8,8) animal F", "expect result draw"),
        ("game TorusGTTT(13,13) animal V", "expect result draw"),
        ("game quantum-reversi; (a1, b4) (a1, d1) (a1, d2) (a1, d1) -> a1", "expect score 7-9"),
        ("game quantum-reversi; (a1, b4) (a1, d1) (a1, d2) (a1, d1)", "expect next none"),
    ];
    for (problem, claims) in problems {
        let [one, three] =
            ["1", "3"].map(|threads| kifu(&["solve", "--threads", threads, "-e", problem]).out);
        assert_eq!(one, three);
        assert_eq!(kifu_in(ROOT, &["check", "-"], one + claims).status, 0, "{problem}");
    }
}

#[test]
fn what_cannot_be_written_out_is_explained() {
    let records = [
        "game pebble cells 1000000000000 pebbles 41",
        "game pebble cells 9 pebbles 4",
        "game gttt animal Fatty",
    ];
    insta::assert_snapshot!(kifu(&["solve", "-e", &records.join("\n")]).transcript());
}

#[test]
fn large_boards_are_decided_by_an_argument_or_a_plan() {
    let check = |record| kifu(&["check", "--time", "20", "-e", record]).status;
    assert_eq!(check("game gttt board 25x25 torus animal T; expect best draw"), 0);
    assert_eq!(check("game gttt board 9x9 torus animal P; expect best draw"), 0);
    assert_eq!(check("game gttt animal Y rules weak; expect best ●"), 0);
    assert_eq!(check("game gttt board 16x8 animal Elly; expect best ● in 4"), 0);
    assert_eq!(check("game gttt animal Y; expect best ● in 6"), 0);
    assert_eq!(check("game gttt line 4; expect best ● in 6"), 0);
    assert_eq!(check("game gttt line 9; expect best draw"), 0);
    assert_eq!(
        check("game gttt animal Tic; (0, 0) (500, 500) (40, 40) (501, 500); expect best ○ in 1"),
        0
    );
    assert_eq!(
        check("game gttt animal Tic setup \"../.B/.B\"; expect at (2, 3) ●; expect best ● in 1"),
        0
    );
    assert_eq!(
        kifu(&["check", "--time", "0.2", "-e", "game gttt animal Snaky; expect best ●"]).status,
        3
    );
    assert_eq!(check("game gttt animal Fatty; a1 h8 b1 h1 a2 h4; expect best draw"), 1);
}

#[test]
#[cfg(unix)]
fn a_long_run_is_resumed_to_a_proof_in_its_own_folder() {
    let (place, jobs) = (folder(&[]), "it's $HOME");
    let split = |settings| {
        let record = format!("game gttt board 5x5 torus animal {settings}");
        kifu_in(&place, &["split", "-e", &record, "--jobs", jobs, "--threads", "1"], "")
    };
    assert_eq!(split("N").out.lines().count(), 1);
    std::fs::write(place.path().join(jobs).join("parts/whole.undecided"), "").unwrap();
    assert_eq!(split("L").status, 2);
    let commands = split("N").out;
    assert!(std::process::Command::new("sh").args(["-c", &commands]).status().unwrap().success());
    assert_eq!(split("N").out, "");
    let verdict = kifu_in(&place, &["verify", &format!("{jobs}/result.proof")], "").out;
    assert!(verdict.contains("● wins within 6"), "{verdict}");
    assert_eq!(kifu_in(&place, &["job", "--jobs", jobs, "../x"], "").status, 2);
}

#[test]
fn a_proof_is_written_and_verified() {
    let folder = folder(&[]);
    assert_eq!(
        kifu_in(
            &folder,
            &["solve", "-e", "game TorusGTTT(5,5) animal F", "--proof", "f.proof"],
            ""
        )
        .status,
        0
    );
    assert!(kifu_in(&folder, &["verify", "f.proof"], "").out.contains("● wins"));
    let whole = std::fs::read(folder.path().join("f.proof")).unwrap();
    assert_eq!(kifu_in(&folder, &["verify", "-"], &whole[..whole.len() / 2]).status, 1);
    assert_eq!(kifu_in(&folder, &["verify", "missing.proof"], "").status, 2);
}

#[test]
fn verify_keeps_to_the_time_only_where_it_is_given() {
    let folder = folder(&[]);
    kifu_in(&folder, &["solve", "-e", "game TorusGTTT(5,5) animal F", "--proof", "f.proof"], "");
    let hurried = kifu_in(&folder, &["verify", "f.proof", "--time", "0"], "");
    assert_eq!((hurried.status, hurried.out.as_str()), (3, ""));
    assert!(hurried.err.contains("`--time` gives it more"), "{}", hurried.err);
    assert_eq!(kifu_in(&folder, &["verify", "f.proof", "--time", "600"], "").status, 0);

    let proof = std::fs::read_to_string(folder.path().join("f.proof")).unwrap();
    let mut options = ::kifu::Options::default();
    options.time = std::time::Duration::ZERO;
    assert!(::kifu::verify(&proof, &options).unwrap().contains("● wins within 7"));
    options.cancel.cancel();
    assert_eq!(::kifu::verify(&proof, &options).unwrap_err(), "the search was interrupted");
}

/// The README gives this result. The checker confirms the win, and the search that none is shorter.
#[test]
#[ignore = "slow"]
fn u_wins_on_the_6x5_torus_in_11() {
    let folder = folder(&[]);
    let record = "game gttt board 6x5 torus animal U";
    let call = ["solve", "-e", record, "--proof", "u.proof", "--format", "json", "--time", "3600"];
    assert_eq!(kifu_in(&folder, &call, "").json()[0]["best"], "● in 11");
    let verdict = kifu_in(&folder, &["verify", "u.proof"], "").out;
    assert!(verdict.contains("● wins within 11 moves"), "{verdict}");
}

/// The book gives this result. Refuting a win in 6 takes three free moves, and a board that is
/// searched whole needs no argument about those.
#[test]
#[ignore = "slow"]
fn skinny_wins_in_7_on_the_infinite_board_as_on_a_finite_one() {
    for board in ["infinite", "8x8"] {
        let record = format!("game gttt board {board} animal Skinny; expect best ● in 7");
        let ran = kifu(&["check", "--time", "3600", "-e", &record]);
        assert_eq!(ran.status, 0, "{}", ran.err);
    }
}

/// Black's only best moves here share no open placement with any stone.
#[test]
fn a_win_on_the_infinite_board_may_go_on_away_from_the_stones() {
    let record = "game gttt animal Skinny rules weak; (0,0) (1,0) (0,-1) (0,-2)";
    let solved = kifu(&["solve", "--time", "3600", "-e", record]);
    assert_eq!(solved.status, 0, "{}", solved.err);
    let played_out = format!("{}expect result ●", solved.out);
    let checked = kifu(&["check", "--time", "3600", "-e", &played_out]);
    assert_eq!(checked.status, 0, "{}{}", checked.out, checked.err);
}

#[test]
fn a_proof_is_the_same_on_any_number_of_threads() {
    let folder = folder(&[]);
    let proof = |threads| {
        let game = "game TorusGTTT(5,5) animal W";
        kifu_in(&folder, &["solve", "-e", game, "--proof", "w.proof", "--threads", threads], "");
        std::fs::read(folder.path().join("w.proof")).unwrap()
    };
    assert!(proof("1") == proof("3"));
}

/// Proofs that users have saved must stay readable, so this one is never rewritten.
#[test]
fn a_proof_of_format_1_verifies() {
    let proof =
        "kifu-proof 1\ngame gttt board 2x2 animal Domino\nresult B\nstrategy B\n../.. a1\nend\n";
    assert_eq!(kifu_in(ROOT, &["verify", "-"], proof).status, 0);
}

#[test]
fn tables_in_each_format() {
    let calls = [
        "pebble --cells 7-9 --pebbles 3-5",
        "pebble --cells 8 --pebbles 3,4 --format json",
        "reach --pebbles 1-3 --format markdown",
        "gttt --up-to 4x3 --animal-size 4 --compare --lengths",
        "gttt --boards 5x5 --torus --animals F,T,XXX/X.X --weak --format csv",
        "pairings examples/gttt/pairings.kifr --animal-size 5",
        "animals --animals Snaky,XXX/XXX",
    ];
    let table = |call: &str| {
        format!(
            "$ {call}\n{}\n\n",
            kifu(&[&["table"], &call.split(' ').collect::<Vec<_>>()[..]].concat()).transcript()
        )
    };
    insta::assert_snapshot!(calls.map(table).concat());
}

#[test]
fn the_books_table_of_the_plane_is_what_its_command_prints() {
    let page = std::fs::read_to_string(format!("{ROOT}/book/src/results.md")).unwrap();
    let table = page.split_once("kifu table gttt --up-to 6x6 --lengths\n```\n\n").unwrap().1;
    let cells = |table: &str| {
        let split =
            |line: &str| line.split('|').map(|cell| cell.trim().to_owned()).collect::<Vec<_>>();
        let rows: Vec<_> =
            table.lines().take_while(|line| line.starts_with('|')).map(split).collect();
        let row = |row: &Vec<String>| {
            (2..row.len() - 1)
                .map(|n| (row[1].clone(), rows[0][n].clone(), row[n].clone()))
                .collect::<Vec<_>>()
        };
        rows[2..].iter().flat_map(row).collect::<std::collections::BTreeSet<_>>()
    };
    let printed =
        cells(&kifu(&["table", "gttt", "--up-to", "6x6", "--lengths", "--format", "markdown"]).out);
    assert_eq!(cells(table).len(), 140);
    assert_eq!(Vec::from_iter(cells(table).difference(&printed)), Vec::<&(_, _, _)>::new());
}

#[test]
fn quantum_reversi_is_a_draw_when_the_mover_chooses() {
    let ran = kifu(&[
        "check",
        "--time",
        "600",
        "-e",
        "game quantum-reversi chooser mover; expect best draw",
    ]);
    assert_eq!(ran.status, 0, "{}", ran.err);
}

#[test]
fn a_pairing_that_is_found_can_be_checked_and_is_no_part_of_the_game() {
    let solved = kifu(&["solve", "-e", "game gttt line 9 title \"Nine\"; a1"]).out;
    assert!(
        solved.starts_with("game gttt line 9 title \"Nine\"\npairing \"") && solved.contains('↘'),
        "{solved}"
    );
    assert_eq!(
        kifu(&["check", "-e", &format!("{solved}expect blocked; expect unit 8x8")]).status,
        0
    );
    let folder =
        folder(&[("problem.kifr", "game gttt line 9; a1; ask best"), ("answer.kifr", &solved)]);
    assert!(
        kifu_in(&folder, &["mark", "problem.kifr", "answer.kifr", "--format", "csv"], "")
            .out
            .contains("answer,1,1,")
    );
}

#[test]
fn an_animal_crosses_a_twisted_edge_upside_down() {
    let result = |board: &str, moves: &str| {
        kifu(&["run", "-e", &format!("game gttt board {board} animal Domino rules weak; {moves}")])
            .out
            .contains("● wins")
    };
    let surfaces = ["4x4", "4x4 cylinder", "4x4 mobius", "4x4 torus", "4x4 klein"];
    assert_eq!(surfaces.map(|board| result(board, "a1 b2 d1")), [false, true, false, true, false]);
    assert_eq!(surfaces.map(|board| result(board, "a1 b2 d4")), [false, false, true, false, true]);
    assert_eq!(surfaces.map(|board| result(board, "c1 b2 c4")), [false, false, false, true, true]);
}

#[test]
fn each_stone_of_a_turn_is_a_move() {
    let game = "game gttt board 3x2 animal Tic stones 2 opening 1; 1. ● a1 2. ○ a2 3. ○ b2";
    assert_eq!(
        kifu(&["check", "-e", &format!("{game} 4. ● b1 5. ● c1; expect result ●")]).status,
        0
    );
    assert!(kifu(&["check", "-e", &format!("{game} 4. ○ c2")]).err.contains("move 4 is ●'s"));
    let exported =
        kifu(&["export", "--to", "pg", "-e", "game gttt board 3x2 animal Tic stones 2 opening 1"])
            .out;
    assert!(exported.starts_with("#blackturns\nt1 t4 t5\n"), "{exported}");
}

#[test]
fn tables_take_every_kind_of_game() {
    let calls = [
        "gttt --boards infinite --animals Tic,Fatty,T+Tippy --lines 3,9 --lengths",
        "gttt --boards 3x3,4x4 --mobius --compare --animals Tic,Knobby --lines 3 --format csv",
        "gttt --boards 3x3,4x4 --klein --stones 2 --opening 1 --animals El,Tippy,Fatty --lengths",
        "squares --animals Tic,Elly,Fatty",
        "gttt --boards infinite --torus",
        "gttt --boards 3x3,4x4,infinite --plane --torus --klein --animals Tic,Knobby",
    ];
    let table = |call: &str| {
        kifu(&Vec::from_iter(["table"].into_iter().chain(call.split(' ')))).transcript()
    };
    insta::assert_snapshot!(calls.map(table).concat());
}
