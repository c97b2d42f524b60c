//! The greeting, and `:help`.

use crate::play::{DIALECTS, GAMES, GameKind};
use crate::syntax::{Dialect, Header};
use crate::text::{Folded, Text, joined, text};

/// Each command as it is used, with what it does.
fn summaries() -> [(&'static str, Text); 14] {
    [
        (":undo [N]", text!("take back a move, or N of them", "一手（または N 手）戻す")),
        (":redo [N]", text!("play them again", "戻した手を進める")),
        (":goto N", text!("go to the position after turn N", "N 手目の後の局面へ移る")),
        (":list", text!("print the record so far", "ここまでの棋譜を表示する")),
        (":hint [SECONDS]", text!("give the best moves, or a guess", "最善手（または推測）を示す")),
        (
            ":why [MOVE|last]",
            text!(
                "explain `best` or the answer; or why a move, or your last, is worse",
                "`best` や答えの理由、またはその手（`last` なら直前の自分の手）が悪い理由を説明する"
            ),
        ),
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

/// The name of each command, with its colon.
pub(crate) fn commands() -> Vec<&'static str> {
    summaries().iter().filter_map(|(usage, _)| usage.split(' ').next()).collect()
}

/// The topics of `:help`, other than the commands.
pub(crate) fn topics() -> Vec<&'static str> {
    GAMES.iter().map(|game| game.dialect.name).chain(["rules", "settings", "facts"]).collect()
}

/// What the REPL says when it starts with no record.
pub(crate) fn greeting() -> Text {
    let version = env!("CARGO_PKG_VERSION");
    let heading = text!(
        "kifu {version}: the games, and a line to try for each",
        "kifu {version}: ゲームと、それぞれの入力例です"
    );
    let rows = DIALECTS.iter().map(|dialect| {
        let sample = format!("{}; {}", dialect.sample_header, dialect.sample_move);
        (dialect.name, Text::verbatim(sample))
    });
    table(heading, rows).then(&text!(
        "Tab completes, `:help` explains, and `:quit` leaves.",
        "Tab で補完、`:help` で説明、`:quit` で終了します。"
    ))
}

/// Help on a topic or a command, or `None` if there is no such thing. `current` is the game that is
/// being played.
pub(crate) fn about(topic: &str, current: Option<&'static Dialect>) -> Option<Text> {
    match topic {
        "" => Some(overview()),
        "rules" => for_each_game(current, rules),
        "settings" => for_each_game(current, settings),
        "facts" => for_each_game(current, facts),
        _ => match game_named(topic) {
            Some(dialect) => Some(rules(dialect)),
            None => about_command(topic.trim_start_matches(':')),
        },
    }
}

/// A heading, and under it a row for each name and its description.
fn table(heading: Text, rows: impl IntoIterator<Item = (&'static str, Text)>) -> Text {
    let mut all = heading;
    for (name, about) in rows {
        all = all.then(&text!("  {name:16} {about}", "  {name:16} {about}"; about));
    }
    all
}

fn overview() -> Text {
    let heading = text!(
        "Type any line of a record: a `game` line, moves, claims or a fact's name.",
        "`game` の行、手、主張、事実の名前など、棋譜の行をそのまま入力できます。"
    );
    let topics = joined(topics(), ", ");
    table(heading, summaries()).then(&text!("Topics: {topics}", "項目: {topics}"))
}

/// Describes the `current` game under its name, or if there is none, every game.
fn for_each_game(current: Option<&Dialect>, describe: fn(&Dialect) -> Text) -> Option<Text> {
    let dialects = match current {
        Some(dialect) => vec![dialect],
        None => DIALECTS.to_vec(),
    };
    let sections =
        dialects.into_iter().map(|dialect| Text::verbatim(dialect.name).then(&describe(dialect)));
    sections.reduce(|all, next| all.then(&next))
}

fn rules(dialect: &Dialect) -> Text {
    (GameKind::of(dialect).rules)().then(&facts(dialect))
}

fn facts(dialect: &Dialect) -> Text {
    let heading = text!(
        "Facts. Type one to see it, or claim it with `expect`:",
        "事実の一覧です。名前を入力すると表示し、`expect` で主張できます:"
    );
    table(heading, (GameKind::of(dialect).facts)())
}

fn settings(dialect: &Dialect) -> Text {
    let heading =
        text!("Settings. They come before the moves:", "設定の一覧です。手の前に書きます:");
    let rows = dialect.keys().map(|key| {
        let mut about = (key.about)();
        if let Some(default) = key.default {
            about = text!("{about} (default: {default})", "{about}（既定: {default}）"; about);
        }
        let example = Text::verbatim(format!("{:19}{}", "", key.example));
        (key.name, about.then(&example))
    });
    table(heading, rows)
}

/// The game whose name ends with `topic`, or that a `game` line would take `topic` for.
fn game_named(topic: &str) -> Option<&'static Dialect> {
    if let Some(dialect) = DIALECTS.into_iter().find(|dialect| dialect.name.ends_with(topic)) {
        return Some(dialect);
    }
    let line = format!("game {topic}");
    Some(Header::parse(&Folded::new(&line), &DIALECTS).ok()?.dialect)
}

fn about_command(name: &str) -> Option<Text> {
    let is_named = |usage: &str| usage[1..].split(' ').next() == Some(name);
    let (usage, about) = summaries().into_iter().find(|(usage, _)| is_named(usage))?;
    Some(text!("{usage}: {about}", "{usage}: {about}"; about))
}
