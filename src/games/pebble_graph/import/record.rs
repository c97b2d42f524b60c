//! Writes a netlist as a record. What would pass one of the limits of a record is refused here, at
//! its place in the imported file, so that whatever is written can be read.
//!
//! For example, the gates `t = AND(a, b)` and `9 = OR(t, a)` on the inputs a and b become `node t`
//! and `node n9(t)`. Inputs take no pebble, so they are left out.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::dialect::DIALECT;
use super::super::graph::{AdjacencyLists, MOST_NODES};
use super::super::messages::too_many_nodes;
use super::netlist::{Netlist, Wire, WireKind};
use crate::text::limits::{RECORD_BYTES, STATEMENT_BYTES};
use crate::text::{Code, Diagnostic, Span, joined, printable, quoted, text};

/// Returns the record of `netlist`. A node that had to be renamed has its own name in a comment.
pub(super) fn write(netlist: &Netlist) -> Result<String, Diagnostic> {
    let graph = ImportedGraph::new(netlist)?;
    let names = legal_names(&graph.wires);
    let mut record = format!("game {}\n", DIALECT.name);
    for (node, wire) in graph.wires.iter().enumerate() {
        let name = &names[node];
        let needs = joined(graph.needs.of(node).map(|need| &names[need]), ", ");
        let mut line =
            if needs.is_empty() { format!("node {name}") } else { format!("node {name}({needs})") };
        if line.len() > STATEMENT_BYTES {
            return Err(declaration_too_long(wire));
        }
        if *name != wire.name {
            line += &format!("  # {}", printable(&wire.name));
        }
        record += line.trim_end();
        record.push('\n');
    }
    if !graph.has_usual_outputs() {
        let outputs = joined(graph.outputs.iter().map(|&node| &names[node]), ", ");
        record += &format!("outputs [{outputs}]\n");
    }
    if record.len() > RECORD_BYTES {
        return Err(record_too_long());
    }
    Ok(record)
}

/// The wires of a netlist that are nodes, numbered afresh, each after all that it needs.
struct ImportedGraph<'a> {
    /// The wire of each node.
    wires: Vec<&'a Wire>,
    needs: AdjacencyLists,
    /// It is empty if the file names no outputs.
    outputs: BTreeSet<usize>,
}

impl<'a> ImportedGraph<'a> {
    /// Keeps the wires that are nodes. A need that is an alias becomes the node that it stands for,
    /// and one that is an input or a constant is dropped. It is an error if nothing is left to
    /// pebble.
    fn new(netlist: &'a Netlist) -> Result<Self, Diagnostic> {
        let mut wires = Vec::new();
        // The node that each wire is or stands for, if there is one.
        let mut node_of: Vec<Option<usize>> = vec![None; netlist.wires.len()];
        for number in netlist.topological_order()? {
            let wire = &netlist.wires[number];
            match wire.kind {
                Some(WireKind::Alias) => node_of[number] = node_of[wire.needs[0].wire],
                Some(WireKind::Node) => {
                    node_of[number] = Some(wires.len());
                    wires.push(wire);
                }
                Some(WireKind::Given) | None => {}
            }
        }
        if let Some(extra) = wires.get(MOST_NODES as usize) {
            return Err(too_many_nodes(extra.span));
        }

        let outputs = BTreeSet::from_iter(netlist.outputs.iter().filter_map(|&wire| node_of[wire]));
        if wires.is_empty() || (outputs.is_empty() && !netlist.outputs.is_empty()) {
            let message = text!("there is no node to pebble here", "石を置く頂点がありません");
            let help = text!(
                "in a netlist, only a gate with several inputs is a node",
                "ネットリストで頂点になるのは、入力が複数のゲートだけです"
            );
            return Err(Diagnostic::new(Code::NO_RECORD, Span::default(), message).help(help));
        }
        let needs_of = |wire: &&Wire| {
            BTreeSet::from_iter(wire.needs.iter().filter_map(|need| node_of[need.wire]))
        };
        Ok(Self { needs: wires.iter().map(needs_of).collect(), wires, outputs })
    }

    /// Returns whether the outputs are the nodes that nothing needs, and so need not be listed.
    fn has_usual_outputs(&self) -> bool {
        let is_unneeded = self.needs.unlisted();
        let usual = (0..self.wires.len()).filter(|&node| is_unneeded[node]);
        self.outputs.is_empty() || usual.eq(self.outputs.iter().copied())
    }
}

/// Returns whether the notation can have `name` for a node.
fn is_legal_name(name: &str) -> bool {
    !name.is_empty()
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// Returns a different legal name for each of the `wires`, which is its own if that is legal. For
/// example, `a[0]` becomes `a_0_` and `22` becomes `n22`, or `n22_2` if that is taken.
fn legal_names(wires: &[&Wire]) -> Vec<String> {
    let own_names = wires.iter().map(|wire| &wire.name);
    let mut taken =
        FxHashSet::from_iter(own_names.clone().filter(|name| is_legal_name(name)).cloned());
    // How many names have been tried for each stem.
    let mut tries: FxHashMap<String, usize> = FxHashMap::default();
    let mut names = Vec::with_capacity(wires.len());
    for own in own_names {
        if is_legal_name(own) {
            names.push(own.clone());
            continue;
        }
        let mut stem = own.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if !is_legal_name(&stem) {
            stem.insert(0, 'n');
        }
        let count = tries.entry(stem.clone()).or_default();
        loop {
            *count += 1;
            let name = if *count == 1 { stem.clone() } else { format!("{stem}_{count}") };
            if taken.insert(name.clone()) {
                names.push(name);
                break;
            }
        }
    }
    names
}

fn declaration_too_long(wire: &Wire) -> Diagnostic {
    let name = quoted(&wire.name);
    let limit = STATEMENT_BYTES >> 10;
    let message = text!(
        "the name of a node and those of its needs can take at most {limit} KiB, and for {name} they take more",
        "一つの頂点とそれが必要とする頂点の名前は合わせて {limit} KiB までですが、{name} はそれを超えています"
    );
    Diagnostic::new(Code::STATEMENT_SIZE, wire.span, message)
}

fn record_too_long() -> Diagnostic {
    let limit = RECORD_BYTES >> 20;
    let message = text!(
        "the record of this graph would be longer than the limit of {limit} MiB",
        "このグラフの棋譜は上限の {limit} MiB を超えます"
    );
    let help = text!("shorter names may make it fit", "名前を短くすれば収まるかもしれません");
    Diagnostic::new(Code::RECORD_SIZE, Span::default(), message).help(help)
}
