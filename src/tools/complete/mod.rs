//! Completion, for the REPL, the language server and the playground alike.

use crate::play::{DIALECTS, GameKind, Position};
use crate::syntax::{Dialect, MoveForm, SettingForm, SettingKey};

/// The most moves that are offered at once.
const MOST_MOVES: usize = 2000;

/// What a completion is, by which an editor chooses its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CompletionKind {
    Keyword,
    /// The name of a game, or a word that a setting takes.
    Name,
    Fact,
    Move,
}

/// Something that could be typed at the end of a line.
pub(crate) struct Completion {
    pub(crate) text: String,
    pub(crate) kind: CompletionKind,
    /// Where in the line the text that it replaces starts.
    pub(crate) start: usize,
}

/// Where a line is being typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TypedAt {
    /// In the text of a record.
    Record,
    /// At a prompt, where a fact may start a line.
    Prompt,
}

/// What could be typed at the end of `line`: the legal moves of `position` first, and then words.
/// `dialect` is `None` until a game has been named.
pub(crate) fn complete(
    line: &str,
    dialect: Option<&Dialect>,
    position: Option<&dyn Position>,
    typed_at: TypedAt,
) -> Vec<Completion> {
    let is_in_comment_or_quotes = line.contains('#') || line.matches('"').count() % 2 == 1;
    if is_in_comment_or_quotes {
        return Vec::new();
    }
    let word_start = word_start(line);
    let previous = previous_word(&line[..word_start]);
    let mut completions = Completions { line, found: Vec::new() };
    match dialect {
        _ if previous == "game" => {
            completions.add_words(DIALECTS.map(|dialect| dialect.name), CompletionKind::Name);
        }
        None => completions.add_words(["game"], CompletionKind::Keyword),
        Some(dialect) if let words @ [_, ..] = setting_values_after(&previous, dialect) => {
            completions.add_words(words.iter().copied(), CompletionKind::Name);
        }
        Some(dialect) if let Some(keywords) = keywords_in_place_of_fact(&previous) => {
            completions.add_facts(dialect);
            completions.add_words(keywords.iter().copied(), CompletionKind::Keyword);
        }
        Some(dialect) => {
            let move_start = unfinished_start(line, Some(dialect));
            if let Some(position) = position {
                completions.add_moves(position, move_start);
            }
            // No word is offered in the middle of a move that can be finished.
            if move_start == word_start || completions.found.is_empty() {
                completions.add_keywords(dialect, &previous);
                if typed_at == TypedAt::Prompt && previous.is_empty() {
                    completions.add_facts(dialect);
                }
            }
        }
    }
    completions.found
}

/// Gathers the candidates that start with what has been typed.
struct Completions<'a> {
    line: &'a str,
    found: Vec<Completion>,
}

impl Completions<'_> {
    /// Adds `text` if it goes on from what is typed after `start`, ignoring spaces and case.
    fn offer(&mut self, text: String, kind: CompletionKind, start: usize) {
        let squeeze = |text: &str| text.replace(' ', "").to_ascii_lowercase();
        if squeeze(&text).starts_with(&squeeze(&self.line[start..])) {
            self.found.push(Completion { text, kind, start });
        }
    }

    fn add_words(&mut self, words: impl IntoIterator<Item = &'static str>, kind: CompletionKind) {
        let start = word_start(self.line);
        for word in words {
            self.offer(word.to_owned(), kind, start);
        }
    }

    fn add_facts(&mut self, dialect: &Dialect) {
        let facts = (GameKind::of(dialect).facts)();
        self.add_words(facts.into_iter().map(|(name, _)| name), CompletionKind::Fact);
    }

    /// Adds the words that start a statement, and after a `previous` word, those that end a setting.
    fn add_keywords(&mut self, dialect: &Dialect, previous: &str) {
        self.add_words(dialect.keywords().map(|(word, _)| word), CompletionKind::Keyword);
        self.add_words(["game"], CompletionKind::Keyword);
        if !previous.is_empty() {
            let suffixes = dialect.keys().flat_map(|key| key.suffixes).copied();
            self.add_words(suffixes, CompletionKind::Keyword);
        }
    }

    fn add_moves(&mut self, position: &dyn Position, start: usize) {
        for action in position.legal_moves().unwrap_or_default() {
            if self.found.len() == MOST_MOVES {
                break;
            }
            self.offer(action.to_string(), CompletionKind::Move, start);
        }
    }
}

/// If a fact comes after the word `previous`, the keywords that may stand there instead.
fn keywords_in_place_of_fact(previous: &str) -> Option<&'static [&'static str]> {
    match previous {
        "show" | "ask" => Some(&[]),
        "goal" => Some(&["win", "draw", "by-hand"]),
        "expect" => Some(&["illegal"]),
        _ => None,
    }
}

/// The words that a setting takes after `previous`, which may be its key, or the `or` between its
/// alternatives.
fn setting_values_after(previous: &str, dialect: &Dialect) -> &'static [&'static str] {
    let mut key = dialect.key(previous);
    if key.is_none() && previous == "or" {
        key = dialect.keys().find(|key| matches!(key.form, SettingForm::Alternatives(_)));
    }
    key.map(SettingKey::words).unwrap_or_default()
}

/// Where the word that `line` ends with starts. That word may be empty.
fn word_start(line: &str) -> usize {
    line.trim_end_matches(|c: char| c.is_alphanumeric() || c == '-' || c == '_').len()
}

/// The last word of the statement that `text` ends in, in lower case. It is empty at the start of
/// a statement.
fn previous_word(text: &str) -> String {
    let statement = text.rsplit([';', '{', '}']).next().unwrap_or_default();
    statement.split_whitespace().last().unwrap_or_default().to_ascii_lowercase()
}

/// Where the last, unfinished part of a line starts: at an open parenthesis, at the opening of one
/// of the game's moves, or else at a word. A suggested move replaces the text from there, which may
/// be several words, as in `(a1, b` or `A 1`.
pub(crate) fn unfinished_start(line: &str, dialect: Option<&Dialect>) -> usize {
    if let Some(open) = line.rfind('(')
        && !line[open..].contains(')')
    {
        return open;
    }
    let mut forms = dialect.into_iter().flat_map(|dialect| dialect.moves);
    forms.find_map(|form| move_start(line, form)).unwrap_or(word_start(line))
}

/// Where a move starts, if `line` ends with the prefix of that form of move and perhaps a part of
/// its operand. In `A 1`, the prefix is `A ` and the operand is `1`.
fn move_start(line: &str, form: &MoveForm) -> Option<usize> {
    let (before, operand) = line.split_at(word_start(line));
    // The forms that a strategy can reverse are those whose operand is a number.
    let takes_number = form.reverse.is_some();
    let prefix = form.prefix();
    if prefix.len() == 1
        && !takes_number
        && let Some(rest) = before.strip_suffix(prefix)
    {
        return Some(rest.len());
    }
    // Any other prefix is a word with a space after it.
    let rest = before.trim_end().strip_suffix(prefix.strip_suffix(' ')?)?;
    let is_whole_word = word_start(rest) == rest.len();
    let is_number = operand.bytes().all(|byte| byte.is_ascii_digit());
    if takes_number && !(is_whole_word && is_number) {
        return None;
    }
    Some(rest.len())
}
