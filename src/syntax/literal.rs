use super::node::Node;
use super::{Colour, Diagram, Move, Operator, PartRule, Read, Role, ValueRule};
use crate::text::{Code, Diagnostic, Spanned, text};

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
        for entry in self.children() {
            if entry.is_value(ValueRule::Number) {
                numbers.push(entry.number()?);
            } else {
                moves.push(entry.written_move()?);
            }
        }
        Ok(Literal::List(numbers, moves))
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
