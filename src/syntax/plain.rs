//! The values in a move that the grammar has matched as one token.
//!
//! Long records are nearly all numbered moves in the standard spelling. The grammar's `…_plain`
//! rules match those whole, which takes half the time of matching their parts. Each is a special case
//! of its game's rule for a move, and a test holds the two to the same reading.

use super::reader::Reader;
use super::{Action, Cell, Colour, Deed, Move, Rule, Verb};
use crate::text::Spanned;

/// The number that `bytes` start with, if it fits, and what follows it.
#[inline]
fn number(bytes: &[u8]) -> Option<(i64, &[u8])> {
    let (digits, rest) =
        bytes.split_at(bytes.iter().take_while(|byte| byte.is_ascii_digit()).count());
    Some((
        digits.iter().try_fold(0_i64, |sum, digit| {
            sum.checked_mul(10)?.checked_add((digit - b'0').into())
        })?,
        rest,
    ))
}

#[inline]
fn cell(bytes: &[u8]) -> Option<(Cell, &[u8])> {
    number(&bytes[1..]).map(|(row, rest)| (Cell::new((bytes[0] - b'a' + 1).into(), row), rest))
}

impl Reader<'_> {
    /// `None` for a token of another rule, and for a number that does not fit.
    #[inline]
    pub(super) fn plain_move(self, rule: Rule, token: pest::Span<'_>) -> Option<Move> {
        if !matches!(rule, Rule::pebble_plain | Rule::gttt_plain | Rule::reversi_plain) {
            return None;
        }
        let (turn, rest) = number(token.as_str().as_bytes())?;
        let rest = &rest[". ".len()..];
        let (colour, deed) = match rule {
            Rule::pebble_plain => (None, rest),
            _ => (
                Some(if rest.starts_with("●".as_bytes()) {
                    Colour::Black
                } else {
                    Colour::White
                }),
                &rest["● ".len()..],
            ),
        };
        let action = match deed[0] {
            b'A' => Action::Step(Verb::A, number(&deed["A ".len()..])?.0),
            b'B' => Action::Step(Verb::B, number(&deed["B ".len()..])?.0),
            b'(' => {
                let (one, rest) = cell(&deed["(".len()..])?;
                Action::Pair(one, cell(&rest[", ".len()..])?.0)
            }
            _ => Action::Cell(cell(deed)?.0),
        };
        let deed = Spanned {
            value: Deed::Plain(action),
            span: self.range(token.end() - deed.len(), token.end()),
        };
        Some(Move {
            span: self.range(token.start(), token.end()),
            number: Some(turn as u64),
            colour,
            deed,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Dialect, Form, Item, Items};
    use crate::text::Folded;

    fn read(text: &str, dialect: &'static Dialect) -> Vec<String> {
        let describe = |item| match item {
            Item::Statement(statement) => match statement.form {
                Form::Move(mv) => format!(
                    "{:?} {:?} {:?} {}",
                    mv.number,
                    mv.colour,
                    mv.deed.value,
                    mv.deed.span.of(text)
                ),
                _ => "not a move".into(),
            },
            _ => "not a statement".into(),
        };
        Items::new(&Folded::new(text), dialect).map(describe).collect()
    }

    #[test]
    fn a_plain_move_reads_as_its_other_spellings_do() {
        let samples = [
            (Dialect::PEBBLE, "1. A 0\n23. B 456\n8. A 1x\n7. A 99999999999999999999\n"),
            (Dialect::GTTT, "1. ● a1\n22. ○ z26\n3. ● a1b"),
            (Dialect::REVERSI, "1. ● (a1, b4) 102. ○ (p16, c10)(a1, a2)"),
        ];
        for (dialect, text) in samples {
            assert_eq!(read(text, dialect), read(&text.replace(". ", "."), dialect));
        }
    }
}
