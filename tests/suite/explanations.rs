//! `explain`, the facts from which it argues, and their figures.

use std::fs;

use crate::program::{ROOT, folder, kifu, kifu_in};

const NOUGHTS: &str = "game gttt board 3x3 line 3";

/// The most lines of an explanation, which is about a screen.
const SCREEN: usize = 60;

/// Explains some records, and checks that the result is valid.
fn explained(records: &str, options: &[&str]) -> String {
    let ran = kifu_in(ROOT, &[&["explain", "-"], options].concat(), records);
    assert_eq!(ran.status, 0, "{records}\n{}", ran.transcript());
    let checked = kifu_in(ROOT, &["check", "-"], &ran.out);
    assert_eq!(checked.status, 0, "{}\n{}", ran.out, checked.transcript());
    ran.out
}

/// A record of up to `most_moves` random moves, all on one line.
fn random_record(settings: &str, most_moves: usize, random: &mut fastrand::Rng) -> String {
    let mut record = format!("game gttt board {settings};");
    for _ in 0..random.usize(1..=most_moves) {
        let longer = format!("{record} ({}, {})", random.u8(1..=4), random.u8(1..=4));
        if kifu::Game::new(&longer, &kifu::Options::default()).is_ok() {
            record = longer;
        }
    }
    record
}

#[test]
fn every_explanation_is_valid_short_and_in_both_languages() {
    let mut random = fastrand::Rng::with_seed(27);
    let mut records = Vec::new();
    for (settings, most_moves) in [
        ("3x3 line 3", 30),
        ("4x4 line 4", 16),
        ("4x4 line 3 rules weak first ○", 10),
        ("4x4 animal Knobby", 12),
        ("4x4 torus animal Tippy or Skinny", 10),
        ("4x4 mobius animal L setup \"B.../..W./..../....\"", 12),
        ("4x4 cylinder animal Fatty pairing \"><\"", 12),
        ("4x4 klein animal Knobby stones 2 opening 1", 10),
        ("4x4 animal N stones 2", 12),
        ("4x4 animal Skinny opening 3", 8),
        ("infinite animal El", 5),
        ("infinite line 3 rules weak", 5),
    ] {
        records.extend((0..6).map(|_| random_record(settings, most_moves, &mut random)));
    }
    records.retain(|record| record.ends_with(')'));
    let records = records.join("\n");

    for options in [&[][..], &["--last-move"]] {
        let english = explained(&records, options);
        let japanese =
            kifu_in(ROOT, &[&["explain", "-", "--lang", "ja"], options].concat(), &records);
        assert_eq!(kifu_in(ROOT, &["check", "-"], &japanese.out).status, 0);
        for record in english.split("\n\n").chain(japanese.out.split("\n\n")) {
            assert!(record.lines().count() <= SCREEN && record.contains("expect"), "{record}");
        }
        let has_kana = |comment: &str| comment.contains(|c| ('ぁ'..='ん').contains(&c));
        let comments = |text: &str| {
            let comments = text.lines().filter_map(|line| line.split_once("# "));
            Vec::from_iter(comments.map(|(_, comment)| comment.to_owned()))
        };
        assert!(
            comments(&english).iter().all(|comment| !has_kana(comment) && comment.ends_with('.'))
        );
        assert!(comments(&japanese.out).iter().all(|comment| has_kana(comment)));
        assert!(comments(&japanese.out).len() > records.lines().count());
    }
}

#[test]
fn a_win_a_draw_and_a_mistake_read_well() {
    let win = explained(&format!("{NOUGHTS}; b2 b1"), &[]);
    let draw = explained(&format!("{NOUGHTS}; b2; goal draw"), &["--lang", "ja"]);
    let mistake = explained(&format!("{NOUGHTS}; b2 a1 c1 b1"), &["--last-move"]);
    insta::assert_snapshot!([win, draw, mistake].join("\n"));
}

#[test]
fn a_draw_gets_the_simplest_argument() {
    for (settings, argument) in [
        ("board 3x3 line 4", "expect placements 0"),
        ("animal Fatty", "expect blocked"),
        ("animal Fatty pairing \"><\"", "expect blocked"),
        ("animal P", "smaller animal Fatty"),
        ("board 5x5 line 5", "expect placements 12"),
        ("board 5x5 torus animal T", "three cells side by side"),
        ("board 4x4 klein animal L", "animal Skinny rules weak"),
        ("board 5x5 torus animal P", "By symmetry"),
        ("board 5x5 torus animal P; a1", "expect paired"),
        ("board 3x3 line 3", "main tries"),
        ("board 3x3 line 3; b2 a1 c1 a3 a2 c2 b1 b3 c3", "The board is full"),
    ] {
        let text = explained(&format!("game gttt {settings}"), &[]);
        assert!(text.contains(argument), "{text}");
    }
}

