//! Perfect play, and a guess where that is out of reach.
//!
//! The solver has four layers, and each calls only those below it. The book's page "How the solvers
//! work" proves that each pruning is sound.
//!
//! | layer | part | job |
//! | --- | --- | --- |
//! | 1 | this file | gives the answers of [`Solver`]: the best result, the best moves, and perfect play |
//! | 2 | [`analysis`] | decides one position, by the cheapest of the next three that works |
//! | 3 | [`draws`] | stops a player with no search, by a pairing or by the torus paper's Theorem 2 |
//! | 3 | [`whole_board`] | searches a board of at most 128 cells, on every thread, for exact answers |
//! | 3 | [`large_board`] | on any other board, finds wins by relevance zones and refutes shorter ones |
//! | 4 | [`tree_search`] | does the searching for those two: can a player win within so many moves? |
//!
//! [`guess`] stands apart: it ranks moves by rule of thumb, and no exact answer rests on it.
//!
//! Throughout, the player whose win is in question is the *attacker*, and the other is the
//! *defender*. In the *weak* game only the attacker can win, and in the *strong* game either can.
//!
//! A position's *value* is its winner and the fewest stones that they need, or `None` for a draw. A
//! move *keeps* the value if it is perfect play.

mod analysis;
mod draws;
mod guess;
mod large_board;
#[cfg(test)]
mod tests;
mod tree_search;
mod whole_board;

use analysis::ForcedWin;
pub(super) use analysis::{GtttAnalysis, Reason};
pub(super) use draws::{free_pairs, pairings, three_in_a_row};
pub(super) use large_board::{EntryUse, Motion, ZoneEntry};
pub(super) use whole_board::{Guard, Wall, WallFinder, WholeBoardEngine, WinQuestion};

use super::{Gttt, messages};
use crate::model::{Best, Continuation, Facts, Outcome, Reasoned, Rules, Solver};
use crate::search::{Decided, Search};
use crate::syntax::{Cell, Colour};

impl Solver for Gttt {
    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        let mut analysis = GtttAnalysis::new(search);
        let decision = analysis.decision(self)?;
        let best = match decision.winner {
            Some(winner) => Best::Within(winner, analysis.length(self, winner)?.into()),
            None => Best::Draw,
        };
        Ok(self.with_reason(best, &decision.reason))
    }

    /// Who wins, without the length of the win, which can be far harder to find.
    fn winner(&self, search: &Search) -> Decided<Reasoned<Best>> {
        let decision = GtttAnalysis::new(search).decision(self)?;
        let best = decision.winner.map_or(Best::Draw, Best::Wins);
        Ok(self.with_reason(best, &decision.reason))
    }

    fn can_force_a_win(&self, player: Colour, search: &Search) -> Decided<bool> {
        if self.outcome() != Outcome::Open || !self.terms.can_win(player) {
            return Ok(self.outcome() == Outcome::Won(player));
        }
        Ok(GtttAnalysis::new(search).decide_among(self, &[player])?.winner.is_some())
    }

    /// A short search settles this, where `best` would need a whole proof of a draw or a longer
    /// win.
    fn wins_within(&self, player: Colour, moves: u64, search: &Search) -> Decided<bool> {
        if self.outcome() != Outcome::Open || !self.terms.can_win(player) {
            return Ok(self.outcome() == Outcome::Won(player));
        }
        let moves = moves.try_into().unwrap_or(u32::MAX);
        GtttAnalysis::new(search).wins_within(self, player, moves)
    }

    /// Every move that keeps the value. The infinite board has no list of moves, and so gives none.
    fn best_moves(&self, search: &Search) -> Decided<Vec<Cell>> {
        let mut analysis = GtttAnalysis::new(search);
        let value = analysis.value(self)?;
        let mut best_moves = Vec::new();
        for cell in self.legal_moves().unwrap_or_default() {
            if analysis.keeps_value(self, cell, value)? {
                best_moves.push(cell);
            }
        }
        Ok(best_moves)
    }

    fn one_best_move(&self, search: &Search) -> Decided<Option<Cell>> {
        let mut analysis = GtttAnalysis::new(search);
        let value = analysis.value(self)?;
        self.first_best_move(value, &mut analysis, search)
    }

    /// Perfect play to the end of the game. A draw on the infinite board has no end, and gives
    /// `None`.
    fn best_play(&self, search: &Search) -> Decided<Option<Continuation<Cell>>> {
        let mut analysis = GtttAnalysis::new(search);
        let mut value = analysis.value(self)?;
        if self.is_endless() && value.is_none() {
            return Ok(None);
        }
        let mut game = self.clone();
        let mut play = Vec::new();
        while game.outcome() == Outcome::Open {
            let Some(cell) = game.first_best_move(value, &mut analysis, search)? else {
                return Ok(None);
            };
            if let Some(win) = &mut value
                && win.winner == game.player()
            {
                win.moves -= 1;
            }
            game = game.after(cell).expect("a move that keeps the value is legal");
            play.push(cell);
        }
        Ok(Some(play.into()))
    }

    /// A move by rule of thumb, for when there is no exact answer.
    fn guess(&self, search: &Search) -> Option<Cell> {
        let moves = GtttAnalysis::new(search).safe_moves_first(self);
        // These are a last resort, for an infinite board on which no cell has been ranked. They
        // outnumber the stones, so one of them is empty.
        let first_row = (0..).map(|x| Cell::new(x, 0)).take(self.stones.len() + 1);
        moves.into_iter().chain(first_row).find(|&cell| self.after(cell).is_some())
    }
}

