//! `kifu mark` on a whole class.

use std::fs;

use crate::program::{folder, kifu_in};

const PROBLEMS: &str = "game pebble cells 2 title \"Two cells\" points 2; goal result cleared
game gttt board 3x3 line 3; b2; goal draw
game pebble cells 4 pebbles 3; ask best";

/// Each row's student and points, such as `a 2 0 1`.
fn marks(files: &[(&str, &str)], options: &[&str]) -> Vec<String> {
    let folder = folder(&[files, &[("p.kifr", PROBLEMS)]].concat());
    let ran =
        kifu_in(&folder, &[&["mark", "p.kifr", ".", "--format", "json"], options].concat(), "");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let row = |row: &serde_json::Value| {
        format!("{} {} {} {}", row["student"].as_str().unwrap(), row["Q1"], row["Q2"], row["Q3"])
    };
    ran.json().iter().map(row).collect()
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
    ];
    assert_eq!(marks(&files, &[]), ["a 2 0 1", "b 0 1 1", "生徒 一 0 1 0"]);
}

#[test]
fn a_form_is_read_with_any_separator() {
    for separator in [",", ";", "\t"] {
        let form = "||\nTime|Name|Two cells|問3 (best)\n|||\n9:00|a|\"+1 +2\n-1\"|9\n9:05|b||8\n"
            .replace('|', separator);
        assert_eq!(marks(&[("form.csv", &form)], &[]), ["a 2 0 1", "b 0 0 0"]);
    }
}

#[test]
fn nobody_vanishes_and_nobody_is_counted_twice() {
    let files = [
        ("roster.txt", "c\nB b\na\n"),
        ("a.jpg", "\0\0\0JFIF\0"),
        ("1.txt", "name b B\nQ1 +1 +2 -1\nQ3 9"),
        ("2.txt", "name b B\nQ2 a1\nQ3 9"),
    ];
    assert_eq!(marks(&files, &["--roster", "roster.txt"]), ["c 0 0 0", "B b 2 1 0", "a 0 0 0"]);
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
