use std::collections::BTreeSet;

use serde_json::json;

use crate::program::{ROOT, command, folder, kifu, kifu_in};

const PROBLEM: &str = "examples/quantum-reversi/problem.kifr";

#[test]
fn json_keys() {
    let ran = kifu(&[
        "run",
        "--format",
        "json",
        "-e",
        "stray\ngame quantum-reversi tag by \"me\"\n(a1, b1); show at a1; expect turns 2",
    ]);
    insta::assert_snapshot!(ran.transcript());
}

#[test]
fn the_first_exit_status_that_applies() {
    let (undecided, invalid) =
        ("game gttt animal Snaky; expect best ●", "game pebble cells 1; B 0");
    assert_eq!(kifu(&["check", PROBLEM]).status, 0);
    assert_eq!(kifu(&["check", "--time", "0", PROBLEM, "-e", undecided]).status, 3);
    assert_eq!(kifu(&["check", "--time", "0", "-e", invalid, "-e", undecided]).status, 1);
    let ran = kifu(&["check", "missing.kifr", PROBLEM, "-e", invalid]);
    assert_eq!(
        (ran.status, ran.out.lines().last()),
        (2, Some("2 records, 1 valid, 1 invalid, 1 file unreadable"))
    );
    assert_eq!(kifu(&["check", PROBLEM, "--record", "2"]).status, 2);
}

#[test]
fn folders_are_read_in_name_order_and_other_files_are_counted() {
    let record = "game pebble cells 1";
    let ran = kifu_in(
        folder(&[("d/b/x.kifr", record), ("d/a.KIFR", record), ("d/notes.txt", "")]),
        &["check", "d"],
        "",
    );
    let names: Vec<_> =
        ran.out.lines().map(|line| line.split(':').next().unwrap().replace('\\', "/")).collect();
    assert_eq!(names, ["d/a.KIFR", "d/b/x.kifr", "2 records, 2 valid, 1 other file skipped"]);
}

#[test]
fn every_encoding_reads_alike() {
    let text = "game quantum-reversi title \"量子石を置きます\"\r\n1. ● (a1, b4)\r\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(to_bytes).collect::<Vec<_>>()
    };
    let legacy = [encoding_rs::SHIFT_JIS, encoding_rs::EUC_JP, encoding_rs::ISO_2022_JP]
        .map(|encoding| encoding.encode(text).0.into_owned());
    for (index, bytes) in
        [format!("\u{FEFF}{text}").into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
            .into_iter()
            .chain(legacy)
            .enumerate()
    {
        let record = kifu_in(ROOT, &["check", "--format", "json", "-"], bytes).json().remove(0);
        assert_eq!(
            (&record["title"], &record["facts"]["turns"]),
            (&json!("量子石を置きます"), &json!(1))
        );
        assert_eq!(record["diagnostics"][0]["code"] == "notice::encoding", index >= 3);
    }
}

#[test]
fn short_japanese_files_are_read_rightly() {
    for (text, title) in [
        ("game pebble cells 1 title \"山田\"", json!("山田")),
        ("game gttt line 3; ● a1 ○ a2", json!(null)),
    ] {
        for encoding in [encoding_rs::SHIFT_JIS, encoding_rs::EUC_JP] {
            let record =
                kifu_in(ROOT, &["check", "--format", "json", "-"], encoding.encode(text).0)
                    .json()
                    .remove(0);
            assert_eq!(
                (&record["valid"], &record["title"]),
                (&json!(true), &title),
                "{encoding:?}"
            );
        }
    }
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let text: String = (1..4000)
        .map(|n| format!("game pebble cells {n}\n+1 +2\nexpect turns {}\n", n % 7))
        .collect();
    let [one, four] = ["1", "4"]
        .map(|threads| kifu_in(ROOT, &["check", "--threads", threads, "-"], &text).transcript());
    assert!(one == four && one.contains("3999 records, 572 valid, 3427 invalid"));
}

#[test]
fn colour_is_only_where_it_is_wanted() {
    assert!(!kifu(&["run", PROBLEM]).out.contains('\x1b'));
    assert!(kifu(&["run", PROBLEM, "--color", "always"]).out.contains('\x1b'));
    assert!(kifu(&["run", "--ascii", "-e", "game pebble cells 2; +1 +1"]).transcript().is_ascii());
}

#[test]
fn exports() {
    let moves = kifu(&[
        "export",
        "--to",
        "moves",
        "-e",
        "game pebble cells 2 title \"t\"; bennett(2, 1); try { +1 }",
    ]);
    assert_eq!(moves.out, "game pebble cells 2 title \"t\"\n1. A 0\n2. A 1\n3. B 0\n");
    insta::assert_snapshot!(
        kifu(&["export", "--to", "pg", "-e", "game gttt board 3x2 animal El; a1 b2 c1"]).out
    );
}

#[test]
fn the_help_groups_every_command_and_each_has_an_example() {
    let help = kifu(&["--help"]).out;
    let (groups, _) = help.split_once("\nOptions:").unwrap();
    let listed = groups.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let listed = BTreeSet::from_iter(listed);
    let script = kifu(&["completions", "fish"]).out;
    let offered = script.lines().filter(|line| line.contains("needs_command\" -f -a"));
    let offered = offered
        .filter_map(|line| line.split('"').nth(3))
        .filter(|name| !["job", "help"].contains(name));
    assert_eq!(listed, offered.collect());
    assert!(groups.contains("Teach:\n  compose "), "{help}");
    for command in listed {
        assert!(kifu(&[command, "--help"]).out.contains("Example"), "{command}");
    }
    assert!(kifu(&["completions", "bash"]).out.contains("--against"));
}

#[test]
fn help_is_in_the_users_language() {
    let help = |arguments: &[&str], locale: [&str; 3]| {
        let mut call = command(ROOT);
        call.args(arguments)
            .envs(["LANGUAGE", "LC_ALL", "LANG"].into_iter().zip(locale))
            .env("CLICOLOR_FORCE", "1");
        String::from_utf8(call.env_remove("LC_MESSAGES").output().unwrap().stdout).unwrap()
    };
    let japanese = help(&["table", "gttt", "--help", "--lang=ja", "--color", "never"], [""; 3]);
    assert!(
        japanese.contains("使い方: kifu table gttt") && japanese.contains("[既定: 60]"),
        "{japanese}"
    );
    assert!(
        !["\x1b", "Options", "Print help", "default"].iter().any(|word| japanese.contains(word)),
        "{japanese}"
    );
    assert!(help(&["--help"], [""; 3]).contains('\x1b'));
    if cfg!(target_os = "linux") {
        let locales = [
            ["fr:ja:en", "", "fr_FR.UTF-8"],
            ["ja", "C", ""],
            ["", "", "ja_JP.UTF-8"],
            ["jam", "", ""],
        ];
        assert_eq!(
            locales.map(|locale| help(&["--help"], locale).contains("棋譜")),
            [true, false, true, false]
        );
    }
}

#[test]
fn a_legend_names_no_colour_that_could_be_a_sign() {
    assert!(
        kifu(&["table", "gttt", "--boards", "3x3", "--ascii"])
            .out
            .contains("W: a win for the first player")
    );
}