impl Gttt {
    /// The result `best` with its `reason` in words, and with any pairing that the record lacks.
    /// The pairing is given as a setting, such as `pairing "></<>"`, that the record could take.
    fn with_reason(&self, best: Best, reason: &Reason) -> Reasoned<Best> {
        let mut reasoned = Reasoned::plain(best);
        if self.outcome() == Outcome::Open {
            reasoned.reason = Some(messages::reason(reason));
        }
        if let Reason::Pairing(pairing) = reason
            && self.terms.pairing.is_none()
        {
            reasoned.setting = Some(format!("pairing \"{pairing}\""));
        }
        reasoned
    }

    /// The likeliest move that keeps `value`, which is the value of this position.
    fn first_best_move(
        &self,
        value: Option<ForcedWin>,
        analysis: &mut GtttAnalysis<'_>,
        search: &Search,
    ) -> Decided<Option<Cell>> {
        let mut moves = match value {
            Some(_) => self.ranked_moves(search),
            None => analysis.holding_moves_first(self),
        };
        // On the infinite board, a win may start with a stone that shares no placement with any other.
        if let Some(win) = value
            && self.is_endless()
        {
            let mut zone = analysis.zone_of(self, win)?;
            zone.retain(|cell| !moves.contains(cell));
            moves.extend(zone);
        }
        // On a large board some moves cannot be decided, while a later one is known to be good.
        let mut doubt = None;
        for cell in moves {
            match analysis.keeps_value(self, cell, value) {
                Ok(true) => return Ok(Some(cell)),
                Ok(false) => {}
                Err(why) => doubt = Some(why),
            }
            if doubt.is_some() && search.check().is_err() {
                break;
            }
        }
        match doubt {
            Some(why) => Err(why),
            None => Ok(None),
        }
    }

    /// Every legal move of a finite board, likeliest first. On the infinite board it gives the
    /// cells near the latest stones.
    pub(super) fn ranked_moves(&self, search: &Search) -> Vec<Cell> {
        if self.outcome() != Outcome::Open {
            return Vec::new();
        }
        let mut moves = guess::candidates(self, search);
        let mut others = self.legal_moves().unwrap_or_default();
        others.retain(|cell| !moves.contains(cell));
        moves.extend(others);
        moves
    }
}
