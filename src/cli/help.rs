//! The wording of `--help`.

use crate::text::{Language, Text, text};

/// A line of help.
pub(super) fn say(text: &Text) -> String {
    text.get(Language::English).to_owned()
}

/// Calls of the program, under a heading.
pub(super) fn examples(calls: &[&str]) -> String {
    let heading = if calls.len() > 1 { "Examples:" } else { "Example:" };
    calls.iter().fold(heading.to_owned(), |all, call| format!("{all}\n  kifu {call}"))
}

pub(super) fn editor_example() -> String {
    say(&text!("Example, in Helix's languages.toml:", "例（Helix の languages.toml）:"))
        + "\n  [language-server.kifu]\n  command = \"kifu\"\n  args = [\"lsp\"]"
}

// The examples of each command.
pub(super) const KIFU: &[&str] = &["run -e 'game pebble cells 8; bennett(2, 3); expect turns 27'"];
pub(super) const CHECK: &[&str] = &[
    "check records/",
    "check problem.kifr --answer 'score 8-5'",
    "check answers/ --against problem.kifr --format csv",
];
pub(super) const RUN: &[&str] = &["run --steps -e 'game quantum-reversi; (a1, b4) (a1, b4) -> a1'"];
pub(super) const REPL: &[&str] = &["repl problem.kifr"];
pub(super) const FMT: &[&str] = &["fmt --check records/"];
pub(super) const SOLVE: &[&str] =
    &["solve -e 'game gttt board 4x4 animal Tippy' --proof tippy.proof"];
pub(super) const VERIFY: &[&str] = &["verify tippy.proof"];
pub(super) const TABLE: &[&str] = &["table gttt --up-to 4x4 --torus --lengths"];
pub(super) const DRAW: &[&str] = &["draw problem.kifr --steps -o problem.svg"];
pub(super) const EXPORT: &[&str] = &["export --to moves -e 'game pebble cells 8; bennett(2, 3)'"];
pub(super) const COMPLETIONS: &[&str] =
    &["completions fish > ~/.config/fish/completions/kifu.fish"];
