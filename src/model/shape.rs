//! The kinds of value that facts have, and how a claim writes each.
//!
//! A *shape* here is the type of a fact's values, and not a shape on the board.

use super::{Best, Content, FactValue, Next, Outcome};
use crate::syntax::{Colour, Dialect, Literal};

/// The values that a claim about a fact may have.
#[derive(Clone, Copy)]
pub(crate) enum ValueShape {
    /// A number, or a comparison with one.
    Count,
    /// `yes`, which may be left out, or `no`.
    YesNo,
    /// A diagram.
    Board,
    /// A list of moves.
    Moves,
    /// A list of numbers.
    Numbers,
    /// A list of names.
    Names,
    /// A list of pairs of cells, or `no` if there is none.
    Pairs,
    /// Any other type, whose values are each one word or literal, such as `draw` or `● in 3`. Its
    /// `Spelling` reads them, so a game can add a type without changing this file.
    Spelled(&'static Spelling),
}

/// How the values of a [`ValueShape::Spelled`] are written.
pub(crate) struct Spelling {
    /// Some values in backquotes, for the help of an error.
    pub(crate) examples: &'static str,
    /// The values that are written as one word.
    pub(crate) words: &'static [FactValue],
    /// Reads any other literal, or gives `None` if it does not suit.
    pub(crate) read: fn(&Literal) -> Option<FactValue>,
}

fn colour(literal: &Literal) -> Option<Colour> {
    match literal {
        Literal::Colour(colour) => Some(*colour),
        _ => None,
    }
}

impl ValueShape {
    /// The values of the fact `result`.
    pub(crate) const OUTCOME: Self = Self::Spelled(&Spelling {
        examples: "`open`, `cleared`, `●`, `○`, `draw`",
        words: &[
            FactValue::Outcome(Outcome::Open),
            FactValue::Outcome(Outcome::Cleared),
            FactValue::Outcome(Outcome::Draw),
        ],
        read: |literal| colour(literal).map(|winner| FactValue::Outcome(Outcome::Won(winner))),
    });

    /// The values of the fact `next`.
    pub(crate) const NEXT: Self = Self::Spelled(&Spelling {
        examples: "`●`, `○`, `choice`, `none`",
        words: &[FactValue::Next(Next::Choice), FactValue::Next(Next::Nobody)],
        read: |literal| colour(literal).map(|player| FactValue::Next(Next::Player(player))),
    });

    /// The values of the fact `at`, unless a game gives its own.
    pub(crate) const CONTENT: Self = Self::Spelled(&Spelling {
        examples: "`●`, `○`, `empty`, `quantum`",
        words: &[FactValue::Content(Content::Empty), FactValue::Content(Content::Quantum)],
        read: |literal| colour(literal).map(|stone| FactValue::Content(Content::Stone(stone))),
    });

    /// The values of the fact `best` in a game for one.
    pub(crate) const FEWEST_TURNS: Self = Self::Spelled(&Spelling {
        examples: "`25`, `impossible`",
        words: &[FactValue::Best(Best::Impossible)],
        read: |literal| match *literal {
            Literal::Number(turns) => Some(FactValue::Best(Best::Turns(turns))),
            _ => None,
        },
    });

    /// The values of the fact `winner`.
    pub(crate) const WINNER: Self = Self::Spelled(&Spelling {
        examples: "`●`, `○`, `draw`",
        words: &[FactValue::Best(Best::Draw)],
        read: |literal| colour(literal).map(|winner| FactValue::Best(Best::Wins(winner))),
    });

    /// Says whether the values are lists, each of which takes a walk over the whole board. The
    /// interpreter charges steps for that walk.
    pub(crate) fn is_list(self) -> bool {
        matches!(self, Self::Moves | Self::Numbers | Self::Names | Self::Pairs)
    }

    /// Gives the values that are written as one word.
    pub(super) fn words(self) -> &'static [FactValue] {
        match self {
            Self::YesNo => &[FactValue::YesNo(true), FactValue::YesNo(false)],
            Self::Pairs => &[FactValue::YesNo(false)],
            Self::Spelled(spelling) => spelling.words,
            Self::Count | Self::Board | Self::Moves | Self::Numbers | Self::Names => &[],
        }
    }

    /// Reads a literal as a value of this shape, if it is one. A board is left to `Expected::read`,
    /// and a list of moves to the interpreter, which has a game to read them.
    pub(crate) fn value(self, literal: &Literal) -> Option<FactValue> {
        match (self, literal) {
            (_, Literal::Word(word)) => {
                self.words().iter().find(|value| value.to_string() == *word).cloned()
            }
            (Self::Count, &Literal::Number(count)) => Some(FactValue::Count(count)),
            (Self::Numbers, Literal::List(list)) if list.is_only(&list.numbers) => {
                Some(FactValue::Numbers(list.numbers.clone()))
            }
            (Self::Names, Literal::List(list)) if list.is_only(&list.names) => {
                Some(FactValue::Names(list.names.iter().map(|name| name.value.clone()).collect()))
            }
            (Self::Pairs, Literal::List(list)) if list.is_only(&list.pairs) => {
                Some(FactValue::Pairs(list.pairs.clone()))
            }
            (Self::Spelled(spelling), _) => (spelling.read)(literal),
            (
                Self::Count
                | Self::YesNo
                | Self::Board
                | Self::Moves
                | Self::Numbers
                | Self::Names
                | Self::Pairs,
                _,
            ) => None,
        }
    }

    /// Gives some values in backquotes, for the help of an error.
    pub(super) fn examples(self, dialect: &Dialect) -> String {
        match self {
            Self::Count => "`4`, `<= 4`",
            Self::YesNo => "`yes`, `no`",
            Self::Board => "`\"..../.WB./.BW./....\"`",
            Self::Moves => return format!("`[{}]`, `[]`", dialect.sample_move),
            Self::Numbers => "`[4, 6, 7]`",
            Self::Names => "`[a, b]`",
            Self::Pairs => "`[a1-a2, d4-e4]`, `no`",
            Self::Spelled(spelling) => spelling.examples,
        }
        .to_owned()
    }
}
