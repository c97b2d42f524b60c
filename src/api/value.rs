use std::fmt;

use crate::draw::Spot;
use crate::model;
use crate::model::{Best, Content, Next, Outcome};
use crate::syntax::Action;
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
    /// Such as `turns`.
    Number(u64),
    /// `yes` or `no`.
    YesNo(bool),
    /// That of `result`.
    Outcome(Outcome),
    /// That of `next`.
    Next(Next),
    /// That of `at`.
    Content(Content),
    /// Black's stones, and White's.
    Score(u64, u64),
    /// Columns and rows.
    Size(u64, u64),
    /// Such as the occupied cells of a line.
    Numbers(Vec<u64>),
    /// The rows of a board, from the top.
    Board(Vec<Vec<Content>>),
    /// Such as `moves`.
    Moves(Vec<Move>),
    /// That of `best`.
    Best(Best),
    /// Such as the occupied nodes of a graph.
    Names(Vec<String>),
}

impl Value {
    pub(super) fn new(value: model::FactValue) -> Self {
        let content = |spot: &Spot| match spot.stone {
            Some(stone) => Content::Stone(stone.colour),
            None if spot.quantum.is_empty() => Content::Empty,
            None => Content::Quantum,
        };
        match value {
            model::FactValue::Count(count) => Self::Number(count),
            model::FactValue::YesNo(yes) => Self::YesNo(yes),
            model::FactValue::Outcome(outcome) => Self::Outcome(outcome),
            model::FactValue::Next(next) => Self::Next(next),
            model::FactValue::Content(content) => Self::Content(content),
            model::FactValue::Score { black, white } => Self::Score(black, white),
            model::FactValue::Size(width, height) => Self::Size(width, height),
            model::FactValue::Numbers(numbers) => Self::Numbers(numbers),
            model::FactValue::Board(grid) => Self::Board(
                grid.spots
                    .chunks(grid.size().0)
                    .map(|row| row.iter().map(content).collect())
                    .collect(),
            ),
            model::FactValue::Moves(moves) => Self::Moves(moves.into_iter().map(Move).collect()),
            model::FactValue::Names(names) => {
                Self::Names(names.iter().map(ToString::to_string).collect())
            }
            model::FactValue::Best(best) => Self::Best(best),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |content: &Content| match content {
            Content::Stone(colour) => colour.letter(),
            Content::Empty => '.',
            Content::Quantum => 'q',
            Content::Ghost => '~',
        };
        match self {
            Self::Number(number) => number.fmt(f),
            Self::YesNo(yes) => model::FactValue::YesNo(*yes).fmt(f),
            Self::Outcome(outcome) => outcome.fmt(f),
            Self::Next(next) => next.fmt(f),
            Self::Content(content) => model::FactValue::Content(*content).fmt(f),
            &Self::Score(black, white) => model::FactValue::Score { black, white }.fmt(f),
            &Self::Size(width, height) => model::FactValue::Size(width, height).fmt(f),
            Self::Numbers(numbers) => write!(f, "[{}]", joined(numbers, ", ")),
            Self::Board(rows) => write!(
                f,
                "\"{}\"",
                joined(rows.iter().map(|row| row.iter().map(letter).collect::<String>()), "/")
            ),
            Self::Moves(moves) => write!(f, "[{}]", joined(moves, ", ")),
            Self::Names(names) => write!(f, "[{}]", joined(names, ", ")),
            Self::Best(best) => best.fmt(f),
        }
    }
}
