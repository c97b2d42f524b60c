//! The shape of a parsed record.

use std::fmt;

use super::{Action, Cell, Colour, Diagram, Expression, Operator, Verb};
use crate::text::{Diagnostic, Span, Spanned};

/// One piece of a record, before blocks are nested.
#[derive(Clone, Debug)]
pub(crate) enum Item {
    Statement(Statement),
    Head(Span, Box<Head>),
    Else(Span),
    Open(Span),
    Close(Span),
}

impl Item {
    pub(crate) fn span(&self) -> Span {
        match self {
            Self::Statement(Statement { span, .. })
            | Self::Head(span, _)
            | Self::Else(span)
            | Self::Open(span)
            | Self::Close(span) => *span,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(crate) span: Span,
    pub(crate) form: Form,
}

impl Statement {
    pub(super) fn invalid(span: Span, error: Diagnostic) -> Self {
        Self { span, form: Form::Invalid(Box::new(error)) }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Comment,
    /// The heading row of the reversi rule sheet's table.
    Heading,
    Setting(Box<Setting>),
    Move(Move),
    Show(Box<Query>),
    Claim(Box<Claim>),
    Illegal(Box<Move>),
    Call(Box<Call>),
    Block(Box<Block>),
    /// Text that could not be read, and why.
    Invalid(Box<Diagnostic>),
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    /// The whole move, with its number and colour.
    pub(crate) span: Span,
    pub(crate) number: Option<u64>,
    pub(crate) colour: Option<Colour>,
    pub(crate) deed: Spanned<Deed>,
}

/// A move without its number and colour.
#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Plain(Action),
    Computed(Verb, Box<Expression>),
    /// A choice in the rule sheet's words, which also name the stone.
    Told {
        cell: Cell,
        colour: Colour,
        number: u64,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) key: &'static str,
    pub(crate) value: Spanned<SettingValue>,
}

impl Setting {
    /// What may be set only once: the key, and for a tag its own key too.
    pub(crate) fn slot(&self) -> String {
        match &self.value.value {
            SettingValue::Tag(key, _) => format!("tag {key}"),
            _ => self.key.to_owned(),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum SettingValue {
    Title(String),
    Tag(String, String),
    Number(u64),
    /// In lower case.
    Word(String),
    Colour(Colour),
    Board {
        width: u64,
        height: u64,
        torus: bool,
    },
    Infinite,
    Animals(Vec<Spanned<AnimalForm>>),
    Diagram(Diagram),
}

#[derive(Clone, Debug)]
pub(crate) enum AnimalForm {
    Named(String),
    Drawn(Diagram),
}

/// A fact's name, in lower case, and the place that `at` takes.
#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub(crate) name: Spanned<String>,
    pub(crate) place: Option<Spanned<Place>>,
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name.value)?;
        self.place.iter().try_for_each(|place| write!(f, " {}", place.value))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    Cell(Cell),
    Point(Cell),
    Number(u64),
}

impl Place {
    pub(crate) fn cell(self) -> Option<Cell> {
        match self {
            Self::Cell(cell) | Self::Point(cell) => Some(cell),
            Self::Number(_) => None,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Point(cell) => Action::Point(cell).fmt(f),
            Self::Number(number) => number.fmt(f),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub(crate) query: Query,
    pub(crate) value: Option<Spanned<Literal>>,
}

/// A claim's value as written. Whether it suits its fact is checked later.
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
    /// In lower case.
    Word(String),
    Diagram(Diagram),
    /// A list of numbers or of moves; an empty list is both.
    List(Vec<u64>, Vec<Move>),
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) name: Spanned<String>,
    pub(crate) arguments: Vec<Expression>,
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) head: Spanned<Head>,
    pub(crate) body: Vec<Statement>,
    /// The `else` branch of an `if`.
    pub(crate) otherwise: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub(crate) enum Head {
    Try,
    Reverse,
    Def {
        name: Spanned<String>,
        parameters: Vec<Spanned<String>>,
    },
    If(Expression),
    For {
        variable: Spanned<String>,
        from: Expression,
        to: Expression,
        down: bool,
    },
    /// The block's head is missing or unreadable, which has been reported.
    Unknown,
}
