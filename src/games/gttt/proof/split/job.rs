//! One part of a long proof: whether one player wins one position.
//!
//! The planner names the jobs, `run` writes the proof of one in a process of its own, and the
//! planner later calls `check` on what it left. The *attacker* is the player whose win is in
//! question.

use std::fmt;

use crate::games::gttt::Gttt;
use crate::games::gttt::proof::checker::ProofMethod;
use crate::games::gttt::proof::verification::READER;
use crate::games::gttt::proof::writer;
use crate::hypergraph::StoneGame;
use crate::hypergraph::proof::checker::ProofResult;
use crate::hypergraph::proof::draft::StoneSets;
use crate::hypergraph::proof::{reader, strategies};
use crate::hypergraph::solver::{WholeBoardEngine, WholeBoardGame, WinQuestion};
use crate::search::{Bits, Decided, Search};
use crate::syntax::{Cell, Colour};

/// The name of the first job, which tries the whole proof.
pub(crate) const WHOLE_JOB: &str = "whole";

/// No win takes more stones than a board that can be split has cells.
pub(super) const LONGEST_WIN: u32 = 128;

/// The question whether `attacker` wins the position that has these `stones`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ProofJob {
    pub(super) attacker: Colour,
    pub(super) stones: StoneSets,
}

/// The answer to a job's question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JobAnswer {
    /// The attacker wins within so many stones.
    WinsWithin(u32),
    /// The attacker can be stopped.
    Stopped,
}

impl JobAnswer {
    pub(super) fn is_win(self) -> bool {
        self != Self::Stopped
    }
}

impl fmt::Display for ProofJob {
    /// Writes the job's name: the attacker's letter, and each player's stones in hexadecimal. On a
    /// 3x3 board, `B-10-1` asks whether Black wins with a stone on `b2` against one on `a1`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:x}-{:x}", self.attacker.letter(), self.stones.black, self.stones.white)
    }
}

impl ProofJob {
    /// The job about `game`, whose board must have at most 128 cells.
    pub(super) fn about(game: &Gttt, attacker: Colour) -> Self {
        let black = game.bits_of(Colour::Black);
        let white = game.bits_of(Colour::White);
        Self { attacker, stones: StoneSets { black, white } }
    }

    /// The job of this `name`, if it is about a position on the board of `start`. A name is all
    /// that a job's process is told of it, and is also how the planner's notes refer to it.
    pub(crate) fn named(name: &str, start: &Gttt) -> Option<Self> {
        let parts: Vec<&str> = name.split('-').collect();
        let [letter, black, white] = parts[..] else { return None };
        let attacker =
            Colour::BOTH.into_iter().find(|colour| letter.starts_with(colour.letter()))?;
        let black = u128::from_str_radix(black, 16).ok()?;
        let white = u128::from_str_radix(white, 16).ok()?;
        let job = Self { attacker, stones: StoneSets { black, white } };

        let cell_count = start.terms.board.cell_count()?;
        let is_on_board = (black | white).cells().all(|cell| cell < cell_count);
        // A job has just one name, since that is also the name of its file.
        (is_on_board && !black.meets(white) && job.to_string() == name).then_some(job)
    }

    /// The position that the job is about, unless it could not follow `start`.
    fn position(self, start: &Gttt) -> Option<Gttt> {
        let (width, _) = start.terms.board.size()?;
        let StoneSets { black, white } = self.stones;
        let mut stones = Vec::new();
        for (set, colour) in [(black, Colour::Black), (white, Colour::White)] {
            stones.extend(set.cells().map(|index| (Cell::from_index(index, width), colour)));
        }
        start.later_position(&stones)
    }

    /// A proof that the attacker wins, or that they cannot. It is `None` if no plan for `start`
    /// could name this job.
    pub(crate) fn run(self, start: &Gttt, search: &Search) -> Option<Decided<String>> {
        let game = self.position(start).filter(|game| !game.is_avoidance())?;
        // Half of the memory is for the search's table, and half for the proof.
        let search = &search.split(2);
        let mut engine = game.terms.engine(search)?;
        Some(self.prove(&game, &mut engine, search))
    }

    /// Decides the job's position, `game`, and writes a whole proof of the answer. If the attacker
    /// cannot win, its result is `not B` or `not W`, which says nothing of whether the other can.
    fn prove(
        self,
        game: &Gttt,
        engine: &mut WholeBoardEngine<'_>,
        search: &Search,
    ) -> Decided<String> {
        let mut proof = writer::header(game);
        if engine.wins(WinQuestion::new(game, self.attacker))? {
            strategies::write_shortest_win(&mut proof, game, self.attacker, engine, search)?;
        } else {
            proof += &format!("result not {}\n", self.attacker.letter());
            strategies::write_defences(&mut proof, game, &[self.attacker], engine, search)?;
        }
        proof += "end\n";
        Ok(proof)
    }

    /// What `proof` shows, if it is true and answers this job in a form that can be assembled. A
    /// result is only a file that some run has left, so the planner does not take it on trust. Only
    /// strategies can be joined, and a win must give its length, from which those of earlier
    /// positions are worked out.
    pub(super) fn check(self, start: &Gttt, proof: &str, search: &Search) -> Option<JobAnswer> {
        let proved = READER.check(&mut proof.as_bytes(), search).ok()?;
        let is_about_this_position = proved.game == self.position(start)?.game_line();
        if !is_about_this_position || !matches!(proved.method, ProofMethod::Strategies { .. }) {
            return None;
        }
        match proved.result {
            ProofResult::Win { winner, within: Some(moves) }
                if reader::colour(winner) == self.attacker =>
            {
                Some(JobAnswer::WinsWithin(moves.min(LONGEST_WIN.into()) as u32))
            }
            ProofResult::CannotWin(player) if reader::colour(player) == self.attacker => {
                Some(JobAnswer::Stopped)
            }
            _ => None,
        }
    }
}
