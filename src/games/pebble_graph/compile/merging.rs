//! Finishes a folding: merges each node that is only XORed into one other, and names those that are
//! left.
//!
//! After `node t = a & b`, the node `y = (c & d) ^ t` may as well be `y = (c & d) ^ (a & b)`. That takes
//! the same Toffoli gates to compute, and no qubit for t.

use rustc_hash::FxHashMap;

use super::super::circuit::{NamedFormula, Network, Parity, ProductSum};
use super::super::graph::AdjacencyLists;
use super::folding::Folding;
use super::xag::{Signal, Xag};
use crate::syntax::Formula;

impl Folding {
    /// Merges nodes into their only users, as long as those name at most `widest` wires. There are so
    /// many `inputs`.
    pub(super) fn merge(&mut self, inputs: usize, widest: usize) {
        let mut mentions = vec![0; inputs + self.nodes.len()];
        let in_outputs = self.outputs.iter().flat_map(|output| &output.wires);
        for &wire in self.nodes.iter().flat_map(|node| wires_in(&node.value)).chain(in_outputs) {
            mentions[wire as usize] += 1;
        }
        for user in 0..self.nodes.len() {
            let (earlier, later) = self.nodes.split_at_mut(user);
            let sum = &mut later[0].value;
            for wire in sum.parity.wires.clone() {
                let wire = wire as usize;
                let Some(node) = wire.checked_sub(inputs) else { continue };
                let part = &mut earlier[node].value;
                if mentions[wire] == 1 && wires_in(sum).count() + wires_in(part).count() <= widest {
                    sum.products.append(&mut part.products);
                    sum.parity = &(&sum.parity ^ &Parity::of_wire(wire)) ^ &part.parity;
                }
            }
        }
    }

    /// Returns the network of the nodes that the outputs depend on. A node that holds a wire of the
    /// `original` network, whose graph was `xag`, gets that wire's name. Any other is called `t1` or the like.
    pub(super) fn network(&self, xag: &Xag, original: &Network) -> Network {
        let inputs = xag.inputs;
        let node_of = |&wire: &u32| (wire as usize).checked_sub(inputs);
        let needs = self.nodes.iter().map(|node| wires_in(&node.value).filter_map(node_of));
        let roots = self.outputs.iter().flat_map(|output| &output.wires).filter_map(node_of);
        let mut live = AdjacencyLists::from_iter(needs).postorder(roots);
        live.sort_unstable();

        let names = names_by_node(xag, original);
        let mut network = Network { inputs: original.inputs.clone(), ..Network::default() };
        // What stands for each wire in the network. A node is negated if its namesake is.
        let mut renewed = Vec::from_iter((0..inputs + self.nodes.len()).map(Formula::Variable));
        for node in live {
            let namesake = self.nodes[node].signal.and_then(|signal| names.get(&signal.node()));
            let (name, is_negated) = match namesake {
                Some(&(name, signal)) => (name.to_owned(), signal.is_negated()),
                None => (format!("t{}", network.gates.len() + 1), false),
            };
            let formula =
                self.nodes[node].value.formula().substituted(&mut |&wire| renewed[wire].clone());
            renewed[inputs + node] = Formula::Variable(network.wires()).negated_if(is_negated);
            network.gates.push(NamedFormula { name, formula: formula.negated_if(is_negated) });
        }
        for (output, wanted) in self.outputs.iter().zip(&original.outputs) {
            let formula = output.formula().substituted(&mut |&wire| renewed[wire].clone());
            network.outputs.push(NamedFormula { name: wanted.name.clone(), formula });
        }
        network.ensure_an_output_is_a_gate();
        network
    }
}

/// Gives each mention of a wire in `sum`.
fn wires_in(sum: &ProductSum) -> impl Iterator<Item = &u32> {
    sum.products.iter().flatten().chain([&sum.parity]).flat_map(|parity| &parity.wires)
}

/// Returns a name from the `original` network for each node of `xag` that has one, with the signal that bears it.
/// An output's name is preferred.
fn names_by_node<'a>(xag: &Xag, original: &'a Network) -> FxHashMap<usize, (&'a str, Signal)> {
    let outputs =
        original.outputs.iter().zip(&xag.outputs).map(|(output, &signal)| (&*output.name, signal));
    let wires = xag
        .wires
        .iter()
        .enumerate()
        .filter_map(|(wire, &signal)| Some((original.name(wire), signal?)));
    let mut names = FxHashMap::default();
    for (name, signal) in outputs.chain(wires) {
        names.entry(signal.node()).or_insert((name, signal));
    }
    names
}
