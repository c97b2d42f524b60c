//! Chooses the values that get pebbles, so that the XORs of an XAG need none.
//!
//! Each AND gives one *node* of the record, and each XOR is *folded* into the formulas of its users.
//! Done plainly, that would keep every AND alive to the end, since a late value is an XOR of ever so
//! many early ones. But a node need not hold its bare AND. It may hold that XORed with any earlier
//! values, which is to do those XORs in place. In an adder, the node of a carry's AND then holds a bit
//! of the sum, and the sum's users need nothing else.
//!
//! So a node is *unsettled* until an AND needs it. It then takes over the value that is needed for
//! longest among those that it is part of. This is a local form of the basis with the shortest spans,
//! from Kschischang and Sorokine's *On the trellis structure of block codes*.
//!
//! An XOR that would be wider than a limit gets a node of its own. A low limit costs pebbles, and a
//! high one costs CNOT gates.

use super::super::circuit::{Parity, ProductSum};
use super::xag::{Signal, Xag, XagNode};

/// The last use of an output.
const FOR_GOOD: usize = usize::MAX;

/// The nodes and outputs of a record. Its wires are the inputs and then the nodes.
pub(super) struct Folding {
    pub(super) nodes: Vec<FoldedNode>,
    /// Each output is a constant, or one wire that may be negated.
    pub(super) outputs: Vec<Parity>,
}

#[derive(Default)]
pub(super) struct FoldedNode {
    pub(super) value: ProductSum,
    /// The signal of the XAG that has the same value, if one is known.
    pub(super) signal: Option<Signal>,
}

/// Folds the XORs of `xag`, up to parities of about `widest` wires.
pub(super) fn fold(xag: &Xag, widest: usize) -> Folding {
    let order = xors_first_order(xag);
    let mut last_use = vec![0; xag.nodes.len()];
    for (time, &gate) in order.iter().enumerate() {
        for need in xag.nodes[gate].needs() {
            last_use[need] = time;
        }
    }
    for output in &xag.outputs {
        last_use[output.node()] = FOR_GOOD;
    }

    let mut values = vec![Parity::default(); xag.nodes.len()];
    for input in 0..xag.inputs {
        values[1 + input] = Parity::of_wire(input);
    }
    let mut folder =
        Folder { xag, widest, last_use, values, nodes: Vec::new(), unsettled: Vec::new() };
    for (time, &gate) in order.iter().enumerate() {
        folder.add(gate, time);
    }
    folder.settle_from(0);
    let outputs = xag.outputs.iter().map(|&output| folder.value_of(output)).collect();
    Folding { nodes: folder.nodes, outputs }
}

/// Returns the gates with the ANDs in their own order, and each XOR as soon as its operands are there.
/// A node is then settled in view of all the values that could take it over.
fn xors_first_order(xag: &Xag) -> Vec<usize> {
    let mut latest_and = vec![0; xag.nodes.len()];
    for (index, node) in xag.nodes.iter().enumerate() {
        let below = node.needs().map(|need| latest_and[need]).max().unwrap_or(0);
        latest_and[index] = if node.is_and() { index } else { below };
    }
    let mut order = Vec::from_iter(1 + xag.inputs..xag.nodes.len());
    order.sort_by_key(|&gate| latest_and[gate]);
    order
}

/// A parity that may have unsettled wires.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holder {
    /// The value of this gate of the XAG.
    Gate(usize),
    /// The parity that is added to the products of this node.
    Node(usize),
}

/// The wire of a node that is not yet settled.
struct Unsettled {
    wire: u32,
    /// The parities that have the wire, among others that once had it.
    holders: Vec<Holder>,
}

struct Folder<'a> {
    xag: &'a Xag,
    widest: usize,
    /// For each node of the XAG, when its value is last used.
    last_use: Vec<usize>,
    /// The value of each node of the XAG, from when it is added until its last use.
    values: Vec<Parity>,
    nodes: Vec<FoldedNode>,
    /// The unsettled wires, in ascending order.
    unsettled: Vec<Unsettled>,
}

