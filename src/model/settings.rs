//! Lets a game read its settings as typed values, with the errors that all games share.
//!
//! `Notation::set_up` is given a `Settings`, and asks it for each key that the game takes. The
//! grammar has already fixed the form of each value, so the methods here treat a value of another
//! form as not set.

use crate::syntax::{
    Colour, Diagram, Dialect, FIRST, Literal, SETUP, Setting, SettingForm, SettingKey, Square,
};
use crate::text::{Code, Diagnostic, Log, Span, Spanned, Text, quoted, text};

/// A record's settings as a game reads them. Each key occurs at most once, but for those that
/// declare something, such as a node or a set.
pub(crate) struct Settings<'a> {
    pub(crate) all: &'a [Setting],
    pub(crate) dialect: &'static Dialect,
    /// The span of the record's `game NAME`.
    pub(crate) header: Span,
    /// Whether unreadable text stood among the settings. It may have been meant as a required
    /// setting, so `Self::missing` then reports nothing.
    pub(crate) damaged: bool,
    /// Where errors in the settings are reported.
    pub(crate) log: &'a mut Log,
}

/// Refuses the setting at `span` if its `value` is past `limit`. `what` names it for the error.
pub(crate) fn within_limit(
    what: impl FnOnce() -> Text,
    value: u64,
    limit: u64,
    span: Span,
) -> Result<(), Diagnostic> {
    if value <= limit {
        return Ok(());
    }
    let what = what();
    let message = text!(
        "{what} can be at most {limit}, and is {value}",
        "{what}は {limit} までですが、{value} になっています";
        what
    );
    Err(Diagnostic::new(Code::LARGE_SETTING, span, message))
}

/// Gives the `count` at `span` if `key` can have it.
fn checked_count(key: &SettingKey, count: u64, limit: u64, span: Span) -> Result<u64, Diagnostic> {
    let name = key.name;
    if count == 0 && key.default != Some("0") {
        let message = text!("`{name}` must be at least 1", "`{name}` は 1 以上にしてください");
        return Err(Diagnostic::new(Code::BAD_SETTING, span, message));
    }
    within_limit(|| text!("`{name}`", "`{name}` "), count, limit, span)?;
    Ok(count)
}

impl<'a> Settings<'a> {
    /// Gives each setting of a `key` that may be given many times, in the order of the record.
    pub(crate) fn each(
        &self,
        key: &'static SettingKey,
    ) -> impl Iterator<Item = &'a Setting> + use<'a> {
        self.all.iter().filter(|setting| setting.key.name == key.name)
    }

