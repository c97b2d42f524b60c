//! `:hint`, which asks the solver or a proof what to play, and `:play`, which makes them an opponent.

use std::time::Duration;

use super::{Repl, ReplResult};
use crate::model::VerifiedProof;
use crate::play::Position;
use crate::syntax::{Action, Colour};
use crate::text::{Text, joined, text};
use crate::tools::solve::{Hint, HintError, MoveGroup, alternatives, hint};
use crate::tools::workbench::{ComputerMove, Echo};

/// How long a hint spends on the values of the other moves.
const COMPARING_TIME: Duration = Duration::from_secs(4);
/// The most moves that a hint lists on one line.
const MAX_LISTED_MOVES: usize = 70;

fn list(moves: &[Action]) -> String {
    let listed = joined(moves.iter().take(MAX_LISTED_MOVES), ", ");
    if moves.len() > MAX_LISTED_MOVES { listed + ", …" } else { listed }
}

impl Repl<'_> {
    /// Prints the best moves and what the others give, or else a proof's move or a guess.
    pub(super) fn hint(&mut self, thinking_time: Option<Duration>) -> ReplResult {
        let position = self.position()?.copy();
        match hint(&*position, &self.limits.budget, thinking_time) {
            // The infinite board has no list of moves, so there the hint has just one of the best.
            Ok(Hint::Exact { best, moves }) if position.is_endless() => {
                let action = list(&moves);
                Ok(self.console.say(&text!(
                    "best: {best}\na best move: {action}",
                    "best: {best}\n最善手の一つ: {action}"
                ))?)
            }
            Ok(Hint::Exact { best, moves }) => {
                let facts = format!("best: {best}\nbest-moves: [{}]", list(&moves));
                self.console.say(&Text::verbatim(facts))?;
                self.console.flush()?;
                self.print_alternatives(&*position, &moves, thinking_time.unwrap_or(COMPARING_TIME))
            }
            Ok(Hint::Proved { action, guarantee }) => {
                Ok(self.console.say(&guarantee.of_move(&action))?)
            }
            Ok(Hint::Guess(guess)) => {
                // A proof has no move for the player whom it beats, but can say how they stand.
                let proven = position.proven(&self.limits.budget.search()).unwrap_or_default();
                if let Some(standing) = proven.in_words() {
                    self.console.say(&standing)?;
                }
                // An infinite board has no list of moves, so there `best` is the fact to recommend.
                let fact = if position.legal_moves().is_some() { "best-moves" } else { "best" };
                Ok(self.console.say(&text!(
                    "a guess, not proved best: {guess}\n`{fact}` searches for longer",
                    "推測（最善とは限りません）: {guess}\n`{fact}` ならもっと長く探索します"
                ))?)
            }
            Err(HintError::GameOver(status)) => Ok(self.console.say(&status)?),
            Err(HintError::Undecided(why)) => {
                Ok(self.console.say(&text!("undecided: {why}", "未決定: {why}"; why))?)
            }
        }
    }

    /// Prints what each move that is not among the best gives, as far as `time` allows.
    fn print_alternatives(
        &mut self,
        position: &dyn Position,
        best_moves: &[Action],
        time: Duration,
    ) -> ReplResult {
        let budget = self.limits.budget.at_most(time);
        for MoveGroup { value, moves } in alternatives(position, best_moves, budget) {
            let value = match value {
                Some(value) => Text::verbatim(value),
                None => text!("undecided", "未決定"),
            };
            let moves = list(&moves);
            self.console.say(&text!("  {value} with {moves}", "  {moves} なら {value}"; value))?;
        }
        Ok(())
    }

    /// Tells a person who has named no record what each proof proves, and starts the first one's game.
    pub(super) fn introduce_proofs(&mut self, proofs: &[VerifiedProof]) -> ReplResult {
        for VerifiedProof { verdict, .. } in proofs {
            self.console
                .say(&text!("proved for {verdict}", "証明されました。{verdict}"; verdict))?;
        }
        let Some(VerifiedProof { record: Some(record), player, claim, .. }) = proofs.first() else {
            return Ok(());
        };
        self.enter(record)?;
        // The user has typed nothing yet that could be lost.
        self.saved_text = Some(self.workbench()?.text());
        Ok(self.console.say(&text!(
            "`:play {player}` lets the computer follow the proof ({claim})",
            "`:play {player}` で、コンピュータが証明（{claim}）どおりに打ちます";
            claim
        ))?)
    }

    /// Lets the computer take a side, or with none, stops it playing.
    pub(super) fn set_opponent(
        &mut self,
        side: Option<Colour>,
        thinking_time: Option<Duration>,
    ) -> ReplResult {
        if self.position()?.mover().is_none() {
            let reason = text!(
                "this game has one player; `:hint` gives the best moves",
                "これは一人用のゲームです。`:hint` で最善手を示します"
            );
            return Err(reason.into());
        }
        let workbench = self.workbench()?;
        workbench.opponent = side;
        workbench.thinking_time = thinking_time;
        self.console.say(&match side {
            Some(side) => text!("the computer plays {side}", "コンピュータが {side} を持ちます"),
            None => text!("the computer does not play", "コンピュータは打ちません"),
        })?;
        self.let_computer_play()
    }

    /// Makes the computer's moves and choices for as long as it is its turn.
    pub(super) fn let_computer_play(&mut self) -> ReplResult {
        loop {
            self.console.flush()?;
            let mut echo = Echo::new(self.console.style);
            let Some(played) = self.workbench()?.reply(&mut echo)? else { return Ok(()) };
            let ComputerMove { label, is_guess, guarantee } = played;
            self.console.say(&if let Some(guarantee) = guarantee {
                let note = guarantee.of_move(&label.action);
                text!("the computer plays {label}  # {note}", "コンピュータの手: {label}  # {note}"; note)
            } else if is_guess {
                text!("the computer plays {label}  # a guess", "コンピュータの手: {label}  # 推測")
            } else {
                text!("the computer plays {label}", "コンピュータの手: {label}")
            })?;
            self.console.print(&echo.text)?;
            self.show_position()?;
        }
    }
}