#[test]
fn any_problem_has_its_answer_explained() {
    for (problem, answer) in [
        ("b2 b1 a1 c3 a3; ask threats", "at a2 would complete a1 a2 a3"),
        ("ask placements", "= 8."),
        ("b2; ask paired", "expect paired ["),
        ("b2 b1; ask winner", "expect winner ●"),
        ("b2; ask at b2", "expect at b2 ●"),
        ("b2 b1; goal win in 3", "within 3 moves"),
        ("goal result ○; goal illegal b2", "expect result ○"),
    ] {
        let text = explained(&format!("{NOUGHTS}; {problem}"), &[]);
        assert!(
            text.contains(answer) && !text.contains("; ask") && !text.contains("; goal"),
            "{text}"
        );
    }
}

#[test]
fn what_cannot_be_explained_is_refused() {
    assert_eq!(kifu(&["explain", "-e", &format!("{NOUGHTS}; b2 b2")]).status, 1);
    assert_eq!(kifu(&["explain", "--last-move", "-e", NOUGHTS]).status, 2);
    let ran = kifu(&["explain", "--time", "0", "-e", "game quantum-reversi board 8x8"]);
    assert_eq!((ran.status, &*ran.out), (3, ""));
}

#[test]
fn a_false_claim_of_pairs_names_its_flaw() {
    for (claim, flaw) in [
        ("[a1-b1]", "the placement b1 c1 d1 is open to ●"),
        ("[b1-c1, c1-d1]", "c1 is in two pairs"),
        ("[b1-b1]", "only one cell"),
        ("[b1-c1, d1-e1]", "no cell e1"),
        ("no", "is [b1-c1], not no"),
    ] {
        let ran = kifu(&[
            "check",
            "-e",
            &format!("game gttt board 4x1 animal Tic; expect paired {claim}"),
        ]);
        assert!(ran.status == 1 && ran.err.contains(flaw), "{}", ran.transcript());
    }
}

#[test]
fn any_true_pairs_are_a_right_answer() {
    let problem = "game gttt board 3x1 animal Tic; ask paired";
    let answers = [("[a1-c1]", "1"), ("(2, 1)-(3, 1)", "1"), ("[]", "0"), ("no", "0")];
    for (answer, total) in answers {
        let folder = folder(&[("sheet.kifr", problem), ("a.txt", &format!("Q1 {answer}"))]);
        let ran = kifu_in(&folder, &["mark", "sheet.kifr", "a.txt", "--format", "json"], "");
        assert_eq!(ran.json()[0]["total"].to_string(), total, "{answer}");
    }
    // A number alone still means `turns`, though `placements` is a number too.
    assert_eq!(kifu(&["check", "-e", &format!("{NOUGHTS}; b2"), "--answer", "1"]).status, 0);
}

#[test]
fn figures_show_only_what_is_true() {
    let drawn = |statements: &str, file: &str| {
        let folder = folder(&[]);
        let record = format!("{NOUGHTS}; b2 b1 a1; {statements}");
        kifu_in(&folder, &["draw", "-e", &record, "-o", file], "");
        fs::read_to_string(folder.path().join(file)).unwrap()
    };
    let plain = drawn("", "a.svg");
    assert_ne!(drawn("expect threats [c3]", "a.svg"), plain);
    assert_eq!(drawn("show threats", "a.svg"), drawn("expect threats [c3]", "a.svg"));
    assert_eq!(drawn("expect threats [c1]", "a.svg"), plain);
    assert_eq!(drawn("expect paired []", "a.svg"), plain);
    assert!(drawn("expect paired [c1-c2, a3-c3]", "a.svg").contains(">A<"));
    assert!(drawn("try { c3 a3; expect threats [c1, a2] }", "a.html").contains("A cross marks"));
}

#[test]
fn the_repl_says_why_and_changes_nothing() {
    let typed = format!("{NOUGHTS}; b2; goal draw\n:why b1\na2\n:why last\n:undo\n:why\n:list");
    let ran = kifu_in(folder(&[]), &["repl"], typed);
    assert_eq!(ran.status, 0, "{}", ran.transcript());
    for said in ["`b1` is a mistake", "`a2` is a mistake", "The goal is for White not to lose."] {
        assert!(ran.out.contains(said), "{}", ran.out);
    }
    let (_, listed) = ran.out.rsplit_once("game gttt").unwrap();
    assert!(!listed.contains("expect"), "{listed}");
}

#[test]
fn a_punishment_is_replaced_unless_the_user_has_added_to_it() {
    let annotated = |record: &str| kifu(&["annotate", "-e", record]).out;
    let once = annotated(&format!("{NOUGHTS}\nb2\nb1\n"));
    assert!(once.contains("expect threats [c1, a2]"), "{once}");
    assert_eq!(annotated(&once.replace("}\nb1", "}\nc3")), format!("{NOUGHTS}\nb2\nc3\n"));
    for addition in ["  # I see", "; expect turns 4"] {
        let edited = once.replace("4. ○ c3", &format!("4. ○ c3{addition}"));
        assert!(annotated(&edited.replace("}\nb1", "}\nc3")).contains(addition));
    }
}
