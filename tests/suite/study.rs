//! `annotate`, `find`, `compose` and `solve --tree`.

use serde_json::json;

use crate::program::{ROOT, kifu, kifu_in};

const NOUGHTS: &str = "game gttt board 3x3 line 3";

fn is_valid(records: &str) -> bool {
    kifu_in(ROOT, &["check", "-"], records).status == 0
}

#[test]
fn mistakes_are_marked_once_in_a_valid_record() {
    let records = format!(
        "# mine\n{NOUGHTS}\nb2 b1  # why?\nb3 a1\n\ngame pebble cells 3; +1 -1; for i in 1 to 2 {{ +1 -1 }}"
    );
    let marked = kifu(&["annotate", "-e", &records]).out;
    insta::assert_snapshot!(marked);
    assert!(is_valid(&marked));
    assert_eq!(kifu(&["annotate", "-e", &marked]).out, marked);
    let reports = kifu(&["annotate", "--format", "json", "-e", &records]).json();
    assert_eq!(
        [&reports[0]["mistakes"], &reports[1]["mistakes"]],
        [&json!([2, 3]), &json!([2, 4, 6])]
    );
}

#[test]
fn a_review_says_what_it_did_not_reach() {
    let ran = kifu(&["annotate", "--time", "0", "-e", "game quantum-reversi board 8x8; (a1, b1)"]);
    assert!(
        ran.status == 3 && ran.out.contains("move 1 could not be judged"),
        "{}",
        ran.transcript()
    );
}

#[test]
fn claims_find_records() {
    let records = format!(
        "{NOUGHTS} tag by \"me\"; b2 b1 a1 c3 a3 a2 c1\n{NOUGHTS}; b2 a2\ngame pebble cells 1; +1"
    );
    let found = |query: &[&str]| {
        let ran = kifu(&[&["find", "-e", &records, "--format", "csv"], query].concat());
        (ran.status, Vec::from_iter(ran.out.lines().skip(1)).join(" ").replace("'-e", "-e"))
    };
    let board = ["--where", "board \".W./.B./...\"", "--anywhere"];
    assert_eq!(found(&board), (0, "-e,1,2".into()));
    assert_eq!(found(&[&board[..], &["--symmetric"]].concat()), (0, "-e,1,2 -e,2,2".into()));
    assert_eq!(found(&["--where", "turns < 3", "--show", "next"]), (0, "-e,2,2,● -e,3,1,".into()));
    assert_eq!(found(&["--tag", "by=me", "--where", "turns 2"]), (1, String::new()));
    assert_eq!(found(&["--where", "turnz 2"]).0, 2);
    assert!(is_valid(&kifu(&["find", "-e", &records, "--where", "turns > 0"]).out));
}

#[test]
fn composed_problems_are_sound_and_run_out() {
    let compose = |template: &str, count, threads| {
        kifu(&["compose", "-e", template, "--count", count, "--threads", threads])
    };
    for (template, claim) in [
        ("game gttt board 4x4 torus animal Knobby; goal win in 3", "best ● in 3"),
        ("game quantum-reversi; (a1, b1); goal draw", "winner draw"),
    ] {
        let problems = compose(template, "3", "2").out;
        assert_eq!(problems, compose(template, "3", "1").out);
        assert_eq!(problems.matches("goal").count(), 3);
        assert!(is_valid(
            &(problems + "\n").replace("\n\n", &format!("\nexpect unique; expect {claim}\n"))
        ));
    }
    // Up to symmetry, one position has a domino to finish in one way.
    let ran = compose("game gttt board 2x2 animal Domino; goal win in 1", "2", "1");
    assert_eq!((ran.status, ran.out.matches("goal").count()), (3, 1));
}

#[test]
fn a_tree_names_every_defence() {
    let tree = kifu(&["solve", "--tree", "-e", "game gttt board 3x3 animal Tippy"]).out;
    assert!(is_valid(&tree));
    let defences = tree.lines().filter(|line| line.trim_start().starts_with("2. "));
    assert_eq!(defences.map(|line| line.matches(['1', '2', '3']).count() - 1).sum::<usize>(), 8);
    let short =
        kifu(&["solve", "--tree", "--depth", "3", "-e", "game gttt board 3x3 animal Tippy"]).out;
    assert!(is_valid(&short) && short.contains("3. ") && !short.contains("4. "));
}
