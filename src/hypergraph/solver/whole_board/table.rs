//! Runs the tree search on every thread, with sets of cells that are no wider than the board needs.

use crate::hypergraph::TurnState;
use crate::hypergraph::solver::tree_search::{Families, ProofGraph, TableBits, TreeSearcher};
use crate::search::{Key, SavedTable, Search, SharedSearch, Wide, race};

/// A way to search whether the attacker wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    /// Depth first, for a win within so many moves.
    Within(u32),
    /// By proof numbers, for a win of any length. Every turn must have one stone.
    ProofNumbers,
}

/// One try at a question.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub(super) method: Method,
    pub(super) turn: TurnState,
    /// The nodes that each thread may search.
    pub(super) share: u64,
    /// The bytes to which the table and the graph together may grow.
    pub(super) memory: usize,
}

/// What a try has found.
pub(super) struct Report {
    /// Whether the attacker wins, if the try was enough to tell.
    pub(super) wins: Option<bool>,
    /// The cell of the first move of a win, if a search by proof numbers knows it.
    pub(super) first_move: Option<usize>,
    /// The proof number of the position, if such a search has left it open.
    pub(super) proof_number: Option<f32>,
    pub(super) nodes: u64,
}

/// What the searches have found so far. A set of cells is an `S`, which has `N` bits, and an entry of the
/// transposition table has `W` words.
pub(super) struct Findings<S, const N: usize, const W: usize> {
    shared: SharedSearch<W>,
    /// The graph of the search by proof numbers, once that has been used.
    graph: Option<ProofGraph<S>>,
}

/// The findings of one engine, whose sets of cells are as wide as its board needs.
pub(super) enum EngineTable {
    Narrow(Findings<u64, 64, 2>),
    Middling(Findings<u128, 128, 3>),
    Wide(Findings<Wide, 256, 5>),
}

/// What the keys of a transposition table mean. It knows positions by their families alone, and so a
/// table that one game leaves serves any other.
fn meaning() -> Key {
    Key::default().then(u64::from_le_bytes(*b"families"))
}

impl EngineTable {
    /// The table for a board of so many `cells`. It is the one that the last search left, if that fits.
    pub(super) fn take(cells: usize, search: &Search) -> Self {
        match (cells, search.take_table(meaning())) {
            (..=64, Some(SavedTable::TwoWords(table))) => Self::Narrow(Findings::new(table)),
            (..=64, _) => Self::Narrow(Findings::new(SharedSearch::default())),
            (..=128, Some(SavedTable::ThreeWords(table))) => Self::Middling(Findings::new(table)),
            (..=128, _) => Self::Middling(Findings::new(SharedSearch::default())),
            (_, Some(SavedTable::FiveWords(table))) => Self::Wide(Findings::new(table)),
            (_, _) => Self::Wide(Findings::new(SharedSearch::default())),
        }
    }

    /// Leaves the transposition table for the next search, which may be about a later position of the
    /// same game.
    pub(super) fn leave(self, search: &Search) {
        let table = match self {
            Self::Narrow(findings) => SavedTable::TwoWords(findings.shared),
            Self::Middling(findings) => SavedTable::ThreeWords(findings.shared),
            Self::Wide(findings) => SavedTable::FiveWords(findings.shared),
        };
        search.save_table(meaning(), table);
    }

    /// Makes one `attempt` at the position that has these `sets`.
    pub(super) fn run<B: TableBits>(
        &mut self,
        sets: Families<'_, B>,
        attempt: Attempt,
        search: &Search,
    ) -> Report {
        match self {
            Self::Narrow(findings) => findings.run(&resized(sets), attempt, search),
            Self::Middling(findings) => findings.run(&resized(sets), attempt, search),
            Self::Wide(findings) => findings.run(&resized(sets), attempt, search),
        }
    }
}

/// The attacker's family and the defender's, in sets of another width.
fn resized<B: TableBits, S: TableBits>(sets: Families<'_, B>) -> [Vec<S>; 2] {
    [sets.ours, sets.theirs]
        .map(|family| family.iter().map(|set| S::from_words(&set.words())).collect())
}

impl<S: TableBits, const N: usize, const W: usize> Findings<S, N, W> {
    fn new(shared: SharedSearch<W>) -> Self {
        Self { shared, graph: None }
    }

    fn run(&mut self, [ours, theirs]: &[Vec<S>; 2], attempt: Attempt, search: &Search) -> Report {
        let sets = Families { ours, theirs };
        let report = match attempt.method {
            Method::Within(moves) => self.search_within(sets, moves, attempt, search),
            Method::ProofNumbers => self.search_by_proof_numbers(sets, attempt, search),
        };
        // The graph has whatever the table leaves. So that this is something, the table takes at most three
        // quarters of the memory once there is a graph, and never what that already holds.
        let graph_bytes =
            self.graph.as_ref().map_or(0, |graph| graph.bytes().max(attempt.memory / 4));
        self.shared.count(report.nodes, attempt.memory.saturating_sub(graph_bytes));
        report
    }

    fn search_within(
        &self,
        sets: Families<'_, S>,
        moves: u32,
        attempt: Attempt,
        search: &Search,
    ) -> Report {
        let (wins, nodes) = race(search, attempt.share, |meter| {
            meter.period = sets.period();
            let mut searcher = TreeSearcher::<S, N, W>::new(&self.shared, meter);
            Ok(searcher.ask(sets, moves, attempt.turn)?.is_some())
        });
        Report { wins, first_move: None, proof_number: None, nodes }
    }

    fn search_by_proof_numbers(
        &mut self,
        sets: Families<'_, S>,
        attempt: Attempt,
        search: &Search,
    ) -> Report {
        let graph = self.graph.get_or_insert_default();
        graph.start(sets, attempt.memory.saturating_sub(self.shared.table.bytes()));
        let is_attack = attempt.turn.is_ours;
        let (answer, nodes) = race(search, attempt.share, |meter| {
            meter.period = sets.period();
            TreeSearcher::<S, N, W>::new(&self.shared, meter).prove(graph, sets, is_attack)
        });
        let first_move = answer.flatten().and_then(|win| win.first.cells().next());
        let proof_number =
            if answer.is_none() { graph.proof_number::<N>(sets, is_attack) } else { None };
        Report { wins: answer.map(|win| win.is_some()), first_move, proof_number, nodes }
    }
}
