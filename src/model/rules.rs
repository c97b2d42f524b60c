//! The rules of a game: which moves are legal, what they do, and who is to move.

use std::fmt;

use crate::search::Key;
use crate::syntax::Colour;

/// A position that knows its game's rules, and nothing of text.
pub(crate) trait Rules: Clone + Send + Sync + 'static {
    /// A move or a choice. It need not be legal.
    type Move: Clone + Ord + Send + Sync + fmt::Debug;
    /// Why a move is refused. The game's [`super::Notation`] words it.
    type IllegalMove;
    /// One stage of what a move does, such as one flip in a collapse. The game's `Pictures` turns
    /// events into highlights and captions.
    type Event: Clone + Send + Sync;

    /// Plays a move, calling `observe` with the position at each stage. A refused move changes
    /// nothing, and gives no events.
    fn play(
        &mut self,
        mv: Self::Move,
        observe: &mut impl FnMut(&Self, Self::Event),
    ) -> Result<(), Self::IllegalMove>;

    /// Lists the legal moves in a fixed order, or gives `None` if there is no end to them.
    fn legal_moves(&self) -> Option<Vec<Self::Move>>;

    /// Counts the moves that have been played. Choices do not count.
    fn turns(&self) -> u64;

    /// Says whether the game has ended, and how.
    fn outcome(&self) -> Outcome;

    /// Gives the player whose numbered move comes next, even while a choice is pending or the game
    /// is over. It is `None` in a game for one.
    fn mover(&self) -> Option<Colour>;

    /// Gives the player who must make a pending choice, if there is one.
    fn chooser(&self) -> Option<Colour> {
        None
    }

    /// Hashes the position, so that a search can tell one that it has seen. Two positions of one
    /// game share a key only if they agree in every fact but the number of turns and those that
    /// are `FactKind::Accrued`, now and after any play.
    fn key(&self) -> Key;

    /// Gives the cost of a move, in the steps by which a record's work is limited. A game gives
    /// more than 1 where its settings make each move slow, as a node with very many inputs does.
    fn move_cost(&self) -> u64 {
        1
    }

    /// Gives the cost of copying the position, in the same steps. The interpreter charges it for
    /// each `try`, for example.
    fn size(&self) -> u64;

    /// Says what happens next. In a game for one it is always [`Next::Nobody`].
    fn next(&self) -> Next {
        let Some(mover) = self.mover() else { return Next::Nobody };
        if self.outcome() != Outcome::Open {
            Next::Nobody
        } else if self.chooser().is_some() {
            Next::Choice
        } else {
            Next::Player(mover)
        }
    }

    /// Gives the player who makes the next move or choice, if anyone does.
    fn decider(&self) -> Option<Colour> {
        match self.next() {
            Next::Player(player) => Some(player),
            _ => self.chooser(),
        }
    }

    /// Gives the position after a move, if the move is legal.
    fn after(&self, mv: Self::Move) -> Option<Self> {
        let mut next = self.clone();
        next.play(mv, &mut |_, _| ()).is_ok().then_some(next)
    }
}

/// Whether a game has ended, and how. This is the value of the fact `result`.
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

/// What happens next in a game for two. This is the value of the fact `next`.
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
