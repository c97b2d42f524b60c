//! Finds a good record for a netlist: a way to fold its XORs, and a clearing of the graph that gives.

use std::sync::Arc;

use super::super::circuit::{Logic, Network, QuantumCircuit};
use super::super::graph::Graph;
use super::super::import::wire_names;
use super::super::rules::{GraphMove, PebbleGraph};
use super::super::solver::{Effort, MovePrices, PricedClearing};
use super::folding::fold;
use super::rewriting::with_fewer_ands;
use super::xag::Xag;
use crate::draw::Holding;
use crate::search::{Decided, Search, parallel_map};
use crate::text::limits::STATEMENT_BYTES;
use crate::text::text;

/// How wide the formulas of a folding may be.
#[derive(Clone, Copy)]
struct Widths {
    /// The most wires of a parity that is folded into its users.
    folded: usize,
    /// The most wires of a node into which others have been merged.
    merged: usize,
}

impl Widths {
    /// Narrows the widths, so that a node fits in one statement of a record even if each of its wires
    /// has the longest name in `network`.
    fn within_a_statement(self, network: &Network) -> Self {
        let longest_name = (0..network.wires()).map(|wire| network.name(wire).len()).max();
        let most_wires = STATEMENT_BYTES / (longest_name.unwrap_or(0) + BYTES_BESIDE_A_NAME);
        // A node has two factors and a parity, each of which may be twice as wide as its limit.
        Self { folded: self.folded.min(most_wires / 6).max(2), merged: self.merged.min(most_wires) }
    }
}

/// The most bytes that a wire takes in a formula, beside those of its own name.
const BYTES_BESIDE_A_NAME: usize = 16;

/// The widths that are tried. Those that are most often best go first.
const WIDTHS: [Widths; 5] = [
    Widths { folded: 64, merged: 64 },
    Widths { folded: 256, merged: usize::MAX },
    Widths { folded: 24, merged: 24 },
    Widths { folded: 8, merged: 8 },
    Widths { folded: 3, merged: 3 },
];

/// About how much memory one folding takes, for each node of the XAG.
const BYTES_PER_XAG_NODE: usize = 350;

/// The graphs that may serve for one netlist.
pub(super) struct Planner<'a> {
    netlist: &'a Network,
    may_measure: bool,
    candidates: Vec<Candidate>,
}

/// One folding of the netlist.
struct Candidate {
    graph: Arc<Graph>,
    prices: Vec<MovePrices>,
}

/// A clearing of one of the graphs.
pub(super) struct Plan {
    /// The empty board.
    pub(super) game: PebbleGraph,
    clearing: PricedClearing,
    /// The work qubits that the clearing takes.
    pub(super) work: usize,
    candidate: usize,
}

impl Plan {
    pub(super) fn toffolis(&self) -> u64 {
        self.clearing.cost / MovePrices::TYPICAL
    }

    pub(super) fn logic(&self) -> &Logic {
        self.game.graph.logic.as_ref().expect("each node of a folding has a function")
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = GraphMove> {
        self.clearing.moves(&self.game)
    }

    /// Returns how good the plan is, if there may be `most_work` work qubits. Lower is better.
    fn score(&self, most_work: Option<usize>) -> [u64; 4] {
        let work = self.work as u64;
        match most_work {
            Some(most) => [work.max(most as u64), self.toffolis(), self.clearing.cost, work],
            None => [0, self.toffolis(), work, self.clearing.cost],
        }
    }
}

impl<'a> Planner<'a> {
    /// Simplifies the `netlist` in up to a third of the search's time, and folds it in several ways.
    pub(super) fn new(netlist: &'a Network, may_measure: bool, search: &Search) -> Self {
        let xag = with_fewer_ands(Xag::of(netlist), &search.ending_within(search.remaining() / 3));
        let depth_first = xag.in_order(&xag.depth_first_order());
        let mut foldings = Vec::new();
        for widths in WIDTHS {
            let widths = widths.within_a_statement(netlist);
            foldings.extend([(&depth_first, widths), (&xag, widths)]);
        }
        // Half of the memory is left for clearing the graphs.
        foldings.truncate((search.memory() / 2 / xag.nodes.len() / BYTES_PER_XAG_NODE).max(1));
        let for_folding = search.ending_within(search.remaining() / 4);
        let numbered = foldings.into_iter().enumerate().collect();
        let found = parallel_map(search, numbered, |(index, (xag, widths))| {
            let is_wanted = index == 0 || for_folding.check().is_ok();
            is_wanted.then(|| Candidate::new(xag, netlist, widths, may_measure))
        });

        // Where no parity is wide, several limits give one graph.
        let mut candidates: Vec<Candidate> = Vec::new();
        for candidate in found.into_iter().flatten() {
            if !candidates.iter().any(|other| other.prices == candidate.prices) {
                candidates.push(candidate);
            }
        }
        Self { netlist, may_measure, candidates }
    }

