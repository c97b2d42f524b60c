//! `:hint` and `:play`.

use std::time::Duration;

use super::{Done, Repl};
use crate::model::Outcome;
use crate::search::Undecided;
use crate::syntax::{Action, Colour};
use crate::text::{Text, joined, text};
use crate::tools::solve::{Advice, advise, alternatives};
use crate::tools::workbench::{Echo, Reply};

/// How long a hint spends on the values of the other moves.
const COMPARING: Duration = Duration::from_secs(4);
/// The most moves that a hint lists on one line.
const LISTED: usize = 70;

fn list(moves: &[Action]) -> String {
    joined(moves.iter().take(LISTED), ", ") + if moves.len() > LISTED { ", …" } else { "" }
}

impl Repl<'_> {
    pub(super) fn hint(&mut self, time: Option<Duration>) -> Done {
        let (position, budget) = (self.position()?.copy(), &self.limits.budget);
        if position.outcome() != Outcome::Open {
            return Ok(self.console.say(&position.status())?);
        }
        match advise(&*position, budget, time) {
            Advice::Exact(best, moves) => {
                let (value, listed) = (best.value, list(&moves));
                self.console.say(&text!(
                    "best: {value}\nbest-moves: [{listed}]",
                    "best: {value}\nbest-moves: [{listed}]"
                ))?;
                self.console.flush()?;
                for (value, moves) in
                    alternatives(&*position, &moves, budget.at_most(time.unwrap_or(COMPARING)))
                {
                    let (value, moves) = (
                        value.map_or_else(|| text!("undecided", "未決定"), Text::verbatim),
                        list(&moves),
                    );
                    self.console.say(&text!(
                        "  {value} with {moves}",
                        "  {moves} なら {value}";
                        value
                    ))?;
                }
                Ok(())
            }
            Advice::Guess(Some(guess), _) => {
                let fact = if position.legal_moves().is_some() { "best-moves" } else { "best" };
                Ok(self.console.say(&text!(
                    "a guess, not proved best: {guess}\n`{fact}` searches for longer",
                    "推測（最善とは限りません）: {guess}\n`{fact}` ならもっと長く探索します"
                ))?)
            }
            Advice::Guess(None, Undecided(why)) => {
                Ok(self.console.say(&text!("undecided: {why}", "未決定: {why}"; why))?)
            }
        }
    }

    pub(super) fn take_side(&mut self, side: Option<Colour>, time: Option<Duration>) -> Done {
        if self.position()?.mover().is_none() {
            return Err(text!(
                "this game has one player; `:hint` gives the best moves",
                "これは一人用のゲームです。`:hint` で最善手を示します"
            )
            .into());
        }

        let workbench = self.workbench()?;
        (workbench.opponent, workbench.thinking) = (side, time);
        let announce =
            |side: Colour| text!("the computer plays {side}", "コンピュータが {side} を持ちます");
        self.console.say(&side.map_or_else(
            || text!("the computer does not play", "コンピュータは打ちません"),
            announce,
        ))?;
        self.let_computer_play()
    }

    pub(super) fn let_computer_play(&mut self) -> Done {
        loop {
            self.console.flush()?;
            let mut echo = Echo::new(self.console.style);
            let Some(Reply { label, is_guess }) = self.workbench()?.reply(&mut echo)? else {
                return Ok(());
            };
            let how = if is_guess { text!("  # a guess", "  # 推測") } else { text!("", "") };
            self.console.say(&text!(
                "the computer plays {label}{how}",
                "コンピュータの手: {label}{how}";
                how
            ))?;
            self.console.print(&echo.text)?;
            self.show()?;
        }
    }
}
