//! Problems: what is valid, what answers them, and how they are posed.

use std::fs;

use crate::program::{folder, kifu, kifu_in};

const NOUGHTS: &str = "game gttt board 3x3 line 3";
const PEBBLES: &str = "game pebble cells 4 pebbles 3";
const NINE_MOVES: &str = "+1 +2 -1 +3 +4 -3 +1 -2 -1";

/// The points and the note that one answer to one problem gets.
fn mark(problem: &str, answer: &str) -> (u64, String) {
    let folder = folder(&[("p.kifr", problem), ("a.txt", answer)]);
    let ran = kifu_in(&folder, &["mark", "p.kifr", "a.txt", "--format", "json"], "");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let row = &ran.json()[0];
    (row["Q1"].as_u64().unwrap(), row["Q1 note"].as_str().unwrap().to_owned())
}

/// Each answer must be right if no note is given for it, and else get that note.
fn assert_marks(problem: &str, answers: &[(&str, &str)]) {
    for (answer, wanted) in answers {
        let (points, note) = mark(problem, answer);
        assert!((points == 1) == wanted.is_empty() && note.contains(wanted), "{answer}: {note}");
    }
}

#[test]
fn an_ask_takes_only_the_exact_value() {
    assert_marks(
        &format!("{NOUGHTS}; b2 b1; ask best"),
        &[
            ("● in 3", ""),
            ("Q1: 黒 in ３", ""),
            ("●", "the winner alone"),
            ("● in 4", "is not"),
            ("", "no answer"),
            ("Q1 draw\nQ1 ● in 3", "more than one"),
            (&format!("{NOUGHTS}; b2 b1; expect best ● in 3"), ""),
            (&format!("{NOUGHTS}; b2 b1; try {{ expect best ● in 3 }}"), "no `expect best`"),
        ],
    );
    assert_marks(&format!("{PEBBLES}; +1 +2; ask turns"), &[("2手", ""), ("<= 2", "a bound")]);
}

#[test]
fn a_value_is_read_as_students_write_it() {
    assert_marks(
        "game quantum-reversi; ask score",
        &[
            ("黒2個、白2個です。", ""),
            ("Black 2, White 2", ""),
            ("2対2", ""),
            ("● 2\n○ 2", ""),
            ("2-2, 3-1", "not a value"),
            ("黒が2、白が2", ""),
            ("2:2", ""),
            ("2 to 2, a draw", ""),
            ("2-2 or 3-1", "in a form such as `● 10 ○ 3`"),
            ("2月2日", "not a value"),
            ("2-Feb", "taken the answer for a date"),
        ],
    );
    assert_marks(
        "game pebble cells 6; ask best",
        &[("11.0", ""), ("11.5", "not a value"), ("1,1", "not a value"), ("11, 12", "not a value")],
    );
}

#[test]
fn a_list_needs_no_brackets_and_a_sign_off_is_none_of_its_entries() {
    assert_marks(
        &format!("{NOUGHTS}; a1 b1 a2 b2; ask best-moves"),
        &[("a3\nThanks", ""), ("a3 and b3", "is not `[a3, b3]`"), ("a3\nb3", "is not")],
    );
    assert_marks(
        "game pebble-graph; node a; node b; +a +b; ask board",
        &[("b and a\n\nSent from my phone", ""), ("a", "is not")],
    );
}

#[test]
fn a_win_must_hold_against_any_defence() {
    assert_marks(
        &format!("{NOUGHTS}; b2 b1; goal win"),
        &[
            ("a1", ""),
            ("a1 c3 a3 a2 c1", ""),
            // This wins, but only since White lets it.
            ("b3 a2 a3 c2 c3", "`3. ● b3` throws the win away"),
            ("a1 c3 c1", "throws the win away"),
        ],
    );
    assert_marks(
        &format!("{NOUGHTS}; a1 b1 a2 b2; goal win in 1"),
        &[("a3", ""), ("b3", "cannot be forced")],
    );
    assert_marks(&format!("{NOUGHTS}; b2; goal draw"), &[("a1です。", ""), ("b1", "loses")]);
}

#[test]
fn nothing_in_an_answer_changes_its_problem() {
    assert_marks(
        &format!("{PEBBLES}; goal result cleared; goal by-hand"),
        &[
            (NINE_MOVES, ""),
            ("bennett(2, 2)", "written out"),
            ("+1 +2", "`result cleared` does not hold"),
            (&format!("+1; try {{ -1 {NINE_MOVES} }}"), "does not hold"),
            ("game pebble cells 4 pebbles 4; +1 +2 +3 +4 -3 -2 -1", "`pebbles`"),
            (&format!("{PEBBLES}; goal turns 1; +1"), "does not hold"),
            (&format!("{PEBBLES} points 9; {NINE_MOVES}"), ""),
        ],
    );
}

