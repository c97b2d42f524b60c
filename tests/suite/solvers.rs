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
fn large_boards_are_decided_only_by_an_argument() {
    let check = |record| kifu(&["check", "--time", "20", "-e", record]).status;
    assert_eq!(check("game gttt board 25x25 torus animal T; expect best draw"), 0);
    assert_eq!(check("game gttt board 9x9 torus animal P; expect best draw"), 0);
    assert_eq!(check("game gttt animal Y rules weak; expect best ●"), 0);
    assert_eq!(check("game gttt board 16x8 animal Elly; expect best ● in 4"), 0);
    assert_eq!(check("game gttt animal Y; expect best ●"), 3);
    assert_eq!(check("game gttt animal Fatty; a1 h8 b1 h1 a2 h4; expect best draw"), 1);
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
