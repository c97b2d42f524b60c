//! Perfect play in quantum reversi, and a guess where that is out of reach. From the top down:
//!
//! - `analysis` finds Black's final lead, and the moves that keep it, by asking questions of the
//!   form "is the lead at least so much?". It also deals with a pending choice.
//! - `engine` answers such a question on every thread, with the types that suit the board's size.
//! - `search` is the alpha-beta search that each thread runs, and `endgame` its last two moves.
//! - `state` is a position as bit sets, in which a move and its choice are one step, and `flips`
//!   finds the stones that a landing flips.
//!
//! `playout` makes the guess, from random games on the same states.
//!
//! A *lead* is a player's stones less the other's. A choice is *pending* from the move that closes
//! a cycle until it is made, and a *landing* is a pair's becoming an ordinary stone in the
//! collapse.

mod analysis;
mod endgame;
mod engine;
mod flips;
mod playout;
mod search;
mod state;
#[cfg(test)]
mod tests;

use analysis::ReversiAnalysis;

use super::rules::{Reversi, ReversiMove};
use crate::model::{Best, Continuation, Reasoned, Rules, Solver};
use crate::search::{Decided, Search};
use crate::syntax::Colour;

impl Solver for Reversi {
    fn wins_have_lengths(&self) -> bool {
        false
    }

    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        let lead = ReversiAnalysis::new(self, search).value(self)?;
        Ok(Reasoned::plain(best_of_lead(lead)))
    }

    /// Values a finished game by the winner's lead, and not by how soon it was won.
    fn final_value(&self) -> Best {
        best_of_lead(self.count(Colour::Black) as i32 - self.count(Colour::White) as i32)
    }

    /// Finds only who wins, which takes fewer questions than the exact lead of `best`.
    fn winner(&self, search: &Search) -> Decided<Reasoned<Best>> {
        let winner = ReversiAnalysis::new(self, search).winner(self)?;
        Ok(Reasoned::plain(winner.map_or(Best::Draw, Best::Wins)))
    }

    fn best_moves(&self, search: &Search) -> Decided<Vec<ReversiMove>> {
        let mut analysis = ReversiAnalysis::new(self, search);
        let value = analysis.value(self)?;
        analysis.moves_keeping(self, value, usize::MAX)
    }

    fn best_play(&self, search: &Search) -> Decided<Option<Continuation<ReversiMove>>> {
        let mut analysis = ReversiAnalysis::new(self, search);
        let value = analysis.value(self)?;
        let mut game = self.clone();
        let mut play = Vec::new();
        while let Some(mv) = analysis.moves_keeping(&game, value, 1)?.pop()
            && let Some(after) = game.after(mv)
        {
            play.push(mv);
            game = after;
        }
        Ok(Some(play.into()))
    }

    fn guess(&self, search: &Search) -> Option<ReversiMove> {
        engine::for_game(self).guess(self, self.decider()?, search)
    }
}

/// Returns the value of a game in which Black's final `lead` is so many stones.
fn best_of_lead(lead: i32) -> Best {
    let stones = lead.unsigned_abs().into();
    match lead {
        0 => Best::Draw,
        1.. => Best::Lead(Colour::Black, stones),
        ..0 => Best::Lead(Colour::White, stones),
    }
}

/// Returns the positions that the pending choice of `game` can give, or `game` itself if it has
/// none. The search and the random games have no state for a pending choice, so they start from
/// these.
fn after_any_choice(game: &Reversi) -> Vec<Reversi> {
    let Some(pair) = game.pending() else { return vec![game.clone()] };
    let choices = pair.ends.map(|end| ReversiMove::Choose(game.cell(end)));
    choices.into_iter().filter_map(|choice| game.after(choice)).collect()
}
