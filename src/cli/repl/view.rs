//! What a session prints about the game.

use crate::play::{Note, Observer, Position};
use crate::syntax::Action;
use crate::text::{Style, joined, text};
use crate::tools::report::{position_text, shown_text};

/// Gathers what a line has to say, to be printed if the whole line succeeds.
pub(super) struct Echo {
    pub(super) text: String,
    /// Whether the main line has moved.
    pub(super) moved: bool,
    depth: usize,
    style: Style,
}

impl Echo {
    pub(super) fn new(style: Style) -> Self {
        Self { text: String::new(), moved: false, depth: 0, style }
    }
}

impl Observer for Echo {
    fn note(&mut self, note: Note<'_>) {
        let style = self.style;
        match note {
            Note::Enter(_) => self.depth += 1,
            Note::Leave(..) => self.depth -= 1,
            Note::Moved(_, _, _, stages) if self.depth == 0 => {
                self.moved = true;
                self.text.extend(
                    stages.iter().map(|(caption, _)| format!("  {}\n", style.say(caption))),
                );
            }
            Note::Shown(fact, answer) => self.text += &shown_text(&fact, &answer, style),
            Note::Judged(_, None) => {
                self.text += &style.say(&text!("  the claim holds\n", "  主張は成り立ちます\n"))
            }
            _ => {}
        }
    }

    fn wants_stages(&self) -> bool {
        true
    }
}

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
