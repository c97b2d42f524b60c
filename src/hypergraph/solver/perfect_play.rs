//! The answers of a [`Solver`], from an [`Analysis`] of one position at a time.
//!
//! A position's *value* is its fact `best`. A move *keeps* the value if it is perfect play.

use super::Analysis;
use super::avoidance::AvoidanceAnalysis;
use crate::hypergraph::StoneGame;
use crate::model::{Best, Continuation, Outcome, Reasoned, Solver};
use crate::search::{Decided, Search};
use crate::syntax::Colour;

impl<G: StoneGame> Solver for G {
    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        PerfectPlay::new(self, search).value(self)
    }

    fn final_value(&self) -> Best {
        match self.outcome() {
            Outcome::Won(winner) if self.is_avoidance() => Best::Wins(winner),
            Outcome::Won(winner) => Best::Within(winner, 0),
            Outcome::Open | Outcome::Cleared | Outcome::Draw => Best::Draw,
        }
    }

    fn wins_have_lengths(&self) -> bool {
        !self.is_avoidance()
    }

    /// Who wins, without the length of the win, which can be far harder to find.
    fn winner(&self, search: &Search) -> Decided<Reasoned<Best>> {
        let winner = PerfectPlay::new(self, search).winner(self)?;
        Ok(winner.map(|winner| winner.map_or(Best::Draw, Best::Wins)))
    }

    fn can_force_a_win(&self, player: Colour, search: &Search) -> Decided<bool> {
        PerfectPlay::new(self, search).wins(self, player)
    }

    /// A short search settles this, where `best` would need a whole proof of a draw or a longer
    /// win.
    fn wins_within(&self, player: Colour, moves: u64, search: &Search) -> Decided<bool> {
        PerfectPlay::new(self, search).wins_within(self, player, moves)
    }

    /// Every move that keeps the value. An infinite board has no list of moves, and so gives none.
    fn best_moves(&self, search: &Search) -> Decided<Vec<G::Move>> {
        let mut play = PerfectPlay::new(self, search);
        let value = play.value(self)?.value;
        let mut best_moves = Vec::new();
        for cell in self.legal_moves().unwrap_or_default() {
            if play.keeps_value(self, &cell, value)? {
                best_moves.push(cell);
            }
        }
        Ok(best_moves)
    }

    fn one_best_move(&self, search: &Search) -> Decided<Option<G::Move>> {
        if self.outcome() != Outcome::Open {
            return Ok(None);
        }
        let mut play = PerfectPlay::new(self, search);
        let value = play.value(self)?.value;
        play.first_best_move(self, value)
    }

    /// Perfect play to the end of the game. A draw on an infinite board has no end, and gives
    /// `None`.
    fn best_play(&self, search: &Search) -> Decided<Option<Continuation<G::Move>>> {
        let mut play = PerfectPlay::new(self, search);
        let mut value = play.value(self)?.value;
        if self.is_endless() && value == Best::Draw {
            return Ok(None);
        }
        let mut game = self.clone();
        let mut moves = Vec::new();
        while game.outcome() == Outcome::Open {
            let Some(cell) = play.first_best_move(&game, value)? else { return Ok(None) };
            if let Best::Within(winner, moves_left) = &mut value
                && *winner == game.player()
            {
                *moves_left -= 1;
            }
            game = game.after(cell.clone()).expect("a move that keeps the value is legal");
            moves.push(cell);
        }
        Ok(Some(moves.into()))
    }

    fn guess(&self, search: &Search) -> Option<G::Move> {
        self.likeliest_move(search)
    }
}

/// Asks the analysis of one game about its positions, and itself answers for finished ones.
struct PerfectPlay<'a, G: StoneGame> {
    analysis: Box<dyn Analysis<G> + 'a>,
    search: &'a Search,
}

impl<'a, G: StoneGame> PerfectPlay<'a, G> {
    fn new(game: &G, search: &'a Search) -> Self {
        if game.is_avoidance() {
            return Self { analysis: Box::new(AvoidanceAnalysis::new(search)), search };
        }
        Self { analysis: G::analysis(search), search }
    }

    fn winner(&mut self, game: &G) -> Decided<Reasoned<Option<Colour>>> {
        if game.outcome() != Outcome::Open {
            return Ok(Reasoned::plain(game.final_value().winner()));
        }
        self.analysis.winner_among(game, &game.contenders())
    }

    fn value(&mut self, game: &G) -> Decided<Reasoned<Best>> {
        if game.outcome() != Outcome::Open {
            return Ok(Reasoned::plain(game.final_value()));
        }
        let decision = self.winner(game)?;
        let value = match decision.value {
            Some(winner) => self.analysis.value_of_win(game, winner)?,
            None => Best::Draw,
        };
        Ok(decision.map(|_| value))
    }

    fn wins(&mut self, game: &G, player: Colour) -> Decided<bool> {
        if game.outcome() != Outcome::Open || !game.can_win(player) {
            return Ok(game.outcome() == Outcome::Won(player));
        }
        Ok(self.analysis.winner_among(game, &[player])?.value.is_some())
    }

    fn wins_within(&mut self, game: &G, player: Colour, moves: u64) -> Decided<bool> {
        if game.outcome() != Outcome::Open || !game.can_win(player) {
            return Ok(game.outcome() == Outcome::Won(player));
        }
        self.analysis.wins_within(game, player, moves.try_into().unwrap_or(u32::MAX))
    }

    /// Whether a stone on `cell` keeps `value`, which is the value of `game`.
    fn keeps_value(&mut self, game: &G, cell: &G::Move, value: Best) -> Decided<bool> {
        let Some(after) = game.after(cell.clone()) else { return Ok(false) };
        let mover = game.player();
        if after.outcome() == Outcome::Won(mover) {
            return Ok(true);
        }
        match value {
            // The winner has missed their win at once, or else the loser had no way to delay it.
            Best::Within(winner, 1) => Ok(winner != mover),
            // The winner must now need a move fewer, and the loser must not let them.
            Best::Within(winner, moves) => {
                Ok(self.wins_within(&after, winner, moves - 1)? == (winner == mover))
            }
            // A win with no length is kept by every move of the loser's.
            Best::Wins(winner) => Ok(winner != mover || self.wins(&after, winner)?),
            // If the other player won with this stone against them, the mover could have won
            // without it.
            _ if game.can_steal_a_strategy() => Ok(true),
            _ => Ok(!self.wins(&after, mover.other())?),
        }
    }

    /// The likeliest move that keeps `value`, which is the value of `game`.
    fn first_best_move(&mut self, game: &G, value: Best) -> Decided<Option<G::Move>> {
        // On a large board some moves cannot be decided, while a later one is known to be good.
        let mut doubt = None;
        for cell in self.analysis.likely_moves(game, value)? {
            match self.keeps_value(game, &cell, value) {
                Ok(true) => return Ok(Some(cell)),
                Ok(false) => {}
                Err(why) => doubt = Some(why),
            }
            if doubt.is_some() && self.search.check().is_err() {
                break;
            }
        }
        match doubt {
            Some(why) => Err(why),
            None => Ok(None),
        }
    }
}
