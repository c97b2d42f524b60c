//! Perfect play, and a guess where that is out of reach.

mod analysis;
mod engine;
mod family;
mod guess;
mod pairs;
mod rows;
mod searcher;
mod strong;
mod tiling;
mod weak;

pub(super) use analysis::Analysis;
pub(crate) use analysis::{Decision, Reason};
pub(super) use engine::{Engine, Question};

use super::{Gttt, messages};
use crate::model::{Best, Notation, Outcome, Reasoned, Rules, Solver};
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
        Ok(Reasoned {
            value,
            reason: (self.outcome() == Outcome::Open).then(|| messages::reason(&reason)),
        })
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
    fn ranked_moves(&self) -> Vec<Cell> {
        let mut moves =
            if self.outcome() == Outcome::Open { guess::candidates(self) } else { Vec::new() };
        let rest: Vec<_> =
            self.legal_moves().into_iter().flatten().filter(|cell| !moves.contains(cell)).collect();
        moves.extend(rest);
        moves
    }
}

impl Solver for Gttt {
    type Play = std::vec::IntoIter<Cell>;

    fn best(&self, search: &Search) -> Decided<Reasoned<Best>> {
        self.solve(true, search)
    }

    fn winner(&self, search: &Search) -> Decided<Reasoned<Best>> {
        self.solve(false, search)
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

    fn best_play(&self, search: &Search) -> Decided<Option<Self::Play>> {
        let mut analysis = Analysis::new(search);
        let mut value = self.value(&mut analysis)?;
        if self.is_endless() && value.is_none() {
            return Ok(None);
        }
        let (mut game, mut play) = (self.clone(), Vec::new());
        while game.outcome() == Outcome::Open {
            let moves =
                if value.is_none() { analysis.safe_first(&game) } else { game.ranked_moves() };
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
        Ok(Some(play.into_iter()))
    }

    fn guess(&self, search: &Search) -> Option<Cell> {
        let moves = Analysis::new(search).safe_first(self);
        let far = (0..).map(|x| Cell::new(x, 0)).take(self.stones.len() + 1);
        moves.into_iter().chain(far).find(|&cell| self.after(cell).is_some())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::super::rules::{Target, Terms};
    use super::super::{Animal, Board, Surface};
    use super::*;
    use crate::search::Budget;

    /// By plain minimax over the rules: 0 for a draw, or 100 less the turns to a win of Black's, or
    /// the negative of that for White's.
    fn minimax(game: &Gttt, known: &mut HashMap<String, i32>) -> i32 {
        if let Some((winner, _)) = game.win {
            return if winner == Colour::Black { 100 } else { -100 };
        }
        let key = game.grid(None).sketch();
        if let Some(value) = known.get(&key) {
            return *value;
        }
        let values = game
            .legal_moves()
            .unwrap()
            .into_iter()
            .map(|cell| minimax(&game.after(cell).unwrap(), known));
        let value =
            if game.player() == Colour::Black { values.max() } else { values.min() }.unwrap_or(0);
        *known.entry(key).or_insert(value - value.signum())
    }

    #[test]
    fn the_solver_agrees_with_minimax_on_random_positions() {
        let (search, mut random) = (Budget::default().search(), fastrand::Rng::with_seed(5));
        let animals = Animal::all_named();
        let mut second_player_wins = 0;
        for _ in 0..400 {
            let (width, height) =
                random.choice([(3, 3), (4, 3), (4, 4), (5, 3), (2, 5), (5, 4)]).unwrap();
            let target = match random.u8(..8) {
                0 => Target::Line(random.usize(3..=4)),
                1 => Target::Animals(random.choose_multiple(animals[4..].iter().cloned(), 2)),
                _ => Target::Animals(vec![animals[random.usize(2..14)].clone()]),
            };
            let terms = Terms::new(
                random.choice([Surface::Plane, Surface::Torus]).unwrap().board(width, height),
                target,
                random.u8(..4) == 0,
                None,
            );
            let mut game = Gttt::blank(terms, random.choice(Colour::BOTH).unwrap());
            while game.legal_moves().unwrap().len() > 9 {
                game = game.after(random.choice(game.legal_moves().unwrap()).unwrap()).unwrap();
            }
            let known = &mut HashMap::new();
            let value = minimax(&game, known);
            let turns = (100 - value.unsigned_abs()).into();
            let winner = if value > 0 { Colour::Black } else { Colour::White };
            let wanted =
                if value == 0 { Best::Draw } else { Best::Within(winner, u64::div_ceil(turns, 2)) };
            second_player_wins += usize::from(value != 0 && turns > 2 && winner != game.player());
            assert_eq!(game.best(&search).unwrap().value, wanted, "{}", game.game_line());
            let mut keeping = game.legal_moves().unwrap();
            keeping.retain(|&cell| {
                minimax(&game.after(cell).unwrap(), known) == value + value.signum()
            });
            assert_eq!(game.best_moves(&search).unwrap(), keeping, "{}", game.game_line());
            let end = game
                .best_play(&search)
                .unwrap()
                .unwrap()
                .try_fold(game.clone(), |game, cell| game.after(cell))
                .unwrap();
            assert_eq!(end.outcome(), wanted.winner().map_or(Outcome::Draw, Outcome::Won));
            assert!(value == 0 || end.turns() == game.turns() + turns);
        }
        assert!(second_player_wins >= 5, "{second_player_wins}");
    }

    #[test]
    fn a_guess_keeps_a_draw_that_needs_no_search() {
        let (search, mut random) = (Budget::default().search(), fastrand::Rng::with_seed(8));
        for (board, animal) in [(Board::Infinite, "Fatty"), (Surface::Torus.board(13, 13), "V")] {
            let mut game = Gttt::empty(board, Animal::named(animal).unwrap(), true);
            for _ in 0..12 {
                let attack = guess::candidates(&game)[random.usize(..3)];
                game = game.after(attack).unwrap();
                game = game.after(game.guess(&search).unwrap()).unwrap();
                assert_eq!(game.winner(&search).unwrap().value, Best::Draw);
            }
        }
    }
}
