//! Reads the smallest pieces: numbers, cells, colours, names and quoted text.

use super::node::Node;
use super::{Cell, Colour, Name, PartRule, Place, Read, Role, ValueRule};
use crate::text::{Code, Diagnostic, Span, Spanned, quoted, text};

impl Node<'_> {
    /// The digits in a token, as a number that fits an `i64`.
    #[inline(always)]
    pub(super) fn number(self) -> Read<u64> {
        self.value(self.bytes().iter().filter(|byte| byte.is_ascii_digit()).map(|byte| byte - b'0'))
    }

    /// As [`Self::number`], where the digits may be subscripts.
    pub(super) fn stone_number(self) -> Read<u64> {
        if !self.text().starts_with(|c| ('₀'..='₉').contains(&c)) {
            return self.number();
        }
        self.value(self.text().chars().map(|c| (u32::from(c) - u32::from('₀')) as u8))
    }

    #[inline(always)]
    fn value(self, mut digits: impl Iterator<Item = u8>) -> Read<u64> {
        let value =
            digits.try_fold(0_i64, |sum, digit| sum.checked_mul(10)?.checked_add(digit.into()));
        value.map(i64::unsigned_abs).ok_or_else(|| self.too_large())
    }

    #[cold]
    fn too_large(self) -> Diagnostic {
        let written = quoted(self.text());
        let message =
            text!("{written} does not fit in 64 bits", "{written} は 64 ビット整数に収まりません");
        Diagnostic::new(Code::LARGE_NUMBER, self.span(), message)
    }

    /// The first two numbers among its children.
    pub(super) fn two_numbers(self) -> Read<(u64, u64)> {
        let mut numbers = self.children().filter(|part| part.is_value(ValueRule::Number));
        let mut next = || numbers.next().expect("the grammar requires two numbers").number();
        Ok((next()?, next()?))
    }

    #[inline(always)]
    pub(super) fn cell(self) -> Read<Cell> {
        let column = self.bytes()[0].to_ascii_lowercase() - b'a' + 1;
        Ok(Cell::new(column.into(), self.number()? as i64))
    }

    pub(super) fn point(self) -> Read<Cell> {
        let mut parts = self.children();
        let mut next = || {
            let part = parts.required();
            let sign = if part.text().starts_with('-') { -1 } else { 1 };
            part.number().map(|size| sign * size as i64)
        };
        Ok(Cell::new(next()?, next()?))
    }

    pub(super) fn place(self) -> Read<Place> {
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

    /// The colour of a `colour` or a `stone`.
    #[inline]
    pub(super) fn colour(self) -> Colour {
        let is_black = self.text().starts_with(['●', '⚫', '黒', 'B', 'b']);
        if is_black { Colour::Black } else { Colour::White }
    }

    pub(super) fn name(self) -> Spanned<String> {
        Spanned { value: self.text().into(), span: self.span() }
    }

    /// Where the closer of a quoted text starts, in the folded text.
    pub(super) fn closer(self) -> Read<usize> {
        let closer = self.children().next().map(Node::start);
        closer.ok_or_else(|| {
            let message = text!(
                "this quote is not closed on its line",
                "この引用符が行内で閉じられていません"
            );
            let span = self.trimmed();
            let closer = match self.text().chars().next() {
                Some('“') => '”',
                Some('「') => '」',
                Some('＂') => '＂',
                _ => '"',
            };
            Diagnostic::new(Code::UNCLOSED_QUOTE, span, message)
                .help(text!(
                    "end the text with `{closer}`",
                    "文字列の終わりに `{closer}` を書いてください"
                ))
                .fix(Span::new(span.end(), span.end()), closer)
        })
    }

    /// A quoted text as its author wrote it, not folded.
    pub(super) fn quoted_text(self) -> Read<String> {
        let span = self.source().span(self.start(), self.closer()?);
        let mut written = span.of(self.source().original()).char_indices().skip(1);
        let mut text = String::new();
        while let Some((offset, c)) = written.next() {
            if c != '\\' {
                text.push(c);
            } else if let Some((_, escaped @ ('"' | '\\'))) = written.next() {
                text.push(escaped);
            } else {
                let backslash = Span::new(span.start() + offset, span.start() + offset + 1);
                let message = text!(
                    "the only escapes are `\\\"` and `\\\\`",
                    "使えるエスケープは `\\\"` と `\\\\` だけです"
                );
                return Err(Diagnostic::new(Code::ESCAPE, backslash, message)
                    .help(text!(
                        "write a backslash as `\\\\`",
                        "バックスラッシュは `\\\\` と書きます"
                    ))
                    .fix(backslash, "\\\\"));
            }
        }
        Ok(text)
    }
}
