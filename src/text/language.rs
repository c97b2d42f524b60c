use std::fmt::Display;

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
pub(crate) struct Text(Box<[Box<str>; 2]>);

impl Text {
    pub(crate) fn new(english: impl Into<Box<str>>, japanese: impl Into<Box<str>>) -> Self {
        Self(Box::new([english.into(), japanese.into()]))
    }

    /// Builds the message once for each language.
    pub(crate) fn each(build: impl Fn(Language) -> String) -> Self {
        Self::new(build(Language::English), build(Language::Japanese))
    }

    /// Notation, which reads the same in every language.
    pub(crate) fn verbatim(notation: impl Display) -> Self {
        Self::each(|_| notation.to_string())
    }

    pub(crate) fn get(&self, language: Language) -> &str {
        let [english, japanese] = &*self.0;
        match language {
            Language::English => english,
            Language::Japanese => japanese,
        }
    }

    /// This message, and `next` on a line of its own.
    pub(crate) fn then(&self, next: &Self) -> Self {
        Self::each(|language| format!("{}\n{}", self.get(language), next.get(language)))
    }
}

/// Formats a [`Text`]: `text!("English {x}", "日本語 {x}")`. Variables that are themselves a `Text`
/// are listed after a semicolon.
macro_rules! text {
    ($english:literal, $japanese:literal $(; $($inner:ident),+)? $(,)?) => {
        $crate::text::Text::new(
            format!($english $($(, $inner = $inner.get($crate::text::Language::English))+)?),
            format!($japanese $($(, $inner = $inner.get($crate::text::Language::Japanese))+)?),
        )
    };
}
pub(crate) use text;

/// `1 turn` and `2 turns`, or `2 手`.
pub(crate) fn counted(count: u64, noun: &str, counter: &str) -> Text {
    let ending = plural(count);
    text!("{count} {noun}{ending}", "{count} {counter}")
}

/// The ending of an English noun for `count` things.
pub(crate) fn plural(count: u64) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// The items with `separator` between them.
pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
