//! Quotes a user's words in a message, and guesses what a misspelt one was meant to be.

use super::Diagnostic;
use crate::text::{Span, joined, printable, text};

/// The most of a user's text that a message repeats, in characters.
const LONGEST_QUOTE: usize = 40;
/// The most candidates that a message lists.
const MOST_LISTED: usize = 40;

/// Puts a user's text in backquotes, cut short and made safe to print.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

/// Returns the candidate that `word` is most likely a slip for, such as `board` for `baord`. That
/// is the nearest by optimal string alignment, an edit distance in which swapping two neighbours is
/// one edit. It is offered only if about a third of the letters or fewer have to change.
fn closest<'a>(word: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let length = word.chars().count();
    if length > LONGEST_QUOTE {
        return None;
    }
    let word = word.to_lowercase();
    let distance = |name: &str| strsim::osa_distance(&word, &name.to_lowercase());
    let nearest = candidates.iter().copied().min_by_key(|name| distance(name))?;
    let edits = distance(nearest);
    let is_close = edits <= (length + 1) / 3 && edits < length;
    is_close.then_some(nearest)
}

impl Diagnostic {
    /// Offers the candidate closest to the `word` at `span`, if one is close.
    pub(crate) fn did_you_mean(self, word: &str, span: Span, candidates: &[&str]) -> Self {
        match closest(word, candidates) {
            Some(name) => self
                .help(text!("did you mean `{name}`?", "`{name}` の誤りではありませんか"))
                .fix(span, name),
            None => self,
        }
    }

    /// Offers the closest candidate for the `word` that this diagnostic points at, or else lists them all.
    pub(crate) fn one_of(self, word: &str, candidates: &[&str]) -> Self {
        if closest(word, candidates).is_some() || candidates.is_empty() {
            let span = self.span;
            return self.did_you_mean(word, span, candidates);
        }
        let names =
            joined(candidates.iter().take(MOST_LISTED).map(|name| format!("`{name}`")), ", ");
        self.help(text!("here you can write {names}", "ここに書けるのは {names} です"))
    }
}
