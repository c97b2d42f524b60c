//! What a claim says of a fact, and whether that is true.
//!
//! In `expect turns <= 4`, the parser gives `<= 4` as a `Literal`. This file reads that as an
//! `Expected`, which `expect`, `goal` and `kifu find` then compare with the fact's true value.

use super::difference::{board_difference, differing_cells, list_difference, unnumbered_quantum};
use super::{Best, FactValue, Reasoned, ValueShape};
use crate::draw::{Grid, Spot, Stone};
use crate::syntax::{CellPair, Diagram, Dialect, Literal, Operator, Square};
use crate::text::{Code, Diagnostic, Span, text};

/// What a claim says that a fact's value is.
#[derive(Clone)]
pub(crate) enum Expected {
    Value(FactValue),
    /// A bound on a count, such as `<= 4`.
    Compared(Operator, u64),
    /// A board, in which `q` is the spot that [`unnumbered_quantum`] gives.
    Board(Grid),
}

impl Expected {
    /// Reads the value at `span` of a claim about the fact `name`, as the fact's `shape` requires.
    /// A list of moves is not read here, since that takes a game.
    pub(crate) fn read(
        name: &str,
        shape: ValueShape,
        dialect: &Dialect,
        literal: Option<&Literal>,
        span: Span,
    ) -> Result<Self, Diagnostic> {
        let expected = match (shape, literal) {
            (ValueShape::Count, Some(&Literal::Compared(operator, count))) => {
                Some(Self::Compared(operator, count))
            }
            (ValueShape::Board, Some(Literal::Diagram(diagram))) => {
                Some(Self::Board(read_board(diagram)?))
            }
            (ValueShape::YesNo, None) => Some(Self::Value(FactValue::YesNo(true))),
            (_, Some(literal)) => shape.value(literal).map(Self::Value),
            (_, None) => None,
        };
        expected.ok_or_else(|| bad_value(name, shape, dialect, literal, span))
    }

    /// Gives the value that is claimed, and refuses a claim at `span` that gives only a bound. This
    /// is for a caller that needs the value itself, as the library's `Game::parse_value` does.
    pub(crate) fn into_value(self, span: Span) -> Result<FactValue, Diagnostic> {
        match self {
            Self::Value(value) => Ok(value),
            Self::Board(grid) => Ok(FactValue::Board(grid)),
            Self::Compared(..) => {
                let message = text!("this is a bound, and not a value", "これは値ではなく範囲です");
                Err(Diagnostic::new(Code::BAD_VALUE, span, message))
            }
        }
    }

    /// Gives the pairs that the claim lists, if it lists any. Those are not compared with the value
    /// that a search finds, but are checked by `Facts::flaw_in_pairs`.
    pub(crate) fn pairs(&self) -> Option<&[CellPair]> {
        match self {
            Self::Value(FactValue::Pairs(pairs)) => Some(pairs),
            _ => None,
        }
    }

    /// Says whether the claim holds of `actual`. A search asks this of very many positions, so the
    /// common cases skip the wording that [`Self::judge`] gives to a false claim.
    pub(crate) fn admits(&self, actual: FactValue) -> bool {
        match (self, &actual) {
            (Self::Compared(operator, bound), FactValue::Count(count)) => {
                operator.holds(count.cmp(bound))
            }
            (
                Self::Value(claimed),
                FactValue::Count(_) | FactValue::Outcome(_) | FactValue::Score { .. },
            ) => *claimed == actual,
            (Self::Board(claimed), FactValue::Board(actual)) => {
                claimed.size() == actual.size() && differing_cells(claimed, actual).next().is_none()
            }
            _ => self.clone().refute("", actual, Span::default()).is_none(),
        }
    }

    /// Gives the same claim about a board that has been turned or mirrored. `symmetry` is one of
    /// the eight that [`crate::syntax::Cell::turned`] takes. `kifu find` uses this to match a board
    /// in any orientation.
    pub(crate) fn turned(&self, symmetry: u8) -> Self {
        let Self::Board(grid) = self else { return self.clone() };
        let mut images: Vec<_> =
            grid.cells().map(|(cell, spot)| (cell.turned(symmetry), spot.clone())).collect();
        images.sort_by_key(|(cell, _)| *cell);
        let spots = images.into_iter().map(|(_, spot)| spot).collect();

        let (width, height) = grid.size();
        let swaps_axes = symmetry & 4 != 0;
        let blank = if swaps_axes { Grid::new(height, width) } else { Grid::new(width, height) };
        Self::Board(Grid { spots, ..blank })
    }

    /// Gives the greatest count that the claim admits, if there is one. It is 4 for `<= 4`, and 3
    /// for `< 4`. A search for a goal drops a line of play that has passed it.
    pub(crate) fn ceiling(&self) -> Option<u64> {
        match *self {
            Self::Value(FactValue::Count(most))
            | Self::Compared(Operator::Equal | Operator::AtMost, most) => Some(most),
            Self::Compared(Operator::Less, bound) => Some(bound.saturating_sub(1)),
            _ => None,
        }
    }

