//! Helps to compose problems, by telling which positions are alike.

use super::Gttt;
use crate::hypergraph::composition;
use crate::model::Composition;
use crate::search::{Decided, Search};
use crate::syntax::Cell;

impl Composition for Gttt {
    fn symmetries(&self) -> Vec<Vec<usize>> {
        self.terms.symmetries()
    }

    fn is_obvious(&self, cell: Cell) -> bool {
        composition::is_obvious(self, &cell)
    }

    fn lookahead(&self, search: &Search) -> Decided<Option<u64>> {
        composition::lookahead(self, search)
    }
}
