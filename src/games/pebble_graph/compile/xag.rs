//! A function as a graph of two-input XOR and AND gates, which is called an XAG. Its ANDs are what
//! cost Toffoli gates.

use std::ops::Not;

use rustc_hash::FxHashMap;

use super::super::circuit::Network;
use super::super::graph::AdjacencyLists;
use crate::syntax::{Connective, Formula};

/// A node's value, or the negation of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Signal(u32);

impl Signal {
    pub(super) const FALSE: Self = Self(0);
    const TRUE: Self = Self(1);

    pub(super) fn of(node: usize) -> Self {
        Self(2 * node as u32)
    }

    pub(super) fn node(self) -> usize {
        self.0 as usize / 2
    }

    pub(super) fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    pub(super) fn negated_if(self, is_negated: bool) -> Self {
        Self(self.0 ^ u32::from(is_negated))
    }
}

impl Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum XagNode {
    /// The constant 0, or an input.
    Source,
    And([Signal; 2]),
    Xor([Signal; 2]),
}

impl XagNode {
    pub(super) fn operands(&self) -> &[Signal] {
        match self {
            Self::Source => &[],
            Self::And(operands) | Self::Xor(operands) => operands,
        }
    }

    /// Gives the nodes of the operands.
    pub(super) fn needs(&self) -> impl Iterator<Item = usize> {
        self.operands().iter().map(|operand| operand.node())
    }

    pub(super) fn is_and(self) -> bool {
        matches!(self, Self::And(_))
    }
}

/// The graph. Node 0 is the constant 0, and the inputs follow it.
#[derive(Clone)]
pub(super) struct Xag {
    /// Each node comes after its operands, except while the graph is being rewritten.
    pub(super) nodes: Vec<XagNode>,
    pub(super) inputs: usize,
    pub(super) outputs: Vec<Signal>,
    /// The signal of each wire of the netlist, for as long as the graph has that value.
    pub(super) wires: Vec<Option<Signal>>,
}

impl Xag {
    pub(super) fn of(network: &Network) -> Self {
        let inputs = network.inputs.len();
        let mut builder = XagBuilder::new(inputs);
        let mut wires = Vec::from_iter((1..=inputs).map(Signal::of));
        for gate in &network.gates {
            wires.push(builder.formula(&gate.formula, &wires));
        }
        let outputs = network.outputs.iter().map(|output| builder.formula(&output.formula, &wires));
        let outputs = outputs.collect();
        Self { nodes: builder.nodes, inputs, outputs, wires: wires.into_iter().map(Some).collect() }
            .tidied()
    }

    pub(super) fn ands(&self) -> usize {
        self.nodes.iter().filter(|node| node.is_and()).count()
    }

    pub(super) fn needs(&self) -> AdjacencyLists {
        self.nodes.iter().map(XagNode::needs).collect()
    }

    /// Returns the nodes that the outputs depend on, depth first.
    pub(super) fn depth_first_order(&self) -> Vec<usize> {
        self.needs().postorder(self.outputs.iter().map(|output| output.node()))
    }

    /// Returns the graph with no node twice, none that is trivial, and none that no output depends
    /// on. The nodes keep their order, as far as each can come after its operands.
    pub(super) fn tidied(mut self) -> Self {
        loop {
            let mut live = self.depth_first_order();
            live.sort_unstable();
            let tidier = self.in_order(&self.needs().postorder(live));
            // A node that is found to be trivial may leave others unused.
            if tidier.nodes.len() == self.nodes.len() {
                return tidier;
            }
            self = tidier;
        }
    }

    /// Builds the graph again from the nodes of `order`, which has each after its operands.
    pub(super) fn in_order(&self, order: &[usize]) -> Self {
        let mut builder = XagBuilder::new(self.inputs);
        let mut signals = vec![None; self.nodes.len()];
        for (source, signal) in signals[..=self.inputs].iter_mut().enumerate() {
            *signal = Some(Signal::of(source));
        }
        let renewed = |signals: &[Option<Signal>], old: Signal| {
            Some(signals[old.node()]?.negated_if(old.is_negated()))
        };
        let present = |signals: &[Option<Signal>], old| {
            renewed(signals, old).expect("the order has the node")
        };
        for &node in order {
            signals[node] = Some(match self.nodes[node] {
                XagNode::Source => continue,
                XagNode::And(operands) => builder.and(operands.map(|old| present(&signals, old))),
                XagNode::Xor(operands) => builder.xor(operands.map(|old| present(&signals, old))),
            });
        }
        Self {
            nodes: builder.nodes,
            inputs: self.inputs,
            outputs: self.outputs.iter().map(|&old| present(&signals, old)).collect(),
            wires: self.wires.iter().map(|&old| renewed(&signals, old?)).collect(),
        }
    }
}

/// Adds gates to a graph, unless they are trivial or it has them already.
struct XagBuilder {
    nodes: Vec<XagNode>,
    signals: FxHashMap<XagNode, Signal>,
}

impl XagBuilder {
    fn new(inputs: usize) -> Self {
        Self { nodes: vec![XagNode::Source; 1 + inputs], signals: FxHashMap::default() }
    }

    /// Adds the gates of a `formula` whose variables have these `wires`.
    fn formula(&mut self, formula: &Formula<usize>, wires: &[Signal]) -> Signal {
        let (connective, terms) = match formula {
            Formula::Constant(value) => return Signal::FALSE.negated_if(*value),
            Formula::Variable(wire) => return wires[*wire],
            Formula::Not(inner) => return !self.formula(inner, wires),
            Formula::Joined(connective, terms) => (connective, terms),
        };
        let mut value = Signal::FALSE.negated_if(*connective == Connective::And);
        for term in terms {
            let term = self.formula(term, wires);
            value = match connective {
                Connective::And => self.and([value, term]),
                Connective::Xor => self.xor([value, term]),
                Connective::Or => !self.and([!value, !term]),
            };
        }
        value
    }

    fn and(&mut self, mut operands: [Signal; 2]) -> Signal {
        operands.sort_unstable();
        match operands {
            [Signal::FALSE, _] => Signal::FALSE,
            [Signal::TRUE, other] => other,
            [one, other] if one == other => one,
            [one, other] if one == !other => Signal::FALSE,
            _ => self.add(XagNode::And(operands)),
        }
    }

    fn xor(&mut self, operands: [Signal; 2]) -> Signal {
        let is_negated = operands[0].is_negated() != operands[1].is_negated();
        let mut plain = operands.map(|operand| Signal::of(operand.node()));
        plain.sort_unstable();
        let sum = match plain {
            [Signal::FALSE, other] => other,
            [one, other] if one == other => Signal::FALSE,
            _ => self.add(XagNode::Xor(plain)),
        };
        sum.negated_if(is_negated)
    }

    fn add(&mut self, node: XagNode) -> Signal {
        *self.signals.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Signal::of(self.nodes.len() - 1)
        })
    }
}
