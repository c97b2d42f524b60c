//! Says what each piece of a text is, for syntax highlighting.
//!
//! The REPL, the language server and the playground all colour text by this, so they follow the
//! real grammar.

use super::batches::Batches;
use super::node::SyntaxNode;
use super::{
    Dialect, HeadRule, Header, ItemRule, OperatorRule, PartRule, Role, SquareRule, ValueRule,
};
use crate::text::{Folded, Span, starts_record};

/// What a piece of text is, as far as its colour in an editor goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Keyword,
    Comment,
    /// Text in quotes.
    Text,
    Number,
    /// A cell, a colour, or a word that a setting or fact takes.
    Value,
    Fact,
    Function,
    Variable,
    Operator,
}

/// Gives the tokens of a text in order. None of them spans two lines.
///
/// The text is a record of one of `dialects`, or else some lines of a record in `current`. If its
/// game is not known, only its comments are found.
pub(crate) fn tokens(
    text: &str,
    dialects: &[&'static Dialect],
    current: Option<&'static Dialect>,
) -> Vec<(Span, Token)> {
    let source = Folded::new(text);
    let mut found = Vec::new();
    let mut dialect = current;
    let mut start = 0;
    if starts_record(text)
        && let Ok(header) = Header::parse(&source, dialects)
    {
        found.push((header.span, Token::Keyword));
        dialect = Some(header.dialect);
        start = header.end;
    }

    // Every dialect reads comments alike.
    let mut batches = Batches::new(&source, dialect.unwrap_or(dialects[0]), start);
    while let Ok(Some(node)) = batches.next() {
        let is_understood = match node.role() {
            Role::Item(ItemRule::Comment) => true,
            Role::Item(ItemRule::Unparsed) => false,
            _ => dialect.is_some() && node.check_parentheses().is_ok(),
        };
        if is_understood {
            add_tokens(node, &mut found);
        }
    }
    found
}

/// Adds the tokens of a node, in order. A keyword has no node of its own, so it is found in the
/// text between the node's children.
fn add_tokens(node: SyntaxNode<'_>, found: &mut Vec<(Span, Token)>) {
    if let Some(token) = classify(node) {
        found.push((node.trimmed_span(), token));
        return;
    }
    let starts_with_function =
        matches!(node.role(), Role::Item(ItemRule::Call) | Role::Head(HeadRule::Def));
    let mut position = node.start();
    for (index, part) in node.children().enumerate() {
        add_keywords(node.source(), position, part.start(), found);
        position = part.end();
        if starts_with_function && index == 0 {
            found.push((part.span(), Token::Function));
        } else {
            add_tokens(part, found);
        }
    }
    add_keywords(node.source(), position, node.end(), found);
}

/// Adds the words between two named parts of a rule, which are its keywords. One letter alone, such
/// as the `x` of a size, is none.
fn add_keywords(source: &Folded<'_>, start: usize, end: usize, found: &mut Vec<(Span, Token)>) {
    let between = &source.text()[start..end];
    let is_letter = |c: char| c.is_ascii_alphabetic();
    if let Some(first) = between.find(is_letter)
        && let Some(last) = between.rfind(is_letter)
        && first < last
    {
        found.push((source.span(start + first, start + last + 1), Token::Keyword));
    }
}

/// Gives the token that a node is, unless it is made of other tokens.
fn classify(node: SyntaxNode<'_>) -> Option<Token> {
    use PartRule::{Cell, FactName, Integer, Letters, MoveNumber, Name, StoneNumber, TagKey};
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
        Role::Part(PartRule::Sign) => Token::Operator,
        // This is the verb of a move, such as `A` or `+`.
        Role::Move(_) if node.children().next().is_none() => Token::Function,
        // `or`, `and` and `not` are left to be keywords.
        Role::Operator(rule) if *rule > OperatorRule::Not => Token::Operator,
        _ => return None,
    })
}
