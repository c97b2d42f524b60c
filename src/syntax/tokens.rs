//! What each piece of a text is, for highlighting.

use super::dialect::Entries;
use super::items::Batches;
use super::reader::Reader;
use super::{Dialect, Header, Pair, Rule};
use crate::text::{Folded, Span, starts_record};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Keyword,
    Comment,
    Text,
    Number,
    /// A cell, a colour or a word that a setting or fact takes.
    Value,
    Fact,
    Function,
    Variable,
    Operator,
}

/// The tokens of a record, or of some lines of one in `dialect`, in order. None spans two lines.
pub(crate) fn tokens(text: &str, dialect: Option<&'static Dialect>) -> Vec<(Span, Token)> {
    let source = Folded::new(text);
    let header = starts_record(text).then(|| Header::parse(&source).ok()).flatten();
    let mut found = Vec::from_iter(header.as_ref().map(|header| (header.span, Token::Keyword)));
    let dialect = header.as_ref().map(|header| header.dialect).or(dialect);
    let entries =
        Entries::one_by_one(dialect.map_or(Rule::preamble_item, |dialect| dialect.entries.one));
    let mut batches = Batches::new(&source, header.map_or(0, |header| header.end), entries);
    while let Some(pair) = batches.next() {
        let reader = batches.reader;
        if pair.as_rule() != Rule::unparsed && reader.check_parentheses(&pair).is_ok() {
            collect(reader, pair, &mut found);
        }
    }
    found
}

fn collect(reader: Reader<'_>, pair: Pair<'_>, found: &mut Vec<(Span, Token)>) {
    if let Some(token) = classify(pair.as_rule()) {
        return found.push((reader.trimmed(&pair), token));
    }
    let names_a_function = matches!(pair.as_rule(), Rule::call | Rule::def_head);
    let (mut position, end) = (pair.as_span().start(), pair.as_span().end());
    for (index, part) in pair.into_inner().enumerate() {
        keywords(reader, position, part.as_span().start(), found);
        position = part.as_span().end();
        if names_a_function && index == 0 {
            found.push((reader.span(&part), Token::Function));
        } else {
            collect(reader, part, found);
        }
    }
    keywords(reader, position, end, found);
}

/// The words between a rule's named parts are its keywords.
fn keywords(reader: Reader<'_>, start: usize, end: usize, found: &mut Vec<(Span, Token)>) {
    let between = &reader.source.text()[reader.offset + start..reader.offset + end];
    if let (Some(first), Some(last)) = (
        between.find(|c: char| c.is_ascii_alphabetic()),
        between.rfind(|c: char| c.is_ascii_alphabetic()),
    ) && first < last
    {
        found.push((reader.range(start + first, start + last + 1), Token::Keyword));
    }
}

fn classify(rule: Rule) -> Option<Token> {
    Some(match rule {
        Rule::comment | Rule::sheet_heading | Rule::letters => Token::Comment,
        Rule::text => Token::Text,
        Rule::number | Rule::integer | Rule::move_number | Rule::size | Rule::stone_number => {
            Token::Number
        }
        Rule::cell | Rule::colour | Rule::word | Rule::torus | Rule::infinite => Token::Value,
        Rule::stone | Rule::quantum | Rule::arrow => Token::Value,
        Rule::fact_name | Rule::tag_key => Token::Fact,
        Rule::name => Token::Variable,
        Rule::verb => Token::Function,
        Rule::comparison | Rule::additive | Rule::multiplicative | Rule::negative | Rule::power => {
            Token::Operator
        }
        _ => return None,
    })
}
