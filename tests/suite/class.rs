//! `kifu mark` on a whole class: files, names and answers that are sent twice.

use std::fs;
use std::path::Path;

use crate::program::{Ran, folder, kifu_in};

pub const PROBLEMS: &str = "game pebble cells 2 title \"Two cells\" points 2; goal result cleared
game gttt board 3x3 line 3; b2; goal draw
game pebble cells 4 pebbles 3; ask best";

/// Marks all the files of a folder.
pub fn mark_in(folder: &Path, options: &[&str]) -> Ran {
    fs::write(folder.join("p.kifr"), PROBLEMS).unwrap();
    kifu_in(folder, &[&["mark", "p.kifr", ".", "--format", "json"], options].concat(), "")
}

pub fn mark(files: &[(&str, &str)], options: &[&str]) -> Ran {
    mark_in(folder(files).path(), options)
}

/// Each row's student and points, such as `a 2 0 1`.
pub fn rows(ran: &Ran) -> Vec<String> {
    assert_eq!(ran.status, 0, "{}", ran.err);
    let row = |row: &serde_json::Value| {
        format!("{} {} {} {}", row["student"].as_str().unwrap(), row["Q1"], row["Q2"], row["Q3"])
    };
    ran.json().iter().map(row).collect()
}

pub fn marks(files: &[(&str, &str)], options: &[&str]) -> Vec<String> {
    rows(&mark(files, options))
}

pub fn assert_says(ran: &Ran, parts: &[&str]) {
    for part in parts {
        assert!(ran.err.contains(part), "{part:?} is not in:\n{}", ran.err);
    }
}

#[test]
fn each_problem_is_marked_alone_in_any_order() {
    let files = [
        ("a.txt", "問題３：９\r\nq1. +1 +2\r\n-1\r\n"),
        (
            "b.kifr",
            "game pebble cells 4 pebbles 3; expect best 9\ngame gttt board 3x3 line 3; b2 c3",
        ),
        ("c", "氏名：生徒 一\nQ1 ???\nQ2 a1"),
        ("d.md", "```\n**Question 1:** +1 +2\u{200B} -1\n第2問 a1\n【問3】９手\n```"),
        ("e.txt", "name e Q1 +1 +2 -1 Q2 a1 Q3 9 Sent from my phone"),
    ];
    assert_eq!(marks(&files, &[]), ["a 2 0 1", "b 0 1 1", "生徒 一 0 1 0", "d 2 1 1", "e 2 1 1"]);
}

#[test]
fn nobody_vanishes_and_nobody_is_counted_twice() {
    let files = [
        ("roster.txt", "c\nB b\na\n"),
        ("a.jpg", "\0\0\0JFIF\0"),
        ("1.txt", "name b B\nQ1 +1 +2 -1\nQ3 9"),
        ("2.txt", "name b B\nQ2 a1\nQ3 9 turns"),
        ("copy.kifr", PROBLEMS),
        ("pasted.txt", "name x\nQ3 9\nname y\nQ3 8\n"),
    ];
    let ran = mark(&files, &["--roster", "roster.txt"]);
    assert_eq!(rows(&ran), ["c 0 0 0", "B b 2 1 1", "a 0 0 0", "copy 0 0 0", "x 0 0 1", "y 0 0 0"]);
    assert_says(&ran, &["not on the roster: copy, x, y", "passed over: ./p.kifr, ./roster.txt"]);
}

#[test]
fn a_name_is_the_same_however_it_was_typed() {
    let roster = "学生 ぎ\nガクセイ　イチ\nAda Byron\n";
    let files = [
        ("roster.txt", roster),
        ("学生_き\u{3099}.txt", "Q3 9"),
        ("1.txt", "氏名 ｶﾞｸｾｲ\u{200B}ｲﾁ\nQ3 9"),
        ("2.txt", "Name: BYRON, Ａｄａ\nQ3 9"),
    ];
    assert_eq!(
        marks(&files, &["--roster", "roster.txt"]),
        ["学生 ぎ 0 0 1", "ガクセイ　イチ 0 0 1", "Ada Byron 0 0 1"]
    );
}

#[test]
fn a_folder_names_the_student_if_it_is_moodles_or_on_the_roster() {
    let files = [
        ("roster.csv", "姓,名\n学生,甲\n学生,乙\n学生,丙\n"),
        ("甲 学生_17_assignsubmission_file_/answers.txt", "name Kou\nQ3 9"),
        ("学生 乙/week 1/answers.txt", "Q2 a1"),
        ("学生 丙_19_assignsubmission_file_answers.txt", "Q1 +1 +2 -1"),
        ("x/answers.txt", "Q3 9"),
        ("y/answers.txt", "Q3 8"),
    ];
    let ran = mark(&files, &["--roster", "roster.csv"]);
    assert_eq!(
        rows(&ran),
        ["学生 甲 0 0 1", "学生 乙 0 1 0", "学生 丙 2 0 0", "answers 0 0 1", "answers 0 0 0"]
    );
    assert_says(&ran, &["`姓` and `名`", "the folder for 3 files", "signed Kou", "in 2 folders"]);
}

