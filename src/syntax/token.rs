//! Reads the smallest pieces: numbers, cells, colours, names and quoted text.

use super::node::SyntaxNode;
use super::{Cell, Colour, Name, Parsed, PartRule, Place, Role, ValueRule};
use crate::text::{Code, Diagnostic, Span, Spanned, quoted, text};

impl SyntaxNode<'_> {
    /// Reads the digits in a token, and passes over all else, so that it also reads the `2` of the
    /// cell `c2` and the `3` of the move number `3.`. The number must fit an `i64`, so that callers
    /// can cast it to one.
    #[inline(always)]
    pub(super) fn number(self) -> Parsed<u64> {
        let digits = self.bytes().iter().filter(|byte| byte.is_ascii_digit());
        self.decimal(digits.map(|byte| byte - b'0'))
    }

    /// Reads the number of a stone, whose digits may be subscripts.
    pub(super) fn stone_number(self) -> Parsed<u64> {
        if !self.text().starts_with(|c| ('₀'..='₉').contains(&c)) {
            return self.number();
        }
        self.decimal(self.text().chars().map(|c| (u32::from(c) - u32::from('₀')) as u8))
    }

    /// Gives the number that has these decimal digits, if it fits an `i64`.
    #[inline(always)]
    fn decimal(self, mut digits: impl Iterator<Item = u8>) -> Parsed<u64> {
        let append = |value: i64, digit: u8| value.checked_mul(10)?.checked_add(digit.into());
        match digits.try_fold(0, append) {
            Some(value) => Ok(value.unsigned_abs()),
            None => Err(self.too_large()),
        }
    }

    #[cold]
    fn too_large(self) -> Diagnostic {
        let written = quoted(self.text());
        let message =
            text!("{written} does not fit in 64 bits", "{written} は 64 ビット整数に収まりません");
        Diagnostic::new(Code::LARGE_NUMBER, self.span(), message)
    }

    /// Reads the first two numbers among the node's children.
    pub(super) fn two_numbers(self) -> Parsed<(u64, u64)> {
        let mut numbers = self.children().filter(|part| part.is_value(ValueRule::Number));
        let mut next = || numbers.next().expect("the grammar requires two numbers").number();
        Ok((next()?, next()?))
    }

    /// Reads a cell such as `c2`.
    #[inline(always)]
    pub(super) fn cell(self) -> Parsed<Cell> {
        let column = self.bytes()[0].to_ascii_lowercase() - b'a' + 1;
        Ok(Cell::new(column.into(), self.number()? as i64))
    }

    /// Reads a cell such as `(3, -2)`.
    pub(super) fn point(self) -> Parsed<Cell> {
        let mut parts = self.children();
        let x = parts.required().integer()?;
        let y = parts.required().integer()?;
        Ok(Cell::new(x, y))
    }

    fn integer(self) -> Parsed<i64> {
        let magnitude = self.number()? as i64;
        Ok(if self.text().starts_with('-') { -magnitude } else { magnitude })
    }

    /// Reads the place that the fact `at` takes. In a game whose records name their places, `c2` is
    /// such a name, and not a cell of a grid.
    pub(super) fn place(self) -> Parsed<Place> {
        match self.role() {
            Role::Value(ValueRule::Number) => self.number().map(Place::Number),
            Role::Part(PartRule::Point) => self.point().map(Place::Point),
            Role::Part(PartRule::Cell) if !self.dialect().declares_names() => {
                self.cell().map(Place::Cell)
            }
            Role::Part(PartRule::Cell | PartRule::Name) => Ok(Place::Name(Name::new(self.text()))),
            _ => self.out_of_place(),
        }
    }

    /// Reads a node of the grammar's rule `colour` or `stone`. Those match only the spellings of
    /// the two colours, so whatever does not start like Black is White.
    #[inline]
    pub(super) fn colour(self) -> Colour {
        let is_black = self.text().starts_with(['●', '⚫', '黒', 'B', 'b']);
        if is_black { Colour::Black } else { Colour::White }
    }

    pub(super) fn name(self) -> Spanned<String> {
        self.spanned(self.text().to_owned())
    }

    /// Finds where the closing quote of a quoted text starts, in the folded text. The grammar also
    /// accepts a text that has none, so that the error here can offer the quote as a fix.
    pub(super) fn closing_quote(self) -> Parsed<usize> {
        if let Some(quote) = self.children().next() {
            return Ok(quote.start());
        }
        let quote = match self.text().chars().next() {
            Some('“') => '”',
            Some('「') => '」',
            Some('＂') => '＂',
            _ => '"',
        };
        let span = self.trimmed_span();
        let end = Span::new(span.end(), span.end());
        let message =
            text!("this quote is not closed on its line", "この引用符が行内で閉じられていません");
        let help =
            text!("end the text with `{quote}`", "文字列の終わりに `{quote}` を書いてください");
        Err(Diagnostic::new(Code::UNCLOSED_QUOTE, span, message).help(help).fix(end, quote))
    }

    /// Reads a quoted text as its author wrote it, before folding, and undoes its escapes.
    pub(super) fn quoted_text(self) -> Parsed<String> {
        let span = self.source().span(self.start(), self.closing_quote()?);
        // The first character is the opening quote.
        let mut written = span.of(self.source().original()).char_indices().skip(1);
        let mut text = String::new();
        while let Some((offset, c)) = written.next() {
            if c != '\\' {
                text.push(c);
            } else if let Some((_, escaped @ ('"' | '\\'))) = written.next() {
                text.push(escaped);
            } else {
                let start = span.start() + offset;
                return Err(unknown_escape(Span::new(start, start + 1)));
            }
        }
        Ok(text)
    }
}

fn unknown_escape(backslash: Span) -> Diagnostic {
    let message = text!(
        "the only escapes are `\\\"` and `\\\\`",
        "使えるエスケープは `\\\"` と `\\\\` だけです"
    );
    let help = text!("write a backslash as `\\\\`", "バックスラッシュは `\\\\` と書きます");
    Diagnostic::new(Code::ESCAPE, backslash, message).help(help).fix(backslash, "\\\\")
}
