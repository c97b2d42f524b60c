//! Runs the tree search for the questions that a large board raises.
//!
//! A *set* is the empty cells of a placement that is still open to a player, and a *family* is all
//! of one player's sets. In the *weak* game the defender only blocks, and so has none.
//!
//! The search by zones, the refuter and the maker of a proof's entries all ask their questions
//! here.

use crate::hypergraph::TurnState;
use crate::hypergraph::solver::tree_search::{Families, TreeSearcher};
use crate::search::{
    Decided, Pacer, Search, SharedSearch, Stopped, Undecided, on_this_thread, positions_in_words,
};
use crate::text::text;

/// Most questions are too small to be worth a report of progress each.
const NODES_BETWEEN_REPORTS: u64 = 100_000;

/// The tree search on sets of up to 128 cells.
pub(super) type WideSearcher<'a, 'm> = TreeSearcher<'a, 'm, u128, 128, 3>;

/// The part of a budget that an engine has.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    /// The nodes after which the engine gives up, counted from its start.
    pub(crate) nodes: u64,
    /// The bytes that the engine and its callers may take together.
    pub(crate) memory: usize,
}

impl Share {
    /// The whole budget of `search`.
    pub(crate) fn all_of(search: &Search) -> Self {
        Self { nodes: u64::MAX, memory: search.memory() }
    }
}

/// Runs the tree search on one thread, for sets whose bits mean other cells from one question to
/// the next. Its table knows positions by their sets alone, and so serves for them all.
pub(crate) struct LargeBoardEngine<'a> {
    pub(super) search: &'a Search,
    shared: SharedSearch<3>,
    /// Counts the work of making families. There may be many questions that are each too small to
    /// look at the clock.
    pacer: Pacer<'a>,
    /// What the engine may use, which is less than the budget while other searches take turns with it.
    pub(crate) share: Share,
}

impl<'a> LargeBoardEngine<'a> {
    /// An engine with an empty table. Any table that an earlier search left is dropped, to free its
    /// memory.
    pub(crate) fn new(search: &'a Search) -> Self {
        search.drop_saved_table();
        Self {
            search,
            shared: SharedSearch::default(),
            pacer: Pacer::new(search),
            share: Share::all_of(search),
        }
    }

    /// The nodes that have been searched.
    pub(crate) fn nodes(&self) -> u64 {
        self.shared.nodes
    }

    /// Whether the attacker wins within `moves`. The answer is `None` if not. In the weak game a
    /// win comes as its zone, and in the strong game the set means nothing.
    pub(super) fn ask(
        &mut self,
        sets: Families<'_, u128>,
        moves: u32,
        turn: TurnState,
    ) -> Decided<Option<u128>> {
        self.pacer.add(sets.count().pow(2) / 8)?;
        self.run(sets.period(), |searcher| searcher.ask(sets, moves, turn))
    }

    /// Runs `work` until it has an answer. It is stopped now and then for the table to grow, and is
    /// then called afresh with twice the nodes, so it should keep what it has found. It looks at
    /// the clock once in `period` nodes.
    pub(super) fn run<T>(
        &mut self,
        period: u64,
        mut work: impl FnMut(&mut WideSearcher<'_, '_>) -> Result<T, Stopped>,
    ) -> Decided<T> {
        let mut most_nodes = 1 << 12;
        loop {
            let (answer, nodes) = on_this_thread(self.search, most_nodes, |meter| {
                meter.period = period;
                work(&mut TreeSearcher::new(&self.shared, meter))
            });
            let total = self.shared.nodes + nodes;
            if total / NODES_BETWEEN_REPORTS > self.shared.nodes / NODES_BETWEEN_REPORTS {
                self.search.report(|| positions_in_words(total));
            }
            // The other half of the memory is for what `work` keeps.
            self.shared.count(nodes, self.share.memory / 2);
            if total > self.share.nodes {
                let why =
                    text!("no win by zones was found", "領域による勝ちは見つかりませんでした");
                return Err(Undecided(why));
            }
            if let Some(answer) = answer {
                return Ok(answer);
            }
            self.search.check()?;
            most_nodes *= 2;
        }
    }
}
