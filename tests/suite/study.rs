//! `annotate`, `find`, `compose` and `solve --tree`.

use std::collections::BTreeSet;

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

fn annotated(record: &str, options: &[&str]) -> String {
    let ran = kifu(&[&["annotate", "-e", record], options].concat());
    assert!(ran.status == 0 && is_valid(&ran.out), "{}", ran.transcript());
    ran.out
}

/// A note on `b1`, in the words that saved records have.
const OLD_NOTE: &str =
    "# Mistake: 2. ○ b1 turns draw into ● in 3.\ntry { 2. ○ a1; expect best draw }";

#[test]
fn old_notes_go_when_a_move_is_corrected() {
    let old_notes = [
        OLD_NOTE,
        "# 悪手: 2. ○ b1 で、draw が ● in 3 になります。\ntry { 2. ○ a1; expect best draw }",
        "# Mistake: 2. W b1 turns draw into B in 3.\r\ntry {\r\n  2. W a1\r\n  expect best draw\r\n}",
        "# mistakes: moves 2, 4",
        "# no mistake was found; not all of moves 1 to 2 could be judged",
        "# 悪手: 2 手目。1 手目は判定できませんでした",
    ];
    for old in old_notes.into_iter().chain([&*old_notes.join("\n")]) {
        // After the second correction, the old variation is illegal.
        for [first, second] in [["b2", "c3"], ["a1", "b2"]] {
            let corrected = format!("{NOUGHTS}\n{first}\n{old}\n{second}\n");
            assert_eq!(annotated(&corrected, &[]), format!("{NOUGHTS}\n{first}\n{second}\n"));
        }
    }
}

#[test]
fn notes_change_their_language_in_every_game() {
    for record in [
        "game gttt board 3x3 line 3\nb2\nb1\nb3\n",
        "game pebble cells 3\n+1\n-1\nfor i in 1 to 2 { +1 -1 }\n",
        "game pebble-graph node a node turns(a)\n+a\n+turns\n-turns\n",
        "game quantum-reversi setup \"BWBW/WBWB/BW../WB..\"\n(c3, d3)\n(c3, d4)\n(c3, c4)\n(c3, d3)\n-> d3\n",
    ] {
        let english = annotated(record, &[]);
        let japanese = annotated(record, &["--lang", "ja"]);
        assert!(english.contains("# Mistake") && japanese.contains("# 悪手"), "{english}");
        assert_eq!(annotated(&english, &["--lang", "ja"]), japanese);
        assert_eq!(annotated(&japanese, &[]), english);
        assert_eq!(annotated(&annotated(record, &["--ascii"]), &[]), english);
    }
}

#[test]
fn wasted_turns_are_counted_in_the_total() {
    let game = "game pebble cells 3\n+1";
    let marked = annotated(&format!("{game}\n-1"), &[]);
    assert!(marked.contains("2. -1 raises the total from 5 to 7 turns."), "{marked}");
    // Saved records count the turns that are left.
    for saved in ["# Mistake: 2. -1 turns 4 into 6.", "# 悪手: 2. -1 で、4 が 6 になります。"]
    {
        let saved = format!("{game}\n{saved}\ntry {{ 2. A 1; expect best 3 }}\n-1");
        assert_eq!(annotated(&saved, &[]), marked);
    }
    assert_eq!(annotated(&marked.replace("\n-1", "\n+2"), &[]), format!("{game}\n+2\n"));

    let marked = annotated("game pebble cells 8 pebbles 4\nbennett(2, 3)", &[]);
    assert!(marked.contains("raises the total from 25 to 27 turns.\nbennett"), "{marked}");
    let corrected = annotated(&marked.replace("bennett(2, 3)", "+1"), &[]);
    assert_eq!(corrected, "game pebble cells 8 pebbles 4\n+1\n");
}

