//! The language, the signs and the colours that output is written with.

use anstyle::Style as AnsiStyle;

use super::{Language, RemedyNames, Text};

/// How output should look.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    pub(crate) language: Language,
    /// Whether to write `B` and `W` for the stones, and to avoid every other sign that terminals
    /// draw at different widths.
    pub(crate) ascii: bool,
    /// Whether to write ANSI colour codes.
    pub(crate) colour: bool,
    /// What the front end calls the options that a message may recommend.
    pub(crate) remedies: RemedyNames,
}

impl Style {
    /// Makes a style with no colour, which keeps `●` and `○` and names no remedy.
    pub(crate) fn plain(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    /// Words a message for people to read: in this style's language, with its advice about
    /// remedies, and with its signs for the stones.
    pub(crate) fn say(self, text: &Text) -> String {
        self.notation(self.word(text))
    }

    /// Words a message as data, such as a field of JSON, in which `●` and `○` always stay.
    pub(crate) fn word(self, text: &Text) -> String {
        text.advised(self.language, self.remedies)
    }

    /// Writes notation with this style's signs for the stones.
    pub(crate) fn notation(self, notation: impl ToString) -> String {
        let written = notation.to_string();
        if self.ascii { asciify(&written) } else { written }
    }

    /// Surrounds `text` with the codes for `paint`, if this style has colour.
    pub(crate) fn paint(self, paint: AnsiStyle, text: &str) -> String {
        if self.colour { format!("{paint}{text}{paint:#}") } else { text.to_owned() }
    }

    pub(crate) fn dim(self, text: &str) -> String {
        self.paint(AnsiStyle::new().dimmed(), text)
    }
}

/// Puts `B` and `W` for `●` and `○`, which many Japanese terminals draw two columns wide.
pub(crate) fn asciify(text: &str) -> String {
    text.replace('●', "B").replace('○', "W")
}
