//! The corners of the notation. Each case gives its errors as `KIND@LINE:COLUMN`.

fn errors(text: &str) -> String {
    let reports = kifu::check(text, &kifu::Options::default());
    let messages = reports
        .iter()
        .flat_map(|report| &report.messages)
        .filter(|message| message.kind != "notice");
    messages
        .map(|message| format!("{}@{}:{}", message.kind, message.line, message.column))
        .collect::<Vec<_>>()
        .join(" ")
}

fn cases(header: &str, cases: &[(&str, &str)]) {
    for (body, wanted) in cases {
        assert_eq!(errors(&format!("{header}\n{body}")), *wanted, "{body}");
    }
}

#[test]
fn how_far_play_goes_after_each_kind_of_error() {
    cases(
        "game pebble cells 4",
        &[
            ("expect turns 1\nexpect turns 2", "claim@2:14 claim@3:14"),
            ("A 1\nexpect turns 9\nA", "rule@2:1 syntax@4:1"),
            ("try { A 1; expect turns 9 }\nexpect turns 9", "rule@2:7 claim@3:14"),
            ("try { A 1; ? }\nexpect turns 9", "rule@2:7 syntax@2:12"),
            ("try { A 1\nexpect scoer", "syntax@2:5 syntax@3:8"),
            ("def f() { f() }; f()\n?", "limit@2:11"),
            ("A 1\ngame pebble cells 1\nB 0", "rule@2:1 rule@4:1"),
        ],
    );
}

#[test]
fn strategies() {
    cases(
        "game pebble cells 9",
        &[
            ("for i in 0 to 0 { A i +2 }; expect board [1, 2]", ""),
            ("for i in 3 to 2 { A 99 }; for i in 2 downto 3 { A 99 }", ""),
            ("A 0 A 1 A 2; reverse { for i in 1 to 3 { +i } }; expect board []", ""),
            ("if 0\n{ A 5 }\n# why\nelse if not 1 == 2 { A 0 } else { A 6 }\nexpect turns 1", ""),
            (
                "A (-2^2 + 4) A (2^3^0 - 1) A (7 % -5 + 5) A (CELLS - pebbles + 3); expect turns 4",
                "",
            ),
            ("A (0 and 1 / 0) A (1 or 1 / 0)", ""),
            ("A (1 < 2 < 3)", "syntax@2:1"),
            ("A (2^-1)", "rule@2:1"),
            ("expect illegal A (1 / 0); expect illegal 2. A 0", ""),
            ("def f() { g() }\ndef g() { }", "syntax@2:11"),
            ("def climb() { A 0 }; climb(); reverse { bennett(2, 0) }; expect board []", ""),
            ("reverse { 1. A 0 }", "syntax@2:11"),
            ("try { def f() { } }", "syntax@2:7"),
            ("for b2 in 0 to 1 { }", "syntax@2:5"),
        ],
    );
}

#[test]
fn bennetts_formulas() {
    for (k, n) in (1..=5_u64).flat_map(|k| (0..=4).map(move |n| (k, n))) {
        let (cells, pebbles, turns) = (k.pow(n), u64::from(n) * (k - 1) + 1, (2 * k - 1).pow(n));
        let claims = format!("expect result cleared; expect peak {pebbles}; expect turns {turns}");
        assert_eq!(errors(&format!("game pebble cells {cells}\nbennett({k}, {n})\n{claims}")), "");
    }
}

#[test]
fn spellings_and_the_rule_sheets_table() {
    cases(
        "ＧＡＭＥ　量子リバーシ",
        &[
            ("☆１手目：⚫️（ａ１、ｂ４）\r２。〇（Ａ１，Ｂ４）ー＞ａ１\r\nexpect score ３ー３", ""),
            (
                "棋譜\t石の位置\t循環エンタングルメント発生\n1 手目 ●\t(a1, b4)\t\n2 手目 ○\t(a1, b4)\tb4 が選択されて○ <sub>2</sub> の量子石が古典石になる",
                "",
            ),
            ("(a1, b4) (a1, b4) b4の○₂が選択される; expect at b4 white", ""),
            ("(a1, b4) (a1, b4) b4の●2が選択される", "rule@2:19"),
            ("（ａ１，ｂ４）　（ａ１，ｂ２）", "rule@2:9"),
            ("(①, b4)", "syntax@2:1"),
        ],
    );
    let reports =
        kifu::check("game pebble cells 1 title 「＃Ａ　＂ー\\\"」", &kifu::Options::default());
    assert_eq!(reports[0].title.as_deref(), Some("＃Ａ　＂ー\""));
}

