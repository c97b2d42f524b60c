use std::fmt;

use crate::search::Key;
use crate::syntax::Colour;

/// A position that knows its game's rules, and nothing of text.
pub(crate) trait Rules: Clone + Send + Sync + 'static {
    /// A move or a choice. It need not be legal.
    type Move: Copy + Ord + Send + Sync + fmt::Debug;
    type IllegalMove;
    /// One stage of what a move does.
    type Event: Clone + Send + Sync;

    /// Plays a move, calling `observe` with the position at each stage. A refused move changes
    /// nothing, and gives no events.
    fn play(
        &mut self,
        mv: Self::Move,
        observe: &mut impl FnMut(&Self, Self::Event),
    ) -> Result<(), Self::IllegalMove>;

    /// The legal moves in a fixed order, or `None` if there is no end to them.
    fn legal_moves(&self) -> Option<Vec<Self::Move>>;

    /// Moves played so far. Choices do not count.
    fn turns(&self) -> u64;

    fn outcome(&self) -> Outcome;

    /// Whose the next numbered move is, even while a choice is pending or the game is over; `None`
    /// in a game for one.
    fn mover(&self) -> Option<Colour>;

    /// Who must make a pending choice, if there is one.
    fn chooser(&self) -> Option<Colour> {
        None
    }

    /// The same for two positions of one game only if every fact but the number of turns is, now
    /// and after any play.
    fn key(&self) -> Key;

    /// The cost of a move, in steps.
    fn move_cost(&self) -> u64 {
        1
    }

    /// The cost of a copy, in steps.
    fn size(&self) -> u64;

    fn next(&self) -> Next {
        match self.mover().filter(|_| self.outcome() == Outcome::Open) {
            None => Next::Nobody,
            Some(_) if self.chooser().is_some() => Next::Choice,
            Some(mover) => Next::Player(mover),
        }
    }

    /// Who makes the next move or choice.
    fn decider(&self) -> Option<Colour> {
        match self.next() {
            Next::Player(player) => Some(player),
            _ => self.chooser(),
        }
    }

    /// The position after a move, if the move is legal.
    fn after(&self, mv: Self::Move) -> Option<Self> {
        let mut next = self.clone();
        next.play(mv, &mut |_, _| ()).is_ok().then_some(next)
    }
}

/// Whether a game has ended, and how: the fact `result`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Play goes on.
    Open,
    /// A game for one has reached its goal. It may still have legal moves.
    Cleared,
    /// This player has won.
    Won(Colour),
    /// The game has ended with no winner.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open => f.write_str("open"),
            Self::Cleared => f.write_str("cleared"),
            Self::Won(colour) => colour.fmt(f),
            Self::Draw => f.write_str("draw"),
        }
    }
}

/// What happens next in a game for two: the fact `next`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Next {
    /// This player moves.
    Player(Colour),
    /// The last move is waiting for a choice.
    Choice,
    /// The game is over.
    Nobody,
}

impl fmt::Display for Next {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(colour) => colour.fmt(f),
            Self::Choice => f.write_str("choice"),
            Self::Nobody => f.write_str("none"),
        }
    }
}
