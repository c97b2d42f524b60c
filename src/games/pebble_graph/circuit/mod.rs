//! A clearing as a quantum circuit, where the nodes have functions.
//!
//! A pebble is a qubit that holds its node's value. Putting the pebble XORs that value into a clean
//! qubit, and taking it back does so again, which leaves the qubit clean. If the game has ghosts, a
//! qubit may be measured instead.
//!
//! | file | job |
//! | --- | --- |
//! | `network` | a function of some inputs, as named formulas |
//! | `parity`, `recipe` | a node's formula as products of XORs, and what each move then costs |
//! | `synthesis` | turns moves into gates |
//! | `gates`, `cancellation` | the circuit as a list of gates, less those that undo each other |
//! | `simulation` | checks a circuit against a network |
//! | `qasm` | writes a circuit as OpenQASM 2 |

mod cancellation;
mod gates;
mod network;
mod parity;
mod qasm;
mod recipe;
mod simulation;
mod synthesis;
#[cfg(test)]
pub(super) mod tests;

pub(super) use gates::QuantumCircuit;
pub(super) use network::{NamedFormula, Network};
pub(super) use parity::Parity;
pub(super) use recipe::{ProductSum, Recipe};

use super::messages::no_functions;
use super::rules::{GraphMove, NodeChange, PebbleGraph};
use crate::draw::Holding;
use crate::model::{Export, Exports, MainLineMoves, Notation, Outcome, Rules};
use crate::search::{Decided, Pacer, Search};
use crate::text::{Text, text};

/// About how much memory a gate takes, in the list and as text.
const BYTES_PER_GATE: usize = 64;

/// What the nodes of a graph compute. Its network has a gate for each node.
#[derive(Debug)]
pub(super) struct Logic {
    pub(super) network: Network,
    /// For each node, the way in which its value is XORed into a qubit.
    pub(super) recipes: Vec<Recipe>,
}

impl Logic {
    pub(super) fn new(network: Network) -> Self {
        let recipe = |gate: &NamedFormula| Recipe::new(&gate.formula, network.wires());
        Self { recipes: network.gates.iter().map(recipe).collect(), network }
    }
}

/// What some moves take as a circuit. `synthesis` makes exactly that.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    pub(super) toffolis: u64,
    /// The most qubits that were in use at once, beside the inputs.
    pub(super) most_qubits: u64,
}

impl Tally {
    /// Counts a move, which made this `change` and left so many `pebbles` on the board.
    pub(super) fn add(
        &mut self,
        logic: &Logic,
        change: NodeChange,
        pebbles: u64,
        may_measure: bool,
    ) {
        let recipe = &logic.recipes[change.node];
        self.toffolis += recipe.cost(change.to, may_measure).toffolis;
        let qubits = match change.to {
            Holding::Pebble => pebbles + recipe.scratch.len() as u64,
            Holding::Nothing => pebbles + 1 + recipe.scratch.len() as u64,
            Holding::Ghost => pebbles + 1,
        };
        self.most_qubits = self.most_qubits.max(qubits);
    }

    /// Returns the qubits of all three registers. Until the end, those of the outputs serve as work
    /// qubits too.
    pub(super) fn qubits(self, logic: &Logic) -> u64 {
        let Network { inputs, outputs, .. } = &logic.network;
        inputs.len() as u64 + self.most_qubits.max(outputs.len() as u64)
    }
}

impl Exports for PebbleGraph {
    const EXPORTS: &'static [Export<Self>] = &[Export {
        name: "qasm",
        about: || {
            text!(
                "The quantum circuit of a clearing whose nodes have functions, in OpenQASM 2",
                "頂点に関数のあるクリア手順の量子回路（OpenQASM 2）"
            )
        },
        write: Self::export_qasm,
    }];
}

impl PebbleGraph {
    /// Writes the circuit of the `moves` that led to this position.
    fn export_qasm(&self, moves: MainLineMoves<'_>, search: &Search) -> Result<String, Text> {
        let logic = self.graph.logic.as_ref().ok_or_else(no_functions)?;
        if self.outcome() != Outcome::Cleared {
            return Err(text!(
                "the board is not cleared, so the circuit would be unfinished",
                "クリアしていないので、回路が完成しません"
            ));
        }
        let moves = moves();
        let circuit =
            self.circuit(logic, moves.iter().filter_map(Self::read), &logic.network, search);
        Ok(circuit.map_err(|undecided| undecided.0)?.qasm(&logic.network))
    }

    /// Returns the circuit of some `moves` that clear the empty board, whose graph has this `logic`.
    /// The rules replay the moves, and the circuit is then simulated against the `wanted` function.
    pub(super) fn circuit(
        &self,
        logic: &Logic,
        moves: impl Iterator<Item = GraphMove>,
        wanted: &Network,
        search: &Search,
    ) -> Decided<QuantumCircuit> {
        let mut game = self.emptied(self.supply);
        let mut changes = Vec::new();
        let mut gates = 0;
        for mv in moves {
            let played = game.play(mv, &mut |_, change| changes.push(change));
            played.map_err(|_| {
                simulation::fault(&text!("a move is illegal", "反則の手があります"))
            })?;
        }
        for change in &changes {
            let cost = logic.recipes[change.node].cost(change.to, self.may_measure());
            gates += 1 + (cost.toffolis + cost.cnots) as usize;
        }
        Pacer::new(search).hold(gates.saturating_mul(BYTES_PER_GATE))?;

        let circuit = synthesis::synthesize(logic, &changes, self.may_measure());
        simulation::check(&circuit, wanted)?;
        Ok(circuit)
    }
}
