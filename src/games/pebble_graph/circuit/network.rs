//! A Boolean function with several outputs, as a list of formulas.

use crate::syntax::Formula;

/// Some inputs, some gates, and the outputs. The inputs and then the gates are the network's *wires*,
/// and a formula's variables are their numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Network {
    /// The name of each input. Names are as the user's file has them, and need not all differ.
    pub(crate) inputs: Vec<String>,
    /// Each gate's formula has only inputs and earlier gates.
    pub(crate) gates: Vec<NamedFormula>,
    /// Each output's formula is a wire, a negated wire, or a constant.
    pub(crate) outputs: Vec<NamedFormula>,
}

#[derive(Clone, Debug)]
pub(crate) struct NamedFormula {
    pub(crate) name: String,
    pub(crate) formula: Formula<usize>,
}

impl Network {
    /// Returns the number of wires.
    pub(crate) fn wires(&self) -> usize {
        self.inputs.len() + self.gates.len()
    }

    pub(crate) fn name(&self, wire: usize) -> &str {
        match wire.checked_sub(self.inputs.len()) {
            Some(gate) => &self.gates[gate].name,
            None => &self.inputs[wire],
        }
    }

    /// Writes `formula` with the names of its wires.
    pub(crate) fn spelled(&self, formula: &Formula<usize>) -> String {
        formula.substituted(&mut |&wire| Formula::Variable(self.name(wire))).to_string()
    }

    /// Returns the gates that `formula` names, by their places in `gates`, ascending and each once.
    pub(crate) fn gates_in(&self, formula: &Formula<usize>) -> Vec<usize> {
        let wires = formula.variables().into_iter();
        let mut gates =
            Vec::from_iter(wires.filter_map(|wire| wire.checked_sub(self.inputs.len())));
        gates.sort_unstable();
        gates.dedup();
        gates
    }

    /// Gives the first output a gate of its own if no output has one, since a record needs a node to
    /// pebble. There must be an output.
    pub(crate) fn ensure_an_output_is_a_gate(&mut self) {
        if self.outputs.iter().all(|output| self.gates_in(&output.formula).is_empty()) {
            let wire = self.wires();
            self.gates.push(self.outputs[0].clone());
            self.outputs[0].formula = Formula::Variable(wire);
        }
    }

    /// Returns the outputs for 64 samples of the `inputs`, each sample in one bit of every word.
    pub(crate) fn evaluate(&self, inputs: &[u64]) -> Vec<u64> {
        let mut values = inputs.to_vec();
        for gate in &self.gates {
            values.push(gate.formula.evaluate(&|&wire| values[wire]));
        }
        self.outputs.iter().map(|output| output.formula.evaluate(&|&wire| values[wire])).collect()
    }
}
