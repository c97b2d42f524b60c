//! Moves and the values of facts, as the library's users see them.

use std::fmt;

use crate::draw::Spot;
use crate::model::{Best, Content, FactValue, Next, Outcome};
use crate::syntax::{Action, CellPair};
use crate::text::joined;

/// A move or a choice, without its number and colour. It displays as the notation writes it, and
/// [`crate::Game::parse_move`] reads that back. Two moves are equal if they are written alike.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Move(pub(super) Action);

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Move({self})")
    }
}

/// The value of a fact. It displays as the notation writes it, and [`crate::Game::parse_value`]
/// reads that back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A count, such as the value of `turns`.
    Number(u64),
    /// The value of a fact that is `yes` or `no`.
    YesNo(bool),
    /// The value of `result`: whether the game has ended, and how.
    Outcome(Outcome),
    /// The value of `next`: what the game is waiting for.
    Next(Next),
    /// The value of `at`: what one cell or node holds.
    Content(Content),
    /// The number of Black's stones, and then the number of White's.
    Score(u64, u64),
    /// A number of columns, and then a number of rows.
    Size(u64, u64),
    /// A list of numbers, such as the occupied cells of a line.
    Numbers(Vec<u64>),
    /// The rows of a board from the top, each with its cells from the left.
    Board(Vec<Vec<Content>>),
    /// A list of moves, such as the value of `moves`.
    Moves(Vec<Move>),
    /// The value of `best`: the outcome of perfect play.
    Best(Best),
    /// A list of names, such as the occupied nodes of a graph.
    Names(Vec<String>),
    /// The value of `paired`: the names of the two cells of each pair. If there are no such pairs,
    /// its value is `YesNo(false)` instead.
    Pairs(Vec<[String; 2]>),
}

impl Value {
    /// Converts the interpreter's value to the public one, which exposes none of the core's own
    /// representations, such as a picture's grid.
    pub(super) fn new(value: FactValue) -> Self {
        match value {
            FactValue::Count(count) => Self::Number(count),
            FactValue::YesNo(yes) => Self::YesNo(yes),
            FactValue::Outcome(outcome) => Self::Outcome(outcome),
            FactValue::Next(next) => Self::Next(next),
            FactValue::Content(content) => Self::Content(content),
            FactValue::Score { black, white } => Self::Score(black, white),
            FactValue::Size(width, height) => Self::Size(width, height),
            FactValue::Numbers(numbers) => Self::Numbers(numbers),
            FactValue::Board(grid) => {
                let (columns, _) = grid.size();
                let rows = grid.spots.chunks(columns);
                Self::Board(rows.map(|row| row.iter().map(content_of).collect()).collect())
            }
            FactValue::Moves(moves) => Self::Moves(moves.into_iter().map(Move).collect()),
            FactValue::Names(names) => Self::Names(names.iter().map(ToString::to_string).collect()),
            FactValue::Pairs(pairs) => {
                let names = |CellPair(cells)| cells.map(|cell| cell.to_string());
                Self::Pairs(pairs.into_iter().map(names).collect())
            }
            FactValue::Best(best) => Self::Best(best),
        }
    }
}

/// What a square of a board holds, without the numbers and highlights that a picture adds.
fn content_of(spot: &Spot) -> Content {
    match spot.stone {
        Some(stone) => Content::Stone(stone.colour),
        None if spot.quantum.is_empty() => Content::Empty,
        None => Content::Quantum,
    }
}

/// A row of a board as a quoted diagram writes it, with one letter for each cell.
fn row_letters(row: &[Content]) -> String {
    let letter = |content: &Content| match content {
        Content::Stone(colour) => colour.letter(),
        Content::Empty => '.',
        Content::Quantum => 'q',
        Content::Ghost => '~',
    };
    row.iter().map(letter).collect()
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::YesNo(yes) => FactValue::YesNo(*yes).fmt(f),
            Self::Outcome(outcome) => outcome.fmt(f),
            Self::Next(next) => next.fmt(f),
            Self::Content(content) => FactValue::Content(*content).fmt(f),
            &Self::Score(black, white) => FactValue::Score { black, white }.fmt(f),
            &Self::Size(width, height) => FactValue::Size(width, height).fmt(f),
            Self::Numbers(numbers) => write!(f, "[{}]", joined(numbers, ", ")),
            Self::Board(rows) => {
                let rows = rows.iter().map(|row| row_letters(row));
                write!(f, "\"{}\"", joined(rows, "/"))
            }
            Self::Moves(moves) => write!(f, "[{}]", joined(moves, ", ")),
            Self::Names(names) => write!(f, "[{}]", joined(names, ", ")),
            Self::Pairs(pairs) => {
                write!(f, "[{}]", joined(pairs.iter().map(|cells| cells.join("-")), ", "))
            }
            Self::Best(best) => best.fmt(f),
        }
    }
}
