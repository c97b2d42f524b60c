//! Reads the command line, in the language that it or the locale names.

use std::ffi::OsString;

use clap::{ColorChoice, CommandFactory, FromArgMatches, ValueEnum};

use super::arguments::{Arguments, LanguageCode};
use super::help::{LANGUAGE, grouped, in_japanese};
use crate::text::Language;

/// Reads the command line, and gives the language too. If it asks for help or is wrong, this
/// prints the help or the error, and exits.
pub(super) fn parse(words: &[OsString]) -> (Arguments, Language) {
    // These two options decide how clap itself writes, so they are needed before clap runs.
    let named =
        option_value(words, "--lang").and_then(|name| LanguageCode::from_str(&name, false).ok());
    let language = *LANGUAGE.get_or_init(|| named.map_or_else(locale_language, Language::from));
    let colour = option_value(words, "--color").and_then(|when| when.parse().ok());

    let mut command = Arguments::command().color(colour.unwrap_or(ColorChoice::Auto));
    if language == Language::Japanese {
        // Building adds `--help` and the like, whose words must be translated too.
        command.build();
        command = in_japanese(command);
    }
    let matches = grouped(command).get_matches_from(words);
    match Arguments::from_arg_matches(&matches) {
        Ok(arguments) => (arguments, language),
        Err(error) => error.exit(),
    }
}

/// The last value that an option is given, as `--name value` or as `--name=value`. `parse` scans
/// the words by hand with this, for the options that it needs before clap runs.
fn option_value(words: &[OsString], name: &str) -> Option<String> {
    let mut value = None;
    let mut previous = String::new();
    for word in words {
        let word = word.to_string_lossy().into_owned();
        if word == "--" {
            break;
        }
        if previous == name {
            value = Some(word.clone());
        } else if let Some((option, given)) = word.split_once('=')
            && option == name
        {
            value = Some(given.to_owned());
        }
        previous = word;
    }
    value
}

/// The first of the user's languages that kifu has. As in gettext, the locale `C` outranks any
/// list of languages.
fn locale_language() -> Language {
    let locale = std::env::var("LC_ALL").unwrap_or_default();
    if matches!(locale.split('.').next(), Some("C" | "POSIX")) {
        return Language::default();
    }
    for tag in sys_locale::get_locales() {
        let code = tag.split('-').next().unwrap_or_default();
        if let Ok(known) = LanguageCode::from_str(code, true) {
            return known.into();
        }
    }
    Language::default()
}
