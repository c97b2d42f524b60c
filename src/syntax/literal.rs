//! Reads the value of a claim or a setting.

use rustc_hash::FxHashSet;

use super::node::{Parse, SyntaxNode};
use super::unparsed::too_long;
use super::{
    Cell, CellPair, Colour, Diagram, MoveStatement, Name, Operator, Parsed, PartRule, Role,
    StartRule, ValueRule, WrittenFormula,
};
use crate::text::limits::STATEMENT_BYTES;
use crate::text::{Code, Diagnostic, Span, Spanned, quoted, text};

/// The most entries of a list of formulas. They may be repeated, so the length of the list's text
/// does not bound its memory well.
const MOST_FORMULAS: usize = 1_000_000;

/// The value of a claim or a setting as written. Whether it suits its place is checked later.
#[derive(Clone, Debug)]
pub(crate) enum Literal {
    Number(u64),
    /// A bound, such as `<= 4`.
    Compared(Operator, u64),
    /// Columns and rows, such as `4x3`.
    Size(u64, u64),
    /// `● 2 ○ 3`, or `2-3`.
    Score {
        black: u64,
        white: u64,
    },
    /// A win within so many moves, such as `● in 6`.
    Within(Colour, u64),
    /// A win by so many stones, such as `○ by 2`.
    Lead(Colour, u64),
    Colour(Colour),
    /// A word. In a claim it is in lower case. In a setting it is as the key spells it, if the key
    /// knows it.
    Word(String),
    /// Quoted text, as its author wrote it.
    Text(String),
    Diagram(Diagram),
    Name(Name),
    /// A column and a row, such as `(3, 2)`.
    Point(Cell),
    List(Box<List>),
    Formula(WrittenFormula),
    /// A list such as `[s, !s, 1]`.
    Formulas(Vec<WrittenFormula>),
}

/// The entries of a list, by kind. A list that suits any fact or setting has only one kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct List {
    pub(crate) numbers: Vec<u64>,
    pub(crate) moves: Vec<MoveStatement>,
    pub(crate) names: Vec<Spanned<Name>>,
    pub(crate) pairs: Vec<CellPair>,
}

impl List {
    /// Says whether `entries`, which is one of the list's own fields, holds all of its entries. For
    /// example, `list.is_only(&list.moves)` asks whether this is a list of moves. An empty list is
    /// one of every kind.
    pub(crate) fn is_only<T>(&self, entries: &[T]) -> bool {
        entries.len() == self.numbers.len() + self.moves.len() + self.names.len() + self.pairs.len()
    }

    fn add(&mut self, entry: SyntaxNode<'_>) -> Parsed<()> {
        match entry.role() {
            Role::Value(ValueRule::Formula) => return Err(unreadable_entry(entry.span())),
            Role::Value(_) => self.numbers.push(entry.number()?),
            Role::Part(PartRule::Paired) => {
                let mut cells = entry.children();
                self.pairs.push(CellPair([cells.required().place()?, cells.required().place()?]));
            }
            Role::Part(_) => self.names.push(entry.spanned(Name::new(entry.text()))),
            _ => self.moves.push(entry.move_statement()?),
        }
        Ok(())
    }
}

