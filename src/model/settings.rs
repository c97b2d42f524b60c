use crate::syntax::{
    Colour, Diagram, Dialect, FIRST, Literal, SETUP, Setting, SettingForm, SettingKey, Square,
};
use crate::text::{Code, Diagnostic, Log, Span, Spanned, Text, quoted, text};

/// A record's settings as a game reads them, each key but a declaration at most once.
pub(crate) struct Settings<'a> {
    pub(crate) all: &'a [Setting],
    pub(crate) dialect: &'static Dialect,
    /// The `game` line.
    pub(crate) header: Span,
    /// Whether unreadable text stood among them. It may be the setting that seems to be missing.
    pub(crate) damaged: bool,
    pub(crate) log: &'a mut Log,
}

/// Refuses a setting whose `value` is past `limit`.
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

impl<'a> Settings<'a> {
    pub(crate) fn get(&self, key: &SettingKey) -> Option<&'a Setting> {
        self.all.iter().find(|setting| setting.key.name == key.name)
    }

    /// The first value of `key`, if it is set.
    fn value(&self, key: &SettingKey) -> Option<&'a Spanned<Literal>> {
        self.get(key).map(|setting| &setting.values[0])
    }

    /// The value, or `None` with the error reported.
    pub(crate) fn accept<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.log.push(error)).ok()
    }

    /// Reports that `key` is required, and gives `None`.
    pub(crate) fn missing<T>(&mut self, key: &SettingKey) -> Option<T> {
        if !self.damaged {
            let (game, example, key) = (self.dialect.name, key.example, key.name);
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

    /// The value of a [`SettingForm::Count`], if it is set.
    pub(crate) fn count(&self, key: &SettingKey) -> Result<Option<u64>, Diagnostic> {
        let (Some(&Spanned { value: Literal::Number(count), span }), SettingForm::Count(limit)) =
            (self.value(key), key.form)
        else {
            return Ok(None);
        };
        let (may_be_zero, key) = (key.default == Some("0"), key.name);
        if count == 0 && !may_be_zero {
            let message = text!("`{key}` must be at least 1", "`{key}` は 1 以上にしてください");
            return Err(Diagnostic::new(Code::BAD_SETTING, span, message));
        }
        within_limit(|| text!("`{key}`", "`{key}` "), count, limit, span).map(|()| Some(count))
    }

    /// The value of a [`SettingForm::Choice`] or the word of a [`SettingForm::Family`], or else its
    /// default.
    pub(crate) fn choice(&self, key: &SettingKey) -> Result<&'static str, Diagnostic> {
        let Some(Spanned { value: Literal::Word(word), span }) = self.value(key) else {
            return Ok(key.default.unwrap_or_default());
        };
        key.words().iter().copied().find(|known| known == word).ok_or_else(|| {
            let (name, written) = (key.name, quoted(word));
            let message =
                text!("`{name}` cannot be {written}", "`{name}` に {written} は指定できません");
            Diagnostic::new(Code::BAD_SETTING, *span, message).one_of(word, key.words())
        })
    }

    /// The columns and rows of a [`SettingForm::Size`] and its place, if it is set to a size. No
    /// side may pass `longest`.
    pub(crate) fn size(
        &self,
        key: &SettingKey,
        longest: u64,
    ) -> Result<Option<Spanned<(usize, usize)>>, Diagnostic> {
        let Some((setting, &Literal::Size(width, height))) =
            self.get(key).map(|setting| (setting, &setting.values[0].value))
        else {
            return Ok(None);
        };
        let span = setting.span();
        within_limit(
            || text!("a side of the board", "盤の一辺"),
            width.max(height),
            longest,
            span,
        )?;
        Ok(Some(Spanned { value: (width as usize, height as usize), span }))
    }

    /// The word after the first value of `key`, if there is one.
    pub(crate) fn suffix(&self, key: &SettingKey) -> Option<&'a str> {
        match &self.get(key)?.values.get(1)?.value {
            Literal::Word(word) => Some(word),
            _ => None,
        }
    }

    pub(crate) fn first(&self) -> Colour {
        match self.value(&FIRST).map(|first| &first.value) {
            Some(Literal::Colour(colour)) => *colour,
            _ => Colour::Black,
        }
    }

    pub(crate) fn diagram(&self, key: &SettingKey) -> Option<&'a Diagram> {
        match &self.value(key)?.value {
            Literal::Diagram(diagram) => Some(diagram),
            _ => None,
        }
    }

    /// The stones of `setup` in reading order, if it is set.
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
