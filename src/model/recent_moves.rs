//! Remembers where the latest moves were written, so that an error can point at an earlier one.

use crate::text::Span;

/// How many moves of a line are always kept. Up to twice as many may be.
const KEPT: usize = 1024;

/// The latest written moves of a line of play, oldest first. A strategy's moves are not among them.
#[derive(Clone, Debug)]
pub(crate) struct RecentMoves<M> {
    moves: Vec<RecentMove<M>>,
    /// How many of the moves belong to the lines that this one branched from.
    inherited: usize,
}

#[derive(Clone, Debug)]
struct RecentMove<M> {
    /// The number of turns that had been played once the move was made.
    turn: u64,
    mv: M,
    span: Span,
}

impl<M> RecentMoves<M> {
    pub(crate) fn new() -> Self {
        Self { moves: Vec::with_capacity(64), inherited: 0 }
    }

    /// Adds a move, and drops old ones, so that a long line needs no more memory than a short one.
    /// They are dropped `KEPT` at a time, so that the rest are seldom shifted. Inherited moves
    /// stay, since they are needed again when the variation ends.
    #[inline]
    pub(crate) fn push(&mut self, turn: u64, mv: M, span: Span) {
        self.moves.push(RecentMove { turn, mv, span });
        if self.moves.len() - self.inherited >= 2 * KEPT {
            self.moves.drain(self.inherited..self.inherited + KEPT);
        }
    }

    /// Starts a variation, and gives what [`Self::go_back`] needs to end it.
    pub(crate) fn branch(&mut self) -> usize {
        std::mem::replace(&mut self.inherited, self.moves.len())
    }

    /// Ends a variation, and forgets its moves. `outer` is what [`Self::branch`] gave.
    pub(crate) fn go_back(&mut self, outer: usize) {
        self.moves.truncate(self.inherited);
        self.inherited = outer;
    }

    /// Finds where move number `turn` was written, if that is still known.
    pub(crate) fn turn(&self, turn: u64) -> Option<Span> {
        let index = self.moves.partition_point(|recent| recent.turn < turn);
        let recent = self.moves.get(index)?;
        (recent.turn == turn).then_some(recent.span)
    }

    /// Finds where the latest move that `matches` was written, going back from the current turn,
    /// `now`. The pebble games use this to point at the move that last changed a cell. The search
    /// stops at a gap in the turns, where a strategy made moves, since one of those might have
    /// matched.
    pub(crate) fn latest(&self, now: u64, matches: impl Fn(&M) -> bool) -> Option<Span> {
        for (recent, turn) in self.moves.iter().rev().zip((0..=now).rev()) {
            if recent.turn != turn {
                return None;
            }
            if matches(&recent.mv) {
                return Some(recent.span);
            }
        }
        None
    }
}
