//! Reads the `game NAME` that starts a record, and so finds the record's dialect.

use std::ops::Range;

use super::node::{Parse, SyntaxNode};
use super::{Dialect, Literal, Parsed, PartRule, Role, Setting, SettingKey, StartRule};
use crate::text::{Code, Diagnostic, Folded, Span, quoted, text};

/// A record's `game NAME`.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    pub(crate) dialect: &'static Dialect,
    pub(crate) span: Span,
    /// If the name is a [`Shorthand`]: its standard spelling, and the setting that it stands for.
    pub(crate) implied: Option<(String, Setting)>,
    /// Where the header ends in the folded text.
    pub(super) end: usize,
}

/// A name of a game with a size in it, which stands for the usual name and a setting. For example,
/// `game TorusGTTT(4,3)` stands for `game gttt board 4x3 torus`.
#[derive(Debug)]
pub(crate) struct Shorthand {
    /// The standard spelling of the part before the size, such as `TorusGTTT`.
    pub(crate) name: &'static str,
    /// The setting that is given the size.
    pub(crate) key: &'static SettingKey,
    /// The word that follows the size in that setting.
    pub(crate) suffix: &'static str,
}

impl Header {
    /// Reads the header that `source` starts with, as that of one of `dialects`. Only a game's own
    /// grammar knows the spellings of its name, so each is tried until one accepts the name.
    pub(crate) fn parse(source: &Folded<'_>, dialects: &[&'static Dialect]) -> Parsed<Self> {
        let folded = source.text();
        let start = folded.len() - folded.trim_start_matches(' ').len();

        // Only to save time, the game whose standard name is there is tried first.
        let after_keyword = folded.get("game ".len()..).unwrap_or_default();
        let likeliest = dialects.iter().find(|dialect| after_keyword.starts_with(dialect.name));

        let mut span = source.span(start, start);
        let mut unknown_name = None;
        for &dialect in likeliest.into_iter().chain(dialects) {
            let mut parse = Parse::new(source, dialect);
            let Some(header) = parse.run(StartRule::Header, 0, folded.len()) else { break };
            let end = header.text().trim_end_matches(' ').len();
            span = source.span(start, end);
            match header.children().next() {
                Some(name) if name.is_part(PartRule::GameName) => {
                    let shorthand = name.children().next();
                    let implied = shorthand.map(SyntaxNode::implied_setting).transpose()?;
                    return Ok(Self { dialect, span, implied, end });
                }
                Some(name) => unknown_name = Some(name.start()..name.end()),
                None => unknown_name = None,
            }
        }

        let known: Vec<_> = dialects.iter().map(|dialect| dialect.name).collect();
        Err(match unknown_name {
            Some(name) => unknown_game(source, name, &known),
            None => missing_game(span, &known),
        })
    }
}

fn missing_game(header: Span, known: &[&str]) -> Diagnostic {
    let message = text!("`game` needs the name of a game", "`game` の後にゲームの名前が必要です");
    // No name is close to the empty word, so the help lists them all.
    Diagnostic::new(Code::UNKNOWN_GAME, header, message).one_of("", known)
}

/// The error for the `name` at some offsets of the folded text.
fn unknown_game(source: &Folded<'_>, name: Range<usize>, known: &[&str]) -> Diagnostic {
    let span = source.span(name.start, name.end);
    let written = quoted(span.of(source.original()));
    let message = text!("there is no game called {written}", "{written} というゲームはありません");
    Diagnostic::new(Code::UNKNOWN_GAME, span, message).one_of(&source.text()[name], known)
}

impl SyntaxNode<'_> {
    /// Reads a [`Shorthand`], and gives its standard spelling and the setting that it stands for.
    fn implied_setting(self) -> Parsed<(String, Setting)> {
        let Role::Shorthand(Shorthand { name, key, suffix }) = self.role() else {
            self.out_of_place()
        };
        let (width, height) = self.two_numbers()?;
        let values = vec![
            self.spanned(Literal::Size(width, height)),
            self.spanned(Literal::Word((*suffix).to_owned())),
        ];
        Ok((format!("{name}({width},{height})"), Setting { key, values }))
    }
}
