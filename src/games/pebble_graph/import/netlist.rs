//! Named wires in any order, as a file gives them. Each format's reader fills a `Netlist`. `record`
//! writes out its graph, and `network` takes its functions.
//!
//! A *wire* is a named value of a circuit. The line `c = AND(a, b)` *mentions* three wires, and
//! *defines* c, which *needs* a and b. A wire can be mentioned before it is defined.

use rustc_hash::FxHashMap;

use super::super::graph::{AdjacencyLists, MOST_NODES};
use super::super::messages::too_many_nodes;
use crate::syntax::Formula;
use crate::text::{Code, Diagnostic, Span, quoted, text};

/// The most wires of a netlist. Beside its nodes, it has inputs and second names.
pub(super) const MOST_WIRES: usize = 4 * MOST_NODES as usize;

/// The wires of a circuit, or the nodes of a digraph, numbered in the order of their first mention.
#[derive(Default)]
pub(super) struct Netlist {
    pub(super) wires: Vec<Wire>,
    numbers: FxHashMap<String, usize>,
    /// The wires in the order of their definitions. It is empty for DOT, which has none.
    defined: Vec<usize>,
    /// The wires that the file calls inputs, in its order.
    pub(super) inputs: Vec<usize>,
    /// The wires that the file calls outputs, if it calls any so.
    pub(super) outputs: Vec<usize>,
}

/// A wire of a circuit, or a node of a digraph.
pub(super) struct Wire {
    pub(super) name: String,
    /// Where the wire is defined, or else where it is first named.
    pub(super) span: Span,
    /// `None` until the wire is defined.
    pub(super) kind: Option<WireKind>,
    pub(super) needs: Vec<WireMention>,
    /// The wire's value, whose variables are places in `needs`. An input has none, and nor has a gate
    /// of an unknown kind.
    pub(super) function: Option<Formula<usize>>,
}

/// What a wire becomes in the record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WireKind {
    /// It takes no pebble and is left out, as an input or a constant is.
    Given,
    /// It stands for its one need, and is no node of its own, as `y` in `y = NOT(a)` or `y = a`.
    Alias,
    /// It is a node to pebble: a gate with several inputs, or a node of a digraph.
    Node,
}

/// A place where the file names a wire.
#[derive(Clone, Copy)]
pub(super) struct WireMention {
    pub(super) wire: usize,
    pub(super) span: Span,
}

impl Wire {
    /// Makes the wire a constant.
    pub(super) fn tie_to(&mut self, value: bool) {
        self.kind = Some(WireKind::Given);
        self.function = Some(Formula::Constant(value));
    }
}

impl Netlist {
    /// Notes that the file has `name` at `span`, and adds that wire if it is new.
    pub(super) fn mention(&mut self, name: &str, span: Span) -> WireMention {
        if let Some(&wire) = self.numbers.get(name) {
            return WireMention { wire, span };
        }
        self.numbers.insert(name.to_owned(), self.wires.len());
        self.add(name.to_owned(), span)
    }

    /// Adds a wire that [`Self::mention`] will not find by its `name`, for a format that knows its
    /// wires in some other way.
    pub(super) fn add(&mut self, name: String, span: Span) -> WireMention {
        self.wires.push(Wire { name, span, kind: None, needs: Vec::new(), function: None });
        WireMention { wire: self.wires.len() - 1, span }
    }

    pub(super) fn define_input(&mut self, mention: WireMention) -> Result<(), Diagnostic> {
        self.inputs.push(mention.wire);
        self.define(mention, Vec::new(), None)
    }

    /// Defines the wire of `mention` by a `formula` of other wires.
    pub(super) fn define_as(
        &mut self,
        mention: WireMention,
        formula: &Formula<WireMention>,
    ) -> Result<(), Diagnostic> {
        let mut needs = Vec::new();
        let function = formula.substituted(&mut |&need| {
            needs.push(need);
            Formula::Variable(needs.len() - 1)
        });
        self.define(mention, needs, Some(function))
    }

    /// Defines the wire of `mention`, whose kind follows from the number of its `needs`. It is an
    /// error if the file has defined it already.
    pub(super) fn define(
        &mut self,
        mention: WireMention,
        needs: Vec<WireMention>,
        function: Option<Formula<usize>>,
    ) -> Result<(), Diagnostic> {
        if self.wires.len() > MOST_WIRES {
            return Err(too_many_nodes(mention.span));
        }
        let wire = &mut self.wires[mention.wire];
        if wire.kind.is_some() {
            let name = quoted(&wire.name);
            let message = text!("{name} is defined twice", "{name} が二度定義されています");
            return Err(Diagnostic::new(Code::REPEATED_NAME, mention.span, message)
                .related(wire.span, text!("first here", "最初の定義はここです")));
        }
        wire.span = mention.span;
        wire.kind = Some(match needs.len() {
            0 => WireKind::Given,
            1 => WireKind::Alias,
            _ => WireKind::Node,
        });
        wire.needs = needs;
        wire.function = function;
        self.defined.push(mention.wire);
        Ok(())
    }

    /// Returns the number of the wire with this `name`, if it has been defined.
    pub(super) fn defined_wire(&self, name: &str) -> Option<usize> {
        let &number = self.numbers.get(name)?;
        self.wires[number].kind.is_some().then_some(number)
    }

    /// Returns what each wire needs.
    pub(super) fn needs(&self) -> AdjacencyLists {
        self.wires.iter().map(|wire| wire.needs.iter().map(|need| need.wire)).collect()
    }

    /// Takes each undefined wire that no output depends on as the constant 0. Synthesis leaves such
    /// wires behind, as the unused bits of a bus.
    pub(super) fn tie_off_unused_wires(&mut self) {
        let mut matters = vec![self.outputs.is_empty(); self.wires.len()];
        for wire in self.needs().postorder(self.outputs.iter().copied()) {
            matters[wire] = true;
        }
        for (wire, matters) in self.wires.iter_mut().zip(matters) {
            if wire.kind.is_none() && !matters {
                wire.tie_to(false);
            }
        }
    }

    /// Returns the wires, each after all that it needs, and otherwise as the file has them. It is
    /// an error if one is undefined, or if there is a cycle. A record must declare its nodes in
    /// such an order.
    pub(super) fn topological_order(&self) -> Result<Vec<usize>, Diagnostic> {
        if let Some(wire) = self.wires.iter().find(|wire| wire.kind.is_none()) {
            let name = quoted(&wire.name);
            let message =
                text!("nothing defines the wire {name}", "信号 {name} が定義されていません");
            return Err(Diagnostic::new(Code::UNKNOWN_NAME, wire.span, message));
        }
        let roots = self.defined.iter().copied().chain(0..self.wires.len());
        let order = self.needs().postorder(roots);

        // A depth-first order puts a wire before one of its needs only if the two lie on a cycle.
        let mut is_placed = vec![false; self.wires.len()];
        for &number in &order {
            let wire = &self.wires[number];
            if let Some(mention) = wire.needs.iter().find(|need| !is_placed[need.wire]) {
                let name = quoted(&wire.name);
                let need = quoted(&self.wires[mention.wire].name);
                let message = text!(
                    "this closes a cycle: {name} needs {need}, which depends on {name}",
                    "ここで循環します。{name} は {need} を必要とし、{need} は {name} に依存しています"
                );
                return Err(Diagnostic::new(Code::MISPLACED, mention.span, message));
            }
            is_placed[number] = true;
        }
        Ok(order)
    }
}
