//! The REPL with its input from a pipe.

use std::fs;

use crate::program::{ROOT, folder, kifu_in};

/// The exit status, and the record that the lines leave.
fn session(lines: &str) -> (i32, String) {
    let folder = folder(&[]);
    let status = kifu_in(&folder, &["repl"], format!("{lines}\n:save kept.kifr")).status;
    assert_eq!(kifu_in(&folder, &["check", "kept.kifr"], "").status, 0);
    (status, fs::read_to_string(folder.path().join("kept.kifr")).unwrap())
}

#[test]
fn a_session() {
    let lines = "(a1, b4)\n:help quantum-reversi\ngame quantum-reversi\n(a1, b4) (a1, d1) (a1, d2)\n(a1, d1)\n-> b4\n-> a1\nscore\n:hnit\nexpect turns 4\n:list";
    let ran = kifu_in(ROOT, &["repl"], lines);
    insta::assert_snapshot!(ran.transcript());
}

#[test]
fn an_abandoned_line_is_kept_as_a_variation() {
    let (status, record) = session(
        "game gttt board 3x3 line 3\nb2\na1 # corner\nc3\n:goto 1\n:redo\n:undo\nb1\na1\n:undo",
    );
    assert_eq!(
        (status, &*record),
        (
            0,
            "game gttt board 3x3 line 3\n1. ● b2\ntry {\n  2. a1  # corner\n  3. c3\n}\n2. ○ b1\ntry { 3. a1 }\n"
        )
    );
    assert_eq!(
        session("game pebble cells 3\n+1\n+2\n:undo 2\n+1\n:redo").1,
        "game pebble cells 3\n1. +1\n2. +2\n"
    );
}

#[test]
fn wandering_along_a_long_line_always_gives_its_position() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut lines, mut turn) = (String::from("game pebble cells 200\n"), 200);
    lines.extend((1..=200).map(|cell| format!("+{cell}\n")));
    for _ in 0..300 {
        let next: usize = random.usize(turn.max(20) - 20..=200.min(turn + 18));
        lines += &match random.u8(..3) {
            0 => format!(":goto {next}\n"),
            1 if next > turn => (turn..next).map(|cell| format!("+{}\n", cell + 1)).collect(),
            _ if next > turn => format!(":redo {}\n", next - turn),
            _ => format!(":undo {}\n", turn - next),
        };
        turn = next;
        lines += &format!("expect turns {turn}; expect peak {turn}\n");
    }
    let (status, record) = session(&format!("{lines}:goto 200"));
    assert_eq!((status, record.contains("try"), record.contains("200. +200")), (0, false, true));
}

#[test]
fn a_failed_line_changes_nothing() {
    let lines = "game pebble cells 3\n+1\n+2 +2\n+2; expect turns 9\ndef f() { A x }\n:set cells 0\n:undo 5\n:load missing\npebbles 2\ngame nothing";
    assert_eq!(session(lines), (1, "game pebble cells 3\n1. +1\n".into()));
}

#[test]
fn set_replays_the_moves() {
    let (status, record) = session(
        "game TorusGTTT(4,3) animal El\na1 b2\n:set board 5x5\n:set line 4\n:set first W\ne5",
    );
    assert_eq!(
        (status, &*record),
        (0, "game gttt board 5x5 line 4 first ○\n1. ○ a1  2. ● b2\n3. ○ e5\n")
    );
    assert_eq!(session("game pebble cells 3\n+1 +2\n:set pebbles 1").0, 1);
}

#[test]
fn definitions_outlive_undo() {
    let (status, record) = session(
        "game pebble cells 3\n+1\ndef up(n) {\nif n > 0 { A n }\nelse { A 0 }\n}\nup(1)\n:undo 2\nup(0)",
    );
    assert!(
        status == 0 && record.ends_with("}\nup(0)\n") && record.find("def") < record.find("try"),
        "{record}"
    );
}

#[test]
fn every_example_can_be_pasted() {
    for name in [
        "pebble/problem-1",
        "pebble/figure-4",
        "gttt/theorem-3",
        "gttt/tic-tac-toe",
        "quantum-reversi/worked-game",
    ] {
        let text = fs::read_to_string(format!("{ROOT}/examples/{name}.kifr")).unwrap();
        let (status, record) = session(&text);
        let count = |text: &str, word| text.matches(word).count();
        assert_eq!(
            (status, count(&record, "expect"), count(&record, "#")),
            (0, count(&text, "expect"), count(&text, "#")),
            "{name}"
        );
    }
    assert_eq!(
        session("game gttt\nsetup\n  a b\n|B.|\n|..|\nanimal El\nboard 2x2\nboard\nfirst W\nb2").0,
        0
    );
}

#[test]
fn loading_keeps_a_puzzles_claims_and_saving_spares_its_neighbours() {
    let folder =
        folder(&[("two.kifr", "game pebble cells 1\nexpect optimal\ngame pebble cells 2")]);
    let ran = kifu_in(&folder, &["repl", "two.kifr"], "+1\n:save two.kifr\n:list");
    assert!(
        ran.status == 1
            && ran.err.contains("other records")
            && ran.out.contains("# expect optimal"),
        "{}",
        ran.transcript()
    );
}

