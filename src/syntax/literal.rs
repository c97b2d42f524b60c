use rustc_hash::FxHashSet;

use super::node::{Node, Parse};
use super::unparsed::too_long;
use super::{Colour, Diagram, Move, Operator, PartRule, Read, Role, Start, ValueRule};
use crate::text::limits::STATEMENT_BYTES;
use crate::text::{Code, Diagnostic, Spanned, quoted, text};

/// The value of a claim or a setting as written. Whether it suits its place is checked later.
#[derive(Clone, Debug)]
pub(crate) enum Literal {
    Number(u64),
    Compared(Operator, u64),
    Size(u64, u64),
    Score {
        black: u64,
        white: u64,
    },
    /// `● in 6`
    Within(Colour, u64),
    /// `○ by 2`
    Lead(Colour, u64),
    Colour(Colour),
    /// In a claim it is in lower case, and in a setting as its key spells it, if the key knows it.
    Word(String),
    /// Quoted text, as its author wrote it.
    Text(String),
    Diagram(Diagram),
    /// A list of numbers or of moves; an empty list is both.
    List(Vec<u64>, Vec<Move>),
}

impl Node<'_> {
    /// Reads a value. Quotes hold a diagram.
    pub(super) fn literal(self) -> Read<Spanned<Literal>> {
        let Role::Value(rule) = *self.role() else { self.out_of_place() };
        let mut parts = self.children();
        let value = match rule {
            ValueRule::Number => Literal::Number(self.number()?),
            ValueRule::Word => Literal::Word(self.text().to_ascii_lowercase()),
            ValueRule::Colour => Literal::Colour(self.colour()),
            ValueRule::Size => {
                self.two_numbers().map(|(width, height)| Literal::Size(width, height))?
            }
            ValueRule::Score => self.score()?,
            ValueRule::List => self.list()?,
            ValueRule::LongList => self.long_list()?,
            ValueRule::Compared => Literal::Compared(
                Operator::spelled(parts.required().text()),
                parts.required().number()?,
            ),
            ValueRule::Verdict => {
                let winner = parts.required().colour();
                let within = parts.required().is_part(PartRule::Within);
                let count = parts.required().number()?;
                if within { Literal::Within(winner, count) } else { Literal::Lead(winner, count) }
            }
            ValueRule::Text | ValueRule::Rows => {
                let diagram = self.diagram()?;
                return Ok(Spanned { span: diagram.span, value: Literal::Diagram(diagram) });
            }
        };
        Ok(Spanned { value, span: self.span() })
    }

    fn list(self) -> Read<Literal> {
        let (mut numbers, mut moves) = (Vec::new(), Vec::new());
        self.children().try_for_each(|entry| entry.add_to(&mut numbers, &mut moves))?;
        Ok(Literal::List(numbers, moves))
    }

    /// No true list has an entry twice. Refusing a long one that has keeps its memory in step with
    /// its text, since different entries cannot all be short.
    fn long_list(self) -> Read<Literal> {
        let (source, mut parse) = (self.source(), Parse::new(self.source(), self.dialect()));
        let (mut numbers, mut moves, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        let (mut start, end) = (self.start() + "[".len(), self.end() - "]".len());
        while start < end {
            let window = source.text().floor_char_boundary(end.min(start + STATEMENT_BYTES));
            let next = parse.run(Start::OneEntry, start, window).filter(|next| next.end() > start);
            let next = next.ok_or_else(|| {
                let message =
                    text!("cannot read this entry of the list", "一覧のこの項目を読めません");
                Diagnostic::new(
                    Code::UNREADABLE,
                    source.span(start, source.text().ceil_char_boundary(start + 1)),
                    message,
                )
            })?;
            if let Some(entry) = next.children().next() {
                if !seen.insert(&source.text()[entry.start()..entry.end()]) {
                    let written = quoted(entry.text());
                    let message = text!(
                        "this very long list has {written} twice",
                        "この非常に長い一覧には {written} が二度あります"
                    );
                    return Err(Diagnostic::new(Code::STATEMENT_SIZE, entry.span(), message));
                } else if entry.end() == window && window < end {
                    return Err(too_long(entry.span()));
                }
                entry.add_to(&mut numbers, &mut moves)?;
            }
            start = next.end();
        }
        Ok(Literal::List(numbers, moves))
    }

    fn add_to(self, numbers: &mut Vec<u64>, moves: &mut Vec<Move>) -> Read<()> {
        if self.is_value(ValueRule::Number) {
            self.number().map(|number| numbers.push(number))
        } else {
            self.written_move().map(|written| moves.push(written))
        }
    }

    fn score(self) -> Read<Literal> {
        let colours = self.children().filter(|part| part.is_value(ValueRule::Colour));
        let (first, second) = self.two_numbers()?;
        match colours.map(Node::colour).collect::<Vec<_>>()[..] {
            [] | [Colour::Black, Colour::White] => {
                Ok(Literal::Score { black: first, white: second })
            }
            [Colour::White, Colour::Black] => Ok(Literal::Score { black: second, white: first }),
            _ => {
                let message =
                    text!("a score names each colour once", "得点には両方の色を一度ずつ書きます");
                Err(Diagnostic::new(Code::BAD_VALUE, self.span(), message))
            }
        }
    }
}
