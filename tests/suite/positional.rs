//! Positional games: their settings, the `.pg` format, and the tools that they share.

use crate::program::{ROOT, folder, kifu, kifu_in};

const HEX: &str = "examples/positional/hex.kifr";

fn holds(record: &str) {
    let ran = kifu_in(ROOT, &["check", "-"], record);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{record}");
}

fn import(pg: &str) -> crate::program::Ran {
    kifu_in(ROOT, &["import", "-"], pg)
}

#[test]
fn a_set_is_for_the_players_that_it_names() {
    let game = "game positional set ● [a1, b1] set ○ [a2, b2] set [c1, c2]\n";
    holds(&format!("{game} a2 a1 b2 b1; expect result open; c1 c2; expect result draw"));
    holds(&format!("{game} a1 a2 c1 b2; expect result ○; expect illegal b1"));
    holds(&format!("{game} setup [○ c1, ○ c2]; expect result ○; expect board [○ c2, ○ c1]"));
    holds(&format!("{game} rules avoid; a1 a2 b1; expect result ○; expect best ○"));
    holds(
        "game positional rules weak set [a1, b1] cells [a1, b1, c1, d1]; c1 a1 d1 b1; expect result draw",
    );
    holds(
        "game positional set [B2, W1] set [black1, set2]; B B2 W W1; expect at B2 ●; expect sets 2",
    );
}

#[test]
fn turns_may_differ_between_the_players_in_either_game() {
    for game in ["positional set [a1, a2, a3, b1, b2, b3, c1]", "gttt board 3x3 line 3"] {
        holds(&format!("game {game} stones ● 1 ○ 2; ● a1 ○ a2 ○ b1 ● a3 ○ b2; expect next ○"));
        holds(&format!("game {game} stones ○ 2 ● 1 first ○; ○ a1 ○ a2 ● b1; expect next ○"));
        holds(&format!("game {game} stones ● 2 ○ 3 opening 1; ● a1 ○ a2 ○ b1 ○ b3; expect next ●"));
    }
}

#[test]
fn the_centre_is_the_only_draw_of_misere_noughts_and_crosses() {
    holds("game gttt board 3x3 line 3 rules avoid; expect best draw; expect best-moves [b2]");
}

#[test]
fn mistakes_in_the_settings_are_named() {
    let mistakes = [
        "",
        "set []",
        "set [top, a1]",
        "set [1, 2]",
        "set [a1, a1]",
        "set [● a1]",
        "set [a1-a2]",
        "set a1 a2",
        "cells [a1] set [a2]",
        "set ○ [a1] rules weak",
        "set [a1] stones ● 0 ○ 1",
        "set [a1] setup [a1]",
        "set [a1, a2] setup [● a1, ○ a1]",
        "set [a1] set [a2] setup [● a1, ○ a2]",
        "set [a1, a2] place a1 (0, 0)",
        "set [a1, a2] place a1 (0, 0) place a2 (0, 0)",
        "set [a1] place a1 (0, 2000)",
        "set [a1] tiling hexagon",
        "set [a1, a2]; a3",
        "set [a1, a2] rules avoid; show threats",
        "set [a1, a2] rules avoid; goal win in 2",
    ];
    let first_line = |settings| {
        let ran = kifu(&["check", "-e", &format!("game positional {settings}")]);
        assert_eq!(ran.status, 1, "{settings}");
        format!("{settings}\n    {}", ran.err.lines().next().unwrap())
    };
    insta::assert_snapshot!(mistakes.map(first_line).join("\n"));
}

#[test]
fn a_large_game_is_read_and_its_short_win_is_found() {
    let mut record = String::from("game positional set ● [v0, v1] set ● [v0, v2]\n");
    for index in 0..20_000 {
        let cells = [index % 211, 211 + index % 223, 434 + index % 227];
        record += &format!("set [v{}, v{}, v{}, w1]\n", cells[0], cells[1], cells[2]);
    }
    holds(&format!("{record}expect sets 20002; expect best ● in 2"));
    let ran = kifu_in(ROOT, &["check", "-"], format!("{record}w1 v0; expect best draw"));
    assert!(ran.status == 3 && ran.err.contains("256 cells"), "{}", ran.err);

    let cells = Vec::from_iter((0..4097).map(|cell| format!("v{cell}")));
    let ran =
        kifu_in(ROOT, &["check", "-"], format!("game positional cells [{}]", cells.join(", ")));
    assert!(ran.err.contains("limit::setting") && ran.err.contains("4096"), "{}", ran.err);
}

#[test]
fn a_pg_file_becomes_a_record_with_its_question() {
    let pg = "% A made-up game.\r\n#version\r\n1.0\r\n#times\r\nt1 t2 t3 t4 t5\r\n#blackturns\r\nt2 t3 t5\r\n\
              #positions\r\n1 2 top c1 x9\r\n#blackwins\r\n1 2 % a comment\r\ntop c1\r\n#whitewins\r\n2 1\r\n\
              #whiteinitials\r\nx9\r\n#firstmoves\r\n1 top\r\n";
    let ran = import(pg);
    insta::assert_snapshot!(ran.transcript());
    holds(&ran.out);
}