impl Folder<'_> {
    /// Adds the `gate` of the XAG whose turn comes at this `time`.
    fn add(&mut self, gate: usize, time: usize) {
        let node = self.xag.nodes[gate];
        match node {
            XagNode::Source => {}
            XagNode::Xor([one, other]) => {
                let sum = &self.value_of(one) ^ &self.value_of(other);
                self.set(Holder::Gate(gate), sum);
                self.limit_width(gate, self.widest);
            }
            XagNode::And(operands) => {
                for need in node.needs() {
                    self.limit_width(need, self.widest);
                }
                // Settling one operand may change the other, so both are looked at again.
                while let Some(wire) =
                    node.needs().filter_map(|need| self.first_unsettled(need)).min()
                {
                    self.settle_from(wire);
                }
                self.add_node(
                    gate,
                    vec![operands.map(|operand| self.value_of(operand))],
                    Parity::default(),
                );
            }
        }
        if self.last_use[gate] == FOR_GOOD {
            self.finish_output(gate);
        }
        for need in node.needs() {
            if self.last_use[need] == time {
                self.values[need] = Parity::default();
            }
        }
    }

    fn value_of(&self, signal: Signal) -> Parity {
        self.values[signal.node()].clone().negated_if(signal.is_negated())
    }

    /// Gives `gate` a node of its own, if its value has more than `widest` wires.
    fn limit_width(&mut self, gate: usize, widest: usize) {
        if self.values[gate].wires.len() > widest {
            let parity = std::mem::take(&mut self.values[gate]);
            self.add_node(gate, Vec::new(), parity);
        }
    }

    /// Adds an unsettled node that holds the value of `gate`, which is the XOR of some `products` and
    /// a `parity`.
    fn add_node(&mut self, gate: usize, products: Vec<[Parity; 2]>, parity: Parity) {
        let node = self.nodes.len();
        let wire = self.xag.inputs + node;
        let value = ProductSum { products, parity: Parity::default() };
        self.nodes.push(FoldedNode { value, signal: Some(Signal::of(gate)) });
        self.set(Holder::Node(node), parity);
        self.unsettled.push(Unsettled { wire: wire as u32, holders: Vec::new() });
        self.set(Holder::Gate(gate), Parity::of_wire(wire));
    }

    fn parity(&mut self, holder: Holder) -> &mut Parity {
        match holder {
            Holder::Gate(gate) => &mut self.values[gate],
            Holder::Node(node) => &mut self.nodes[node].value.parity,
        }
    }

    /// Gives a `holder` that is still 0 its `parity`.
    fn set(&mut self, holder: Holder, parity: Parity) {
        self.note_holder(holder, &parity);
        *self.parity(holder) = parity;
    }

    /// Notes that `holder` may now have any wire of `parity`.
    fn note_holder(&mut self, holder: Holder, parity: &Parity) {
        for wire in &parity.wires {
            if let Ok(place) = self.unsettled.binary_search_by_key(wire, |unsettled| unsettled.wire)
            {
                self.unsettled[place].holders.push(holder);
            }
        }
    }

    fn is_unsettled(&self, wire: u32) -> bool {
        self.unsettled.binary_search_by_key(&wire, |unsettled| unsettled.wire).is_ok()
    }

    fn first_unsettled(&self, gate: usize) -> Option<u32> {
        self.values[gate].wires.iter().copied().find(|&wire| self.is_unsettled(wire))
    }

    /// Settles every wire from `first` on. The latest goes first, as in Gaussian elimination.
    fn settle_from(&mut self, first: u32) {
        while let Some(Unsettled { wire, mut holders }) =
            self.unsettled.pop_if(|last| last.wire >= first)
        {
            holders.sort_unstable();
            holders.dedup();
            holders.retain(|&holder| self.parity(holder).has(wire));
            if let Some(gate) = self.heir(wire, &holders) {
                self.take_over(wire, gate, &holders);
            }
        }
    }

    /// Returns the gate among the `holders` of `wire` whose value is needed for longest.
    fn heir(&self, wire: u32, holders: &[Holder]) -> Option<usize> {
        let gates = holders.iter().filter_map(|&holder| match holder {
            Holder::Gate(gate) => Some(gate),
            Holder::Node(_) => None,
        });
        let earlier_wires =
            |gate: usize| self.values[gate].wires.partition_point(|&other| other < wire);
        gates
            .filter(|&gate| earlier_wires(gate) <= self.widest)
            .max_by_key(|&gate| self.last_use[gate])
    }

    /// Makes `wire` stand for itself and all the earlier wires in the value of `gate`. Later ones are
    /// left out, since they may be computed from it. All its `holders` keep their values.
    fn take_over(&mut self, wire: u32, gate: usize, holders: &[Holder]) {
        let value = &self.values[gate];
        let earlier = value.wires.iter().copied().take_while(|&other| other < wire).collect();
        let added = Parity { wires: earlier, is_negated: value.is_negated };
        let node = wire as usize - self.xag.inputs;
        if value.wires.last() == Some(&wire) {
            self.nodes[node].signal = Some(Signal::of(gate));
        } else if added != Parity::default() {
            self.nodes[node].signal = None;
        }
        for holder in holders.iter().copied().chain([Holder::Node(node)]) {
            self.note_holder(holder, &added);
            let parity = self.parity(holder);
            *parity = &*parity ^ &added;
        }
    }

    /// Gives the value of `gate`, which is an output, one wire for good: that of a node that it takes
    /// over, or else of a new one. Later values can then be made from that.
    fn finish_output(&mut self, gate: usize) {
        if let Some(&latest) = self.values[gate].wires.last()
            && self.is_unsettled(latest)
        {
            self.settle_from(latest);
        }
        if self.values[gate].wires.len() > 1 {
            self.limit_width(gate, 1);
            // The new node is settled as it is.
            self.unsettled.pop();
        }
    }
}
