//! The wording of `--help`.

use crate::text::{Language, Text};

/// A line of help.
pub(super) fn say(text: &Text) -> String {
    text.get(Language::English).to_owned()
}

/// Calls of the program, under a heading.
pub(super) fn examples(calls: &[&str]) -> String {
    let heading = if calls.len() > 1 { "Examples:" } else { "Example:" };
    calls.iter().fold(heading.to_owned(), |all, call| format!("{all}\n  kifu {call}"))
}
