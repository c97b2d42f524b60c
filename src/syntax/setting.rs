//! Settings, and the schema that reading, formatting, completion and help all take from a game.

use super::node::SyntaxNode;
use super::unparsed::too_long;
use super::{Literal, MoveStatement, Name, Parsed, PartRule, Role, ValueRule};
use crate::text::{Span, Spanned, Text, joined, text};

/// One setting that a game takes.
#[derive(Debug)]
pub(crate) struct SettingKey {
    pub(crate) name: &'static str,
    /// The whole setting, with a typical value.
    pub(crate) example: &'static str,
    /// Describes the setting, for help and completion.
    pub(crate) about: fn() -> Text,
    pub(crate) form: SettingForm,
    /// The value that holds if the setting is not given, as the notation writes it.
    pub(crate) default: Option<&'static str>,
    /// The words that may follow the setting's first value, such as `torus` in `board 4x4 torus`.
    pub(crate) suffixes: &'static [&'static str],
    /// The setting that this one stands instead of, as `animal` and `line` do for each other in
    /// gttt. Entering one in the workbench replaces the other.
    pub(crate) rival: Option<&'static str>,
}

/// What a setting's values are.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SettingForm {
    /// Quoted text, which is no part of the game, as in `title "…"`. A word before it, as in
    /// `tag source "…"`, lets the setting be given again with another word.
    Caption,
    /// A number up to this limit. It starts from 1, or from 0 if 0 is the default.
    Count(u64),
    /// A number from 1 up to this limit, or one for each player, as in `stones ● 1 ○ 2`.
    CountEach(u64),
    /// One of these words.
    Choice(&'static [&'static str]),
    Colour,
    Diagram,
    /// A size, or one of these words.
    Size(&'static [&'static str]),
    /// Any of the names that the function gives, or quoted diagrams, with `or` between them, as in
    /// `animal Fatty or Skinny`.
    Alternatives(fn() -> &'static [&'static str]),
    /// One of these words, and a number, as in `graph tree 3`.
    Family(&'static [&'static str]),
    /// A new name, and either earlier ones in parentheses or a formula of them, as in `node c(a, b)`
    /// and `node c = a & b`. It is given once for each name.
    Declaration,
    /// A list of names.
    Names,
    /// A list of names, negated names and constants, such as `[s, !s, 1]`, whose order matters.
    Formulas,
    /// A list of names, perhaps after a colour, as in `set ● [a1, b2]`. It is given any number of times.
    Set,
    /// A name and a point, as in `place v1 (3, 2)`. It is given once for each name.
    Location,
}

/// The setting `title`. Every game has it, as it has `tag` and `points`, without listing them.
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

/// The setting `setup`. It and `first` are shared by the games that list them among their own.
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

    /// Gives the words that can be the setting's value.
    pub(crate) fn words(&self) -> &'static [&'static str] {
        match self.form {
            SettingForm::Choice(words) | SettingForm::Size(words) | SettingForm::Family(words) => {
                words
            }
            SettingForm::Alternatives(names) => names(),
            SettingForm::Caption
            | SettingForm::Count(_)
            | SettingForm::CountEach(_)
            | SettingForm::Colour
            | SettingForm::Diagram
            | SettingForm::Declaration
            | SettingForm::Names
            | SettingForm::Formulas
            | SettingForm::Set
            | SettingForm::Location => &[],
        }
    }

    /// Says whether the setting only describes the record, and is no part of the game.
    pub(crate) fn is_caption(&self) -> bool {
        matches!(self.form, SettingForm::Caption)
    }
}

/// A setting as it stands in a record.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) key: &'static SettingKey,
    /// The values after the key, of which there is at least one.
    pub(crate) values: Vec<Spanned<Literal>>,
}

impl Setting {
    /// Gives what a record may set only once: the key, followed by a tag's own key or by the name
    /// that is declared. The slots of `board 3x3`, `tag source "…"` and `node c(a, b)` are `board`,
    /// `tag source` and `node c`. A set takes the place of none but the very same set.
    pub(crate) fn slot(&self) -> String {
        if matches!(self.key.form, SettingForm::Set) {
            return format!("{} {}", self.key.name, joined(self.values.iter().map(set_part), " "));
        }
        match &self.values[0].value {
            Literal::Word(word) if self.key.is_caption() => format!("{} {word}", self.key.name),
            Literal::Name(name) => format!("{} {name}", self.key.name),
            _ => self.key.name.to_owned(),
        }
    }

    /// Gives the span from the setting's first value to its last.
    pub(crate) fn span(&self) -> Span {
        self.values[0].span.to(self.values[self.values.len() - 1].span)
    }
}

/// Spells the colour or the list of a [`SettingForm::Set`].
fn set_part(part: &Spanned<Literal>) -> String {
    match &part.value {
        Literal::Colour(colour) => colour.to_string(),
        Literal::List(list) => joined(list.moves.iter().filter_map(MoveStatement::name), " "),
        _ => String::new(),
    }
}

impl SyntaxNode<'_> {
    /// Reads a setting, whose values are the node's children.
    pub(super) fn setting(self, key: &'static SettingKey) -> Parsed<Setting> {
        let values = self.children().map(|part| part.setting_value(key)).collect::<Parsed<_>>()?;
        Ok(Setting { key, values })
    }

    /// Reads a word and a very long list. Only a setting that takes a list may be so long.
    pub(super) fn long_setting(self) -> Parsed<Setting> {
        let mut parts = self.children();
        let word = parts.required();
        match self.dialect().key(word.text()) {
            Some(key)
                if matches!(
                    key.form,
                    SettingForm::Names | SettingForm::Formulas | SettingForm::Set
                ) =>
            {
                Ok(Setting { key, values: vec![parts.required().setting_value(key)?] })
            }
            _ => Err(too_long(word.span())),
        }
    }

    /// Reads one value of a setting. A word that the key knows in any letter case gets the key's
    /// own spelling, and any other is kept as written.
    fn setting_value(self, key: &SettingKey) -> Parsed<Spanned<Literal>> {
        let value = match *self.role() {
            Role::Value(ValueRule::Text) if key.is_caption() => Literal::Text(self.quoted_text()?),
            Role::Value(ValueRule::Word) | Role::Part(PartRule::TagKey) => {
                let written = self.text();
                let known = key.words().iter().find(|word| word.eq_ignore_ascii_case(written));
                Literal::Word(known.copied().unwrap_or(written).to_owned())
            }
            Role::Part(PartRule::Name) => Literal::Name(Name::new(self.text())),
            Role::Part(PartRule::Point) => Literal::Point(self.point()?),
            _ if matches!(key.form, SettingForm::Formulas) => Literal::Formulas(self.formulas()?),
            _ => return self.literal(),
        };
        Ok(self.spanned(value))
    }
}
