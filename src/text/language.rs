//! Messages in English and Japanese, and a few helpers for wording them.

use std::fmt::{Arguments, Display};

use super::remedy::{Advice, Remedy, RemedyNames};

/// A language that kifu writes its messages in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Japanese.
    Japanese,
}

/// A message in every language, so that a missing translation does not compile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Text(Box<Translations>);

/// The contents of a [`Text`], which are boxed so that an error takes little room.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Translations {
    english: Box<str>,
    japanese: Box<str>,
    /// Clauses such as "`--time` gives more", which are added only when a front end shows the
    /// message, since each has its own name for the option.
    advice: Vec<Advice>,
}

impl Text {
    pub(crate) fn new(english: impl Into<Box<str>>, japanese: impl Into<Box<str>>) -> Self {
        let translations =
            Translations { english: english.into(), japanese: japanese.into(), advice: Vec::new() };
        Self(Box::new(translations))
    }

    /// Does the work of [`text!`]. That has well over a thousand uses, and a copy of this function in each
    /// would slow the build.
    #[inline(never)]
    pub(crate) fn formatted(english: Arguments<'_>, japanese: Arguments<'_>) -> Self {
        Self::new(english.to_string(), japanese.to_string())
    }

    /// Builds the message once for each language.
    pub(crate) fn each(build: impl Fn(Language) -> String) -> Self {
        Self::new(build(Language::English), build(Language::Japanese))
    }

    /// Makes a message that reads the same in every language, such as some notation or an error
    /// from the system.
    pub(crate) fn verbatim(notation: impl Display) -> Self {
        Self::each(|_| notation.to_string())
    }

    /// Gives the message without its advice. [`super::Style::say`] gives it with that.
    pub(crate) fn get(&self, language: Language) -> &str {
        match language {
            Language::English => &self.0.english,
            Language::Japanese => &self.0.japanese,
        }
    }

    /// Adds a clause that recommends a remedy. `clause` is given what the front end calls that
    /// remedy, and a front end that does not offer it shows the message without the clause.
    pub(crate) fn advising(mut self, remedy: Remedy, clause: impl FnOnce(&str) -> Self) -> Self {
        let advice = Advice::new(remedy, self.clone(), clause);
        self.0.advice.push(advice);
        self
    }

    /// Keeps the advice of a message that has become part of this one. Advice is a clause that
    /// `Self::advising` added. It is held apart from the words, so copying those alone would lose
    /// it.
    pub(crate) fn with_advice_of(mut self, part: &Self) -> Self {
        self.0.advice.extend_from_slice(&part.0.advice);
        self
    }

    /// Gives the message with its advice about those remedies that have `names`.
    pub(super) fn advised(&self, language: Language, names: RemedyNames) -> String {
        let mut message = self.get(language).to_owned();
        for advice in &self.0.advice {
            advice.insert(&mut message, language, names);
        }
        message
    }

    /// Returns this message, followed by `next` on a line of its own.
    pub(crate) fn then(&self, next: &Self) -> Self {
        Self::each(|language| format!("{}\n{}", self.get(language), next.get(language)))
            .with_advice_of(self)
            .with_advice_of(next)
    }

    /// Joins messages, with `separator` between them.
    pub(crate) fn join(parts: impl IntoIterator<Item = Self>, separator: &Self) -> Self {
        let parts: Vec<Self> = parts.into_iter().collect();
        let whole = Self::each(|language| {
            joined(parts.iter().map(|part| part.get(language)), separator.get(language))
        });
        parts.iter().fold(whole, Self::with_advice_of)
    }

    /// Joins whole sentences on one line. Japanese puts no space between them.
    pub(crate) fn paragraph(sentences: impl IntoIterator<Item = Self>) -> Self {
        Self::join(sentences, &Self::new(" ", ""))
    }
}

/// Formats a [`Text`]: `text!("English {x}", "日本語 {x}")`. Variables that are themselves a `Text`
/// are listed after a semicolon.
macro_rules! text {
    ($english:literal, $japanese:literal $(; $($inner:ident),+)? $(,)?) => {
        $crate::text::Text::formatted(
            format_args!($english $($(, $inner = $inner.get($crate::text::Language::English))+)?),
            format_args!($japanese $($(, $inner = $inner.get($crate::text::Language::Japanese))+)?),
        )
        $($(.with_advice_of(&$inner))+)?
    };
}
pub(crate) use text;

/// Words a number of things: `1 turn` and `2 turns`, or in Japanese `2 手`.
pub(crate) fn counted(count: u64, noun: &str, japanese_unit: &str) -> Text {
    let ending = plural(count);
    text!("{count} {noun}{ending}", "{count} {japanese_unit}")
}

/// Returns the ending of an English noun for `count` things.
pub(crate) fn plural(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// Writes the items with `separator` between them.
pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Lists items as a sentence does: `a1, b2 and c3`, or in Japanese `a1、b2、c3`. A long list ends
/// with how many more there are.
pub(crate) fn in_prose(items: impl IntoIterator<Item = impl Display>) -> Text {
    const MOST_LISTED: usize = 10;
    let mut items = items.into_iter();
    let listed = Vec::from_iter(items.by_ref().take(MOST_LISTED));
    let japanese = joined(&listed, "、");
    match (items.count(), &listed[..]) {
        (0, [earlier @ .., last]) if !earlier.is_empty() => {
            Text::new(format!("{} and {last}", joined(earlier, ", ")), japanese)
        }
        (0, _) => Text::verbatim(japanese),
        (more, _) => {
            let english = joined(&listed, ", ");
            text!("{english} and {more} more", "{japanese} ほか {more} 個")
        }
    }
}
