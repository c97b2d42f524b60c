//! The values that facts have.

use std::fmt;

use super::{Best, Next, Outcome};
use crate::draw::Grid;
use crate::syntax::{Action, CellPair, Colour, Name};
use crate::text::joined;

/// The value of a fact. It displays as the notation writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FactValue {
    Count(u64),
    YesNo(bool),
    Outcome(Outcome),
    Next(Next),
    Content(Content),
    /// The stones that each player has, written `● 2 ○ 3`.
    Score {
        black: u64,
        white: u64,
    },
    /// Columns and rows.
    Size(u64, u64),
    /// Numbered cells, in ascending order.
    Numbers(Vec<u64>),
    /// The names of some nodes of a graph, or of some stones, such as `● a1`.
    Names(Vec<Name>),
    Board(Grid),
    Moves(Vec<Action>),
    Best(Best),
    /// Pairs of cells. Many lists may be true of one position, so the fact checks a claimed one.
    Pairs(Vec<CellPair>),
}

/// A drawn fact and its value, which a picture of the position can show.
#[derive(Clone, Debug)]
pub(crate) struct Illustration {
    pub(crate) fact: &'static str,
    pub(crate) value: FactValue,
}

/// What a cell holds. This is the value of the fact `at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Content {
    /// A stone of this colour. A pebble is given as a black stone.
    Stone(Colour),
    /// The cell holds nothing.
    Empty,
    /// Quantum stones, which may yet turn out to be elsewhere.
    Quantum,
    /// A ghost, which a pebble leaves behind when it is measured.
    Ghost,
}

impl FactValue {
    /// Gives the steps that the interpreter charges for making the value: one for each cell of a
    /// board, or each move of a list. The walk over the position that any list takes is charged
    /// separately.
    pub(crate) fn size(&self) -> u64 {
        match self {
            Self::Board(grid) => grid.spots.len() as u64,
            Self::Moves(moves) => moves.len() as u64,
            _ => 0,
        }
    }
}

impl fmt::Display for FactValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::YesNo(yes) => f.write_str(if *yes { "yes" } else { "no" }),
            Self::Outcome(outcome) => outcome.fmt(f),
            Self::Next(next) => next.fmt(f),
            Self::Content(Content::Stone(colour)) => colour.fmt(f),
            Self::Content(Content::Empty) => f.write_str("empty"),
            Self::Content(Content::Quantum) => f.write_str("quantum"),
            Self::Content(Content::Ghost) => f.write_str("ghost"),
            Self::Names(names) => write!(f, "[{}]", joined(names, ", ")),
            Self::Score { black, white } => write!(f, "● {black} ○ {white}"),
            Self::Size(width, height) => write!(f, "{width}x{height}"),
            Self::Numbers(cells) => write!(f, "[{}]", joined(cells, ", ")),
            Self::Board(grid) => write!(f, "\"{}\"", grid.sketch()),
            Self::Moves(moves) => write!(f, "[{}]", joined(moves, ", ")),
            Self::Pairs(pairs) => write!(f, "[{}]", joined(pairs, ", ")),
            Self::Best(best) => best.fmt(f),
        }
    }
}
