use std::fmt;

use super::{Cell, Colour};

/// A move as the notation writes it, which may or may not be legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Action {
    /// `c2`
    Cell(Cell),
    /// `(3, 2)`
    Point(Cell),
    /// `(a1, b4)`
    Pair(Cell, Cell),
    /// `-> a1`
    Choice(Cell),
    /// `A 0`, `-3`
    Step(Verb, i64),
}

impl Action {
    /// A choice belongs to the turn before it; everything else is a turn.
    pub(crate) fn is_turn(self) -> bool {
        !matches!(self, Self::Choice(_))
    }

    /// The action as move number `turn`, with its colour in a game that `first` starts.
    pub(crate) fn labelled(self, turn: u64, first: Option<Colour>) -> String {
        match first {
            _ if !self.is_turn() => self.to_string(),
            Some(first) => format!("{turn}. {} {self}", first.at_move(turn)),
            None => format!("{turn}. {self}"),
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => write!(f, "{cell}"),
            Self::Point(cell) => write!(f, "({}, {})", cell.x, cell.y),
            Self::Pair(one, other) => write!(f, "({one}, {other})"),
            Self::Choice(cell) => write!(f, "-> {cell}"),
            Self::Step(verb, argument) if *argument < 0 => write!(f, "{verb}({argument})"),
            Self::Step(verb, argument) => write!(f, "{verb}{argument}"),
        }
    }
}

/// The first half of a move that takes a number, and that a strategy can therefore compute.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Verb {
    A,
    B,
    Plus,
    Minus,
}

impl Verb {
    /// The verb that undoes this one.
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
            Self::Plus => Self::Minus,
            Self::Minus => Self::Plus,
        }
    }
}

impl fmt::Display for Verb {
    /// Includes the space that a letter takes before its argument.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::A => "A ",
            Self::B => "B ",
            Self::Plus => "+",
            Self::Minus => "-",
        })
    }
}
