use super::node::{Node, Parse};
use super::{Dialect, Literal, PartRule, Read, Role, Setting, SettingKey, Start};
use crate::text::{Code, Diagnostic, Folded, Span, Spanned, quoted, text};

/// A record's `game NAME`.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) dialect: &'static Dialect,
    pub(crate) span: Span,
    /// The standard spelling of a shorthand, and the setting that it stands for.
    pub(crate) implied: Option<(String, Setting)>,
    /// Where the header ends in the folded text.
    pub(super) end: usize,
}

/// A name of a game with a size in it, which stands for the usual name and a setting.
#[derive(Debug)]
pub(crate) struct Shorthand {
    /// The standard spelling, before `(4,3)`.
    pub(crate) name: &'static str,
    pub(crate) key: &'static SettingKey,
    /// The word that follows the size in the setting.
    pub(crate) suffix: &'static str,
}

impl Header {
    /// Reads the header that `source` starts with, as that of one of these games.
    pub(crate) fn parse(source: &Folded<'_>, dialects: &[&'static Dialect]) -> Read<Self> {
        let folded = source.text();
        let start = folded.len() - folded.trim_start_matches(' ').len();
        let (mut span, mut unknown) = (source.span(start, start), None);
        // Only to save time, the game whose standard name is there is tried first.
        let is_named = |dialect: &&&Dialect| {
            folded.get("game ".len()..).is_some_and(|name| name.starts_with(dialect.name))
        };
        for &dialect in dialects.iter().find(is_named).into_iter().chain(dialects) {
            let mut parse = Parse::new(source, dialect);
            let Some(header) = parse.run(Start::Header, 0, folded.len()) else { break };
            let end = header.text().trim_end_matches(' ').len();
            span = source.span(start, end);
            match header.children().next() {
                Some(name) if name.is_part(PartRule::GameName) => {
                    let implied = name.children().next().map(Node::implied).transpose()?;
                    return Ok(Self { dialect, span, implied, end });
                }
                name => unknown = name.map(|name| (name.start(), name.end())),
            }
        }
        let names: Vec<_> = dialects.iter().map(|dialect| dialect.name).collect();
        let Some((start, end)) = unknown else {
            let message =
                text!("`game` needs the name of a game", "`game` の後にゲームの名前が必要です");
            return Err(Diagnostic::new(Code::UNKNOWN_GAME, span, message).one_of("", &names));
        };
        let span = source.span(start, end);
        let written = quoted(span.of(source.original()));
        let message =
            text!("there is no game called {written}", "{written} というゲームはありません");
        Err(Diagnostic::new(Code::UNKNOWN_GAME, span, message).one_of(&folded[start..end], &names))
    }
}

impl Node<'_> {
    fn implied(self) -> Read<(String, Setting)> {
        let Role::Shorthand(Shorthand { name, key, suffix }) = self.role() else {
            self.out_of_place()
        };
        let (width, height) = self.two_numbers()?;
        let values = [Literal::Size(width, height), Literal::Word((*suffix).to_owned())];
        let values = values.map(|value| Spanned { value, span: self.span() }).into();
        Ok((format!("{name}({width},{height})"), Setting { key, values }))
    }
}
