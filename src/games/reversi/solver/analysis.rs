//! Finds Black's final lead by a series of null-window questions.
//!
//! A board has an even number of cells and ends full, so every final lead is even.
//!
//! A *lead* is a player's stones less the other's, and a *null-window* question asks only whether
//! it reaches some target, which is quicker to answer than what it is.
//!
//! The game's `Solver` asks everything through a `ReversiAnalysis`, which puts each question to the
//! search in `engine`. The *value* of a position is Black's final lead after perfect play, and the
//! *table* is the transposition table.

use super::super::rules::{Reversi, ReversiMove};
use super::after_any_choice;
use super::engine::{self, LeadOracle};
use crate::model::Rules;
use crate::search::{Decided, Key, SavedTable, Search};
use crate::syntax::Colour;
use crate::text::text;

/// What is known of a final lead: it is from `least` to `most`.
#[derive(Clone, Copy)]
pub(super) struct LeadBounds {
    pub(super) least: i32,
    pub(super) most: i32,
}

impl LeadBounds {
    /// Returns the bounds that hold of any game on so many `cells`.
    pub(super) fn widest(cells: usize) -> Self {
        Self { least: -(cells as i32), most: cells as i32 }
    }

    /// Adds whether the lead is at least `target`. Leads are even, so one that falls short does so
    /// by two or more.
    pub(super) fn learn(&mut self, target: i32, is_reached: bool) {
        if is_reached {
            self.least = target;
        } else {
            self.most = target - 2;
        }
    }

    /// Returns the lead to ask about next. The questions go outward from a draw, in steps that grow
    /// with the lead. From no knowledge, a game that Black wins well is asked about 0, 2, 4, 6, 8,
    /// 12, 16, 22 and so on.
    fn next_target(self) -> i32 {
        let one_step_past = |lead: i32| lead + 2 + lead / 8 * 2;
        let target = if self.least >= 0 {
            one_step_past(self.least)
        } else if self.most < 0 {
            2 - one_step_past(-self.most)
        } else {
            0
        };
        target.clamp(self.least + 2, self.most)
    }

    /// Returns who wins, if the bounds show that somebody does.
    fn winner(self) -> Option<Colour> {
        if self.least > 0 {
            Some(Colour::Black)
        } else if self.most < 0 {
            Some(Colour::White)
        } else {
            None
        }
    }
}

/// Answers questions about positions of one game, in terms of Black's final lead. It takes over the
/// table of the last search if that had the same settings, and leaves its own for the next.
pub(super) struct ReversiAnalysis<'a> {
    oracle: Box<dyn LeadOracle>,
    search: &'a Search,
    /// The settings under which the keys of the table mean what they do.
    settings: Key,
}

impl Drop for ReversiAnalysis<'_> {
    /// Leaves the table for the next analysis, even if this one was undecided.
    fn drop(&mut self) {
        let shared = std::mem::take(self.oracle.shared());
        self.search.save_table(self.settings, SavedTable::OneWord(shared));
    }
}

impl<'a> ReversiAnalysis<'a> {
    pub(super) fn new(game: &Reversi, search: &'a Search) -> Self {
        let mut oracle = engine::for_game(game);
        let settings = Key::default()
            .then(game.width as u64)
            .then(game.height as u64)
            .then(game.choice_rule as u64);
        if let Some(SavedTable::OneWord(saved)) = search.take_table(settings) {
            *oracle.shared() = saved;
        }
        Self { oracle, search, settings }
    }

    /// Returns Black's final lead after perfect play.
    pub(super) fn value(&mut self, game: &Reversi) -> Decided<i32> {
        let mut bounds = LeadBounds::widest(game.stones.len());
        while bounds.least < bounds.most {
            self.narrow(game, &mut bounds)?;
        }
        Ok(bounds.least)
    }

    /// Returns who wins perfect play, or `None` for a draw.
    pub(super) fn winner(&mut self, game: &Reversi) -> Decided<Option<Colour>> {
        let mut bounds = LeadBounds::widest(game.stones.len());
        while bounds.least < bounds.most && bounds.winner().is_none() {
            self.narrow(game, &mut bounds)?;
        }
        Ok(bounds.winner())
    }

    /// Returns the first `wanted` legal moves that keep Black's lead at `value`, which must be the
    /// value of `game`.
    pub(super) fn moves_keeping(
        &mut self,
        game: &Reversi,
        value: i32,
        wanted: usize,
    ) -> Decided<Vec<ReversiMove>> {
        let mut moves = Vec::new();
        for mv in game.legal_moves().unwrap_or_default() {
            if moves.len() == wanted {
                break;
            }
            let Some(after) = game.after(mv) else { continue };
            // No move does better than `value` for its player, so one question shows whether it
            // does as well.
            let keeps_value = match game.decider() {
                Some(Colour::Black) => self.black_reaches(&after, value)?,
                _ => !self.black_reaches(&after, value + 2)?,
            };
            if keeps_value {
                moves.push(mv);
            }
        }
        Ok(moves)
    }

    /// Narrows the `bounds` on Black's lead by one question. If that is undecided, the reason says
    /// what has been proved.
    fn narrow(&mut self, game: &Reversi, bounds: &mut LeadBounds) -> Decided<()> {
        let target = bounds.next_target();
        let LeadBounds { least, most } = *bounds;
        let has_proved_something = most - least < 2 * game.stones.len() as i32;
        match self.black_reaches(game, target) {
            Ok(is_reached) => {
                bounds.learn(target, is_reached);
                Ok(())
            }
            Err(why) if has_proved_something => Err(why.knowing(&text!(
                "proved so far: ●'s final lead is from {least} to {most}",
                "ここまでの証明: ● の最終的な石差は {least} 以上 {most} 以下です"
            ))),
            Err(why) => Err(why),
        }
    }

    /// Returns whether Black can finish with a lead of at least `target`.
    fn black_reaches(&mut self, game: &Reversi, target: i32) -> Decided<bool> {
        // The search takes no position with a choice pending, so both choices are tried here. Black
        // wants the answer to be yes, and White wants it to be no.
        if let Some(chooser) = game.chooser() {
            let wanted = chooser == Colour::Black;
            for after in after_any_choice(game) {
                if self.black_reaches(&after, target)? == wanted {
                    return Ok(wanted);
                }
            }
            return Ok(!wanted);
        }
        if game.mover() == Some(Colour::Black) {
            return self.oracle.mover_reaches(game, target, self.search);
        }
        // Black falls short of the target just if White's lead is at least 2 − target.
        Ok(!self.oracle.mover_reaches(game, 2 - target, self.search)?)
    }
}
