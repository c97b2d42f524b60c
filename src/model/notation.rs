//! How a game's settings and moves are read and written.

use super::{FactValue, MoveAttempt, Rules, Settings};
use crate::syntax::{Action, Dialect, Labelled};
use crate::text::Diagnostic;

/// Translates between a record and a game's [`Rules`], which know nothing of text.
pub(crate) trait Notation: Rules {
    /// The game's grammar, settings and forms of move.
    const DIALECT: &'static Dialect;

    /// Builds the starting position. Whatever is wrong with the settings is reported to `settings`,
    /// and the result is then `None`.
    fn set_up(settings: &mut Settings<'_>) -> Option<Self>;

    /// Gives each setting's name and value, for a position in which nothing has been played. Two
    /// ways to write one game give the same values, so that records can be compared.
    fn setting_values(&self) -> Vec<(&'static str, String)>;

    /// Gives the move that an action stands for, legal or not, or `None` if the action belongs to
    /// another game.
    fn read(action: &Action) -> Option<Self::Move>;

    /// Gives the standard way to write a move. That may depend on the settings: gttt writes `c2` on
    /// a finite board, and `(3, 2)` on an infinite one.
    fn write(&self, mv: Self::Move) -> Action;

    /// Gives the way to write a move that names what the picture shows. It is for a reader who has
    /// the board before them. The pebble game's standard `A 2` puts a pebble on cell 3, so there
    /// this gives `+3`.
    fn write_as_shown(&self, mv: Self::Move) -> Action {
        self.write(mv)
    }

    /// Checks what an action that is not plain says about its move, since the rules are
    /// given only the plain move. In quantum reversi, `a1の○4が選択される` is the choice `-> a1`,
    /// and also says that the stone being chosen is `○4`, which may be false.
    fn check_description(
        &self,
        _described: &Action,
        _attempt: &MoveAttempt<'_, Self::Move>,
    ) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// Gives the one move that a refused action and the next were probably meant to be, so that the
    /// error can offer it as a fix. In quantum reversi, `a1 b2` reads as two moves, and was
    /// probably meant as the pair `(a1, b2)`. The interpreter offers the result only if it is
    /// legal.
    fn merged(_refused: &Action, _next: &Action) -> Option<Action> {
        None
    }

    /// Words the reason why the rules refused a move in this position.
    fn explain(
        &self,
        illegal: Self::IllegalMove,
        attempt: &MoveAttempt<'_, Self::Move>,
    ) -> Diagnostic;

    /// Gives an action the number and colour that it would have if it were played next, so that a
    /// tool can print `b2` as `3. ● b2`. A choice keeps the number of the move before it.
    fn label(&self, action: Action) -> Labelled {
        let turn = self.turns() + u64::from(action.is_turn());
        Labelled { action, turn, player: self.mover() }
    }

    /// Turns a game's own moves into the value of a fact such as `moves` or `best-moves`, which
    /// shows as `[a1, b2]`. The moves that a claim lists come through here too, so that both lists
    /// have the standard spelling when they are compared.
    fn written(&self, moves: Vec<Self::Move>) -> FactValue {
        FactValue::Moves(moves.into_iter().map(|mv| self.write(mv)).collect())
    }
}
