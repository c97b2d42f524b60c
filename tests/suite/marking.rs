use crate::program::{folder, kifu, kifu_in};

#[test]
fn an_answer_is_right_or_wrong_and_nothing_is_given_away() {
    let check =
        |answer| kifu(&["check", "examples/quantum-reversi/problem.kifr", "--answer", answer]);
    assert_eq!(
        ["score 8-5", "score 9-4", "scoer 1-1", "turns 9; (b1, a3)"]
            .map(|answer| check(answer).status),
        [0, 1, 2, 2]
    );
    assert!(!check("score 9-4").transcript().contains('8'));
    let own_claim = kifu(&[
        "check",
        "-e",
        "game pebble cells 9; bennett(3, 2); expect turns 1",
        "--answer",
        "turns 3",
    ]);
    assert!(own_claim.status == 1 && own_claim.err.contains("this claim does not hold"));
    assert!(!own_claim.transcript().contains("25"));
    assert_eq!(
        kifu(&["check", "-e", "game quantum-reversi; (a1, b1) (a1, b1)", "--answer", "score 2-2"])
            .status,
        2
    );
}

#[test]
fn no_answer_passes_by_changing_the_problem() {
    let problem = "game gttt board 3x3 animal El\nb2 a1\nexpect result ●\ngame pebble cells 1\nexpect optimal";
    let second = "\ngame pebble cells 1; +1";
    let answers = [
        (
            format!(
                "game gttt animal \"XX/.X\" board 3x3 title \"mine\"; (2, 2) a1 c2 b1 c3{second}"
            ),
            "valid",
        ),
        (format!("game gttt board 3x3 animal El rules weak; b2 a1 c2 b1 c3{second}"), "settings"),
        (format!("game gttt board 3x3 animal El; b2 a3 c2 b1 c3{second}"), "must begin"),
        (
            format!("game gttt board 3x3 animal El; b2 a1 try {{ c2 b1 c3 }}{second}"),
            "expect result",
        ),
        ("game gttt board 3x3 animal El; b2 a1 c2 b1 c3".to_owned(), "ends after 1"),
        (format!("game gttt board 3x3 animal El; b2 a1 c2 b1 c3{second}{second}"), "number 3"),
        (String::new(), "no record"),
    ];
    for (answer, reason) in answers {
        let ran = kifu_in(
            folder(&[("p.kifr", problem)]),
            &["check", "-", "--against", "p.kifr", "--format", "csv"],
            &answer,
        );
        assert!(
            ran.out.contains(reason) && ran.status == i32::from(reason != "valid"),
            "{answer}\n{}",
            ran.out
        );
    }
}

#[test]
fn no_cell_of_the_sheet_is_a_formula() {
    let folder = folder(&[("=1.kifr", "game pebble cells 1 title \" @SUM(A1), \\\"x\\\"\"")]);
    let sheet = kifu_in(folder, &["check", "=1.kifr", "./-gone.kifr", "--format", "csv"], "").out;
    assert_eq!(sheet.lines().nth(1), Some("'=1.kifr,1,\"' @SUM(A1), \"\"x\"\"\",valid,"));
    assert!(sheet.lines().nth(2).unwrap().contains("unreadable"));
}

#[test]
fn an_answer_is_read_in_ordinary_words_as_mark_reads_it() {
    let noughts = "game gttt board 3x3 line 3; b2 b1";
    let pebbles = "game pebble cells 8 pebbles 4";
    for (record, answer, status) in [
        ("game quantum-reversi", "2 black, 2 white", 0),
        ("game quantum-reversi", "score 3:1", 1),
        (noughts, "黒が3手で勝ち", 0),
        (noughts, "best: White wins in 3", 1),
        (pebbles, "best 25\u{200B} moves", 0),
        (pebbles, "25 moves", 2),
        (&format!("{pebbles}; ask best"), "25 moves", 0),
        (&format!("{pebbles}; ask best"), "25 or 27", 2),
    ] {
        let ran = kifu(&["check", "-e", record, "--answer", answer]);
        assert_eq!(ran.status, status, "{answer}: {}", ran.err);
    }
}

#[test]
fn a_value_alone_answers_the_one_fact_that_takes_it() {
    let check =
        |answer| kifu(&["check", "examples/quantum-reversi/problem.kifr", "--answer", answer]);
    assert_eq!(["黒8 白5", "9-4", "白"].map(|answer| check(answer).status), [0, 1, 2]);
    assert!(check("白").err.contains("`result 白`, `next 白`, `best 白`"));
}