#[test]
fn diagrams_and_the_last_cell() {
    cases(
        "game quantum-reversi",
        &[
            ("(a1, b1)\nexpect board\n|●1 ●1..|\n|.○7●.| # once: classical\n\n|.●○.|\n|....|", ""),
            ("(a1, b1)\nexpect board\n|○1 ○1..|\n|.○●.|\n|.●○.|\n|....|", "claim@4:1"),
            ("expect board\n2 |....|", "syntax@3:1"),
            (
                "setup \"BBBW/BBBB/BBBB/.BBW\" first W\n(a4, a4) -> a4; expect illegal -> a4; expect score 9-7",
                "",
            ),
            (
                "(a1, b1) (a1, b1); expect moves [-> b1, -> a1]; expect next choice; expect turns 2",
                "",
            ),
        ],
    );
}

#[test]
fn boards_and_animals() {
    cases(
        "game gttt",
        &[
            ("board 2x1 animal Domino setup\n|●1 ○2|\nexpect result draw", ""),
            ("board 5x3 torus animal N\na1 d1 a2 d2 a3 e3 b3 e2 b1; expect result B", ""),
            ("board 5x3 torus animal Skinny\na1 c1 a2 c2 a3; expect result open", ""),
            ("board 3x3 torus line 3\nb1 a1 c2 a2 a3; expect result B", ""),
            ("animal Domino rules weak\n(0, 0) a1 (-5, 0) a2; expect result open", ""),
            ("animal Tic; expect moves []", "syntax@2:20"),
            ("board 3x3 animal Domino setup \"BB./.../WW.\"", "syntax@2:31"),
            (
                "board 3x3 animal Domino setup \"BB./.../...\"; expect best B in 0; expect turns 0",
                "",
            ),
            ("board 6x2 torus animal Fatty pairing \"><></<><>\"; expect unit 2x2", ""),
        ],
    );
}

#[test]
fn nesting_is_limited_at_256() {
    let blocks = |depth| format!("{}A 0{}", "try {".repeat(depth), "}".repeat(depth));
    let parentheses = |depth| format!("A {}0{}", "(".repeat(depth), ")".repeat(depth));
    let operators = |count| format!("A (0{})", "+0".repeat(count));
    let branches = |count: usize| format!("if 0 {{ }}{}", " else if 0 { }".repeat(count - 1));
    for make in [blocks, parentheses, operators, branches] {
        let kinds = |size| errors(&format!("game pebble cells 1\n{}", make(size)));
        assert_eq!(kinds(256), "");
        assert!(
            [257, 100_000]
                .map(kinds)
                .iter()
                .all(|found| found.starts_with("limit") && !found.contains(' '))
        );
    }
}

#[test]
fn a_move_has_one_reader_however_it_is_spaced() {
    cases(
        "game pebble cells 1",
        &[
            ("7. A 99999999999999999999\n", "limit@2:6"),
            ("7.A 99999999999999999999\n", "limit@2:5"),
        ],
    );
}

#[test]
fn a_brace_that_is_never_closed_is_found_however_far_off() {
    let moves = "+1 -1\n".repeat(5000);
    cases(
        "game pebble cells 1",
        &[
            (&format!("try {{ +2\n{moves} try {{"), "syntax@2:5 syntax@5003:6"),
            (&format!("try {{ {moves} +2 }}"), "rule@5002:2"),
        ],
    );
}

#[test]
fn word_processors_and_the_words_of_the_sources() {
    let spellings = [
        (
            "game 可逆小石並べゲーム マス2 石 2 題名「t」\n+1 +2 –1 +1 —1 +1 ‐1",
            "game pebble cells 2 pebbles 2 title \"t\"\n+1 +2 -1 +1 -1 +1 -1\n",
        ),
        (
            "game 一般化三並べ 盤面 4x2 トーラス 動物 El または Tic ルール 弱 先手 白 畳敷き \"><\" 初期配置 \"B.../....\"",
            "game gttt board 4x2 torus animal El or Tic rules weak first ○ pairing \"><\" setup \"B.../....\"\n",
        ),
        (
            "game pebble cells 2\nexpect result クリア\nexpect best 不可能\nexpect optimal はい\nexpect optimal いいえ\ngoal result 引き分け",
            "game pebble cells 2\nexpect result cleared\nexpect best impossible\nexpect optimal yes\nexpect optimal no\ngoal result draw\n",
        ),
        ("game gttt 盤 無限 連 5", "game gttt board infinite line 5\n"),
        (
            "game 量子リバーシ 盤 4x4 選択 自分\n⇒ a1 ➡\u{FE0F}a1 –> a1 --> a1",
            "game quantum-reversi board 4x4 chooser mover\n-> a1 -> a1 -> a1 -> a1\n",
        ),
    ];
    for (typed, standard) in spellings {
        assert_eq!(kifu::format(typed, &kifu::Options::default()).unwrap(), standard);
    }
}
