//! Moves as the notation writes them.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Cell, Colour, Name, Place};

/// One way in which a game writes a move. Each is a `static` of that game.
pub(crate) struct MoveForm {
    /// The standard spelling, with `{}` for each operand.
    pub(crate) pattern: &'static str,
    /// Whether it is a move with a number, and not a choice that belongs to the move before it.
    pub(crate) is_turn: bool,
    /// The form that undoes this one, if a strategy can compute its one number.
    pub(crate) reverse: Option<&'static MoveForm>,
    /// The form that makes the same move from the first operand alone, if the second only describes
    /// it.
    pub(crate) plain: Option<&'static MoveForm>,
    /// Whether that description is right, given the turns so far and who moved first. Only then may
    /// the formatter write the plain form.
    pub(crate) describes: fn(Action, u64, Colour) -> bool,
}

impl MoveForm {
    pub(crate) const fn turn(pattern: &'static str) -> Self {
        Self { pattern, is_turn: true, reverse: None, plain: None, describes: |_, _, _| true }
    }

    pub(crate) const fn choice(pattern: &'static str) -> Self {
        Self { is_turn: false, ..Self::turn(pattern) }
    }

    /// What stands before the first operand.
    pub(crate) fn prefix(&self) -> &'static str {
        self.pattern.split_once("{}").map_or(self.pattern, |(prefix, _)| prefix)
    }
}

impl fmt::Debug for MoveForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pattern.fmt(f)
    }
}

/// What a move names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Operand {
    None,
    Number(i64),
    /// `c2`
    Cell(Cell),
    /// `(3, 2)`
    Point(Cell),
    /// `○4`
    Stone(Colour, u64),
    Name(Name),
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::None => Ok(()),
            Self::Number(number @ ..0) => write!(f, "({number})"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Cell(cell) => cell.fmt(f),
            Self::Name(name) => name.fmt(f),
            Self::Point(cell) => Place::Point(cell).fmt(f),
            Self::Stone(colour, number) => write!(f, "{colour}{number}"),
        }
    }
}

/// A move as it is written, which may or may not be legal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Action {
    pub(crate) form: &'static MoveForm,
    pub(crate) operands: [Operand; 2],
}

impl Action {
    pub(crate) fn new(form: &'static MoveForm, operand: Operand) -> Self {
        Self { form, operands: [operand, Operand::None] }
    }

    pub(crate) fn is(&self, form: &MoveForm) -> bool {
        std::ptr::eq(self.form, form)
    }

    pub(crate) fn is_turn(&self) -> bool {
        self.form.is_turn
    }

    /// The same move, without whatever only describes it.
    #[inline]
    pub(crate) fn plain(self) -> Self {
        self.form.plain.map_or(self, |form| Self::new(form, self.operands[0]))
    }

    /// Two actions are equal if they are written alike.
    fn spelling(&self) -> (&'static str, [Operand; 2]) {
        (self.form.pattern, self.operands)
    }
}

impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        self.spelling() == other.spelling()
    }
}

impl Eq for Action {}

impl Ord for Action {
    fn cmp(&self, other: &Self) -> Ordering {
        self.spelling().cmp(&other.spelling())
    }
}

impl PartialOrd for Action {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Action {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spelling().hash(state);
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rest = self.form.pattern;
        for operand in &self.operands {
            let Some(at) = rest.bytes().position(|byte| byte == b'{') else { break };
            write!(f, "{}{operand}", &rest[..at])?;
            rest = &rest[at + "{}".len()..];
        }
        f.write_str(rest)
    }
}

/// A move in its place in a game. It displays with its number and colour, unless it is a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Labelled {
    pub(crate) action: Action,
    /// The turns played after it.
    pub(crate) turn: u64,
    /// `None` in a game for one.
    pub(crate) player: Option<Colour>,
}

impl fmt::Display for Labelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { action, turn, player } = self;
        match player {
            _ if !action.is_turn() => action.fmt(f),
            Some(player) => write!(f, "{turn}. {player} {action}"),
            None => write!(f, "{turn}. {action}"),
        }
    }
}
