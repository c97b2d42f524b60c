//! Completion, for the REPL and the language server alike.

use crate::play::{DIALECTS, GameKind, Position};
use crate::syntax::{Dialect, SettingForm, SettingKey};

/// The most moves that are offered at once.
const MOVES: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Keyword,
    Name,
    Fact,
    Move,
}

pub(crate) struct Candidate {
    pub(crate) text: String,
    pub(crate) sort: Sort,
    /// Where in the line the text that it replaces starts.
    pub(crate) start: usize,
}

/// Where the statement's last, unfinished part starts: an open parenthesis, or the opening of one
/// of the game's moves, or else a word.
pub(crate) fn unfinished_start(line: &str, dialect: Option<&Dialect>) -> usize {
    let word = word_start(line);
    let before = line[..word].trim_end();
    let opening = dialect.into_iter().flat_map(|dialect| dialect.moves).find_map(|form| {
        if let Some(rest) = line[..word]
            .strip_suffix(form.prefix())
            .filter(|_| form.prefix().len() == 1 && form.reverse.is_none())
        {
            return Some(rest.len());
        }
        let rest = before.strip_suffix(form.prefix().strip_suffix(' ')?)?;
        let takes_number = form.reverse.is_some();
        let is_number = word_start(rest) == rest.len()
            && line[word..].bytes().all(|byte| byte.is_ascii_digit());
        (!takes_number || is_number).then_some(rest.len())
    });
    let open = line.rfind('(').filter(|&open| !line[open..].contains(')'));
    open.or(opening).unwrap_or(word)
}

fn word_start(line: &str) -> usize {
    line.trim_end_matches(|c: char| c.is_alphanumeric() || c == '-' || c == '_').len()
}

/// The words that a setting takes after `previous`: its key, or the `or` between its alternatives.
fn values_after(previous: &str, dialect: &Dialect) -> &'static [&'static str] {
    let goes_on =
        |key: &&SettingKey| previous == "or" && matches!(key.form, SettingForm::Alternatives(_));
    dialect.key(previous).or_else(|| dialect.keys().find(goes_on)).map_or(&[], SettingKey::words)
}

/// What could be typed at the end of `line`, in `position`. With `bare_facts`, a fact may start a
/// line.
pub(crate) fn complete(
    line: &str,
    dialect: Option<&Dialect>,
    position: Option<&dyn Position>,
    bare_facts: bool,
) -> Vec<Candidate> {
    let start = word_start(line);
    let statement =
        line[..start].rsplit([';', '{', '}']).next().unwrap_or_default().to_ascii_lowercase();
    let previous = statement.split_whitespace().last().unwrap_or_default();
    let facts = || {
        dialect
            .into_iter()
            .flat_map(|dialect| (GameKind::of(dialect).facts)())
            .map(|(name, _)| (name, Sort::Fact))
    };
    let names = |names: &[&'static str]| names.iter().map(|&name| (name, Sort::Name)).collect();
    let mut moves = Vec::new();
    let words: Vec<(&str, Sort)> = match (previous, dialect) {
        _ if line.contains('#') || line.matches('"').count() % 2 == 1 => Vec::new(),
        ("game", _) => names(&DIALECTS.map(|dialect| dialect.name)),
        (_, None) => vec![("game", Sort::Keyword)],
        (_, Some(dialect)) if let words @ [_, ..] = values_after(previous, dialect) => names(words),
        ("show" | "ask", _) => facts().collect(),
        ("goal", _) => {
            facts().chain(["win", "draw", "by-hand"].map(|word| (word, Sort::Keyword))).collect()
        }
        ("expect", _) => facts().chain([("illegal", Sort::Keyword)]).collect(),
        (_, Some(dialect)) => {
            moves = position.and_then(Position::legal_moves).unwrap_or_default();
            let keywords = dialect.keywords().map(|(word, _)| word).chain(["game"]).chain(
                dialect
                    .keys()
                    .flat_map(|key| key.suffixes)
                    .copied()
                    .filter(|_| !previous.is_empty()),
            );
            keywords
                .map(|word| (word, Sort::Keyword))
                .chain(facts().filter(|_| bare_facts && previous.is_empty()))
                .collect()
        }
    };
    let offer = |text: String, sort, start: usize| {
        let squeeze = |text: &str| text.replace(' ', "").to_ascii_lowercase();
        squeeze(&text).starts_with(&squeeze(&line[start..])).then_some(Candidate {
            text,
            sort,
            start,
        })
    };
    let unfinished = unfinished_start(line, dialect);
    let moves: Vec<_> = moves
        .into_iter()
        .filter_map(|action| offer(action.to_string(), Sort::Move, unfinished))
        .take(MOVES)
        .collect();
    let words = words.into_iter().filter(|_| unfinished == start || moves.is_empty());
    let words: Vec<_> =
        words.filter_map(|(word, sort)| offer(word.to_owned(), sort, start)).collect();
    moves.into_iter().chain(words).collect()
}
