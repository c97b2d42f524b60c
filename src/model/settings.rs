use crate::syntax::{Colour, Diagram, Dialect, Setting, SettingValue, Square};
use crate::text::{Code, Diagnostic, Log, Span, Spanned, Text, quoted, text};

/// A record's settings as a game reads them, each key at most once.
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
        "{what}は {limit} までですが、{value} になっています"; what
    );
    Err(Diagnostic::new(Code::LargeSetting, span, message))
}

impl<'a> Settings<'a> {
    pub(crate) fn get(&self, key: &str) -> Option<&'a Spanned<SettingValue>> {
        self.all.iter().find(|setting| setting.key == key).map(|setting| &setting.value)
    }

    /// The value, or `None` with the error reported.
    pub(crate) fn accept<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.log.push(error)).ok()
    }

    /// Reports that `key` is required, and gives `None`.
    pub(crate) fn missing<T>(&mut self, key: &str) -> Option<T> {
        if !self.damaged {
            let (game, example) = (self.dialect.name, self.dialect.example(key).unwrap_or(key));
            let message =
                text!("{game} needs the setting `{key}`", "{game} には `{key}` の設定が必要です");
            let help = text!(
                "add one such as `{example}`, before the moves",
                "手の前に `{example}` のように書いてください"
            );
            let end = Span::new(self.header.end(), self.header.end());
            let error = Diagnostic::new(Code::MissingSetting, self.header, message);
            self.log.push(error.help(help).fix(end, format!(" {example}")));
        }
        None
    }

    /// A number from 1 to `limit`, if `key` is set.
    pub(crate) fn count(&self, key: &str, limit: u64) -> Result<Option<u64>, Diagnostic> {
        let Some(&Spanned { value: SettingValue::Number(count), span }) = self.get(key) else {
            return Ok(None);
        };
        if count == 0 {
            let message = text!("`{key}` must be at least 1", "`{key}` は 1 以上にしてください");
            return Err(Diagnostic::new(Code::BadSetting, span, message));
        }
        within_limit(|| text!("`{key}`", "`{key}` "), count, limit, span).map(|()| Some(count))
    }

    /// Whether `key` is set to `other` instead of its default, `usual`.
    pub(crate) fn switch(&self, key: &str, usual: &str, other: &str) -> Result<bool, Diagnostic> {
        match self.get(key) {
            Some(Spanned { value: SettingValue::Word(word), span })
                if word != usual && word != other =>
            {
                let written = quoted(word);
                let message =
                    text!("`{key}` cannot be {written}", "`{key}` に {written} は指定できません");
                Err(Diagnostic::new(Code::BadSetting, *span, message).one_of(word, &[usual, other]))
            }
            Some(Spanned { value: SettingValue::Word(word), .. }) => Ok(word == other),
            _ => Ok(false),
        }
    }

    pub(crate) fn first(&self) -> Colour {
        match self.get("first").map(|setting| &setting.value) {
            Some(SettingValue::Colour(colour)) => *colour,
            _ => Colour::Black,
        }
    }

    pub(crate) fn diagram(&self, key: &str) -> Option<&'a Diagram> {
        match &self.get(key)?.value {
            SettingValue::Diagram(diagram) => Some(diagram),
            _ => None,
        }
    }

    /// The stones of `setup` in reading order, if it is set.
    pub(crate) fn setup(
        &self,
        width: usize,
        height: usize,
    ) -> Result<Option<Vec<Option<Colour>>>, Diagnostic> {
        let Some(diagram) = self.diagram("setup") else { return Ok(None) };
        let (columns, rows) = diagram.size();
        if (columns, rows) != (width, height) {
            let message = text!(
                "the setup is {columns}x{rows}, and the board is {width}x{height}",
                "初期配置は {columns}x{rows} ですが、盤は {width}x{height} です"
            );
            return Err(Diagnostic::new(Code::BadSetting, diagram.span, message));
        }
        let stones = diagram.read("`.` `●` `○`", |square| match square {
            Square::Empty => Some(None),
            Square::Stone(colour) => Some(Some(*colour)),
            _ => None,
        });
        stones.map(Some)
    }
}
