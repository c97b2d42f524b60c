//! Turns the moves of a clearing into gates.
//!
//! With measurement, a qubit that holds a value v is cleaned as in Gidney's *Halving the cost of
//! quantum addition*. Measuring it in the X basis frees it, and half of the time leaves the phase
//! (−1)^v. If what v was computed from is still there, Z and CZ gates mend that at once. Otherwise the
//! phase is a ghost, and waits for a Z gate on v when that is next computed.

use super::cancellation::cancelled;
use super::gates::{Bit, Gate, QuantumCircuit, Qubit};
use super::recipe::Gathering;
use super::{Logic, ProductSum};
use crate::draw::Holding;
use crate::games::pebble_graph::rules::NodeChange;

/// Returns the circuit of the moves that made these `changes`, which must clear the empty board.
pub(super) fn synthesize(
    logic: &Logic,
    changes: &[NodeChange],
    may_measure: bool,
) -> QuantumCircuit {
    let network = &logic.network;
    let inputs = network.inputs.len();
    let mut synthesizer = Synthesizer {
        logic,
        may_measure,
        qubit_of: (0..network.wires() as Qubit).collect(),
        bit_of_ghost: vec![0; network.gates.len()],
        qubits: Pool { count: inputs as Qubit, free: Vec::new() },
        bits: Pool::default(),
        gates: Vec::new(),
    };
    for &change in changes {
        synthesizer.make_move(change);
    }
    let output_qubits = synthesizer.finish_outputs();

    // Only now is it known which qubits hold the outputs. The rest are the work qubits.
    let qubits = synthesizer.qubits.count as usize;
    let mut order = Vec::from_iter(0..qubits as Qubit);
    let mut place = vec![usize::MAX; qubits];
    for (index, qubit) in (0..inputs as Qubit).chain(output_qubits).enumerate() {
        place[qubit as usize] = index;
    }
    order.sort_by_key(|&qubit| place[qubit as usize]);
    let mut new_numbers = vec![0; qubits];
    for (number, qubit) in (0..).zip(order) {
        new_numbers[qubit as usize] = number;
    }
    let gates = cancelled(synthesizer.gates, qubits);
    QuantumCircuit {
        inputs,
        outputs: network.outputs.len(),
        work: qubits - inputs - network.outputs.len(),
        bits: synthesizer.bits.count as usize,
        gates: gates.into_iter().map(|gate| gate.renumbered(&new_numbers)).collect(),
    }
}

/// Hands out clean qubits, or unused bits, and makes a new one only if none is free.
#[derive(Default)]
struct Pool {
    count: u32,
    free: Vec<u32>,
}

impl Pool {
    fn take(&mut self) -> u32 {
        if let Some(free) = self.free.pop() {
            return free;
        }
        self.count += 1;
        self.count - 1
    }
}

struct Synthesizer<'a> {
    logic: &'a Logic,
    may_measure: bool,
    /// The qubit of each input, of each node that has a pebble, and then of each scratch wire.
    qubit_of: Vec<Qubit>,
    /// For each node that has a ghost, the bit that says whether it left a phase.
    bit_of_ghost: Vec<Bit>,
    qubits: Pool,
    bits: Pool,
    gates: Vec<Gate>,
}

