//! The order in which a node tries its moves.
//!
//! Every search in this folder loops over a node's moves with a `MovePicker`. A cell is *heavier*,
//! the more open placements it is in and the fewer stones they lack. All threads search the same
//! tree, and share out the work by Weill's ABDADA: a node is *busy* while one thread is at it, and
//! the others try its siblings first.

use super::searcher::{NodeAnswer, NodeError, SearchNode};
use super::weights::CellWeights;
use crate::search::Bits;

/// The moves of a node that are still to be tried, heaviest first. As in ABDADA, those that another
/// thread is at are put off until last, by when the table may have their answers.
pub(super) struct MovePicker<S> {
    untried: S,
    put_off: S,
    has_started: bool,
}

/// A move, and the answer after it.
pub(super) struct SearchedMove<S> {
    pub(super) cell: S,
    /// The zone of the attacker's win, or `None` if the attacker does not win.
    pub(super) win: Option<S>,
}

impl<S: Bits> MovePicker<S> {
    pub(super) fn new(cells: S) -> Self {
        Self { untried: cells, put_off: S::NONE, has_started: false }
    }

    /// Picks the next move and gives it to `search`, with the `child` node that it leads to. Gives
    /// `None` once no move is left.
    ///
    /// The first move usually settles the node, so if that one is busy, the whole node is.
    #[inline(always)]
    pub(super) fn search_next<const N: usize>(
        &mut self,
        child: SearchNode,
        weights: &CellWeights<S, N>,
        mut search: impl FnMut(S, SearchNode) -> NodeAnswer<S>,
    ) -> Result<Option<SearchedMove<S>>, NodeError> {
        loop {
            let is_untried = self.untried != S::NONE;
            let candidates = if is_untried { self.untried } else { self.put_off };
            let Some(cell) = weights.heaviest(candidates) else { return Ok(None) };
            self.keep_only(!cell);

            let is_first = !self.has_started;
            self.has_started = true;
            // A move is put off at most once.
            let may_wait = if is_first { child.may_wait } else { is_untried };
            match search(cell, SearchNode { may_wait, ..child }) {
                Ok(win) => return Ok(Some(SearchedMove { cell, win })),
                Err(NodeError::Busy) if !is_first => self.put_off = self.put_off | cell,
                Err(error) => return Err(error),
            }
        }
    }

    /// Drops the moves that are not among `cells`. A node calls this when one move's answer also
    /// settles every move outside some cells, such as the zone of a win.
    #[inline(always)]
    pub(super) fn keep_only(&mut self, cells: S) {
        self.untried = self.untried & cells;
        self.put_off = self.put_off & cells;
    }
}
