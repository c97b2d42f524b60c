use std::fmt;

use super::{Expression, Literal, Move, Place, Setting};
use crate::text::{Diagnostic, Span, Spanned};

/// A piece of a record that has a meaning, or an edge of a block.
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
    /// Text that a game allows and ignores, in its standard spelling.
    Remark(&'static str),
    Setting(Box<Setting>),
    Move(Move),
    Show(Box<Query>),
    Claim(Box<Claim>),
    Illegal(Box<Move>),
    Call(Box<Call>),
    /// The head of a block. Its statements follow, up to the matching [`Self::End`].
    Begin(Box<Head>),
    /// Parts the two branches of an `if`.
    Else,
    End,
    /// Text that could not be read, and why.
    Invalid(Box<Diagnostic>),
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

#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub(crate) query: Query,
    pub(crate) value: Option<Spanned<Literal>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) name: Spanned<String>,
    pub(crate) arguments: Vec<Expression>,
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
