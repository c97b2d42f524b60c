//! The statements of a record, as the interpreter and the tools receive them.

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
    #[inline]
    pub(super) fn of_move(written: MoveStatement) -> Self {
        Self { span: written.span, form: Form::Move(written) }
    }

    pub(super) fn invalid(span: Span, error: Diagnostic) -> Self {
        Self { span, form: Form::Invalid(Box::new(error)) }
    }
}

/// What a statement says. The large variants other than a move are boxed, which keeps a statement
/// small, since a long record is nearly all moves.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    Comment,
    /// Text that a game allows and ignores, in its standard spelling, such as the column headings
    /// above the moves in the rule sheet of quantum reversi.
    Remark(&'static str),
    Setting(Box<Setting>),
    Move(MoveStatement),
    /// `show best`.
    Show(Box<Query>),
    /// `expect turns 3`.
    Claim(Box<Claim>),
    /// `expect illegal b2`.
    Illegal(Box<MoveStatement>),
    /// `ask best`.
    Ask(Box<Query>),
    /// `goal win in 3`.
    Goal(Box<Goal>),
    Call(Box<Call>),
    /// The head of a block. Its statements follow, up to the matching [`Self::End`].
    Begin(Box<Head>),
    /// The edge between the two branches of an `if`.
    Else,
    /// The end of a block.
    End,
    /// Text that could not be read, and why.
    Invalid(Box<Diagnostic>),
}

/// A question about a position: a fact's name, in lower case, and the place that `at` takes.
#[derive(Clone, Debug)]
pub(crate) struct Query {
    pub(crate) name: Spanned<String>,
    pub(crate) place: Option<Spanned<Place>>,
}

impl Query {
    /// Gives the place that the fact is asked of, without its span.
    pub(crate) fn place(&self) -> Option<&Place> {
        self.place.as_ref().map(|place| &place.value)
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name.value)?;
        if let Some(place) = &self.place {
            write!(f, " {}", place.value)?;
        }
        Ok(())
    }
}

/// A fact, and the value that a record says it has.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub(crate) query: Query,
    /// A claim that a fact is `yes` may leave the value out.
    pub(crate) value: Option<Spanned<Literal>>,
}

/// A call of a strategy, such as `climb(0, n - 1)`.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) name: Spanned<String>,
    pub(crate) arguments: Vec<Expression>,
}

/// The words before a block, which say what the block is.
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
        /// Whether the loop is written with `downto`.
        down: bool,
    },
    /// The block's head is missing or unreadable, which has been reported.
    Unknown,
}

/// One thing that an answer's moves must do.
#[derive(Clone, Debug)]
pub(crate) enum Goal {
    /// `goal win` or `goal draw`: after each of its moves, the side to play must still be able to
    /// force this.
    Keep(Aim),
    /// `goal by-hand`: the answer must use no call or loop.
    ByHand,
    /// This claim must hold at the end.
    Claim(Claim),
    /// This move must be illegal at the end.
    Illegal(MoveStatement),
}

/// The result that one side must be able to force against any defence, as in `goal win in 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aim {
    /// A win, within so many more moves of its own if that is given.
    Win(Option<u64>),
    /// At least a draw.
    Draw,
}

impl Aim {
    /// Gives what is left of the aim after one more move by that side, or `None` if it allows no
    /// more moves.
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