#[test]
fn an_exported_game_comes_back_with_the_same_turns() {
    let game =
        "game positional set [a1, a2, a3] set ● [b1, b2, b3] set ○ [c1, c2, c3] set [a1, b2, c3]";
    for turns in ["", "first ○", "stones 2 opening 1", "stones ● 1 ○ 2", "stones ● 3 ○ 1; a1"]
    {
        let pg = kifu(&["export", "--to", "pg", "-e", &format!("{game} {turns}")]).out;
        let again = kifu_in(ROOT, &["export", "--to", "pg", "-"], import(&pg).out);
        assert_eq!(again.out, pg, "{turns}");
    }
    assert_eq!(kifu(&["export", "--to", "pg", "-e", &format!("{game} rules avoid")]).status, 2);
}

#[test]
fn mistakes_in_a_pg_file_are_named() {
    let cells = "#positions\na1 a2\n";
    let times = "#times\nt1 t2\n#blackturns\nt1\n";
    let mistakes = [
        format!("{cells}#times\nt1 t2 t3 t4 t5 t6\n#blackturns\nt1 t3 t5 t6\n"),
        format!("{cells}#times\nt1\n#blackturns\nt2\n"),
        format!("{cells}{times}#blackwins\na1 a3\n"),
        format!("{cells}{times}#blackwin\na1\n"),
        format!("{cells}{times}#blackinitials\na1\n#whiteinitials\na1\n"),
        format!("hello\n{cells}{times}"),
        format!("{cells}a1\n{times}"),
        cells.to_owned(),
        times.to_owned(),
    ];
    let first_lines = |pg: String| {
        let ran = import(&pg);
        assert_eq!((ran.status, ran.out.as_str()), (1, ""), "{pg}");
        ran.err.lines().take(2).collect::<Vec<_>>().join("\n")
    };
    insta::assert_snapshot!(mistakes.map(first_lines).join("\n"));
}

#[test]
fn the_repl_takes_a_set_as_a_setting_and_not_as_a_command() {
    let typed = "game positional\nset [a1, b1]\nset [a1, c1]\nplace a1 (1, 1)\nplace b1 (2, 1)\n\
                 place c1 (1, 2)\na1\n:set set ○ [b1, c1]\nshow sets\nshow best";
    let ran = kifu_in(ROOT, &["repl"], typed);
    assert_eq!(ran.status, 0, "{}", ran.transcript());
    assert!(ran.out.contains("sets: 3") && ran.out.contains("best: ● in 1"), "{}", ran.out);
}

#[test]
fn a_proof_serves_a_record_that_lists_the_game_in_another_order() {
    let folder = folder(&[]);
    let run = |arguments: &[&str]| kifu_in(&folder, arguments, "");
    let game =
        "game positional set [a1, b1, c1] set [a1, a2, b2] set [b1, b2, c2] set [a1, b1, b2]";
    assert_eq!(run(&["solve", "-e", game, "--proof", "a.proof"]).status, 0);
    assert!(run(&["verify", "a.proof"]).out.contains("6 cells and 4 sets that it lists: a draw"));
    assert_eq!(run(&["draw", "a.proof", "-o", "a.svg"]).status, 0);

    let same = "game positional cells [c2, b2, a2, c1, b1, a1]
                set [b2, b1, a1] set [c2, b2, b1] set [a1, a2, b2] set [c1, b1, a1]";
    let explained = |record: &str| run(&["explain", "-e", record, "--using", "a.proof"]).out;
    assert!(explained(same).contains("By the proof"));
    assert!(!explained(&format!("{same} set ○ [a2, c2]")).contains("By the proof"));
}

#[test]
#[ignore = "slow"]
fn an_explanation_can_be_checked() {
    for example in ["hex", "sim", "qubic", "fano"] {
        let ran = kifu(&["explain", &format!("examples/positional/{example}.kifr")]);
        assert_eq!(ran.status, 0, "{}", ran.transcript());
        holds(&ran.out);
    }
}

#[test]
fn an_answer_is_marked_and_a_handout_lists_the_sets() {
    let folder = folder(&[("ann.txt", "1. b3"), ("bob.txt", "1. c3")]);
    let problem = format!("{ROOT}/{HEX}");
    let ran = kifu_in(&folder, &["mark", &problem, "ann.txt", "bob.txt"], "");
    insta::assert_snapshot!(ran.transcript());

    let record = "game positional set [a1, b1] set ○ [a1, c1]; ask best";
    assert_eq!(kifu_in(&folder, &["draw", "-e", record, "-o", "a.svg"], "").status, 0);
    let sheet = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(sheet.contains("[a1,") && sheet.contains("c1]"), "{sheet}");
}
