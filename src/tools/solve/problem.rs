//! The model answer to a problem.

use super::MoveList;
use super::perfect_play::too_long_for_a_record;
use crate::play::{Demand, Position, Task};
use crate::search::{Decided, Search, Undecided};
use crate::syntax::Action;
use crate::text::limits::RECORD_BYTES;
use crate::text::text;

/// Picks one of the ways to write a move: `Position::standard` or `Position::as_shown`.
pub(crate) type MoveSpeller = fn(&dyn Position, &Action) -> Action;

/// The statements that answer a problem: a claim for an `ask`, and moves for goals.
pub(crate) fn model_answer(task: &Task, spell: MoveSpeller, search: &Search) -> Decided<String> {
    let goals = match &task.demand {
        Demand::Ask(query, _) => {
            return Ok(format!("expect {query} {}\n", task.value(query, search)?));
        }
        Demand::Goals(goals) => goals,
    };
    let no_play = || Undecided(text!("no play meets the goals", "目標を満たす手順はありません"));
    let mut position = task.start.copy();
    let mut list = MoveList::packed();
    let mut text = String::new();
    for action in goals.solve(&*task.start, search)?.ok_or_else(no_play)? {
        text += &list.piece(position.label(spell(&*position, &action)));
        position = position.after(&action).ok_or_else(no_play)?;
    }
    // The answer is written after the problem's own record, so it may not take all the room.
    if text.len() >= RECORD_BYTES / 2 {
        return Err(Undecided(too_long_for_a_record()));
    }
    Ok(text + list.end())
}
