//! Reads the command line, in the language that it or the locale names.

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, ValueEnum};

use super::arguments::{Arguments, LanguageCode};
use super::help::{LANGUAGE, grouped, in_japanese};
use crate::text::Language;

/// The value of an option that decides how clap itself writes.
fn option(words: &[OsString], name: &str) -> Option<String> {
    let words = words.iter().map(|word| word.to_string_lossy().into_owned());
    let words: Vec<_> = words.take_while(|word| word != "--").collect();
    words.iter().enumerate().rev().find_map(|(index, word)| match word.strip_prefix(name)? {
        "" => words.get(index + 1).cloned(),
        rest => rest.strip_prefix('=').map(str::to_owned),
    })
}

/// Reads the command line, or else prints help or an error and exits. Gives the language too.
pub(super) fn parse(words: &[OsString]) -> (Arguments, Language) {
    let tongue = option(words, "--lang").and_then(|name| LanguageCode::from_str(&name, false).ok());
    let language = *LANGUAGE.get_or_init(|| tongue.map_or_else(locale_language, Language::from));
    let mut command = Arguments::command()
        .color(option(words, "--color").and_then(|when| when.parse().ok()).unwrap_or_default());
    if language == Language::Japanese {
        command.build();
        command = in_japanese(command);
    }
    (
        Arguments::from_arg_matches(&grouped(command).get_matches_from(words))
            .unwrap_or_else(|error| error.exit()),
        language,
    )
}

/// The first of the user's languages that kifu has. As in gettext, the locale `C` outranks any
/// list.
fn locale_language() -> Language {
    let is_plain = std::env::var("LC_ALL")
        .is_ok_and(|locale| matches!(locale.split('.').next(), Some("C" | "POSIX")));
    let mut known = sys_locale::get_locales()
        .filter_map(|tag| LanguageCode::from_str(tag.split('-').next()?, true).ok());
    known.next().filter(|_| !is_plain).map(Language::from).unwrap_or_default()
}
