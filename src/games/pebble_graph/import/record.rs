//! Writes a netlist as a record. What would pass one of the limits of a record is refused here, at
//! its place in the imported file, so that whatever is written can be read.
//!
//! For example, the gates `t = AND(a, b)` and `9 = OR(t, a)` on the inputs a and b become `node t`
//! and `node n9(t)`. Inputs take no pebble, so they are left out. With functions, the record has
//! `inputs [a, b]`, `node t = a & b` and `node n9 = t | a`.

use std::collections::BTreeSet;

use super::super::circuit::Network;
use super::super::dialect::DIALECT;
use super::super::graph::{AdjacencyLists, MOST_NODES};
use super::super::messages::too_many_nodes;
use super::names::legal_names;
use super::netlist::{Netlist, Wire, WireKind};
use crate::syntax::{Formula, Name};
use crate::text::limits::{RECORD_BYTES, STATEMENT_BYTES};
use crate::text::{Code, Diagnostic, Span, joined, printable, quoted, text};

/// Returns the record of the graph of `netlist`, with no functions.
pub(super) fn of_graph(netlist: &Netlist) -> Result<String, Diagnostic> {
    let graph = ImportedGraph::new(netlist)?;
    let names = legal_names(&Vec::from_iter(graph.wires.iter().map(|wire| &*wire.name)));
    let mut record = format!("game {}\n", DIALECT.name);
    for (node, wire) in graph.wires.iter().enumerate() {
        let needs = joined(graph.needs.of(node).map(|need| &names[need]), ", ");
        let needs = if needs.is_empty() { needs } else { format!("({needs})") };
        record += &declaration(&names[node], &needs, &wire.name, wire.span)?;
    }
    if !graph.has_usual_outputs() {
        let outputs = joined(graph.outputs.iter().map(|&node| &names[node]), ", ");
        record += &format!("outputs [{outputs}]\n");
    }
    within_limit(record)
}

/// Returns the record of `network`, with its inputs and functions. `names` has a legal name for each
/// wire, and `settings` go on the `game` line.
pub(crate) fn of_network(
    network: &Network,
    names: &[Name],
    settings: &str,
) -> Result<String, Diagnostic> {
    let spelled = |formula: &Formula<usize>| {
        formula.substituted(&mut |&wire| Formula::Variable(&names[wire])).to_string()
    };
    let (input_names, node_names) = names.split_at(network.inputs.len());
    let mut record = format!("game {}{settings}\n", DIALECT.name);
    if !input_names.is_empty() {
        record += &list("inputs", joined(input_names, ", "), joined(&network.inputs, ", "));
    }
    for (name, gate) in node_names.iter().zip(&network.gates) {
        let function = format!(" = {}", spelled(&gate.formula));
        record += &declaration(name, &function, &gate.name, Span::default())?;
    }
    let outputs = joined(network.outputs.iter().map(|output| spelled(&output.formula)), ", ");
    let own_names = joined(network.outputs.iter().map(|output| &output.name), ", ");
    record += &list("outputs", outputs, own_names);
    within_limit(record)
}

/// Returns the line that declares the node `name`, with the `rest` of its statement. If the file has
/// another name for it, at `span`, then that is kept in a comment.
fn declaration(name: &Name, rest: &str, own_name: &str, span: Span) -> Result<String, Diagnostic> {
    let statement = format!("node {name}{rest}");
    if statement.len() > STATEMENT_BYTES {
        return Err(declaration_too_long(own_name, span));
    }
    Ok(line(statement, (name.as_str() != own_name).then_some(own_name)))
}

/// Returns the line of a list's setting, with the file's own names in a comment if they differ.
fn list(key: &str, entries: String, own_names: String) -> String {
    line(format!("{key} [{entries}]"), (entries != own_names).then_some(&own_names))
}

fn line(statement: String, comment: Option<&str>) -> String {
    match comment {
        Some(comment) => {
            format!("{}\n", format!("{statement}  # {}", printable(comment)).trim_end())
        }
        None => statement + "\n",
    }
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

fn declaration_too_long(name: &str, span: Span) -> Diagnostic {
    let name = quoted(name);
    let limit = STATEMENT_BYTES >> 10;
    let message = text!(
        "a record's statement can take at most {limit} KiB, and that of the node {name} would take more",
        "棋譜の一つの文は {limit} KiB までですが、頂点 {name} の文はそれを超えます"
    );
    Diagnostic::new(Code::STATEMENT_SIZE, span, message)
}

/// Refuses a `record` that is too long to be read back.
pub(crate) fn within_limit(record: String) -> Result<String, Diagnostic> {
    if record.len() <= RECORD_BYTES {
        return Ok(record);
    }
    let limit = RECORD_BYTES >> 20;
    let message = text!(
        "the record of this graph would be longer than the limit of {limit} MiB",
        "このグラフの棋譜は上限の {limit} MiB を超えます"
    );
    let help = text!("shorter names may make it fit", "名前を短くすれば収まるかもしれません");
    Err(Diagnostic::new(Code::RECORD_SIZE, Span::default(), message).help(help))
}
