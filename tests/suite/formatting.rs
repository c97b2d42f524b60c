use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::program::{folder, kifu, kifu_in};

/// The header of each game, and pieces of its records in many spellings: right, wrong and broken.
const PIECES: [(&str, &[&str]); 3] = [
    (
        "game 小石並べ cells 6",
        &[
            "a0",
            "A 1",
            "+1",
            "−1",
            "b 0",
            "2。+2",
            "A(CELLS-6)",
            "bennett( 2,1 )",
            "reverse{+1}",
            "for i in 1 to 2{+i}",
            "if not-1{}else if 2^-0{A 0}",
            "def f(x,y){\n#d\nA x}",
            "f(0,1)",
            "expect turns>=2",
            "expect board[1 2]",
            "expect moves [+1,B 0]",
            "expect optimal",
            "show at 1",
            "pebbles 3",
        ],
    ),
    (
        "GAME torusgttt( 4 , 3 ) animal el or 「XX/XX」",
        &[
            "A1",
            "b b2",
            "２手目 白 c3",
            "( 2,1 )",
            "d3",
            "first w",
            "tag k-1 “a\\\\＃”",
            "expect at(1,1)black",
            "expect illegal W a1",
            "expect best draw",
            "pairing\n|><|#p\n#q\n| <> |",
            "expect board #r\n abcd\n1|B...|\n2|....|\n\n3|....|",
            "expect board\"B.../..../....\"",
        ],
    ),
    (
        "ｇａｍｅ　量子リバーシ",
        &[
            "（ａ１、ｂ１）",
            "(a1,b1)",
            "★1手目:⚫️(a1,b1)",
            "→a1",
            "ー＞b1",
            "a1の○2が選択される",
            "b1 が選択されて● <sub>3</sub> の量子石が古典石になる",
            "first 〇",
            "expect score 2-2",
            "expect score W2 B2",
            "expect next choice",
            "expect illegal a1の○₂が選択される",
            "title ＂t＂",
            "expect board\n|●1○2 ●₁○2..|\n|.○●.|\n|.●○.|\n|....|",
        ],
    ),
];

fn records() -> impl Strategy<Value = String> {
    prop::sample::select(&PIECES[..]).prop_flat_map(|(header, pieces)| {
        let piece = prop_oneof![6 => prop::sample::select(pieces), 1 => Just("＃ note　ー\n")];
        let separator = prop::sample::select(&[" ", ";", "\n", "\n", "\r\n", "\n\n\n", "\n\t"][..]);
        let statement = (separator, piece, 0..6).prop_map(|(separator, piece, wrap)| match wrap {
            0 => format!("{separator}try{{{piece}}}"),
            1 => format!("{separator}try # t\n{{\n{piece}\n}}"),
            _ => format!("{separator}{piece}"),
        });
        prop::collection::vec(statement, 0..7)
            .prop_map(move |statements| format!("# top\n\n{header}{}", statements.concat()))
    })
}

/// A record's errors without their places, its title, and its last position.
fn meaning(text: &str) -> (Vec<&'static str>, Option<String>, Option<String>) {
    let options = kifu::Options::default();
    let report = kifu::check(text, &options).remove(0);
    (
        report.messages.iter().map(|message| message.code).collect(),
        report.title,
        kifu::Game::new(text, &options).ok().map(|game| game.to_string()),
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn formatting_keeps_meaning_and_comments_and_is_idempotent(text in records()) {
        let options = kifu::Options::default();
        match kifu::format(&text, &options) {
            Ok(once) => {
                prop_assert_eq!(&kifu::format(&once, &options).unwrap(), &once);
                prop_assert_eq!(meaning(&once), meaning(&text), "{}", &once);
                prop_assert_eq!(once.matches(['#', '＃']).count(), text.matches(['#', '＃']).count());
            }
            Err(_) => prop_assert!(meaning(&text).0.iter().any(|code| code.starts_with("syntax"))),
        }
    }
}

#[test]
fn the_standard_spelling() {
    let text = "\n#a\nGAME 量子リバーシ title「ａ」\n\n\n１手目 黒（Ａ１、ｂ４）,2.w(a1,b4)#b\ntry{\nb4の○2が選択される;expect score 3-3}\n\
                expect board #c\n abcd\n1|●1○2...|\n2|.○●.| #d\n3|.●○.|\n4|.●1○₂..|\ngame pebble cells 2;def f(n){if n>0{a(n-1)}\nelse{}}";
    insta::assert_snapshot!(
        kifu(&["fmt", "-e", text]).out + &kifu(&["fmt", "--ascii", "-e", text]).out
    );
}

#[test]
fn a_file_with_an_error_of_syntax_is_left_alone() {
    let (broken, illegal) = ("GAME pebble cells 4\nexpect scoer", "GAME pebble cells 4\nb3");
    let folder = folder(&[("broken.kifr", broken), ("illegal.kifr", illegal)]);
    assert_eq!(kifu_in(&folder, &["fmt", "."], "").status, 1);
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!([read("broken.kifr"), read("illegal.kifr")], [broken, "game pebble cells 4\nB 3\n"]);
}

#[test]
fn a_legacy_encoding_is_converted_only_when_it_is_named() {
    let (folder, text) = (folder(&[]), "game pebble cells 4 title \"山田\"\n");
    let (path, bytes) = (folder.path().join("old.kifr"), encoding_rs::SHIFT_JIS.encode(text).0);
    std::fs::write(&path, &bytes).unwrap();
    assert_eq!(kifu_in(&folder, &["fmt", "--check", "old.kifr"], "").status, 1);
    let refused = kifu_in(&folder, &["fmt", "old.kifr"], "");
    assert!(refused.status == 2 && refused.err.contains("--encoding Shift_JIS"), "{}", refused.err);
    assert!(kifu_in(&folder, &["repl", "old.kifr"], "+1\n:save").err.contains("only guessed"));
    assert_eq!(std::fs::read(&path).unwrap(), &*bytes);
    assert!(
        kifu_in(&folder, &["fmt", "old.kifr", "--encoding", "shift_jis"], "")
            .err
            .contains("was Shift_JIS")
    );
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_record_that_would_outgrow_its_limit_is_left_alone() {
    let text = format!(
        "game pebble cells 1\n{}{}{}",
        "try {".repeat(200),
        "#\n".repeat(90_000),
        "}".repeat(200)
    );
    let folder = folder(&[("deep.kifr", &text)]);
    let ran = kifu_in(&folder, &["fmt", "deep.kifr"], "");
    assert!(ran.status == 1 && ran.err.contains("limit::record-size"), "{}", ran.err);
    assert!(std::fs::read_to_string(folder.path().join("deep.kifr")).unwrap() == text);
}

#[test]
fn one_record_is_formatted_with_the_comments_above_it() {
    let text =
        "GAME pebble cells 1\n  # of two\nGAME pebble cells 2\n  # of three\nGAME pebble cells 3\n";
    assert_eq!(
        kifu(&["fmt", "--record", "2", "-e", text]).out,
        "GAME pebble cells 1\n# of two\ngame pebble cells 2\n  # of three\nGAME pebble cells 3\n"
    );
}
