//! What a session prints about the game: the board, and the prompt.

use crate::play::Position;
use crate::syntax::Action;
use crate::text::{Style, Text, joined, text};
use crate::tools::report::position_text;

/// The choices that are waiting to be made, if any are. An example is `-> a1` and `-> b4` at a
/// collapse in quantum reversi.
fn pending_choices(position: &dyn Position) -> Vec<Action> {
    match position.chooser() {
        Some(_) => position.legal_moves().unwrap_or_default(),
        None => Vec::new(),
    }
}

/// The position, and what each pending choice would give.
pub(super) fn board(position: &dyn Position, style: Style) -> String {
    let mut board = position_text(position, style);
    for choice in pending_choices(position) {
        let Some(after) = position.after(&choice) else { continue };
        let status = after.status();
        board +=
            &style.say(&text!("  {choice} gives {status}\n", "  {choice} なら {status}\n"; status));
    }
    board
}

/// The prompt, which gives the next move's number and whose it is, or the cells to choose from.
/// Examples are `3 ●> `, and `2 choose a1|b4> ` while a choice is pending.
pub(super) fn prompt(position: Option<&dyn Position>, style: Style) -> String {
    let Some(position) = position else { return "kifu> ".into() };
    let turn = position.turns();
    let next_turn = turn + 1;
    let cells = joined(pending_choices(position).iter().map(|choice| &choice.operands[0]), "|");
    // The decider makes the next move or choice, and there is none once the game is over. A game
    // for one has no mover, and its prompt is only the number.
    let prompt = match position.decider() {
        _ if position.mover().is_none() => Text::verbatim(format!("{next_turn}> ")),
        None => text!("end> ", "終局> "),
        Some(player) if cells.is_empty() => Text::verbatim(format!("{next_turn} {player}> ")),
        Some(_) => text!("{turn} choose {cells}> ", "{turn} 選択 {cells}> "),
    };
    style.say(&prompt)
}
