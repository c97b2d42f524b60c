//! The greeting, and `:help`.

use crate::play::{DIALECTS, GAMES, GameKind};
use crate::syntax::{Dialect, Header, SettingKey};
use crate::text::{Folded, Text, joined, text};

fn summaries() -> [(&'static str, Text); 13] {
    [
        (":undo [N]", text!("take back a move, or N of them", "一手（または N 手）戻す")),
        (":redo [N]", text!("play them again", "戻した手を進める")),
        (":goto N", text!("go to the position after turn N", "N 手目の後の局面へ移る")),
        (":list", text!("print the record so far", "ここまでの棋譜を表示する")),
        (":hint [SECONDS]", text!("give the best moves, or a guess", "最善手（または推測）を示す")),
        (
            ":play B|W|off",
            text!(
                "let the computer take a side; `:play W 5` gives it 5 s a move",
                "コンピュータに一方を持たせる（`:play W 5` なら一手 5 秒）"
            ),
        ),
        (
            ":set SETTING",
            text!("change a setting, and replay the moves", "設定を変えて手順を再生する"),
        ),
        (
            ":annotate",
            text!("print the record with its mistakes marked", "悪手に印を付けた棋譜を表示する"),
        ),
        (":load FILE [N]", text!("start from a file's record", "ファイルの棋譜を読み込む")),
        (":save FILE", text!("write the record", "棋譜を保存する")),
        (
            ":draw FILE",
            text!(
                "write a figure (.svg, .pdf, .png, .tex) or a replay page (.html)",
                "図（.svg、.pdf、.png、.tex）か再生ページ（.html）を書き出す"
            ),
        ),
        (":help [TOPIC]", text!("this list, or a topic", "この一覧、または項目の説明")),
        (":quit", text!("leave", "終了する")),
    ]
}

pub(crate) fn commands() -> Vec<&'static str> {
    summaries().iter().filter_map(|(usage, _)| usage.split(' ').next()).collect()
}

pub(crate) fn topics() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.dialect.name).chain(["rules", "settings", "facts"]).collect()
}

fn lines(first: Text, rows: impl IntoIterator<Item = (&'static str, Text)>) -> Text {
    rows.into_iter().fold(first, |all, (name, about)| {
        all.then(&text!("  {name:16} {about}", "  {name:16} {about}"; about))
    })
}

pub(crate) fn greeting() -> Text {
    let version = env!("CARGO_PKG_VERSION");
    let first = text!(
        "kifu {version}: the games, and a line to try for each",
        "kifu {version}: ゲームと、それぞれの入力例です"
    );
    let rows = GAMES.iter().map(|game| {
        (
            game.dialect.name,
            Text::verbatim(format!("{}; {}", game.dialect.sample_header, game.dialect.sample_move)),
        )
    });
    lines(first, rows).then(&text!(
        "Tab completes, `:help` explains, and `:quit` leaves.",
        "Tab で補完、`:help` で説明、`:quit` で終了します。"
    ))
}

fn facts(dialect: &Dialect) -> Text {
    lines(
        text!(
            "Facts. Type one to see it, or claim it with `expect`:",
            "事実の一覧です。名前を入力すると表示し、`expect` で主張できます:"
        ),
        (GameKind::of(dialect).facts)(),
    )
}

fn settings(dialect: &Dialect) -> Text {
    let row = |key: &SettingKey| {
        let about = (key.about)();
        let with_default =
            |default| text!("{about} (default: {default})", "{about}（既定: {default}）"; about);
        (
            key.name,
            key.default
                .map_or_else(|| about.clone(), with_default)
                .then(&Text::verbatim(format!("{:19}{}", "", key.example))),
        )
    };
    lines(
        text!("Settings. They come before the moves:", "設定の一覧です。手の前に書きます:"),
        dialect.keys().map(row),
    )
}

/// Help on a topic or a command; `None` if there is no such thing. `current` is the game being
/// played.
pub(crate) fn about(topic: &str, current: Option<&'static Dialect>) -> Option<Text> {
    let rules = |dialect: &Dialect| (GameKind::of(dialect).rules)().then(&facts(dialect));
    let each = |describe: &dyn Fn(&Dialect) -> Text| {
        let dialects = DIALECTS
            .into_iter()
            .filter(|dialect| current.is_none_or(|current| current.name == dialect.name));
        dialects
            .map(|dialect| Text::verbatim(dialect.name).then(&describe(dialect)))
            .reduce(|all, next| all.then(&next))
    };
    match topic {
        "" => {
            let topics = joined(topics(), ", ");
            let first = text!(
                "Type any line of a record: a `game` line, moves, claims or a fact's name.",
                "`game` の行、手、主張、事実の名前など、棋譜の行をそのまま入力できます。"
            );
            Some(lines(first, summaries()).then(&text!("Topics: {topics}", "項目: {topics}")))
        }
        "rules" => each(&rules),
        "settings" => each(&settings),
        "facts" => each(&facts),
        _ => DIALECTS
            .into_iter()
            .find(|dialect| dialect.name.ends_with(topic))
            .or_else(|| {
                Some(Header::parse(&Folded::new(&format!("game {topic}")), &DIALECTS).ok()?.dialect)
            })
            .map(rules)
            .or_else(|| {
                let (usage, about) = summaries().into_iter().find(|(usage, _)| {
                    usage[1..].split(' ').next() == Some(topic.trim_start_matches(':'))
                })?;
                Some(text!("{usage}: {about}", "{usage}: {about}"; about))
            }),
    }
}
