//! What a claim says, and how it differs from the truth.

use crate::draw::{Grid, Highlight, Spot, Stone};
use crate::model::{Best, FactValue, Reasoned, ValueShape};
use crate::syntax::{Cell, Colour, Diagram, Dialect, Literal, Operator, Square};
use crate::text::{Code, Diagnostic, Span, Style, Text, joined, text};

/// The most entries of a list that a message gives.
const LISTED: usize = 12;
/// The largest side of a claimed board that a message draws.
const DRAWN: usize = 26;

#[derive(Clone)]
pub(crate) enum Expected {
    Value(FactValue),
    Compared(Operator, u64),
    /// `q` is a spot whose one quantum stone has the number [`ANY`].
    Board(Grid),
}

const ANY: u64 = u64::MAX;

impl Expected {
    /// Reads a claim's value as the shape of its fact requires.
    pub(crate) fn read(
        name: &str,
        shape: ValueShape,
        dialect: &Dialect,
        literal: Option<&Literal>,
        span: Span,
    ) -> Result<Self, Diagnostic> {
        let value = match (shape, literal) {
            (ValueShape::Count, Some(&Literal::Compared(operator, count))) => {
                return Ok(Self::Compared(operator, count));
            }
            (ValueShape::Board, Some(Literal::Diagram(diagram))) => {
                return board(diagram).map(Self::Board);
            }
            (ValueShape::YesNo, None) => Some(FactValue::YesNo(true)),
            (_, Some(literal)) => shape.value(literal),
            (_, None) => None,
        };
        value.map(Self::Value).ok_or_else(|| {
            let forms = shape.examples(dialect);
            let message = match literal {
                Some(_) => {
                    text!("this is not a value of `{name}`", "これは `{name}` の値ではありません")
                }
                None => {
                    text!("a claim about `{name}` needs a value", "`{name}` の主張には値が必要です")
                }
            };
            let error = Diagnostic::new(Code::BAD_VALUE, span, message)
                .help(text!("it is written like {forms}", "{forms} のように書きます"));
            let Some(Literal::Word(word)) = literal else { return error };
            let words: Vec<_> = shape.words().iter().map(FactValue::to_string).collect();
            error.did_you_mean(word, span, &words.iter().map(String::as_str).collect::<Vec<_>>())
        })
    }

    /// The value, unless the claim at `span` gives only a bound.
    pub(crate) fn into_value(self, span: Span) -> Result<FactValue, Diagnostic> {
        match self {
            Self::Value(value) => Ok(value),
            Self::Board(grid) => Ok(FactValue::Board(grid)),
            Self::Compared(..) => Err(Diagnostic::new(
                Code::BAD_VALUE,
                span,
                text!("this is a bound, and not a value", "これは値ではなく範囲です"),
            )),
        }
    }

    /// Whether it holds of `actual`.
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
                claimed.size() == actual.size() && differences(claimed, actual).next().is_none()
            }
            _ => self.clone().judge("", Reasoned::plain(actual), Span::default()).is_ok(),
        }
    }

    /// What it says of a board that has been turned or mirrored in one of the eight ways.
    pub(crate) fn turned(&self, kind: u8) -> Self {
        let Self::Board(grid) = self else { return self.clone() };
        let mut spots =
            Vec::from_iter(grid.cells().map(|(cell, spot)| (cell.turned(kind), spot.clone())));
        spots.sort_by_key(|(cell, _)| *cell);
        let (width, height) = grid.size();
        let blank = if kind & 4 == 0 { Grid::new(width, height) } else { Grid::new(height, width) };
        Self::Board(Grid { spots: spots.into_iter().map(|(_, spot)| spot).collect(), ..blank })
    }

    /// The greatest count that it admits, if there is one.
    pub(crate) fn ceiling(&self) -> Option<u64> {
        match *self {
            Self::Value(FactValue::Count(most))
            | Self::Compared(Operator::Equal | Operator::AtMost, most) => Some(most),
            Self::Compared(Operator::Less, bound) => Some(bound.saturating_sub(1)),
            _ => None,
        }
    }

    /// Whether the winner alone decides the claim.
    pub(crate) fn is_winner_only(&self) -> bool {
        matches!(self, Self::Value(FactValue::Best(Best::Wins(_) | Best::Draw)))
    }

    pub(crate) fn judge(
        self,
        name: &str,
        answer: Reasoned<FactValue>,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let error = |message| Diagnostic::new(Code::FALSE, span, message);
        let mut error = match (self, answer.value) {
            (Self::Board(claimed), FactValue::Board(actual)) => {
                boards(claimed, actual).map(|(m, help)| error(m).help(help))
            }
            (Self::Value(FactValue::Moves(claimed)), FactValue::Moves(actual)) => {
                lists(name, claimed, actual).map(|(m, help)| error(m).help(help))
            }
            (Self::Value(FactValue::Numbers(claimed)), FactValue::Numbers(actual)) => {
                lists(name, claimed, actual).map(|(m, help)| error(m).help(help))
            }
            (Self::Value(FactValue::Names(claimed)), FactValue::Names(actual)) => {
                lists(name, claimed, actual).map(|(m, help)| error(m).help(help))
            }
            (Self::Value(FactValue::Best(Best::Wins(claimed))), FactValue::Best(actual))
                if actual.winner() == Some(claimed) =>
            {
                None
            }
            (Self::Compared(operator, bound), FactValue::Count(actual)) => {
                (!operator.holds(actual.cmp(&bound))).then(|| {
                    error(text!(
                        "`{name}` is {actual}, which is not {operator} {bound}",
                        "`{name}` は {actual} で、{operator} {bound} ではありません"
                    ))
                })
            }
            (Self::Value(claimed), actual) => (claimed != actual).then(|| {
                let error = error(text!(
                    "`{name}` is {actual}, not {claimed}",
                    "`{name}` は {claimed} ではなく {actual} です"
                ));
                // A yes/no claim may have no value in its text to replace.
                if matches!(actual, FactValue::YesNo(_)) { error } else { error.fix(span, actual) }
            }),
            _ => unreachable!("a claim and a value of one shape"),
        };
        if let Some(reason) = answer.reason {
            error = error.map(|error| error.help(reason));
        }
        error.map_or(Ok(()), Err)
    }
}

