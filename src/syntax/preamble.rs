//! Checks the text before a file's first record, where only comments may stand.
//!
//! Anything else there suggests that the `game` line was forgotten, or that the file is no record
//! of kifu's. Most of this file guesses which, so that the error can say so.

use super::node::Parse;
use super::unparsed::invisible;
use super::{Dialect, Form, Item, ItemRule, Items, Parsed, Role, StartRule};
use crate::text::{Code, Diagnostic, FileKind, Folded, Span, Text, text};

/// How many bytes of a text are read to guess what it is.
const SAMPLE_BYTES: usize = 4096;

/// Refuses the first thing that is not a comment, and says what it looks like. `dialects` must not
/// be empty.
pub(crate) fn check_preamble(source: &Folded<'_>, dialects: &[&'static Dialect]) -> Parsed<()> {
    // Every dialect reads comments alike.
    let mut parse = Parse::new(source, dialects[0]);
    let length = source.text().len();
    let mut end = 0;
    while let Some(item) = parse.run(StartRule::PreambleItem, end, length) {
        let node = item.children().required();
        if !matches!(node.role(), Role::Item(ItemRule::Comment)) {
            return Err(no_game(source, node.trimmed_span(), dialects));
        }
        end = node.end();
    }
    // A brace is the one thing that is neither a comment nor unparsed text.
    let rest = source.text()[end..].trim_start_matches([' ', '\n']);
    if rest.is_empty() {
        return Ok(());
    }
    let brace = length - rest.len();
    Err(no_game(source, source.span(brace, brace + 1), dialects))
}

/// The error for the text at `span`, which no `game` line precedes.
fn no_game(source: &Folded<'_>, span: Span, dialects: &[&'static Dialect]) -> Diagnostic {
    let rest = &source.original()[span.start()..];
    let sample = &rest[..rest.floor_char_boundary(SAMPLE_BYTES)];
    if let Some(kind) = FileKind::of(sample.as_bytes()) {
        let name = kind.name();
        let message =
            text!("this is {name}, and not a record", "これは棋譜ではなく{name}です"; name);
        return Diagnostic::new(Code::FOREIGN_FORMAT, span, message).help(kind.help());
    }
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
    let Some(dialect) = likely_dialect(sample, dialects) else {
        let header = Dialect::shortest_header(dialects);
        return error.help(text!(
            "a record starts with a line such as `{header}`, and a comment with `#`",
            "棋譜は `{header}` のような行で、コメントは `#` で始めます"
        ));
    };
    let header = dialect.sample_header;
    error
        .help(text!(
            "add a line such as `{header}` above it",
            "この上に `{header}` のような行を書いてください"
        ))
        .fix(Span::new(span.start(), span.start()), format!("{header}\n"))
}

/// Names the format of go, chess or shogi records that `sample` seems to be in, by marks that are
/// typical of it. *Kifu* is the Japanese word for such records, so a user may well try one.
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

/// Finds the game that best reads `sample`, if any reads more of it than it fails to, so that the
/// error can offer that game's `game` line. On a tie the earlier game wins.
fn likely_dialect(sample: &str, dialects: &[&'static Dialect]) -> Option<&'static Dialect> {
    let source = Folded::new(sample);
    let mut likeliest = None;
    let mut best_fit = 0;
    for &dialect in dialects {
        let fit = fit(&source, dialect);
        if fit > best_fit {
            likeliest = Some(dialect);
            best_fit = fit;
        }
    }
    likeliest
}

/// Counts the moves, settings and calls that `dialect` reads, less the items that it cannot read.
fn fit(source: &Folded<'_>, dialect: &'static Dialect) -> isize {
    let mut fit = 0;
    for item in Items::new(source, dialect) {
        let Item::Statement(statement) = item else { continue };
        match statement.form {
            Form::Move(_) | Form::Setting(_) | Form::Call(_) => fit += 1,
            Form::Invalid(_) => fit -= 1,
            _ => {}
        }
    }
    fit
}
