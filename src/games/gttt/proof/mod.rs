//! Proofs that anyone can check. The book's page "Reading a proof" defines the format.
//!
//! | part | job |
//! | --- | --- |
//! | [`checker`] | checks a proof. With the shared checker of strategies, it is all that need be trusted |
//! | [`verification`] | gives the checker a proof, and words its verdict |
//! | [`playbook`] | plays a true proof's strategy, and draws its first entries |
//! | [`writer`] | asks the solver for an argument, and writes it |
//! | [`split`] | cuts a long proof into jobs, and joins their results |

mod checker;
mod playbook;
mod split;
#[cfg(test)]
mod tests;
mod verification;
mod writer;

pub(super) use checker::{NAMED_ANIMALS, NamedAnimal};
pub(super) use playbook::load;
pub(super) use verification::verify;
#[cfg(test)]
pub(super) use writer::{header, write_zones};

use super::Gttt;
use crate::hypergraph::proof::checker::CellNames;
use crate::hypergraph::proof::strategies::check_provable;
use crate::hypergraph::solver::WholeBoardGame;
use crate::model::{Plan, Prover, Results};
use crate::search::{Bits, Decided, PlainPosition, Search, Undecided};
use crate::syntax::Colour;
use crate::text::Text;

impl WholeBoardGame for Gttt {
    fn bits_of(&self, colour: Colour) -> u128 {
        let cells = self.cells_with_bits().into_iter().enumerate();
        let held = cells.filter(|&(_, cell)| self.stone(cell) == Some(colour));
        u128::of(held.map(|(index, _)| index))
    }

    fn cell_names(&self) -> CellNames {
        let (width, height) = self.terms.board.size().expect("the board is finite");
        let size = checker::Dimensions { width: width as i64, height: height as i64 };
        let cells = Vec::from_iter(self.cells_with_bits().into_iter().map(playbook::coord_of));
        checker::cell_names(&cells, size).expect("at most 128 cells have bits")
    }

    fn proof_symmetries(&self) -> Vec<Vec<usize>> {
        if self.is_searchable() { self.terms.symmetries() } else { Vec::new() }
    }
}

impl Prover for Gttt {
    fn prove(&self, search: &Search) -> Decided<String> {
        writer::prove(self, search)
    }

    /// The proof's first lines, which name the position. A folder of jobs is checked against them.
    fn subject(&self) -> String {
        writer::header(self)
    }

    fn plain_position(&self) -> PlainPosition {
        playbook::plain_position(self)
    }

    /// The jobs that a long proof needs next, or the proof itself once their `results` make one.
    fn plan(&self, results: &dyn Results, notes: &str, search: &Search) -> Result<Plan, Text> {
        check_provable(self).map_err(|Undecided(why)| why)?;
        split::plan(self, results, notes, search)
    }

    /// Runs one job that a plan has named, and gives its proof.
    fn job(&self, name: &str, search: &Search) -> Option<Decided<String>> {
        if name == split::WHOLE_JOB {
            return Some(self.prove(search));
        }
        split::ProofJob::named(name, self)?.run(self, search)
    }
}
