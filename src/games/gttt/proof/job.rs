//! One part of a long proof: whether one player wins one position.

use std::fmt;

use super::super::Gttt;
use super::super::solver::Engine;
use super::checker::{Claim, Method, Proved};
use super::{reader, strategist, writer};
use crate::search::{Bits, Decided, Search};
use crate::syntax::{Cell, Colour};

/// The name of the first job, which tries the whole proof.
pub(super) const WHOLE: &str = "whole";

/// The most stones that the attacker needs, or `None` if they can be stopped.
pub(super) type Finding = Option<u32>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Job {
    pub(super) attacker: Colour,
    /// Black's and White's.
    pub(super) stones: [u128; 2],
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:x}-{:x}", self.attacker.letter(), self.stones[0], self.stones[1])
    }
}

impl Job {
    /// The board has at most 128 cells.
    pub(super) fn at(game: &Gttt, attacker: Colour) -> Self {
        let question = game.question(Colour::Black);
        Self { attacker, stones: [question.attacker, question.defender] }
    }

    /// The job of this name, if it is about a position that could follow `start`.
    pub(super) fn named(name: &str, start: &Gttt) -> Option<Self> {
        let [letter, black, white] = Vec::from_iter(name.split('-'))[..] else { return None };
        let attacker =
            Colour::BOTH.into_iter().find(|colour| letter.chars().eq([colour.letter()]))?;
        let [black, white] = [black, white].map(|set| u128::from_str_radix(set, 16).ok());
        let (job, (width, height)) =
            (Self { attacker, stones: [black?, white?] }, start.terms.board.size()?);
        let is_on_board = (black? | white?).cells().all(|cell| cell < width * height);
        (is_on_board && !black?.meets(white?) && job.to_string() == name).then_some(job)
    }

    fn position(self, start: &Gttt) -> Option<Gttt> {
        let (width, _) = start.terms.board.size()?;
        let placed = |(set, colour): (u128, Colour)| {
            set.cells().map(move |index| (Cell::from_index(index, width), colour))
        };
        start.later(&Vec::from_iter(self.stones.into_iter().zip(Colour::BOTH).flat_map(placed)))
    }

    /// A proof that the attacker wins, or that they cannot.
    pub(super) fn run(self, start: &Gttt, search: &Search) -> Option<Decided<String>> {
        let (game, search) = (self.position(start)?, &search.split(2));
        let (mut engine, question) =
            (Engine::new(&game.terms, search)?, game.question(self.attacker));
        let mut prove = || {
            let wins = engine.wins(question)?;
            let (result, player) = match wins {
                true => (writer::won(self.attacker, engine.length(question)?), self.attacker),
                false => {
                    (format!("result not {}\n", self.attacker.letter()), self.attacker.other())
                }
            };
            let strategy = strategist::write(&game, &[player], wins, &mut engine, search)?;
            Ok([&writer::header(&game), &result, &strategy, "end\n"].concat())
        };
        Some(prove())
    }

    /// What `proof` shows, if it is true and answers this job.
    pub(super) fn check(self, start: &Gttt, proof: &str) -> Option<Finding> {
        let Proved { game, result, method } = reader::checked(&mut proof.as_bytes()).ok()?.ok()?;
        let attacker = self.attacker.letter();
        let finding = match (result, method) {
            (Claim::Win(winner, Some(moves)), Method::Strategies(_)) if winner == attacker => {
                Some(moves.min(128) as u32)
            }
            (Claim::Stopped(loser), _) if loser == attacker => None,
            _ => return None,
        };
        (game == self.position(start)?.game_line()).then_some(finding)
    }
}
