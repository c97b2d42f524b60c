//! Moves as the notation writes them.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Cell, Colour, Name, Place};

/// One way in which a game writes a move. Each is a `static` of that game, and is known by its
/// address.
pub(crate) struct MoveForm {
    /// The standard spelling, with `{}` for each operand, such as `-> {}`.
    pub(crate) pattern: &'static str,
    /// Whether this is a move with a number, and not a choice that belongs to the move before it.
    pub(crate) is_turn: bool,
    /// The form that undoes this one inside `reverse`, as `-3` undoes `+3`. A strategy can compute
    /// only the forms that have one.
    pub(crate) reverse: Option<&'static MoveForm>,
    /// The form that makes the same move from the first operand alone, if the second only
    /// describes it. In quantum reversi, the plain form of `a1の○4が選択される` is `-> a1`.
    pub(crate) plain: Option<&'static MoveForm>,
    /// Says whether the describing operand of an action is right, such as the `○4` above, given the
    /// turns so far and who moved first. Only then may the formatter write the plain form, since it
    /// would otherwise hide an error.
    pub(crate) describes: fn(&Action, u64, Colour) -> bool,
}

impl MoveForm {
    /// Makes the form of a move that takes a turn.
    pub(crate) const fn turn(pattern: &'static str) -> Self {
        Self { pattern, is_turn: true, reverse: None, plain: None, describes: |_, _, _| true }
    }

    /// Makes the form of a choice, which takes no turn.
    pub(crate) const fn choice(pattern: &'static str) -> Self {
        Self { is_turn: false, ..Self::turn(pattern) }
    }

    /// Gives the text that stands before the first operand, such as the `+` of `+3`. Completion and
    /// the formatter put an operand of their own after it.
    pub(crate) fn prefix(&self) -> &'static str {
        match self.pattern.split_once("{}") {
            Some((prefix, _)) => prefix,
            None => self.pattern,
        }
    }
}

impl fmt::Debug for MoveForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.pattern.fmt(f)
    }
}

/// One thing that a move names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Operand {
    /// The move has fewer operands than this.
    None,
    Number(i64),
    /// A cell that is written like `c2`.
    Cell(Cell),
    /// A cell that is written like `(3, 2)`.
    Point(Cell),
    /// A stone and the number of its move, such as `○4`.
    Stone(Colour, u64),
    /// A place that the record has declared, such as a node of a graph.
    Name(Name),
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            // The notation has no negative number, so one is written as an expression.
            Self::Number(number @ ..0) => write!(f, "({number})"),
            Self::Number(number) => write!(f, "{number}"),
            Self::Cell(cell) => cell.fmt(f),
            Self::Name(name) => name.fmt(f),
            Self::Point(cell) => Place::Point(*cell).fmt(f),
            Self::Stone(colour, number) => write!(f, "{colour}{number}"),
        }
    }
}

/// A move as it is written, which may or may not be legal. It is the same type for every game,
/// and a game's `Notation` turns it into a move of its own.
#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) form: &'static MoveForm,
    pub(crate) operands: [Operand; 2],
}

impl Action {
    /// Makes an action with one operand.
    pub(crate) fn new(form: &'static MoveForm, operand: Operand) -> Self {
        Self { form, operands: [operand, Operand::None] }
    }

    /// Says whether the action is written in `form`.
    pub(crate) fn is(&self, form: &MoveForm) -> bool {
        std::ptr::eq(self.form, form)
    }

    /// Says whether the action is a move that takes a turn, and not a choice.
    pub(crate) fn is_turn(&self) -> bool {
        self.form.is_turn
    }

    /// Gives the same move, without whatever only describes it.
    #[inline]
    pub(crate) fn plain(&self) -> Self {
        match self.form.plain {
            Some(form) => Self::new(form, self.operands[0].clone()),
            None => self.clone(),
        }
    }

    /// Gives what actions are compared by: two are equal if they are written alike.
    fn spelling(&self) -> (&'static str, &[Operand; 2]) {
        (self.form.pattern, &self.operands)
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Labelled {
    pub(crate) action: Action,
    /// The number of turns that have been played once the move is made.
    pub(crate) turn: u64,
    /// Who makes the move, or `None` in a game for one.
    pub(crate) player: Option<Colour>,
}

impl fmt::Display for Labelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { action, turn, player } = self;
        if !action.is_turn() {
            return action.fmt(f);
        }
        match player {
            Some(player) => write!(f, "{turn}. {player} {action}"),
            None => write!(f, "{turn}. {action}"),
        }
    }
}
