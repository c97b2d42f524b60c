//! What each piece of a text is, for highlighting.

use super::batches::Batches;
use super::node::Node;
use super::{Dialect, HeadRule, Header, ItemRule, OperatorRule, Role, SquareRule, ValueRule};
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

/// The tokens of a record of one of `dialects`, or of some lines of one in `current`, in order.
/// None spans two lines.
pub(crate) fn tokens(
    text: &str,
    dialects: &[&'static Dialect],
    current: Option<&'static Dialect>,
) -> Vec<(Span, Token)> {
    let source = Folded::new(text);
    let header = starts_record(text).then(|| Header::parse(&source, dialects).ok()).flatten();
    let mut found = Vec::from_iter(header.as_ref().map(|header| (header.span, Token::Keyword)));
    let dialect = header.as_ref().map(|header| header.dialect).or(current);
    let mut batches = Batches::new(
        &source,
        dialect.unwrap_or(dialects[0]),
        header.map_or(0, |header| header.end),
    );
    while let Ok(Some(node)) = batches.next() {
        let is_known = match node.role() {
            Role::Item(ItemRule::Comment) => true,
            Role::Item(ItemRule::Unparsed) => false,
            _ => dialect.is_some() && node.check_parentheses().is_ok(),
        };
        if is_known {
            collect(node, &mut found);
        }
    }
    found
}

fn collect(node: Node<'_>, found: &mut Vec<(Span, Token)>) {
    if let Some(token) = classify(node) {
        return found.push((node.trimmed(), token));
    }
    let names_a_function =
        matches!(node.role(), Role::Item(ItemRule::Call) | Role::Head(HeadRule::Def));
    let mut position = node.start();
    for (index, part) in node.children().enumerate() {
        keywords(node.source(), position, part.start(), found);
        position = part.end();
        if names_a_function && index == 0 {
            found.push((part.span(), Token::Function));
        } else {
            collect(part, found);
        }
    }
    keywords(node.source(), position, node.end(), found);
}

/// The words between a rule's named parts are its keywords.
fn keywords(source: &Folded<'_>, start: usize, end: usize, found: &mut Vec<(Span, Token)>) {
    let between = &source.text()[start..end];
    if let (Some(first), Some(last)) = (
        between.find(|c: char| c.is_ascii_alphabetic()),
        between.rfind(|c: char| c.is_ascii_alphabetic()),
    ) && first < last
    {
        found.push((source.span(start + first, start + last + 1), Token::Keyword));
    }
}

/// The token that a node is, unless it is made of others.
fn classify(node: Node<'_>) -> Option<Token> {
    use super::PartRule::{
        Cell, FactName, Integer, Letters, MoveNumber, Name, StoneNumber, TagKey,
    };
    Some(match node.role() {
        Role::Item(ItemRule::Comment) | Role::Remark(_) | Role::Part(Letters) => Token::Comment,
        Role::Value(ValueRule::Text) => Token::Text,
        Role::Value(ValueRule::Number | ValueRule::Size)
        | Role::Part(Integer | MoveNumber | StoneNumber) => Token::Number,
        Role::Value(ValueRule::Colour | ValueRule::Word)
        | Role::Square(SquareRule::Stone | SquareRule::Unnamed | SquareRule::Arrow)
        | Role::Part(Cell)
        | Role::Word(_) => Token::Value,
        Role::Part(FactName | TagKey) => Token::Fact,
        Role::Part(Name) => Token::Variable,
        Role::Move(_) if node.children().next().is_none() => Token::Function,
        Role::Operator(rule) if *rule > OperatorRule::Not => Token::Operator,
        _ => return None,
    })
}
