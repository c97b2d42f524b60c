//! What a session prints about the game.

use crate::play::Position;
use crate::syntax::Action;
use crate::text::{Style, joined, text};
use crate::tools::report::position_text;

/// The choices that are waiting, if any.
fn choices(position: &dyn Position) -> Vec<Action> {
    position.chooser().and_then(|_| position.legal_moves()).unwrap_or_default()
}

/// The position, and what each pending choice would give.
pub(super) fn board(position: &dyn Position, style: Style) -> String {
    let preview = |choice: Action| {
        let status = position.after(choice)?.status();
        Some(style.say(&text!(
            "  {choice} gives {status}\n",
            "  {choice} なら {status}\n";
            status
        )))
    };
    position_text(position, style)
        + &choices(position).into_iter().filter_map(preview).collect::<String>()
}

pub(super) fn prompt(position: Option<&dyn Position>, style: Style) -> String {
    let Some(position) = position else { return "kifu> ".into() };
    let (turns, next) = (position.turns(), position.turns() + 1);
    let cells = joined(choices(position).iter().map(|choice| choice.operands[0]), "|");
    style.say(&match (position.mover(), position.decider()) {
        (None, _) => text!("{next}> ", "{next}> "),
        (_, None) => text!("end> ", "終局> "),
        (_, Some(player)) if cells.is_empty() => text!("{next} {player}> ", "{next} {player}> "),
        _ => text!("{turns} choose {cells}> ", "{turns} 選択 {cells}> "),
    })
}
