//! Perfect play, and a guess where that is out of reach.

mod afar;
mod analysis;
mod census;
mod defences;
mod engine;
mod family;
mod guess;
mod labels;
mod long;
mod pairs;
mod rows;
mod searcher;
mod several;
mod strong;
mod tactics;
#[cfg(test)]
mod tests;
mod tiling;
mod weak;

pub(super) use afar::{Entry, Motion};
pub(super) use analysis::Analysis;
pub(crate) use analysis::{Decision, Reason};
pub(super) use defences::{Defences, Guard, Wall};
pub(super) use engine::{Engine, Question};

use super::{Gttt, messages};
use crate::model::{Best, Continuation, Facts, Outcome, Reasoned, Rules, Solver};
use crate::search::{Decided, Search};
use crate::syntax::{Cell, Colour};

impl Gttt {
    /// Who wins, and if `with_length`, in how many moves of their own.
    pub(crate) fn decide(
        &self,
        with_length: bool,
        search: &Search,
    ) -> Decided<(Decision, Option<Decided<u32>>)> {
        let mut analysis = Analysis::new(search);
        let decision = analysis.decision(self)?;
        let length =
            decision.winner.filter(|_| with_length).map(|winner| analysis.length(self, winner));
        Ok((decision, length))
    }

    fn solve(&self, with_length: bool, search: &Search) -> Decided<Reasoned<Best>> {
        let (Decision { winner, reason }, length) = self.decide(with_length, search)?;
        let length = length.transpose()?;
        let value = winner.map_or(Best::Draw, |winner| {
            length.map_or(Best::Wins(winner), |moves| Best::Within(winner, moves.into()))
        });
        let setting = match &reason {
            Reason::Pairing(pairing) if self.terms.pairing.is_none() => {
                Some(format!("pairing \"{pairing}\""))
            }
            _ => None,
        };
        let reason = (self.outcome() == Outcome::Open).then(|| messages::reason(&reason));
        Ok(Reasoned { value, reason, setting })
    }

    /// The winner and their moves, or `None` for a draw.
    fn value(&self, analysis: &mut Analysis<'_>) -> Decided<Option<(Colour, u32)>> {
        analysis
            .decision(self)?
            .winner
            .map(|winner| Ok((winner, analysis.length(self, winner)?)))
            .transpose()
    }

    /// Every legal move of a finite board, likeliest first.
    pub(super) fn ranked_moves(&self, search: &Search) -> Vec<Cell> {
        let mut moves = if self.outcome() == Outcome::Open {
            guess::candidates(self, search)
        } else {
            Vec::new()
        };
        let rest: Vec<_> =
            self.legal_moves().into_iter().flatten().filter(|cell| !moves.contains(cell)).collect();
        moves.extend(rest);
        moves
    }
}

impl Solver for Gttt {
    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        self.solve(true, search)
    }

    fn winner(&self, search: &Search) -> Decided<Reasoned<Best>> {
        self.solve(false, search)
    }

    /// A short search settles this, where `best` would need a whole proof of a draw or a longer
    /// win.
    fn wins_within(&self, player: Colour, moves: u64, search: &Search) -> Decided<bool> {
        match self.outcome() {
            Outcome::Open if self.terms.can_win(player) => Analysis::new(search).wins_within(
                self,
                player,
                moves.try_into().unwrap_or(u32::MAX),
            ),
            outcome => Ok(outcome == Outcome::Won(player)),
        }
    }

    fn best_moves(&self, search: &Search) -> Decided<Vec<Cell>> {
        let mut analysis = Analysis::new(search);
        let value = self.value(&mut analysis)?;
        let moves = self.legal_moves().unwrap_or_default().into_iter();
        moves
            .filter_map(|cell| {
                analysis.keeps(self, cell, value).map(|kept| kept.then_some(cell)).transpose()
            })
            .collect()
    }

    fn best_play(&self, search: &Search) -> Decided<Option<Continuation<Cell>>> {
        let mut analysis = Analysis::new(search);
        let mut value = self.value(&mut analysis)?;
        if self.is_endless() && value.is_none() {
            return Ok(None);
        }
        let (mut game, mut play) = (self.clone(), Vec::new());
        while game.outcome() == Outcome::Open {
            let moves = if value.is_none() {
                analysis.holding_first(&game)
            } else {
                game.ranked_moves(search)
            };
            // On a large board some moves cannot be decided, while another is known to be good.
            let mut trials =
                moves.into_iter().map(|cell| (cell, analysis.keeps(&game, cell, value)));
            let mut doubt = None;
            let found = trials.find(|(_, kept)| {
                doubt = kept.clone().err().or(doubt.take());
                matches!(kept, Ok(true)) || (doubt.is_some() && search.check().is_err())
            });
            let Some((cell, Ok(_))) = found else { return doubt.map_or(Ok(None), Err) };
            value =
                value.map(|(winner, moves)| (winner, moves - u32::from(winner == game.player())));
            game = game.after(cell).unwrap_or(game);
            play.push(cell);
        }
        Ok(Some(play.into()))
    }

    fn guess(&self, search: &Search) -> Option<Cell> {
        let moves = Analysis::new(search).safe_first(self);
        let far = (0..).map(|x| Cell::new(x, 0)).take(self.stones.len() + 1);
        moves.into_iter().chain(far).find(|&cell| self.after(cell).is_some())
    }
}