#[test]
fn hints_and_the_computer() {
    let out = kifu_in(
        ROOT,
        &["repl"],
        "game gttt board 3x3 line 3\nb2\n:hint\n:play W\ngame pebble cells 4\n+1\n:hint",
    )
    .out;
    for line in [
        "best-moves: [a1, c1, a3, c3]",
        "● in 3 with b1, a2, c2, b3",
        "plays 2. ○ a1\n",
        "best: 6",
        "8 with B 0",
    ] {
        assert!(out.contains(line), "{line}\n{out}");
    }
    let out = kifu_in(
        ROOT,
        &["repl", "--time", "0.05"],
        "game quantum-reversi board 8x8\n:hint\ngame gttt animal Y\n:play B",
    )
    .out;
    assert!(out.contains("a guess, not proved") && out.contains("# a guess"), "{out}");
}

#[test]
fn the_time_to_think_can_be_set() {
    let typed = "game gttt board 5x5 torus animal U\n:hint 0\n:play B 0\n:hint soon";
    let ran = kifu_in(ROOT, &["repl"], typed);
    assert_eq!(ran.out.matches("a guess").count(), 2, "{}", ran.out);
    assert!(ran.err.contains("in seconds"), "{}", ran.err);
}

#[test]
fn a_hint_counts_every_move_from_now() {
    let out = kifu_in(ROOT, &["repl"], "game gttt board 4x4 animal Tic\n:hint").out;
    assert!(
        out.contains("best: ● in 3\n")
            && out.contains("● in 4 with")
            && !out.contains("● in 3 with"),
        "{out}"
    );
}

#[test]
fn comments_stay_with_their_statements() {
    assert_eq!(
        session("# top\ngame gttt line 3\n# above\ntitle \"T\"  # beside\nrules weak  # rules\n# of a1\na1\n:set rules strong title \"U\" board 3x3").1,
        "# top\ngame gttt line 3\n# above\ntitle \"U\"  # beside\nrules strong  # rules\nboard 3x3\n# of a1\n1. ● a1\n"
    );
    assert_eq!(
        session("game pebble cells 4\n# of +1\n+1  # beside +1\n# of f\ndef f(x) { +x }  # beside f\n:undo").1,
        "game pebble cells 4\n# of f\ndef f(x) { +x }  # beside f\ntry {\n  # of +1\n  1. +1  # beside +1\n}\n"
    );
    assert_eq!(
        session("game pebble cells 1\n# of one\n\n# of two\ngame pebble cells 2").1,
        "# of two\ngame pebble cells 2\n"
    );
    let two = folder(&[(
        "r.kifr",
        "game gttt line 3\na1\n# of two\ngame gttt line 4\ntry { expect turns 1 }\n",
    )]);
    let listed = |number| kifu_in(&two, &["repl", "r.kifr", "--record", number], ":list").out;
    assert!(listed("1").ends_with("1. ● a1\n"));
    assert!(
        listed("2").ends_with("# of two\ngame gttt line 4\ntry {  # expect turns 1\n}\n"),
        "{}",
        listed("2")
    );
    let has_comment = |number| {
        kifu_in(&two, &["draw", "r.kifr", "--record", number, "-o", "p.html"], "");
        fs::read_to_string(two.path().join("p.html")).unwrap().contains("of two")
    };
    assert_eq!(["1", "2"].map(has_comment), [false, true]);
}

#[test]
fn a_newcomer_meets_no_dead_end() {
    let folder = folder(&[]);
    let lines = "help\nヘルプ\n:help 小石並べ\n:help settings\ngame quantum-reversi\n(a1, d1) (a1, d1)\nＤ１\n(b1, c1)\nundo\n:save 宿題\n:load 宿題\nquit\n?!";
    let ran = kifu_in(&folder, &["repl"], lines);
    assert_eq!((ran.status, &*ran.err), (0, ""));
    assert!(ran.out.contains("`A i` puts a pebble") && ran.out.contains("(default: opponent)"));
    assert!(
        fs::read_to_string(folder.path().join("宿題.kifr"))
            .unwrap()
            .contains("-> d1\ntry { 3. (b1, c1) }")
    );
    assert!(
        kifu_in(ROOT, &["repl"], "game quantum-reversi\na1 b4")
            .err
            .contains("did you mean `(a1, b4)`?")
    );
    assert!(session("game pebble cells 1\ndef undo() { +1 }\nundo ()").1.ends_with("undo()\n"));
}

#[test]
fn a_strategy_can_be_looked_into_but_not_played_into() {
    let lines = "game pebble cells 4\nbennett(2, 2)\n:goto 4\nturns\n-1\nexpect turns 4\n:redo\nturns\n:goto 4\n:undo\nturns";
    let ran = kifu_in(ROOT, &["repl"], lines);
    let turns = Vec::from_iter(ran.out.lines().filter(|line| line.starts_with("turns: ")));
    assert_eq!(turns, ["turns: 4", "turns: 9", "turns: 0"]);
    assert!(ran.err.contains("turn 4 is inside a strategy"), "{}", ran.err);
    assert_eq!(
        session("game pebble cells 4\nbennett(2, 2)\n+1\ndef f() { A 0 }\n:goto 4").1,
        "game pebble cells 4\nbennett(2, 2)\ndef f() { A 0 }\ntry { 10. +1 }\n"
    );
}