#[test]
fn namesakes_are_told_apart_by_their_ids() {
    let roster = ("roster.csv", "id,name\n0012,A\n0345,A\n0400,A\n0500,Bea\n");
    let form = ("form.csv", "name,Student ID,Q3\nA,345,8\nA,12,9\nBee,500,9\n");
    let file = ("a.txt", "name A\nid 0012\nQ2 a1");
    let ran = mark(&[roster, form, file], &["--roster", "roster.csv"]);
    assert_eq!(rows(&ran), ["A 0 1 1", "A 0 0 0", "A 0 0 0", "Bea 0 0 1"]);
    assert_eq!(ran.json()[2]["Q3 note"], "nothing was handed in");
    assert_says(&ran, &["Bee is not on the roster, but has the id of Bea"]);

    let ran = mark(&[form], &[]);
    assert_eq!(rows(&ran), ["A 0 0 0", "A 0 0 1", "Bee 0 0 1"]);
    assert_says(&ran, &["A appears with 2 different ids"]);

    let folder = folder(&[form, ("p.kifr", PROBLEMS), ("class.csv", "Student ID,name\n4,Bee\n")]);
    let ran = kifu_in(&folder, &["mark", "p.kifr", "form.csv", "--roster", "class.csv"], "");
    assert!(ran.out.contains("A (345), Q3: `best` is not `8`"), "{}", ran.out);
    assert_says(&ran, &["Bee gave another id"]);
}

#[test]
fn a_namesakes_row_and_file_are_both_marked() {
    let roster = ("roster.csv", "id,name\n10012,A\n10345,A\n");
    let form = ("form.csv", "name,Student ID,Q3\nA,10345,9\n");
    let ran = mark(&[roster, form, ("10345.txt", "Q2 a1")], &["--roster", "roster.csv"]);
    assert_eq!(rows(&ran), ["A 0 0 0", "A 0 1 1"]);
}

#[test]
fn namesakes_with_no_ids_keep_their_marks_and_are_named() {
    let form = ("form.csv", "name,Q3\nA,9\nA,8\n");
    for (roster, wanted) in [
        ("A\nA\n", &["A 0 0 1", "A 0 0 0"][..]),
        ("1,A\n2,A\n", &["A 0 0 0", "A 0 0 0", "A 0 0 1", "A 0 0 0"]),
    ] {
        let ran = mark(&[form, ("roster.txt", roster)], &["--roster", "roster.txt"]);
        assert_eq!(rows(&ran), wanted);
        assert_says(&ran, &["2 students called A, and nothing tells them apart"]);
    }
}

#[test]
fn one_answer_sent_twice_counts_once_and_two_need_latest() {
    let form = "Timestamp,name,Q1,Q3
2026/12/01 1:00:00 PM,a,+1 +2 -1,9
2026/12/01 9:00:00 AM,a,A 0 A 1 B 0,8
2026/12/01 9:00:00 AM,b,+1,I don't know
2026/12/01 9:05:00 AM,b,,nine";
    let ran = mark(&[("form.csv", form)], &[]);
    assert_eq!(rows(&ran), ["a 2 0 0", "b 0 0 1"]);
    assert_says(&ran, &["Q3 has different answers from a, which earn nothing; `--latest`"]);
    assert_says(&ran, &["nothing to tell namesakes apart, and is taken for one student: a, b"]);
    assert_eq!(marks(&[("form.csv", form)], &["--latest"]), ["a 2 0 1", "b 0 0 1"]);
}

#[test]
fn the_later_file_is_the_one_that_was_changed_later() {
    let folder = folder(&[("1.txt", "name a\nQ3 9"), ("2.txt", "name a\nQ3 8")]);
    let earlier = fs::File::options().write(true).open(folder.path().join("2.txt")).unwrap();
    earlier.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
    assert_eq!(rows(&mark_in(folder.path(), &["--latest"])), ["a 0 0 1"]);
}

