//! Reads and writes the game's settings and moves.

use super::dialect::{ALONE, BOARD, CHOICE, CHOOSER, DIALECT, PAIR};
use super::messages;
use super::rules::{ChoiceRule, IllegalReversiMove, Reversi, ReversiMove};
use crate::model::{MoveAttempt, Notation, Settings};
use crate::syntax::{Action, Dialect, FIRST, Operand, SETUP};
use crate::text::{Code, Diagnostic, Spanned, text};

/// The most cells that a side of the board can have.
const LONGEST_SIDE: u64 = 16;

impl Notation for Reversi {
    const DIALECT: &'static Dialect = &DIALECT;

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        // `accept` reports a bad value and gives `None`. The `?` on `chooser` comes last, so that
        // an error in the board is reported too.
        let chooser = settings.accept(settings.choice(&CHOOSER));
        let (width, height) = settings.accept(board_size(settings))?;
        let setup = settings.accept(settings.setup(width, height))?;
        let stones = setup.unwrap_or_else(|| Self::usual_stones(width, height));
        let choice_rule =
            if chooser? == "mover" { ChoiceRule::Mover } else { ChoiceRule::Opponent };
        Some(Self::new(width, stones, settings.first(), choice_rule))
    }

    /// Gives the settings in one standard spelling, by which two records are found to be of the
    /// same game.
    fn setting_values(&self) -> Vec<(&'static str, String)> {
        let chooser = match self.choice_rule {
            ChoiceRule::Opponent => "opponent",
            ChoiceRule::Mover => "mover",
        };
        vec![
            (BOARD.name, format!("{}x{}", self.width, self.height)),
            (CHOOSER.name, chooser.to_owned()),
            (SETUP.name, self.grid().sketch()),
            (FIRST.name, self.first.to_string()),
        ]
    }

    /// `-> a1` is a choice, `(a1, b4)` is a pair in either order, and `a1` alone is the last free
    /// cell.
    #[inline]
    fn read(action: &Action) -> Option<ReversiMove> {
        match action.operands {
            [Operand::Cell(cell), _] if !action.is_turn() => Some(ReversiMove::Choose(cell)),
            [Operand::Cell(one), Operand::Cell(other)] => {
                Some(ReversiMove::Pair(one.min(other), one.max(other)))
            }
            [Operand::Cell(cell), _] => Some(ReversiMove::Pair(cell, cell)),
            _ => None,
        }
    }

    fn write(&self, mv: ReversiMove) -> Action {
        match mv {
            ReversiMove::Pair(one, other) if one == other => {
                Action::new(&ALONE, Operand::Cell(one))
            }
            ReversiMove::Pair(one, other) => {
                Action { form: &PAIR, operands: [one, other].map(Operand::Cell) }
            }
            ReversiMove::Choose(cell) => Action::new(&CHOICE, Operand::Cell(cell)),
        }
    }

    /// Checks the stone that a choice in words names, such as `○8` in `d4の○8が選択される`. The rules are
    /// given only `-> d4`, so they cannot.
    fn check_description(
        &self,
        described: &Action,
        at: &MoveAttempt<'_, ReversiMove>,
    ) -> Result<(), Diagnostic> {
        messages::check_choice_in_words(self, described, at)
    }

    /// Two single cells in a row, such as `a1 b4`, were probably meant as the pair `(a1, b4)`,
    /// which the error then offers as a fix.
    fn merged(refused: &Action, next: &Action) -> Option<Action> {
        let operands = [refused.operands[0].clone(), next.operands[0].clone()];
        (refused.is(&ALONE) && next.is(&ALONE)).then_some(Action { form: &PAIR, operands })
    }

    fn explain(
        &self,
        illegal: IllegalReversiMove,
        at: &MoveAttempt<'_, ReversiMove>,
    ) -> Diagnostic {
        messages::explain(self, illegal, at)
    }
}

/// Returns the columns and rows that the settings give the board. The sides must be even, so that
/// the usual four stones have a centre to stand on. The solver also relies on an even number of
/// cells.
fn board_size(settings: &Settings<'_>) -> Result<(usize, usize), Diagnostic> {
    let Some(Spanned { value: (width, height), span }) = settings.size(&BOARD, LONGEST_SIDE)?
    else {
        return Ok((4, 4));
    };
    if width.min(height) < 4 || width % 2 == 1 || height % 2 == 1 {
        let message = text!(
            "each side of the board must be even, from 4 to {LONGEST_SIDE}",
            "盤の各辺は 4 から {LONGEST_SIDE} までの偶数にしてください"
        );
        return Err(Diagnostic::new(Code::BAD_SETTING, span, message));
    }
    Ok((width, height))
}
