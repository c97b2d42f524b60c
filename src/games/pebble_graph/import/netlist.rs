//! Named wires in any order, as a file gives them. The readers `bench` and `dot` fill a `Netlist`,
//! and `record` writes it out.
//!
//! A *wire* is a named value of a circuit. The line `c = AND(a, b)` *mentions* three wires, and
//! *defines* c, which *needs* a and b. A wire can be mentioned before it is defined.

use rustc_hash::FxHashMap;

use super::super::graph::AdjacencyLists;
use crate::text::{Code, Diagnostic, Span, quoted, text};

/// The wires of a circuit, or the nodes of a digraph, numbered in the order of their first mention.
#[derive(Default)]
pub(super) struct Netlist {
    pub(super) wires: Vec<Wire>,
    numbers: FxHashMap<String, usize>,
    /// The wires in the order of their definitions. It is empty for DOT, which has none.
    defined: Vec<usize>,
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

impl Netlist {
    /// Notes that the file has `name` at `span`, and adds that wire if it is new.
    pub(super) fn mention(&mut self, name: &str, span: Span) -> WireMention {
        if let Some(&wire) = self.numbers.get(name) {
            return WireMention { wire, span };
        }
        let wire = self.wires.len();
        self.numbers.insert(name.to_owned(), wire);
        self.wires.push(Wire { name: name.to_owned(), span, kind: None, needs: Vec::new() });
        WireMention { wire, span }
    }

    /// Defines the wire of `mention`. It is an error if the file has defined it already.
    pub(super) fn define(
        &mut self,
        mention: WireMention,
        kind: WireKind,
        needs: Vec<WireMention>,
    ) -> Result<(), Diagnostic> {
        let wire = &mut self.wires[mention.wire];
        if wire.kind.is_some() {
            let name = quoted(&wire.name);
            let message = text!("{name} is defined twice", "{name} が二度定義されています");
            return Err(Diagnostic::new(Code::REPEATED_NAME, mention.span, message)
                .related(wire.span, text!("first here", "最初の定義はここです")));
        }
        wire.span = mention.span;
        wire.kind = Some(kind);
        wire.needs = needs;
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
