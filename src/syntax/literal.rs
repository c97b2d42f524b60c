use rustc_hash::FxHashSet;

use super::node::{Node, Parse};
use super::unparsed::too_long;
use super::{
    Colour, Diagram, MoveStatement, Name, Operator, PartRule, Read, Role, Start, ValueRule,
};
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
    Name(Name),
    List(Box<List>),
}

/// The entries of a list, by kind. A true one has only one kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub(crate) numbers: Vec<u64>,
    pub(crate) moves: Vec<MoveStatement>,
    pub(crate) names: Vec<Spanned<Name>>,
}

impl List {
    /// Whether one kind's `entries` are all that it has.
    pub(crate) fn is_only<T>(&self, entries: &[T]) -> bool {
        entries.len() == self.numbers.len() + self.moves.len() + self.names.len()
    }
}

impl Node<'_> {
    /// Reads a value. Quotes hold a diagram.
    pub(super) fn literal(self) -> Read<Spanned<Literal>> {
        let rule = match *self.role() {
            Role::Value(rule) => rule,
            Role::Word(word) => {
                return Ok(Spanned { value: Literal::Word(word.to_owned()), span: self.span() });
            }
            _ => self.out_of_place(),
        };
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
        let mut list = List::default();
        self.children().try_for_each(|entry| entry.add_to(&mut list))?;
        Ok(Literal::List(Box::new(list)))
    }

    /// No true list has an entry twice. Refusing a long one that has keeps its memory in step with
    /// its text, since different entries cannot all be short.
    fn long_list(self) -> Read<Literal> {
        let (source, mut parse) = (self.source(), Parse::new(self.source(), self.dialect()));
        let (mut list, mut seen) = (List::default(), FxHashSet::default());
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
                entry.add_to(&mut list)?;
            }
            start = next.end();
        }
        Ok(Literal::List(Box::new(list)))
    }

    fn add_to(self, list: &mut List) -> Read<()> {
        match self.role() {
            Role::Value(_) => list.numbers.push(self.number()?),
            Role::Part(_) => {
                list.names.push(Spanned { value: Name::new(self.text()), span: self.span() })
            }
            _ => list.moves.push(self.written_move()?),
        }
        Ok(())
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