    pub(crate) fn get(&self, key: &SettingKey) -> Option<&'a Setting> {
        self.all.iter().find(|setting| setting.key.name == key.name)
    }

    /// Gives the first value of `key`, if it is set.
    fn value(&self, key: &SettingKey) -> Option<&'a Spanned<Literal>> {
        self.get(key).map(|setting| &setting.values[0])
    }

    /// Gives the value of `result`, or reports its error and gives `None`. A game can then go on to
    /// find the errors in its other settings.
    pub(crate) fn accept<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                self.log.push(error);
                None
            }
        }
    }

    /// Reports that `key` is required, and gives `None`.
    pub(crate) fn missing<T>(&mut self, key: &SettingKey) -> Option<T> {
        if !self.damaged {
            let game = self.dialect.name;
            let example = key.example;
            let key = key.name;
            let message =
                text!("{game} needs the setting `{key}`", "{game} には `{key}` の設定が必要です");
            let help = text!(
                "add one such as `{example}`, before the moves",
                "手の前に `{example}` のように書いてください"
            );
            let end = Span::new(self.header.end(), self.header.end());
            let error = Diagnostic::new(Code::MISSING_SETTING, self.header, message);
            self.log.push(error.help(help).fix(end, format!(" {example}")));
        }
        None
    }

    /// Gives the value of a [`SettingForm::Count`], if it is set. It must be within the key's limit,
    /// and may be 0 only if that is the default.
    pub(crate) fn count(&self, key: &SettingKey) -> Result<Option<u64>, Diagnostic> {
        let SettingForm::Count(limit) = key.form else { return Ok(None) };
        let Some(&Spanned { value: Literal::Number(count), span }) = self.value(key) else {
            return Ok(None);
        };
        checked_count(key, count, limit, span).map(Some)
    }

    /// Gives Black's and White's values of a [`SettingForm::CountEach`], if it is set.
    pub(crate) fn count_each(&self, key: &SettingKey) -> Result<Option<[u64; 2]>, Diagnostic> {
        let SettingForm::CountEach(limit) = key.form else { return Ok(None) };
        let Some(Spanned { value, span }) = self.value(key) else { return Ok(None) };
        let (black, white) = match *value {
            Literal::Number(count) => (count, count),
            Literal::Score { black, white } => (black, white),
            _ => return Ok(None),
        };
        Ok(Some([
            checked_count(key, black, limit, *span)?,
            checked_count(key, white, limit, *span)?,
        ]))
    }

    /// Gives the value of a [`SettingForm::Choice`] or the word of a [`SettingForm::Family`], or
    /// else the key's default.
    pub(crate) fn choice(&self, key: &SettingKey) -> Result<&'static str, Diagnostic> {
        let Some(Spanned { value: Literal::Word(word), span }) = self.value(key) else {
            return Ok(key.default.unwrap_or_default());
        };
        if let Some(known) = key.words().iter().find(|known| *known == word) {
            return Ok(known);
        }
        let name = key.name;
        let written = quoted(word);
        let message =
            text!("`{name}` cannot be {written}", "`{name}` に {written} は指定できません");
        Err(Diagnostic::new(Code::BAD_SETTING, *span, message).one_of(word, key.words()))
    }

    /// Gives the columns and rows of a [`SettingForm::Size`], if it is set to a size and not to a
    /// word. No side may pass `longest`.
    pub(crate) fn size(
        &self,
        key: &SettingKey,
        longest: u64,
    ) -> Result<Option<Spanned<(usize, usize)>>, Diagnostic> {
        let Some(setting) = self.get(key) else { return Ok(None) };
        let Literal::Size(width, height) = setting.values[0].value else { return Ok(None) };
        let span = setting.span();
        let side = || text!("a side of the board", "盤の一辺");
        within_limit(side, width.max(height), longest, span)?;
        Ok(Some(Spanned { value: (width as usize, height as usize), span }))
    }

    /// Gives the word after the first value of `key`, if there is one, such as the `torus` of
    /// `board 4x4 torus`.
    pub(crate) fn suffix(&self, key: &SettingKey) -> Option<&'a str> {
        match &self.get(key)?.values.get(1)?.value {
            Literal::Word(word) => Some(word),
            _ => None,
        }
    }

    /// Gives the player who moves first, which is Black unless `first` says otherwise.
    pub(crate) fn first(&self) -> Colour {
        match self.value(&FIRST).map(|first| &first.value) {
            Some(Literal::Colour(colour)) => *colour,
            _ => Colour::Black,
        }
    }

    /// Gives the value of a [`SettingForm::Diagram`], if it is set.
    pub(crate) fn diagram(&self, key: &SettingKey) -> Option<&'a Diagram> {
        match &self.value(key)?.value {
            Literal::Diagram(diagram) => Some(diagram),
            _ => None,
        }
    }

    /// Gives the stones of `setup` in reading order, if it is set. Its diagram must have the size of
    /// the board.
    pub(crate) fn setup(
        &self,
        width: usize,
        height: usize,
    ) -> Result<Option<Vec<Option<Colour>>>, Diagnostic> {
        let Some(diagram) = self.diagram(&SETUP) else { return Ok(None) };
        let (columns, rows) = diagram.size();
        if (columns, rows) != (width, height) {
            let message = text!(
                "the setup is {columns}x{rows}, and the board is {width}x{height}",
                "初期配置は {columns}x{rows} ですが、盤は {width}x{height} です"
            );
            return Err(Diagnostic::new(Code::BAD_SETTING, diagram.span, message));
        }
        let stones = diagram.read("`.` `●` `○`", |square| match square {
            Square::Empty => Some(None),
            Square::Stone(colour) => Some(Some(*colour)),
            _ => None,
        });
        stones.map(Some)
    }
}
