use pest::Parser;

use super::reader::{Reader, child};
use super::{Dialect, Grammar, Rule, Setting, SettingValue};
use crate::text::{Code, Diagnostic, Folded, Span, Spanned, quoted, text};

/// A record's `game NAME`.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) dialect: &'static Dialect,
    pub(crate) span: Span,
    /// The board that `TorusGTTT(4,3)` stands for.
    pub(crate) implied: Option<Setting>,
    /// Where the header ends in the folded text.
    pub(super) end: usize,
}

impl Header {
    /// Reads the header that `source` starts with.
    pub(crate) fn parse(source: &Folded<'_>) -> Result<Self, Diagnostic> {
        let reader = Reader { source, offset: 0 };
        let names = || Dialect::ALL.map(|dialect| dialect.name);
        let header =
            Grammar::parse(Rule::header, source.text()).ok().and_then(|mut all| all.next());
        let start = source.text().len() - source.text().trim_start_matches(' ').len();
        let end = header.as_ref().map_or(start, |pair| pair.as_str().trim_end_matches(' ').len());
        let span = source.span(start, end);
        let Some(name) = header.and_then(|pair| pair.into_inner().next()) else {
            let message =
                text!("`game` needs the name of a game", "`game` の後にゲームの名前が必要です");
            return Err(Diagnostic::new(Code::UnknownGame, span, message).one_of("", &names()));
        };
        let name_span = reader.span(&name);
        let Some(dialect) = Dialect::ALL.into_iter().find(|d| d.names.contains(&name.as_rule()))
        else {
            let written = quoted(name_span.of(source.original()));
            let message =
                text!("there is no game called {written}", "{written} というゲームはありません");
            return Err(Diagnostic::new(Code::UnknownGame, name_span, message)
                .one_of(name.as_str(), &names()));
        };
        let implied = if name.as_rule() == Rule::torus_name {
            let mut sides = name.into_inner();
            let (width, height) =
                (reader.number(&child(&mut sides))?, reader.number(&child(&mut sides))?);
            let value = SettingValue::Board { width, height, torus: true };
            Some(Setting { key: "board", value: Spanned { value, span: name_span } })
        } else {
            None
        };
        Ok(Self { dialect, span, implied, end })
    }
}