#[test]
fn a_sign_off_costs_nothing_but_a_second_answer_does() {
    let sign_offs = [
        "\n\nSent from my iPhone 15",
        "\nThanks,\nWalter White (class 3B)\ns2026012",
        "です。よろしくお願いします。\n2年3組 黒田",
        "\n-- \nSorry, this is 2 days late.",
    ];
    for sign_off in sign_offs {
        let files = [
            ("a", &*format!("Dear teacher,\nQ3 9{sign_off}")),
            ("b", &*format!("Q1 +1 +2\n-1{sign_off}")),
            ("c", &*format!("Q2 a1{sign_off}")),
        ];
        assert_eq!(marks(&files, &[]), ["a 0 0 1", "b 2 0 0", "c 0 1 0"], "{sign_off}");
    }
    let record = "game pebble cells 4 pebbles 3\nexpect best 9\n\nSent from my phone";
    let ran = mark(&[("a", record)], &[]);
    assert_eq!(rows(&ran), ["a 0 0 1"]);
    assert_says(&ran, &["`Sent from my phone` is no part of an answer"]);

    let second_answers = [
        ("a", "Q3 9\n\n11"),
        ("b", "Q3 9\nThanks\nP.S. it could be 11"),
        ("c", "Q3 9\nやっぱり11かも"),
        ("d", "Q2 a1\nor maybe c3"),
    ];
    assert_eq!(marks(&second_answers, &[]), ["a 0 0 0", "b 0 0 0", "c 0 0 0", "d 0 0 0"]);
    assert_eq!(marks(&[("a", "Q3 9 # or 11")], &[]), ["a 0 0 0"]);
    assert_eq!(marks(&[("a", "Q3 9\nor maybe 19683")], &[]), ["a 0 0 0"]);
}

#[test]
fn the_text_sheet_ends_with_a_line_for_each_problem() {
    let form = "name,Q2,Q3\na,a1,9\nb,b1,8\nc,,7 turns\nd,c3,7\ne,,9 or 7\n";
    let folder = folder(&[("p.kifr", PROBLEMS), ("form.csv", form)]);
    let ran = kifu_in(&folder, &["mark", "p.kifr", "form.csv"], "");
    insta::assert_snapshot!(ran.transcript());
}

#[test]
fn an_endless_loop_is_stopped_but_a_long_answer_is_not() {
    let problems = "game pebble cells 2; goal result cleared";
    let endless = "for i in 1 to 1000000000000 { +1; -1 }";
    let folder = folder(&[("p.kifr", problems), ("a", endless)]);
    let ran = kifu_in(&folder, &["mark", "p.kifr", "a"], "");
    assert!(ran.status == 0 && ran.out.contains("may loop for ever"), "{}", ran.transcript());

    // This takes 3¹⁴ turns, and more steps than an answer usually may.
    let problems = "game pebble cells 16384 pebbles 15; goal result cleared";
    let folder = self::folder(&[("p.kifr", problems), ("a", "bennett(2, 14)")]);
    let ran = kifu_in(&folder, &["mark", "p.kifr", "a", "--format", "json"], "");
    assert_eq!(ran.json()[0]["Q1"], 1, "{}", ran.transcript());
}

#[test]
fn a_csv_file_is_safe_to_open_and_is_not_marked_the_next_time() {
    let folder = folder(&[("p.kifr", PROBLEMS), ("form.csv", "name,Q3,=A1\n=1+1,9,@x\n")]);
    for _ in 0..2 {
        assert_eq!(kifu_in(&folder, &["mark", "p.kifr", ".", "-o", "marks.csv"], "").status, 0);
        let sheet = fs::read_to_string(folder.path().join("marks.csv")).unwrap();
        assert_eq!(
            Vec::from_iter(sheet.lines()),
            [
                "\u{FEFF}student,Q1,Q2,Q3,total,Q1 note,Q2 note,Q3 note,file,'=A1",
                "'=1+1,0,0,1,1,no answer,no answer,,./form.csv,'@x",
            ]
        );
    }
}

#[test]
fn what_is_undecided_is_neither_right_nor_wrong() {
    let folder =
        folder(&[("p.kifr", "game quantum-reversi board 6x6; ask best"), ("a.txt", "draw")]);
    let ran = kifu_in(&folder, &["mark", "p.kifr", "a.txt", "--time", "0", "--format", "json"], "");
    assert!(ran.status == 3 && ran.json()[0]["Q1"].is_null(), "{}", ran.transcript());
}

#[test]
fn a_sheet_that_asks_nothing_marks_nobody() {
    let folder = folder(&[("p.kifr", "game pebble cells 1"), ("a.kifr", "game pebble cells 1")]);
    let ran = kifu_in(&folder, &["mark", "p.kifr", "a.kifr"], "");
    assert!(
        ran.status == 2 && ran.out.is_empty() && ran.err.contains("`ask` or `goal`"),
        "{}",
        ran.err
    );
    let ran = kifu_in(&folder, &["check", "a.kifr", "--against", "p.kifr"], "");
    assert!(ran.status == 0 && ran.err.contains("nothing"), "{}", ran.err);
}