    /// Returns the best plan that is found for so many work qubits, which may take more than that.
    /// With no limit, it has the fewest Toffoli gates, and then the fewest qubits.
    pub(super) fn plan(&self, most_work: Option<usize>, search: &Search) -> Decided<Plan> {
        search.report(|| text!("choosing which values to keep", "保持する値を選んでいます"));
        // Only the first candidate may take more than half of the time.
        let for_first = search.split(search.threads());
        let for_others = for_first.ending_within(search.remaining() / 2);
        let plans = parallel_map(search, Vec::from_iter(0..self.candidates.len()), |candidate| {
            let search = if candidate == 0 { &for_first } else { &for_others };
            let is_wanted = candidate == 0 || search.check().is_ok();
            is_wanted.then(|| self.plan_for(candidate, most_work, Effort::Construct, search))
        });
        let plans = plans.into_iter().flatten().collect::<Decided<Vec<Plan>>>()?;
        let best = plans
            .into_iter()
            .min_by_key(|plan| plan.score(most_work))
            .expect("the first is always tried");
        if most_work.is_none() || search.check().is_err() {
            return Ok(best);
        }
        let improved = self.plan_for(best.candidate, most_work, Effort::Improve, search)?;
        Ok(if improved.score(most_work) < best.score(most_work) { improved } else { best })
    }

    /// Does as [`Self::plan`] with a limit, but only on the graph of the plan `like`. That is quicker.
    pub(super) fn plan_like(
        &self,
        like: &Plan,
        most_work: usize,
        search: &Search,
    ) -> Decided<Plan> {
        self.plan_for(like.candidate, Some(most_work), Effort::Improve, search)
    }

    fn plan_for(
        &self,
        candidate: usize,
        most_work: Option<usize>,
        effort: Effort,
        search: &Search,
    ) -> Decided<Plan> {
        let Candidate { graph, prices } = &self.candidates[candidate];
        // An output's qubit can hold any pebble until it is wanted for the output.
        let outputs = self.netlist.outputs.len();
        let supply = most_work.map(|work| work.saturating_add(outputs) as u64);
        let ghosts = if self.may_measure { graph.len() as u64 } else { 0 };
        let game = PebbleGraph::new(graph.clone(), supply, ghosts);
        let clearing = game.priced_clearing(prices, effort, search)?;
        Ok(Plan { work: clearing.peak.saturating_sub(outputs), game, clearing, candidate })
    }

    /// Returns the circuit of `plan`, once that has been simulated against the netlist.
    pub(super) fn circuit(&self, plan: &Plan, search: &Search) -> Decided<QuantumCircuit> {
        search.report(|| text!("simulating the circuit", "回路をシミュレートしています"));
        plan.game.emptied(None).circuit(plan.logic(), plan.moves(), self.netlist, search)
    }
}

impl Candidate {
    fn new(xag: &Xag, netlist: &Network, widths: Widths, may_measure: bool) -> Self {
        let mut folded = fold(xag, widths.folded);
        folded.merge(xag.inputs, widths.merged);
        let network = folded.network(xag, netlist);
        let names = wire_names(&network);
        let graph = Graph::of_network(network, names);
        let recipes = graph.logic.iter().flat_map(|logic| &logic.recipes);
        let prices = recipes.map(|recipe| {
            let [put, take, ghost] =
                [Holding::Pebble, Holding::Nothing, Holding::Ghost].map(|to| {
                    let cost = recipe.cost(to, may_measure);
                    cost.toffolis * MovePrices::TYPICAL + cost.cnots
                });
            MovePrices { put, take, ghost }
        });
        Self { prices: prices.collect(), graph: Arc::new(graph) }
    }
}
