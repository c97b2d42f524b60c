//! Takes the function that a netlist computes.

use super::super::circuit::{NamedFormula, Network};
use super::super::graph::MOST_NODES;
use super::super::messages::too_many_nodes;
use super::netlist::{Netlist, Wire, WireKind};
use crate::syntax::Formula;
use crate::text::{Code, Diagnostic, Span, quoted, text};

impl Netlist {
    /// Returns a network with a gate for each node. A constant, or a gate with one input, is written
    /// into the formulas of its users.
    pub(super) fn network(&self) -> Result<Network, Diagnostic> {
        let order = self.topological_order()?;
        if self.outputs.is_empty() {
            let message =
                text!("this netlist has no output", "このネットリストには出力がありません");
            return Err(Diagnostic::new(Code::NO_RECORD, Span::default(), message));
        }
        let mut network = Network::default();
        // Each wire as a constant, or as a wire of the network that may be negated.
        let mut values: Vec<Option<Formula<usize>>> = vec![None; self.wires.len()];
        for &input in &self.inputs {
            values[input] = Some(Formula::Variable(network.inputs.len()));
            network.inputs.push(self.wires[input].name.clone());
        }
        for number in order {
            if values[number].is_some() {
                continue;
            }
            let wire = &self.wires[number];
            let function = wire.function.as_ref().ok_or_else(|| unknown_gate(wire))?;
            let value_of =
                |need: usize| values[wire.needs[need].wire].clone().expect("a need comes first");
            values[number] = Some(if wire.kind == Some(WireKind::Node) {
                if network.gates.len() == MOST_NODES as usize {
                    return Err(too_many_nodes(wire.span));
                }
                let formula = function.substituted(&mut |&need| value_of(need));
                network.gates.push(NamedFormula { name: wire.name.clone(), formula });
                Formula::Variable(network.wires() - 1)
            } else {
                // A function of at most one wire is known by its values at 0 and at 1.
                let [at_zero, at_one] = [0, 1].map(|value| function.evaluate(&|_| value) & 1 == 1);
                if at_zero == at_one {
                    Formula::Constant(at_zero)
                } else {
                    value_of(0).negated_if(at_zero)
                }
            });
        }
        for &output in &self.outputs {
            let formula = values[output].clone().expect("every wire is in the order");
            network.outputs.push(NamedFormula { name: self.wires[output].name.clone(), formula });
        }
        Ok(network)
    }
}

fn unknown_gate(wire: &Wire) -> Diagnostic {
    let name = quoted(&wire.name);
    let message = text!(
        "kifu does not know what the gate of {name} computes",
        "{name} のゲートが何を計算するのか分かりません"
    );
    let help = text!(
        "the gates are AND, NAND, OR, NOR, XOR and XNOR; NOT and BUFF with one input; and LUT with a bit for each value of up to 16 inputs",
        "使えるゲートは AND、NAND、OR、NOR、XOR、XNOR、入力が一つの NOT と BUFF、それに入力が 16 本までで真理値表の大きさが合う LUT です"
    );
    Diagnostic::new(Code::UNKNOWN_NAME, wire.span, message).help(help)
}
