use super::{Notation, RecentMoves};
use crate::syntax::Action;
use crate::text::{Code, Diagnostic, Span, Text, text};

/// A move that is being tried, and the play before it.
pub(crate) struct MoveAttempt<'a, M> {
    pub(crate) action: Action,
    pub(crate) span: Span,
    /// The text that a fix may replace with another action, unless a strategy computed this one.
    pub(crate) editable: Option<Span>,
    pub(crate) trail: &'a RecentMoves<M>,
}

impl<M> MoveAttempt<'_, M> {
    pub(crate) fn error(&self, code: Code, message: Text) -> Diagnostic {
        Diagnostic::new(code, self.span, message)
    }

    /// Offers `instead` as the fix for `error`.
    pub(crate) fn offer(&self, error: Diagnostic, instead: impl ToString) -> Diagnostic {
        match self.editable {
            Some(span) => error.fix(span, instead),
            None => error,
        }
    }
}

/// The error for a move after the end of a game.
pub(crate) fn game_over<G: Notation>(game: &G, at: &MoveAttempt<'_, G::Move>) -> Diagnostic {
    let standing = game.standing();
    let message = text!(
        "no move can follow, since the game is over: {standing}",
        "ゲームは終わっているので（{standing}）、もう打てません";
        standing
    );
    at.error(Code::GAME_OVER, message)
        .related(at.trail.turn(game.turns()), text!("the game ended here", "ここで終局しました"))
        .help(text!(
            "to explore another ending, put it in a `try {{ … }}` before the last move",
            "別の進行を試すには、最後の手の前に `try {{ … }}` を書きます"
        ))
}
