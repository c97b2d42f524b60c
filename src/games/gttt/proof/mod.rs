//! Proofs that anyone can check. The book's page on proofs defines the format.
//!
//! | part | job |
//! | --- | --- |
//! | [`checker`] | checks a proof, and is all that need be trusted |
//! | [`reader`] | gives the checker a proof's lines, and words what it finds |
//! | [`playbook`] | plays a true proof's strategy, and draws its first entries |
//! | [`writer`] | asks the solver for an argument, and writes it |
//! | [`strategies`], [`draft`] | find the lines of a strategy, and spell them |
//! | [`split`] | cuts a long proof into jobs, and joins their results |

mod checker;
mod draft;
mod playbook;
mod reader;
mod split;
mod strategies;
#[cfg(test)]
mod tests;
mod writer;

pub(super) use checker::{NAMED_ANIMALS, NamedAnimal};
pub(super) use playbook::load;
pub(super) use reader::verify;

use super::Gttt;
use crate::model::{Plan, Prover, Results};
use crate::search::{Decided, PlainPosition, Search};
use crate::text::Text;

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
