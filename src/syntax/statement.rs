use std::fmt;

use super::{Expression, Literal, MoveStatement, Place, Setting};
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
    Move(MoveStatement),
    Show(Box<Query>),
    Claim(Box<Claim>),
    Illegal(Box<MoveStatement>),
    Ask(Box<Query>),
    Goal(Box<Goal>),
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

/// One thing that an answer's moves must do.
#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Keep(Aim),
    /// Use no call or loop.
    ByHand,
    Claim(Claim),
    Illegal(MoveStatement),
}

/// What one side must keep, against any defence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aim {
    /// A win, within so many more moves of its own if that is given.
    Win(Option<u64>),
    /// At least a draw.
    Draw,
}

impl Aim {
    /// What is left of it after one more move of that side's, if anything.
    pub(crate) fn after_move(self) -> Option<Self> {
        match self {
            Self::Win(Some(moves)) => moves.checked_sub(1).map(|left| Self::Win(Some(left))),
            Self::Win(None) | Self::Draw => Some(self),
        }
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(None) => f.write_str("win"),
            Self::Win(Some(moves)) => write!(f, "win in {moves}"),
            Self::Draw => f.write_str("draw"),
        }
    }
}
