use anstyle::Style as Paint;

use super::{Language, RemedyNames, Text};

/// How output should look.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Style {
    pub(crate) language: Language,
    /// `B` and `W` for stones, and no other symbols of ambiguous width.
    pub(crate) ascii: bool,
    pub(crate) colour: bool,
    /// What the front end calls the options that a message may recommend.
    pub(crate) remedies: RemedyNames,
}

impl From<Language> for Style {
    fn from(language: Language) -> Self {
        Self::plain(language)
    }
}

impl Style {
    pub(crate) fn plain(language: Language) -> Self {
        Self { language, ..Self::default() }
    }

    /// Words a message for people to read.
    pub(crate) fn say(self, text: &Text) -> String {
        self.notation(self.word(text))
    }

    /// Words a message as data, such as a field of JSON, in which `●` and `○` always stay.
    pub(crate) fn word(self, text: &Text) -> String {
        text.advised(self.language, self.remedies)
    }

    pub(crate) fn notation(self, notation: impl ToString) -> String {
        let written = notation.to_string();
        if self.ascii { asciify(&written) } else { written }
    }

    pub(crate) fn paint(self, paint: Paint, text: &str) -> String {
        if self.colour { format!("{paint}{text}{paint:#}") } else { text.to_owned() }
    }

    pub(crate) fn dim(self, text: &str) -> String {
        self.paint(Paint::new().dimmed(), text)
    }
}

/// `text` with `B` and `W` for `●` and `○`, which many Japanese terminals draw two columns wide.
pub(crate) fn asciify(text: &str) -> String {
    text.replace('●', "B").replace('○', "W")
}
