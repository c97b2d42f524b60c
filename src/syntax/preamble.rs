//! The text before a file's first record, where only comments may stand.

use super::node::Parse;
use super::unparsed::invisible;
use super::{Dialect, Form, Item, ItemRule, Items, Read, Role, Start};
use crate::text::{Code, Diagnostic, Folded, Span, Text, text};

/// How much of a text is read to guess what it is.
const SAMPLE: usize = 4096;

/// Finds the first thing that is not a comment, and says what it looks like. There must be a
/// dialect.
pub(crate) fn check_preamble(source: &Folded<'_>, dialects: &[&'static Dialect]) -> Read<()> {
    let (mut parse, length, mut end) = (Parse::new(source, dialects[0]), source.text().len(), 0);
    while let Some(item) = parse.run(Start::PreambleItem, end, length) {
        let node = item.children().required();
        if !matches!(node.role(), Role::Item(ItemRule::Comment)) {
            return Err(no_game(source, node.trimmed(), dialects));
        }
        end = node.end();
    }
    // A brace is the one thing that is neither a comment nor unparsed text.
    match length - source.text()[end..].trim_start_matches([' ', '\n']).len() {
        start if start == length => Ok(()),
        start => Err(no_game(source, source.span(start, start + 1), dialects)),
    }
}

fn no_game(source: &Folded<'_>, span: Span, dialects: &[&'static Dialect]) -> Diagnostic {
    let rest = &source.original()[span.start()..];
    let sample = &rest[..rest.floor_char_boundary(SAMPLE)];
    if let Some(format) = foreign_format(sample) {
        let message = text!(
            "this looks like {format}, which kifu does not read",
            "これは{format}のようです。kifu では読めません";
            format
        );
        let games = Dialect::titles(dialects);
        let help =
            text!("kifu reads records of {games}", "kifu が読むのは{games}の棋譜です"; games);
        return Diagnostic::new(Code::FOREIGN_FORMAT, span, message).help(help);
    }
    let message = text!("this comes before any `game` line", "この前に `game` の行がありません");
    let error = Diagnostic::new(Code::NO_GAME, span, message);
    if let Some(help) = invisible(Folded::new(span.of(source.original())).text()) {
        return error.help(help);
    }
    let Some(header) = likely_dialect(sample, dialects).map(|dialect| dialect.sample_header) else {
        let header = Dialect::shortest_header(dialects);
        return error.help(text!(
            "a record starts with a line such as `{header}`, and a comment with `#`",
            "棋譜は `{header}` のような行で、コメントは `#` で始めます"
        ));
    };
    error
        .help(text!(
            "add a line such as `{header}` above it",
            "この上に `{header}` のような行を書いてください"
        ))
        .fix(Span::new(span.start(), span.start()), format!("{header}\n"))
}

fn foreign_format(sample: &str) -> Option<Text> {
    let has = |marks: &[&str]| marks.iter().any(|mark| sample.contains(mark));
    if sample.starts_with("(;") {
        Some(text!("an SGF file", " SGF ファイル"))
    } else if has(&["[Event \"", "[White \"", "Nf3", "Nf6", "O-O"]) {
        Some(text!("a PGN file of chess", "チェスの PGN ファイル"))
    } else if has(&[
        "手合割",
        "指手",
        "歩",
        "▲",
        "+7776FU",
        "+2726FU",
        "-KY-KE",
        "startpos",
        "lnsgkgsnl",
    ]) {
        Some(text!("a shogi record", "将棋の棋譜"))
    } else {
        None
    }
}

/// The game that can read the most of `sample`'s moves and settings.
fn likely_dialect(sample: &str, dialects: &[&'static Dialect]) -> Option<&'static Dialect> {
    let source = Folded::new(sample);
    let fit = |dialect: &'static Dialect| -> isize {
        let score = |item| match item {
            Item::Statement(statement) => match statement.form {
                Form::Move(_) | Form::Setting(_) | Form::Call(_) => 1,
                Form::Invalid(_) => -1,
                _ => 0,
            },
            _ => 0,
        };
        Items::new(&source, dialect).map(score).sum()
    };
    // On a tie the earlier game wins.
    let scored = dialects.iter().copied().rev().map(|dialect| (fit(dialect), dialect));
    scored.max_by_key(|(fit, _)| *fit).filter(|(fit, _)| *fit > 0).map(|(_, dialect)| dialect)
}