impl SyntaxNode<'_> {
    /// Reads a value. Text in quotes is read as a diagram, since the only other quoted values are
    /// titles and tags, which `setting.rs` reads itself.
    pub(super) fn literal(self) -> Parsed<Spanned<Literal>> {
        let rule = match *self.role() {
            Role::Value(rule) => rule,
            Role::Word(word) => return Ok(self.spanned(Literal::Word(word.to_owned()))),
            _ => self.out_of_place(),
        };
        let mut parts = self.children();
        let value = match rule {
            ValueRule::Number => Literal::Number(self.number()?),
            ValueRule::Word => Literal::Word(self.text().to_ascii_lowercase()),
            ValueRule::Colour => Literal::Colour(self.colour()),
            ValueRule::Size => {
                let (width, height) = self.two_numbers()?;
                Literal::Size(width, height)
            }
            ValueRule::Score => self.score()?,
            ValueRule::List => Literal::List(Box::new(self.list()?)),
            ValueRule::LongList => Literal::List(Box::new(self.long_list()?)),
            ValueRule::Formula => Literal::Formula(self.formula()?),
            ValueRule::Compared => {
                let operator = Operator::spelled(parts.required().text());
                Literal::Compared(operator, parts.required().number()?)
            }
            ValueRule::Verdict => {
                let winner = parts.required().colour();
                let is_within = parts.required().is_part(PartRule::Within);
                let count = parts.required().number()?;
                if is_within {
                    Literal::Within(winner, count)
                } else {
                    Literal::Lead(winner, count)
                }
            }
            ValueRule::Text | ValueRule::Rows => {
                let diagram = self.diagram()?;
                return Ok(Spanned { span: diagram.span, value: Literal::Diagram(diagram) });
            }
        };
        Ok(self.spanned(value))
    }

    fn list(self) -> Parsed<List> {
        let mut list = List::default();
        for entry in self.children() {
            list.add(entry)?;
        }
        Ok(list)
    }

    /// Reads a list that is too long to parse at once.
    ///
    /// No true claim lists an entry twice. Refusing a long list that does keeps its memory in step
    /// with its text, since different entries cannot all be short.
    fn long_list(self) -> Parsed<List> {
        let text = self.source().text();
        let mut list = List::default();
        let mut seen = FxHashSet::default();
        self.read_long_list(|entry| {
            let is_new = seen.insert(&text[entry.start()..entry.end()]);
            if !is_new {
                return Err(repeated_entry(entry));
            }
            list.add(entry)
        })?;
        Ok(list)
    }

    /// Reads a list of any length as names, negated names and constants.
    pub(super) fn formulas(self) -> Parsed<Vec<WrittenFormula>> {
        let mut formulas = Vec::new();
        let mut add = |entry: SyntaxNode<'_>| {
            if !matches!(entry.role(), Role::Value(_) | Role::Part(PartRule::Name)) {
                let message = text!(
                    "an entry of this list is a name, a name after `!`, 0 or 1",
                    "この一覧に書けるのは、名前、`!` を付けた名前、0、1 です"
                );
                return Err(Diagnostic::new(Code::BAD_SETTING, entry.span(), message));
            }
            if formulas.len() == MOST_FORMULAS {
                let message = text!(
                    "this list can have at most {MOST_FORMULAS} entries",
                    "この一覧の項目は {MOST_FORMULAS} 個までです"
                );
                return Err(Diagnostic::new(Code::LARGE_SETTING, entry.span(), message));
            }
            formulas.push(entry.formula()?);
            Ok(())
        };
        if self.is_value(ValueRule::LongList) {
            self.read_long_list(add)?;
        } else {
            self.children().try_for_each(&mut add)?;
        }
        Ok(formulas)
    }

    /// Parses the entries of a very long list one at a time, and gives each to `add`.
    fn read_long_list(self, mut add: impl FnMut(SyntaxNode<'_>) -> Parsed<()>) -> Parsed<()> {
        let source = self.source();
        let text = source.text();
        let mut parse = Parse::new(source, self.dialect());
        let mut start = self.start() + "[".len();
        let end = self.end() - "]".len();
        while start < end {
            let window_end = text.floor_char_boundary(end.min(start + STATEMENT_BYTES));
            let matched = match parse.run(StartRule::OneEntry, start, window_end) {
                Some(matched) if matched.end() > start => matched,
                _ => {
                    let first_character = source.span(start, text.ceil_char_boundary(start + 1));
                    return Err(unreadable_entry(first_character));
                }
            };
            // After the last entry, only commas and spaces are matched.
            if let Some(entry) = matched.children().next() {
                let is_cut_short = entry.end() == window_end && window_end < end;
                if is_cut_short {
                    return Err(too_long(entry.span()));
                }
                add(entry)?;
            }
            start = matched.end();
        }
        Ok(())
    }

    /// Reads two numbers, of which Black's is the first unless colours say otherwise.
    fn score(self) -> Parsed<Literal> {
        let (first, second) = self.two_numbers()?;
        let colours = self.children().filter(|part| part.is_value(ValueRule::Colour));
        let colours: Vec<_> = colours.map(SyntaxNode::colour).collect();
        match colours[..] {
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

fn unreadable_entry(span: Span) -> Diagnostic {
    let message = text!("cannot read this entry of the list", "一覧のこの項目を読めません");
    Diagnostic::new(Code::UNREADABLE, span, message)
}

fn repeated_entry(entry: SyntaxNode<'_>) -> Diagnostic {
    let written = quoted(entry.text());
    let message = text!(
        "this very long list has {written} twice",
        "この非常に長い一覧には {written} が二度あります"
    );
    Diagnostic::new(Code::STATEMENT_SIZE, entry.span(), message)
}