    /// Says whether the winner alone decides the claim, as it does `best ●` but not `best ● in 3`.
    /// A solver then need not find how quick or large the win is.
    pub(crate) fn is_winner_only(&self) -> bool {
        matches!(self, Self::Value(FactValue::Best(Best::Wins(_) | Best::Draw)))
    }

    /// Accepts the claim at `span` about the fact `name`, or says how it differs from `actual`.
    /// A claim of pairs is false just if `actual` has a reason, which is their flaw.
    pub(crate) fn judge(
        self,
        name: &str,
        actual: Reasoned<FactValue>,
        span: Span,
    ) -> Result<(), Diagnostic> {
        if self.pairs().is_some() {
            let Some(flaw) = actual.reason else { return Ok(()) };
            let message = text!(
                "these pairs do not make `{name}` hold",
                "これらの組では `{name}` は成り立ちません"
            );
            return Err(Diagnostic::new(Code::FALSE, span, message).help(flaw));
        }
        let Some(error) = self.refute(name, actual.value, span) else { return Ok(()) };
        match actual.reason {
            Some(reason) => Err(error.help(reason)),
            None => Err(error),
        }
    }

    /// Gives the error for the claim, if it is false of `actual`.
    fn refute(self, name: &str, actual: FactValue, span: Span) -> Option<Diagnostic> {
        match (self, actual) {
            (Self::Board(claimed), FactValue::Board(actual)) => {
                board_difference(claimed, actual, span)
            }
            (Self::Value(FactValue::Moves(claimed)), FactValue::Moves(actual)) => {
                list_difference(name, &claimed, &actual, span)
            }
            (Self::Value(FactValue::Numbers(claimed)), FactValue::Numbers(actual)) => {
                list_difference(name, &claimed, &actual, span)
            }
            (Self::Value(FactValue::Names(claimed)), FactValue::Names(actual)) => {
                list_difference(name, &claimed, &actual, span)
            }
            // A claim may name the winner, and leave out how quickly or by how much.
            (Self::Value(FactValue::Best(Best::Wins(claimed))), FactValue::Best(actual))
                if actual.winner() == Some(claimed) =>
            {
                None
            }
            (Self::Compared(operator, bound), FactValue::Count(actual)) => {
                if operator.holds(actual.cmp(&bound)) {
                    return None;
                }
                let message = text!(
                    "`{name}` is {actual}, which is not {operator} {bound}",
                    "`{name}` は {actual} で、{operator} {bound} ではありません"
                );
                Some(Diagnostic::new(Code::FALSE, span, message))
            }
            (Self::Value(claimed), actual) => {
                if claimed == actual {
                    return None;
                }
                let message = text!(
                    "`{name}` is {actual}, not {claimed}",
                    "`{name}` は {claimed} ではなく {actual} です"
                );
                let error = Diagnostic::new(Code::FALSE, span, message);
                match actual {
                    // A claim of `yes` may have no value in its text to replace.
                    FactValue::YesNo(_) => Some(error),
                    _ => Some(error.fix(span, actual)),
                }
            }
            _ => unreachable!("a claim is read in the shape of its fact's values"),
        }
    }
}

/// The error for a claim whose value is missing, or is none that its fact can have.
fn bad_value(
    name: &str,
    shape: ValueShape,
    dialect: &Dialect,
    literal: Option<&Literal>,
    span: Span,
) -> Diagnostic {
    let message = match literal {
        Some(_) => text!("this is not a value of `{name}`", "これは `{name}` の値ではありません"),
        None => text!("a claim about `{name}` needs a value", "`{name}` の主張には値が必要です"),
    };
    let examples = shape.examples(dialect);
    let help = text!("it is written like {examples}", "{examples} のように書きます");
    let error = Diagnostic::new(Code::BAD_VALUE, span, message).help(help);

    let Some(Literal::Word(written)) = literal else { return error };
    let words: Vec<String> = shape.words().iter().map(FactValue::to_string).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    error.did_you_mean(written, span, &words)
}

/// Turns a claim's diagram into a grid that can be compared with a position's picture. The quantum
/// stones of a cell may be written in any order, so they are sorted by move number.
fn read_board(diagram: &Diagram) -> Result<Grid, Diagnostic> {
    let spots = diagram.read("`.` `●` `○` `q` `●1○2`", |square| match square {
        Square::Empty => Some(Spot::default()),
        Square::Stone(colour) => {
            Some(Spot { stone: Some(Stone { colour: *colour, number: None }), ..Spot::default() })
        }
        Square::AnyQuantum => Some(unnumbered_quantum()),
        Square::Numbered(stones) => {
            let mut quantum = stones.clone();
            quantum.sort_by_key(|&(_, number)| number);
            Some(Spot { quantum, ..Spot::default() })
        }
        Square::Arrow(_) | Square::Filled => None,
    })?;
    let (width, height) = diagram.size();
    Ok(Grid { spots, ..Grid::new(width, height) })
}
