//! Proofs at work in the program: `--using`, and `kifu draw PROOF`.

use std::fs;

use tempfile::TempDir;

use crate::program::{ROOT, Ran, folder, kifu_in};

/// With no time, the solver cannot decide this game.
const SKINNY: &str = "game gttt animal Skinny rules weak";

/// A folder that holds kifu's proof of `record`, as `a.proof`.
fn proved(record: &str) -> TempDir {
    let folder = folder(&[]);
    let ran = kifu_in(&folder, &["solve", "-e", record, "--proof", "a.proof"], "");
    assert_eq!(ran.status, 0, "{}", ran.transcript());
    folder
}

/// Runs a command with the folder's proof, and with no time for the solver.
fn using(folder: &TempDir, arguments: &[&str], input: &str) -> Ran {
    kifu_in(folder, &[arguments, &["--using", "a.proof", "--time", "0"]].concat(), input)
}

#[test]
fn a_proof_settles_the_winner_and_no_more() {
    let folder = proved(SKINNY);
    let check = |record: &str| using(&folder, &["check", "-"], record);
    assert_eq!(
        kifu_in(&folder, &["check", "-", "--time", "0"], format!("{SKINNY}; expect winner B"))
            .status,
        3
    );
    assert_eq!(check(&format!("{SKINNY}; expect winner B; expect best B")).status, 0);
    assert_eq!(
        check("game gttt rules weak animal \"X/X/X/X\"; (40, -3); expect winner B").status,
        0
    );
    assert_eq!(check(&format!("{SKINNY}; goal win in 6")).status, 0);

    for (record, status, words) in [
        (format!("{SKINNY}; expect winner draw"), 1, "by the proof, ● wins within 6 moves"),
        (format!("{SKINNY}; expect best B in 6"), 3, "by the proof, ● wins within 6 moves"),
        (
            "game gttt animal Skinny; expect winner B".to_owned(),
            3,
            "no proof that was given covers",
        ),
    ] {
        let ran = check(&record);
        assert!(ran.status == status && ran.err.contains(words), "{}", ran.transcript());
    }
    let shown = using(&folder, &["run", "-"], &format!("{SKINNY}; show winner"));
    assert!(shown.status == 0 && shown.out.contains("winner: ●"), "{}", shown.transcript());
}

#[test]
fn nothing_is_run_with_a_false_proof() {
    let folder = proved("game gttt board 4x4 animal Tippy");
    let path = folder.path().join("a.proof");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("within 5", "within 4")).unwrap();
    for call in [&["check", "-"][..], &["run", "-"], &["explain", "-"], &["repl"]] {
        let ran = using(&folder, call, "game pebble cells 1");
        assert_eq!((ran.status, &*ran.out), (1, ""), "{call:?}");
        assert!(ran.err.starts_with("error: a.proof is not a proof: line"), "{}", ran.err);
    }
    assert_eq!(kifu_in(&folder, &["draw", "a.proof", "-o", "a.svg"], "").status, 1);
    assert!(!folder.path().join("a.svg").exists());
    assert_eq!(kifu_in(&folder, &["repl", "--using", "missing.proof"], "").status, 2);
}

#[test]
fn a_proof_that_starts_with_a_comment_is_not_taken_for_records() {
    let proof =
        "# Mine.\n\nkifu-proof 2\ngame gttt animal Fatty\nresult draw\npairing ></<>\nend\n";
    assert_eq!(kifu_in(ROOT, &["verify", "-"], proof).status, 0);
    let ran = kifu_in(ROOT, &["check", "-"], proof);
    assert!(ran.err.contains("this is a proof"), "{}", ran.err);
    assert_eq!(ran.err.matches("error[").count(), 1, "{}", ran.err);
}

#[test]
fn the_repl_hints_and_plays_by_the_proof() {
    let folder = proved(SKINNY);
    let typed =
        format!("{SKINNY}\n:hint\n:play B\n:hint\n(50, 50)\n(60, 60)\n(70, 70)\n(80, 80)\nresult");
    let ran = using(&folder, &["repl"], &typed);
    assert_eq!(ran.status, 0, "{}", ran.transcript());
    for words in ["wins within 6 moves\n", "by the proof, ● wins within 5 moves\n", "result: ●"]
    {
        assert!(ran.out.contains(words), "{words}\n{}", ran.out);
    }
}

#[test]
fn an_explanation_follows_the_proof_and_can_be_checked() {
    for record in
        ["game gttt animal Knobby", "game gttt board 3x3 line 3", "game gttt animal Fatty"]
    {
        let folder = proved(record);
        for (language, words) in [("en", "# By the proof"), ("ja", "# 証明により")] {
            let call = ["explain", "-e", record, "--using", "a.proof", "--lang", language];
            let ran = kifu_in(&folder, &call, "");
            assert!(ran.status == 0 && ran.out.contains(words), "{}", ran.transcript());
            assert!(ran.out.contains("expect winner") && ran.out.lines().count() <= 56);
            assert_eq!(kifu_in(&folder, &["check", "-"], &ran.out).status, 0, "{}", ran.out);
        }
    }
}

#[test]
fn the_books_cards_are_fresh() {
    let folder = proved(SKINNY);
    assert_eq!(kifu_in(&folder, &["draw", "a.proof", "-o", "a.svg"], "").status, 0);
    let drawn = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let path = format!("{ROOT}/book/src/figures/cards.svg");
    if std::env::var_os("UPDATE_FIGURES").is_some() {
        fs::write(&path, &drawn).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == drawn, "cards.svg is out of date");
}

#[test]
fn every_kind_of_proof_is_drawn_as_cards() {
    for (settings, words) in [
        ("animal Knobby", "then 1"),
        ("board 4x4 animal Tippy", "These are 24 of"),
        ("board 5x4 torus animal L", "wall 1"),
        ("animal Fatty", "the pairing"),
        ("board 2x1 animal Monomino", "lists no move"),
    ] {
        let folder = proved(&format!("game gttt {settings}"));
        let proof = fs::read_to_string(folder.path().join("a.proof")).unwrap();
        let ran = kifu_in(&folder, &["draw", "-", "-o", "a.svg"], format!("# Mine.\n{proof}"));
        assert_eq!(ran.status, 0, "{}", ran.err);
        let figure = fs::read_to_string(folder.path().join("a.svg")).unwrap();
        roxmltree::Document::parse(&figure).unwrap();
        assert!(figure.contains(words), "{settings}");
        for wrong in [&["-o", "a.html"][..], &["-o", "b.svg", "--steps"], &["-o", "a.proof"]] {
            assert_eq!(kifu_in(&folder, &[&["draw", "a.proof"], wrong].concat(), "").status, 2);
        }
    }
}