impl Synthesizer<'_> {
    fn make_move(&mut self, NodeChange { node, from, to }: NodeChange) {
        self.gates.push(Gate::Move { node: node as u32, to });
        let wire = self.logic.network.inputs.len() + node;
        if to == Holding::Ghost {
            self.bit_of_ghost[node] = self.measure(self.qubit_of[wire]);
            return;
        }

        let recipe = &self.logic.recipes[node];
        for sum in &recipe.scratch {
            let qubit = self.compute(sum);
            self.qubit_of.push(qubit);
        }
        if to == Holding::Pebble {
            self.qubit_of[wire] = self.compute(&recipe.value);
        } else {
            self.clean(&recipe.value, self.qubit_of[wire]);
        }
        for sum in recipe.scratch.iter().rev() {
            let qubit = self.qubit_of.pop().expect("each scratch wire has a qubit");
            self.clean(sum, qubit);
        }

        if from == Holding::Ghost {
            let bit = self.bit_of_ghost[node];
            self.gates.push(Gate::MendPhase { bit, qubits: [self.qubit_of[wire]; 2] });
            self.bits.free.push(bit);
        }
    }

    /// Computes `sum` on a clean qubit, and returns that.
    fn compute(&mut self, sum: &ProductSum) -> Qubit {
        let qubit = self.qubits.take();
        self.xor_into(sum, qubit);
        qubit
    }

    /// Cleans and frees a `qubit` that holds `sum`.
    fn clean(&mut self, sum: &ProductSum, qubit: Qubit) {
        if !sum.is_measured(self.may_measure) {
            self.xor_into(sum, qubit);
            self.qubits.free.push(qubit);
            return;
        }
        // The phase of an XOR is the product of its terms' phases. That of a negation is global.
        let bit = self.measure(qubit);
        self.for_each_product(sum, |qubits| Gate::MendPhase { bit, qubits });
        for &wire in &sum.parity.wires {
            self.gates.push(Gate::MendPhase { bit, qubits: [self.qubit_of[wire as usize]; 2] });
        }
        self.bits.free.push(bit);
    }

    /// Measures and frees a `qubit`, and returns the bit of the outcome.
    fn measure(&mut self, qubit: Qubit) -> Bit {
        let bit = self.bits.take();
        self.gates.push(Gate::Measure { qubit, bit });
        self.qubits.free.push(qubit);
        bit
    }

    fn xor_into(&mut self, sum: &ProductSum, target: Qubit) {
        self.for_each_product(sum, |controls| Gate::Toffoli { controls, target });
        self.xor_wires_into(sum.parity.wires.iter().copied(), sum.parity.is_negated, target);
    }

    fn xor_wires_into(
        &mut self,
        wires: impl Iterator<Item = u32>,
        is_negated: bool,
        target: Qubit,
    ) {
        for wire in wires {
            self.gates.push(Gate::Cnot { control: self.qubit_of[wire as usize], target });
        }
        if is_negated {
            self.gates.push(Gate::Not(target));
        }
    }

    /// For each product of `sum`, gathers the two parities, applies the `gate` for the qubits that
    /// then hold them, and scatters them again.
    fn for_each_product(&mut self, sum: &ProductSum, gate: impl Fn([Qubit; 2]) -> Gate) {
        for product in &sum.products {
            let Gathering { parities, pivots } = Gathering::of(product);
            let start = self.gates.len();
            for (parity, pivot) in parities.iter().zip(pivots) {
                let others = parity.wires.iter().copied().filter(|&wire| wire != pivot);
                self.xor_wires_into(others, parity.is_negated, self.qubit_of[pivot as usize]);
            }
            let end = self.gates.len();
            self.gates.push(gate(pivots.map(|pivot| self.qubit_of[pivot as usize])));
            for index in (start..end).rev() {
                self.gates.push(self.gates[index]);
            }
        }
    }

    /// Gives each output a qubit of its own, and returns those. The first output that names a node
    /// keeps the node's qubit, and any other is copied to a clean one.
    fn finish_outputs(&mut self) -> Vec<Qubit> {
        self.gates.push(Gate::Finish);
        let network = &self.logic.network;
        let mut is_taken = vec![false; network.wires()];
        is_taken[..network.inputs.len()].fill(true);
        let mut qubits = Vec::with_capacity(network.outputs.len());
        for output in &network.outputs {
            let wire = output.formula.variables().pop().copied();
            qubits.push(match wire {
                Some(wire) if !is_taken[wire] => {
                    is_taken[wire] = true;
                    self.qubit_of[wire]
                }
                _ => {
                    let qubit = self.qubits.take();
                    self.xor_wires_into(wire.iter().map(|&wire| wire as u32), false, qubit);
                    qubit
                }
            });
        }
        // Negations come last, since a twin must be copied from the node's own value.
        for (output, &qubit) in network.outputs.iter().zip(&qubits) {
            let is_negated = output.formula.evaluate(&|_| 0) != 0;
            if is_negated {
                self.gates.push(Gate::Not(qubit));
            }
        }
        qubits
    }
}
