//! What a game is told about a move that it may have to refuse, so that its error can point at it.

use super::{Descriptions, RecentMoves};
use crate::syntax::Action;
use crate::text::{Code, Diagnostic, Span, Text, text};

/// A move that is being tried, and the play before it.
pub(crate) struct MoveAttempt<'a, M> {
    pub(crate) action: &'a Action,
    /// Where the move is written, with its number and colour.
    pub(crate) span: Span,
    /// The text of the move without its number and colour, which a fix may replace with another
    /// action. It is `None` if a strategy or an expression computed the move.
    pub(crate) editable: Option<Span>,
    /// The moves before this one, for an error to point at.
    pub(crate) recent_moves: &'a RecentMoves<M>,
}

impl<M> MoveAttempt<'_, M> {
    /// Makes an error that points at the move.
    pub(crate) fn error(&self, code: Code, message: Text) -> Diagnostic {
        Diagnostic::new(code, self.span, message)
    }

    /// Offers `instead` as the fix for `error`, if the move's text can be replaced.
    pub(crate) fn offer(&self, error: Diagnostic, instead: impl ToString) -> Diagnostic {
        match self.editable {
            Some(span) => error.fix(span, instead),
            None => error,
        }
    }
}

/// Makes the error for a move after the end of a game. Games share it in `Notation::explain`.
pub(crate) fn game_over<G: Descriptions>(
    game: &G,
    attempt: &MoveAttempt<'_, G::Move>,
) -> Diagnostic {
    let standing = game.standing();
    let message = text!(
        "no move can follow, since the game is over: {standing}",
        "ゲームは終わっているので（{standing}）、もう打てません";
        standing
    );
    attempt
        .error(Code::GAME_OVER, message)
        .related(
            attempt.recent_moves.turn(game.turns()),
            text!("the game ended here", "ここで終局しました"),
        )
        .help(text!(
            "to explore another ending, put it in a `try {{ … }}` before the last move",
            "別の進行を試すには、最後の手の前に `try {{ … }}` を書きます"
        ))
}
