//! Proofs that anyone can check. The book's page "Reading a proof" defines the format.
//!
//! A proof lists its game, and then has the shared strategies and walls. This file writes one and words
//! its verdict, `checker` reads its game, and `playbook` plays it.

mod checker;
mod playbook;
#[cfg(test)]
mod tests;

use std::io::BufRead;

use super::Positional;
use super::messages::size_in_words;
use crate::hypergraph::StoneGame;
use crate::hypergraph::proof::checker::{CellNames, SIGNATURE};
use crate::hypergraph::proof::draft::check_line_lengths;
use crate::hypergraph::proof::reader::{self, ProofReader};
use crate::hypergraph::proof::strategies::{check_provable, write_defences, write_win};
use crate::hypergraph::solver::tree_search::{MOST_CELLS, MOST_SETS};
use crate::hypergraph::solver::{Hypergraph, WholeBoardEngine, WholeBoardGame};
use crate::model::{Plan, ProofChecker, Proofs, Prover, Results, Solver, VerifyError};
use crate::search::{Bits, Decided, PlainPosition, Search, Undecided};
use crate::syntax::Colour;
use crate::text::{Text, text};
use checker::Proved;

const READER: ProofReader<Proved> = ProofReader {
    game_line: "`game positional …`",
    respell: |line| checker::read_game_line(line).map(|_| line.to_owned()),
    check_body: checker::check_body,
};

impl Proofs for Positional {
    const CHECKER: ProofChecker = ProofChecker { verify, load: playbook::load };
}

/// Checks a proof within the time of `search`, and says in words what it proves.
fn verify(input: &mut dyn BufRead, search: &Search) -> Result<Text, VerifyError> {
    READER.check(input, search).map(|proved| describe_proved(&proved))
}

/// The verdict on a true proof: the game that was read, its result, and the kind of argument.
fn describe_proved(proved: &Proved) -> Text {
    let line = &proved.game_line;
    let size = size_in_words(proved.board.all.count() as usize, proved.sets);
    let game =
        text!("`{line}` with the {size} that it lists", "`{line}`（証明に書かれた{size}）"; size);
    reader::verdict(&game, proved.result, &reader::describe_strategies(proved.positions))
}

/// A cell's bit is its index.
impl WholeBoardGame for Positional {
    fn bits_of(&self, colour: Colour) -> u128 {
        u128::of((0..self.stones.len()).filter(|&cell| self.owner(cell) == Some(colour)))
    }

    fn cell_names(&self) -> CellNames {
        let names = Vec::from_iter(self.terms.cells.all().iter().map(ToString::to_string));
        CellNames::new(names, self.stones.len())
            .expect("there are at most 128 cells, all different")
    }

    fn proof_symmetries(&self) -> Vec<Vec<usize>> {
        Vec::new()
    }
}

impl Prover for Positional {
    fn prove(&self, search: &Search) -> Decided<String> {
        check_provable(self)?;
        let Some(board) = self.whole_board() else {
            return Err(Undecided(text!(
                "a proof needs a game of at most {MOST_CELLS} cells, and {MOST_SETS} sets for each player",
                "証明を書けるのは、マスが {MOST_CELLS} 個まで、各自の集合が {MOST_SETS} 個までのゲームです"
            )));
        };
        // Half of the memory is for the search's table, and half for the proof.
        let search = &search.split(2);
        let winner = self.winner(search)?.value.winner();
        let engine = &mut WholeBoardEngine::new(board, search);
        let mut proof = self.subject();
        if let Some(winner) = winner {
            write_win(&mut proof, self, winner, engine, search)?;
        } else {
            proof += "result draw\n";
            write_defences(&mut proof, self, &self.contenders(), engine, search)?;
        }
        proof += "end\n";
        check_line_lengths(&proof)?;
        Ok(proof)
    }

    /// The proof's first lines, which give the position.
    fn subject(&self) -> String {
        format!("{SIGNATURE}\n{}", self.as_settings())
    }

    fn plain_position(&self) -> PlainPosition {
        playbook::plain_position(self)
    }

    fn plan(&self, _: &dyn Results, _: &str, _: &Search) -> Result<Plan, Text> {
        Err(text!(
            "a proof of a positional game is written in one run, and cannot be split into jobs",
            "ポジショナルゲームの証明は一度の実行で書くもので、ジョブには分割できません"
        ))
    }

    fn job(&self, _: &str, _: &Search) -> Option<Decided<String>> {
        None
    }
}

impl Positional {
    /// All the cells and sets as bits, unless they are too many to search.
    fn whole_board(&self) -> Option<Hypergraph> {
        if self.stones.len() > MOST_CELLS {
            return None;
        }
        let bits_of = |set: &Vec<usize>| u128::of(set.iter().copied());
        let sets =
            Colour::BOTH.map(|player| self.terms.sets_of(player).iter().map(bits_of).collect());
        Hypergraph::new(self.stones.len(), sets)
    }
}
