//! The text before a file's first record, where only comments may stand.

use super::dialect::Entries;
use super::items::Batches;
use super::unparsed::invisible;
use super::{Dialect, Form, Item, Items, Rule};
use crate::text::{Code, Diagnostic, Folded, Span, Text, text};

/// How much of a text is read to guess what it is.
const SAMPLE: usize = 4096;

/// Finds the first thing that is not a comment, and says what it looks like.
pub(crate) fn check_preamble(source: &Folded<'_>) -> Result<(), Diagnostic> {
    let mut batches = Batches::new(source, 0, Entries::one_by_one(Rule::preamble_item));
    let mut rest = source.text();
    while let Some(pair) = batches.next() {
        let reader = batches.reader;
        if pair.as_rule() != Rule::comment {
            return Err(no_game(source, reader.trimmed(&pair)));
        }
        rest = &source.text()[reader.offset + pair.as_span().end()..];
    }
    // A brace is the one thing that is neither a comment nor unparsed text.
    let start = source.text().len() - rest.trim_start_matches([' ', '\n']).len();
    if start == source.text().len() {
        Ok(())
    } else {
        Err(no_game(source, source.span(start, start + 1)))
    }
}

fn no_game(source: &Folded<'_>, span: Span) -> Diagnostic {
    let rest = &source.original()[span.start()..];
    let sample = &rest[..rest.floor_char_boundary(SAMPLE)];
    if let Some(format) = foreign_format(sample) {
        let message = text!(
            "this looks like {format}, which kifu does not read",
            "これは{format}のようです。kifu では読めません"; format
        );
        return Diagnostic::new(Code::ForeignFormat, span, message).help(text!(
            "kifu reads records of the pebble game, generalized tic-tac-toe and quantum reversi",
            "kifu が読むのは小石並べ、一般化三並べ、量子リバーシの棋譜です"
        ));
    }
    let message = text!("this comes before any `game` line", "この前に `game` の行がありません");
    let error = Diagnostic::new(Code::NoGame, span, message);
    if let Some(help) = invisible(Folded::new(span.of(source.original())).text()) {
        return error.help(help);
    }
    let Some(header) = likely_dialect(sample).map(|dialect| dialect.sample_header) else {
        return error.help(text!(
            "a record starts with a line such as `game quantum-reversi`, and a comment with `#`",
            "棋譜は `game quantum-reversi` のような行で、コメントは `#` で始めます"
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
fn likely_dialect(sample: &str) -> Option<&'static Dialect> {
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
    // On a tie the earlier game wins, so that `A0 A1` is pebble play.
    let scored = Dialect::ALL.into_iter().rev().map(|dialect| (fit(dialect), dialect));
    scored.max_by_key(|(fit, _)| *fit).filter(|(fit, _)| *fit > 0).map(|(_, dialect)| dialect)
}