#[test]
fn what_the_user_wrote_stays() {
    let (comment, variation) = OLD_NOTE.split_once('\n').unwrap();
    let longer = "try { 2. ○ a1; expect best draw; c3 }";
    let worse = "try { 2. ○ a2; expect best ● in 3 }";
    let unnumbered = "try { a1; expect best draw }";
    let cases = [
        (format!("{OLD_NOTE}  # I see"), "# I see".to_owned()),
        (format!("{comment}\n# I see\n{variation}"), "# I see".to_owned()),
        (format!("{comment} I see.\n{variation}"), format!("{comment} I see.")),
        (format!("{comment}\n{longer}"), longer.to_owned()),
        (format!("{comment}\n{unnumbered}"), unnumbered.to_owned()),
        (format!("{comment}\n{worse}\n{variation}"), worse.to_owned()),
        (format!("{OLD_NOTE}\n{variation}"), variation.to_owned()),
    ];
    let unchanged = [
        variation,
        "# Mistake: b1 turns draw into ● in 3.",
        "# Mistake: 2. ○ b1 turns a win into a mess.",
        "# mistakes: moves that I regret",
        "# no mistake was found",
    ];
    let unchanged = unchanged.map(|own| (own.to_owned(), own.to_owned()));
    for (notes, own) in cases.into_iter().chain(unchanged) {
        let record = |middle: &str, last: &str| format!("{NOUGHTS}\nb2\n{middle}\n{last}\n");
        assert_eq!(annotated(&record(&notes, "c3"), &[]), record(&own, "c3"));
        let once = annotated(&record(&notes, "b1"), &[]);
        assert!(once.contains(&own) && once.contains(variation), "{once}");
        assert_eq!((once.matches(comment).count(), annotated(&once, &[])), (1, once));
    }
}

#[test]
fn an_error_below_an_old_note_keeps_its_line() {
    let record = format!("{NOUGHTS}\nb2\n{OLD_NOTE}\nb2");
    let report = &kifu(&["annotate", "--format", "json", "-e", &record]).json()[0];
    assert_eq!(report["diagnostics"][0]["line"], 5);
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

/// The sheet of four problems that `template` gives, which must not depend on the threads.
fn four_problems(template: &str) -> String {
    let compose = |threads| {
        kifu(&["compose", "-e", template, "--count", "4", "--seed", "1", "--threads", threads])
    };
    let ran = compose("2");
    assert_eq!((ran.status, &*ran.err), (0, ""), "{template}");
    assert_eq!(ran.out, compose("1").out);
    ran.out
}

/// The last line of each model answer to a sheet, which must be a valid record.
fn model_answers(sheet: &str) -> Vec<String> {
    let solved = kifu(&["solve", "-e", sheet]).out;
    assert!(is_valid(&solved), "{solved}");
    solved.split("\n\n").map(|record| record.lines().last().unwrap().to_owned()).collect()
}

#[test]
fn every_ask_is_composed_with_answers_that_differ() {
    for template in [
        "game quantum-reversi; ask score",
        "game quantum-reversi; ask best",
        "game gttt board 3x3 line 3; ask best-moves",
        "game pebble cells 8 pebbles 4; ask best",
        "game pebble cells 1000 pebbles 11; ask best",
        "game pebble cells 8; ask board",
        "game pebble-graph graph path 5 pebbles 3 ghosts 2; ask best",
    ] {
        let answers = model_answers(&four_problems(template));
        assert_eq!(BTreeSet::from_iter(&answers).len(), 4, "{template}: {answers:?}");
    }
    let ran = kifu(&["compose", "-e", "game pebble cells 9 pebbles 4; ask best", "--count", "2"]);
    assert!(ran.status == 0 && ran.err.contains("the same value"), "{}", ran.err);
}

#[test]
fn clearings_are_composed_on_the_way_and_from_easy_to_hard() {
    for game in ["pebble cells 8 pebbles 4", "pebble-graph graph pyramid 3 pebbles 5"] {
        let sheet = four_problems(&format!("game {game}; goal optimal; goal by-hand"));
        assert_eq!(model_answers(&sheet).len(), 4);
        let asked = sheet.replace("goal optimal\ngoal by-hand", "ask best");
        let turns_left = |answer: &String| answer["expect best ".len()..].parse::<u64>().unwrap();
        let turns = Vec::from_iter(model_answers(&asked).iter().map(turns_left));
        assert!(turns[0] >= 3 && turns.is_sorted_by(|easier, harder| easier < harder), "{turns:?}");
    }
}

#[test]
fn composed_problems_take_the_templates_title() {
    let sheet = four_problems(r#"game pebble title "A \"B\"" cells 8; +1; ask best"#);
    assert!(is_valid(&sheet));
    let titles = Vec::from_iter(sheet.lines().filter(|line| line.starts_with("title")));
    assert_eq!(titles, [1, 2, 3, 4].map(|number| format!(r#"title "A \"B\", no. {number}""#)));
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
