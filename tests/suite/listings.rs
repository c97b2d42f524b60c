//! `kifu export --to tex`. The example paper has LaTeX compile such a file.

use crate::program::{ROOT, kifu_in};

#[test]
fn a_record_keeps_its_lines_and_its_text_stays_text() {
    let record = "# 50% of {a_b} & \\input\r\ngame gttt board 2x2 animal Domino\r\n\r\n  1. ● a1\r\nexpect board \"B./..\"\r\n";
    let ran = kifu_in(ROOT, &["export", "--to", "tex", "-"], record);
    insta::assert_snapshot!(ran.transcript());
}

#[test]
fn japanese_is_set_by_the_macro_of_figures_and_names_its_font() {
    let ran = kifu_in(ROOT, &["export", "--to", "tex", "-"], "game 小石並べ マス 2 # 例");
    assert!(ran.out.contains(r"\kifuwide{マス}"));
    assert!(ran.out.contains(r"\providecommand\kifuwide") && ran.err.contains("CJKutf8"));
}

#[test]
fn a_record_with_a_false_claim_is_not_written() {
    let ran = kifu_in(ROOT, &["export", "--to", "tex", "-"], "game pebble cells 2; expect turns 1");
    assert_eq!((ran.status, ran.out.as_str()), (1, ""));
}