#[test]
fn a_problem_is_valid_unless_it_is_shown_to_be_out_of_reach() {
    for (record, code) in [
        (format!("{PEBBLES}; goal result cleared; goal turns <= 9"), ""),
        (format!("{PEBBLES}; goal result cleared; goal turns <= 8"), "claim::out-of-reach"),
        (format!("{NOUGHTS}; goal draw"), ""),
        (format!("{NOUGHTS}; goal win"), "claim::out-of-reach"),
        (format!("{NOUGHTS}; b2 b1; goal win in 2"), "claim::out-of-reach"),
        (format!("{PEBBLES}; ask best; ask turns"), "syntax::misplaced"),
        (format!("{PEBBLES}; try {{ ask best }}"), "syntax::misplaced"),
        (format!("{PEBBLES}; goal win"), "syntax::unavailable-fact"),
        (
            format!(
                "{PEBBLES}; def goal(ask, points) {{ +(ask + points) }}; goal(0, 1); expect turns 1"
            ),
            "",
        ),
    ] {
        let ran = kifu(&["check", "-e", &record]);
        assert!(
            ran.status == i32::from(!code.is_empty()) && ran.err.contains(code),
            "{record}\n{}",
            ran.err
        );
    }
}

#[test]
fn one_best_move_need_not_be_the_only_winning_one() {
    let start = format!("{NOUGHTS}; a1 b1 a2 c2; expect winner ●; expect best-moves [a3]");
    for goals in ["goal win; expect unique no", "goal win in 1; expect unique"] {
        let ran = kifu(&["check", "-e", &format!("{start}; {goals}")]);
        assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    }
}

#[test]
fn a_model_answer_earns_full_marks() {
    for problem in [
        format!("{PEBBLES}; goal result cleared; goal by-hand"),
        format!("{PEBBLES}; goal board [2, 4]"),
        format!("{NOUGHTS}; b2 b1; goal win in 3"),
        format!("{NOUGHTS}; b2; goal result ○"),
        format!("{NOUGHTS}; b2 b1; ask winning-moves"),
        "game quantum-reversi; (a1, b4) (a1, d1) (a1, d2) (a1, d1) -> a1; ask board".to_owned(),
    ] {
        assert_marks(&problem, &[(&kifu(&["solve", "-e", &problem]).out, "")]);
    }
}

#[test]
fn a_handout_has_every_question_and_no_answer() {
    let problems = format!(
        "{NOUGHTS} title \"<b>\"; b2 b1; goal win in 3; expect best ● in 3
        game quantum-reversi; (a1, b4) (a1, d1) (a1, d2) (a1, d1) -> a1; expect score ● 5 ○ 3; ask score"
    );
    let folder = folder(&[("p.kifr", &problems)]);
    for name in ["sheet.html", "sheet.svg"] {
        assert_eq!(kifu_in(&folder, &["draw", "p.kifr", "-o", name], "").status, 0);
        let sheet = fs::read_to_string(folder.path().join(name)).unwrap();
        assert!(
            ["Q1. &lt;b&gt;", "win within 3 moves", "Q2."].iter().all(|part| sheet.contains(part)),
            "{sheet}"
        );
        assert!(
            ["<b>", "expect", "● 5", "in 3<"].iter().all(|part| !sheet.contains(part)),
            "{sheet}"
        );
    }
}

#[test]
fn the_repl_poses_a_problem_and_saves_an_answer_that_is_marked() {
    for (problem, typed, said) in [
        (format!("{NOUGHTS}; b2; goal draw"), "b1\n:undo\na1", ["Thrown away", "Right so far"]),
        (format!("{PEBBLES}; ask best"), "7\n9", ["Wrong", "Solved"]),
        (format!("{PEBBLES}; goal result cleared"), NINE_MOVES, ["is cleared", "Solved"]),
    ] {
        let folder = folder(&[("p.kifr", &problem)]);
        let ran = kifu_in(&folder, &["repl", "p.kifr"], format!("{typed}\n:save a\n"));
        assert!(said.iter().all(|words| ran.out.contains(words)), "{}", ran.transcript());
        assert_marks(&problem, &[(&fs::read_to_string(folder.path().join("a.kifr")).unwrap(), "")]);
    }
}
