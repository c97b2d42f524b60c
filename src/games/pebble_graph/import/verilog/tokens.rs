//! Splits Verilog into tokens, and passes over its comments and attributes.

use crate::syntax::invisible;
use crate::text::{Code, Diagnostic, Span, Text, quoted, text};

/// The signs of several characters, each before any that it starts with.
const LONG_SIGNS: [&str; 17] = [
    "<<<", ">>>", "===", "!==", "~^", "^~", "~&", "~|", "&&", "||", "==", "!=", "<=", ">=", "<<",
    ">>", "**",
];

/// The directives that do not bear on what a module computes. The rest of their line is theirs.
const HARMLESS_DIRECTIVES: [&str; 5] =
    ["`timescale", "`default_nettype", "`resetall", "`celldefine", "`endcelldefine"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TokenKind {
    /// A keyword or a plain name.
    Word,
    /// A name such as `\a[0] `, which is never a keyword. The token's text has no backslash.
    EscapedName,
    /// A number such as `12` or `4'b1010`.
    Number,
    /// Anything else, such as `;` or `~^`.
    Sign,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: TokenKind,
    pub(super) text: &'a str,
    pub(super) span: Span,
}

impl Token<'_> {
    /// Returns whether the token is this keyword or sign.
    pub(super) fn is(self, spelling: &str) -> bool {
        self.text == spelling && self.kind != TokenKind::EscapedName
    }

    pub(super) fn is_any(self, spellings: &[&str]) -> bool {
        spellings.iter().any(|spelling| self.is(spelling))
    }

    pub(super) fn is_name(self) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::EscapedName)
    }

    /// Returns the error for this token, where something else is `wanted`.
    pub(super) fn unexpected(self, wanted: &Text) -> Diagnostic {
        let found = quoted(self.text);
        let message = match self.kind {
            TokenKind::End => text!(
                "the file ends here, where {wanted} should follow",
                "{wanted}が続くはずのところで、ファイルが終わっています";
                wanted
            ),
            _ => {
                text!("expected {wanted}, and found {found}", "{wanted}が必要ですが、{found} があります"; wanted)
            }
        };
        Diagnostic {
            help: invisible(self.text),
            ..Diagnostic::new(Code::UNREADABLE, self.span, message)
        }
    }
}

/// The tokens of a file, with the next one in view.
pub(super) struct Tokens<'a> {
    text: &'a str,
    pub(super) next: Token<'a>,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, next: token_at(text, 0) }
    }

    pub(super) fn take(&mut self) -> Token<'a> {
        let following = token_at(self.text, self.next.span.end());
        std::mem::replace(&mut self.next, following)
    }

    /// Takes the next token if it has this `spelling`, and returns whether it did.
    pub(super) fn accept(&mut self, spelling: &str) -> bool {
        let is_there = self.next.is(spelling);
        if is_there {
            self.take();
        }
        is_there
    }

    pub(super) fn expect(&mut self, spelling: &str) -> Result<Token<'a>, Diagnostic> {
        if !self.next.is(spelling) {
            return Err(self.next.unexpected(&text!("`{spelling}`", "`{spelling}` ")));
        }
        Ok(self.take())
    }

    pub(super) fn expect_name(&mut self) -> Result<Token<'a>, Diagnostic> {
        if !self.next.is_name() {
            return Err(self.next.unexpected(&text!("a name", "名前")));
        }
        Ok(self.take())
    }
}

/// Returns the first token of `text` from `offset` on. That of the end is at `offset` itself, where
/// something may be missing.
fn token_at(text: &str, offset: usize) -> Token<'_> {
    let rest = without_leading_remarks(&text[offset..]);
    let start = text.len() - rest.len();
    let Some(first) = rest.chars().next() else {
        return Token { kind: TokenKind::End, text: "", span: Span::new(offset, offset) };
    };
    let length_while = |goes_on: fn(char) -> bool| {
        rest[1..].find(|c| !goes_on(c)).map_or(rest.len(), |length| 1 + length)
    };
    let is_of_word = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '$';
    let (kind, length) = match first {
        '\\' => (TokenKind::EscapedName, length_while(|c| !c.is_whitespace())),
        '0'..='9' | '\'' => (
            TokenKind::Number,
            length_while(|c| c.is_ascii_alphanumeric() || c == '_' || c == '\''),
        ),
        'a'..='z' | 'A'..='Z' | '_' => (TokenKind::Word, length_while(is_of_word)),
        '`' | '$' => (TokenKind::Sign, length_while(is_of_word)),
        _ => {
            let long = LONG_SIGNS.iter().find(|&sign| rest.starts_with(sign));
            (TokenKind::Sign, long.map_or(first.len_utf8(), |sign| sign.len()))
        }
    };
    let backslash = usize::from(kind == TokenKind::EscapedName);
    Token { kind, text: &rest[backslash..length], span: Span::new(start, start + length) }
}

/// Returns `text` less the spaces, comments, attributes and harmless directives at its start. One that
/// is never closed is left, and so is an error.
fn without_leading_remarks(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let is_directive = HARMLESS_DIRECTIVES.iter().any(|directive| text.starts_with(directive));
        let length = if text.starts_with("//") || is_directive {
            Some(text.find(['\n', '\r']).unwrap_or(text.len()))
        } else if let Some(comment) = text.strip_prefix("/*") {
            comment.find("*/").map(|end| end + "/**/".len())
        } else if let Some(attribute) = text.strip_prefix("(*") {
            attribute.find("*)").map(|end| end + "(**)".len())
        } else {
            None
        };
        match length {
            Some(length) => text = &text[length..],
            None => return text,
        }
    }
}
