use super::super::Gttt;
use super::{job, planner, writer};
use crate::model::{Plan, Prover, Results};
use crate::search::{Decided, Search};
use crate::text::Text;

impl Prover for Gttt {
    fn prove(&self, search: &Search) -> Decided<String> {
        writer::prove(self, search)
    }

    fn subject(&self) -> String {
        writer::header(self)
    }

    fn plan(&self, results: &dyn Results, notes: &str, search: &Search) -> Result<Plan, Text> {
        planner::plan(self, results, notes, search)
    }

    fn job(&self, name: &str, search: &Search) -> Option<Decided<String>> {
        match name {
            job::WHOLE => Some(self.prove(search)),
            _ => job::Job::named(name, self)?.run(self, search),
        }
    }
}
