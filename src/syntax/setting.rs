//! Settings, and the schema that reading, formatting, completion and help all take from a game.

use super::node::Node;
use super::{Literal, Name, PartRule, Read, Role, ValueRule};
use crate::text::{Span, Spanned, Text, text};

/// One setting that a game takes.
#[derive(Debug)]
pub(crate) struct SettingKey {
    pub(crate) name: &'static str,
    /// The whole setting, with a typical value.
    pub(crate) example: &'static str,
    pub(crate) about: fn() -> Text,
    pub(crate) form: SettingForm,
    /// The value that holds if it is not set, as the notation writes it.
    pub(crate) default: Option<&'static str>,
    /// Words that may follow its first value.
    pub(crate) suffixes: &'static [&'static str],
    /// The setting that this one stands instead of.
    pub(crate) rival: Option<&'static str>,
}

/// What a setting's values are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SettingForm {
    /// Quoted text, which is no part of the game. A word before it lets the setting be given again
    /// with another word.
    Caption,
    /// A number up to this: from 1, or from 0 if that is the default.
    Count(u64),
    /// One of these words.
    Choice(&'static [&'static str]),
    Colour,
    Diagram,
    /// A size, or one of these words.
    Size(&'static [&'static str]),
    /// Any of these names, or quoted diagrams, with `or` between them.
    Alternatives(fn() -> &'static [&'static str]),
    /// One of these words, and a number.
    Family(&'static [&'static str]),
    /// A new name, and earlier ones in parentheses. It is given once for each name.
    Declaration,
    /// A list of names.
    Names,
}

pub(crate) const TITLE: SettingKey =
    SettingKey::new("title", "title \"My game\"", SettingForm::Caption, || {
        text!("the record's name", "棋譜の題名")
    });

pub(crate) const TAG: SettingKey =
    SettingKey::new("tag", "tag source \"…\"", SettingForm::Caption, || {
        text!("a note under a key of your own", "好きなキーを付けた注記")
    });

pub(crate) const POINTS: SettingKey =
    SettingKey::new("points", "points 2", SettingForm::Count(1_000_000), || {
        text!("what a problem is worth", "問題の配点")
    })
    .by_default("1");

pub(crate) const SETUP: SettingKey =
    SettingKey::new("setup", "setup \"B../.W./...\"", SettingForm::Diagram, || {
        text!("the stones that the game starts with", "開始時の石の配置")
    });

pub(crate) const FIRST: SettingKey =
    SettingKey::new("first", "first ○", SettingForm::Colour, || text!("who moves first", "先手"))
        .by_default("●");

impl SettingKey {
    pub(crate) const fn new(
        name: &'static str,
        example: &'static str,
        form: SettingForm,
        about: fn() -> Text,
    ) -> Self {
        Self { name, example, about, form, default: None, suffixes: &[], rival: None }
    }

    pub(crate) const fn by_default(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }

    pub(crate) const fn followed_by(self, suffixes: &'static [&'static str]) -> Self {
        Self { suffixes, ..self }
    }

    pub(crate) const fn instead_of(self, rival: &'static str) -> Self {
        Self { rival: Some(rival), ..self }
    }

    /// The words that can be its value.
    pub(crate) fn words(&self) -> &'static [&'static str] {
        match self.form {
            SettingForm::Choice(words) | SettingForm::Size(words) | SettingForm::Family(words) => {
                words
            }
            SettingForm::Alternatives(names) => names(),
            SettingForm::Caption
            | SettingForm::Count(_)
            | SettingForm::Colour
            | SettingForm::Diagram
            | SettingForm::Declaration
            | SettingForm::Names => &[],
        }
    }

    pub(crate) fn is_caption(&self) -> bool {
        matches!(self.form, SettingForm::Caption)
    }
}

/// A setting as it stands in a record.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) key: &'static SettingKey,
    /// At least one.
    pub(crate) values: Vec<Spanned<Literal>>,
}

impl Setting {
    /// What may be set only once: the key, with a tag's own key or the name that is declared.
    pub(crate) fn slot(&self) -> String {
        match &self.values[0].value {
            Literal::Word(word) if self.key.is_caption() => format!("{} {word}", self.key.name),
            Literal::Name(name) => format!("{} {name}", self.key.name),
            _ => self.key.name.to_owned(),
        }
    }

    /// Where its values are written.
    pub(crate) fn span(&self) -> Span {
        self.values[0].span.to(self.values[self.values.len() - 1].span)
    }
}

impl Node<'_> {
    pub(super) fn setting(self, key: &'static SettingKey) -> Read<Setting> {
        let read = |part: Self| {
            let value = match *part.role() {
                Role::Value(ValueRule::Text) if key.is_caption() => {
                    Literal::Text(part.quoted_text()?)
                }
                Role::Value(ValueRule::Word) | Role::Part(PartRule::TagKey) => {
                    let known =
                        key.words().iter().find(|word| word.eq_ignore_ascii_case(part.text()));
                    Literal::Word(known.copied().unwrap_or(part.text()).to_owned())
                }
                Role::Part(PartRule::Name) => Literal::Name(Name::new(part.text())),
                _ => return part.literal(),
            };
            Ok(Spanned { value, span: part.span() })
        };
        Ok(Setting { key, values: self.children().map(read).collect::<Read<_>>()? })
    }
}