fn board(diagram: &Diagram) -> Result<Grid, Diagnostic> {
    let classical =
        |colour| Spot { stone: Some(Stone { colour, number: None }), ..Spot::default() };
    let quantum = |mut quantum: Vec<(Colour, u64)>| {
        quantum.sort_by_key(|&(_, number)| number);
        Spot { quantum, ..Spot::default() }
    };
    let spots = diagram.read("`.` `●` `○` `q` `●1○2`", |square| match square {
        Square::Empty => Some(Spot::default()),
        Square::Stone(colour) => Some(classical(*colour)),
        Square::AnyQuantum => Some(quantum(vec![(Colour::Black, ANY)])),
        Square::Numbered(stones) => Some(quantum(stones.clone())),
        Square::Arrow(_) | Square::Filled => None,
    })?;
    let (width, height) = diagram.size();
    Ok(Grid { spots, ..Grid::new(width, height) })
}

fn is_any(spot: &Spot) -> bool {
    matches!(spot.quantum[..], [(_, ANY)])
}

/// The cells at which two boards of one size differ.
fn differences(claimed: &Grid, actual: &Grid) -> impl Iterator<Item = Cell> {
    let colour = |spot: &Spot| spot.stone.map(|stone| stone.colour);
    let agree = move |ours: &Spot, theirs: &Spot| match is_any(ours) {
        true => !theirs.quantum.is_empty(),
        false => colour(ours) == colour(theirs) && ours.quantum == theirs.quantum,
    };
    claimed
        .cells()
        .zip(&actual.spots)
        .filter(move |((_, ours), theirs)| !agree(ours, theirs))
        .map(|((cell, _), _)| cell)
}

/// A message and help, if the boards differ.
fn boards(mut claimed: Grid, mut actual: Grid) -> Option<(Text, Text)> {
    actual.spots.iter_mut().for_each(|spot| spot.mark = None);
    let message = if claimed.size() == actual.size() {
        let cells = Vec::from_iter(differences(&claimed, &actual));
        claimed.mark(cells.clone(), Highlight::Differs);
        actual.mark(cells.clone(), Highlight::Differs);
        let cells = Some(clipped(&cells)).filter(|_| !cells.is_empty())?;
        text!("the board differs from the claim at {cells}", "盤面が {cells} で主張と違います")
    } else {
        let ((width, height), (columns, rows)) = (actual.size(), claimed.size());
        text!(
            "the board is {width}x{height}, and the diagram is {columns}x{rows}",
            "盤は {width}x{height} ですが、図は {columns}x{rows} です"
        )
    };
    // The stand-in for `q` is as wide as any other stone once it is numbered 0 and renamed.
    claimed.spots.iter_mut().filter(|spot| is_any(spot)).for_each(|spot| spot.quantum[0].1 = 0);
    let draw = |grid: &Grid| {
        Text::each(|language| {
            Style::plain(language).grid(grid).replace("●0", "q ").trim_end().to_owned()
        })
    };
    let truth = text!("the board is", "実際の盤面").then(&draw(&actual));
    let drawable = claimed.size().0.max(claimed.size().1) <= DRAWN;
    Some((
        message,
        if drawable {
            truth.then(&text!("and the claim is", "主張")).then(&draw(&claimed))
        } else {
            truth
        },
    ))
}

/// A message and help, if the lists differ in more than order.
fn lists<T: Ord + Copy + std::fmt::Display>(
    name: &str,
    mut claimed: Vec<T>,
    actual: Vec<T>,
) -> Option<(Text, Text)> {
    let mut sorted = actual.clone();
    sorted.sort_unstable();
    claimed.sort_unstable();
    if claimed == sorted {
        return None;
    }
    let outside = |all: &[T], other: &[T]| {
        all.iter().copied().filter(|entry| other.binary_search(entry).is_err()).collect::<Vec<_>>()
    };
    let (missing, extra) =
        (clipped(&outside(&actual, &claimed)), clipped(&outside(&claimed, &sorted)));
    let help = match (missing.is_empty(), extra.is_empty()) {
        (true, true) => {
            text!("the claim lists an entry twice", "主張に同じものが二度書かれています")
        }
        (false, true) => text!("the claim leaves out {missing}", "主張には {missing} が足りません"),
        (true, false) => text!("the claim should not have {extra}", "主張の {extra} は余分です"),
        (false, false) => text!(
            "the claim leaves out {missing}, and should not have {extra}",
            "主張には {missing} が足りず、{extra} が余分です"
        ),
    };
    let (actual, claimed) = (clipped(&actual), clipped(&claimed));
    Some((
        text!(
            "`{name}` is [{actual}], not [{claimed}]",
            "`{name}` は [{claimed}] ではなく [{actual}] です"
        ),
        help,
    ))
}

fn clipped(entries: &[impl std::fmt::Display]) -> String {
    let more = if entries.len() > LISTED { ", …" } else { "" };
    joined(entries.iter().take(LISTED), ", ") + more
}
