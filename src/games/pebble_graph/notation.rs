//! Reads and writes the game's settings and moves.

use super::circuit::Logic;
use super::dialect::{DIALECT, GHOSTS, INPUTS, MAKE_GHOST, NODE, OUTPUTS, PEBBLES, PUT, TAKE};
use super::graph::Graph;
use super::rules::{GraphMove, IllegalGraphMove, PebbleGraph};
use super::{messages, settings};
use crate::draw::Holding;
use crate::model::{MoveAttempt, Notation, Settings};
use crate::syntax::{Action, Dialect, MoveForm, Operand};
use crate::text::{Diagnostic, joined};

impl Notation for PebbleGraph {
    const DIALECT: &'static Dialect = &DIALECT;

    fn set_up(settings: &mut Settings<'_>) -> Option<Self> {
        settings::set_up(settings)
    }

    /// Gives the settings in one standard spelling, by which two records are found to be of the
    /// same game. Everything is sorted by name, so the order in which nodes are declared makes no
    /// difference, and `graph path 2` gives the same as `node v1 node v2(v1)`. A supply with no
    /// limit is the empty text. A circuit's inputs and outputs keep their order.
    fn setting_values(&self) -> Vec<(&'static str, String)> {
        let graph = &self.graph;
        let mut declarations = Vec::with_capacity(graph.len());
        for (node, name) in graph.names.iter().enumerate() {
            declarations.push(match &graph.logic {
                Some(Logic { network, .. }) => {
                    format!("{name} = {}", network.spelled(&network.gates[node].formula))
                }
                None => format!("{name}({})", sorted_names(graph, graph.needs.of(node))),
            });
        }
        declarations.sort_unstable();
        let outputs = match &graph.logic {
            Some(logic) => joined(logic.network.outputs.iter().map(|output| &output.name), ", "),
            None => sorted_names(graph, (0..graph.len()).filter(|&node| graph.is_output[node])),
        };
        vec![
            (INPUTS.name, joined(&graph.inputs, ", ")),
            (NODE.name, declarations.join(", ")),
            (OUTPUTS.name, outputs),
            (PEBBLES.name, self.supply.map(|supply| supply.to_string()).unwrap_or_default()),
            (GHOSTS.name, self.most_ghosts.to_string()),
        ]
    }

    /// Reads `+c`, `-c` or `~c` as the node c and what the move leaves on it: a pebble, nothing or
    /// a ghost.
    #[inline]
    fn read(action: &Action) -> Option<GraphMove> {
        let Operand::Name(node) = &action.operands[0] else { return None };
        let holdings = [Holding::Pebble, Holding::Nothing, Holding::Ghost];
        let to = holdings.into_iter().find(|&to| action.is(form_leaving(to)))?;
        Some(GraphMove { node: node.clone(), to })
    }

    fn write(&self, mv: GraphMove) -> Action {
        Action::new(form_leaving(mv.to), Operand::Name(mv.node))
    }

    fn explain(&self, illegal: IllegalGraphMove, at: &MoveAttempt<'_, GraphMove>) -> Diagnostic {
        messages::explain(self, illegal, at)
    }
}

/// Returns the form of the move that leaves its node with this `holding`.
fn form_leaving(holding: Holding) -> &'static MoveForm {
    match holding {
        Holding::Pebble => &PUT,
        Holding::Nothing => &TAKE,
        Holding::Ghost => &MAKE_GHOST,
    }
}

/// Returns the names of `nodes`, sorted and with commas between them.
fn sorted_names(graph: &Graph, nodes: impl Iterator<Item = usize>) -> String {
    let mut names = Vec::from_iter(nodes.map(|node| &graph.names[node]));
    names.sort_unstable();
    joined(names, ", ")
}
