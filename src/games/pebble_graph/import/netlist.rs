//! Named wires in any order, and the record that they make.

use std::collections::BTreeSet;
use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::dialect::DIALECT;
use super::super::graph::Lists;
use crate::text::{Code, Diagnostic, Kind, Span, joined, printable, quoted, text};

const LOOSE_OUTPUT: Code = Code::new(Kind::Notice, "notice::loose-output");

#[derive(Default)]
pub(super) struct Netlist {
    pub(super) wires: Vec<Wire>,
    numbers: FxHashMap<String, usize>,
    /// The wires in the order of their definitions, if the file has such.
    defined: Vec<usize>,
    pub(super) outputs: Vec<usize>,
}

pub(super) struct Wire {
    name: String,
    /// Where it is defined, or else first named.
    place: Span,
    /// `None` until it is defined.
    pub(super) role: Option<Role>,
    pub(super) needs: Vec<(usize, Span)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// An input or a constant, which is always there.
    Given,
    /// It stands for its one need.
    Alias,
    Node,
}

fn is_name(text: &str) -> bool {
    !text.starts_with(|c: char| c.is_ascii_digit())
        && !text.is_empty()
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

impl Netlist {
    /// The number of the wire with this name, which is added if it is new.
    pub(super) fn wire(&mut self, name: &str, place: Span) -> usize {
        *self.numbers.entry(name.to_owned()).or_insert_with(|| {
            self.wires.push(Wire { name: name.to_owned(), place, role: None, needs: Vec::new() });
            self.wires.len() - 1
        })
    }

    pub(super) fn define(
        &mut self,
        number: usize,
        place: Span,
        role: Role,
        needs: Vec<(usize, Span)>,
    ) -> Result<(), Diagnostic> {
        let wire = &mut self.wires[number];
        if wire.role.is_some() {
            let name = quoted(&wire.name);
            let error = Diagnostic::new(
                Code::REPEATED_NAME,
                place,
                text!("{name} is defined twice", "{name} が二度定義されています"),
            );
            return Err(error.related(wire.place, text!("first here", "最初の定義はここです")));
        }
        (wire.place, wire.role, wire.needs) = (place, Some(role), needs);
        self.defined.push(number);
        Ok(())
    }

    /// Synthesis can leave outputs that nothing drives or uses. They need no pebble, unless there
    /// is no other.
    pub(super) fn drop_loose_outputs(&mut self) -> Vec<Diagnostic> {
        let used =
            FxHashSet::from_iter(self.wires.iter().flat_map(|wire| &wire.needs).map(|need| need.0));
        let has_other = self.outputs.iter().any(|&output| self.wires[output].role.is_some());
        let mut warnings = Vec::new();
        for (_, wire) in self
            .wires
            .iter_mut()
            .enumerate()
            .filter(|(number, wire)| has_other && wire.role.is_none() && !used.contains(number))
        {
            let name = quoted(&wire.name);
            let message = text!(
                "nothing defines the output {name}, so it is left out",
                "出力 {name} は定義されていないので、省きます"
            );
            warnings.push(Diagnostic::new(LOOSE_OUTPUT, wire.place, message));
            wire.role = Some(Role::Given);
        }
        warnings
    }

    /// The wires, each after all that it needs, and otherwise as the file has them.
    fn order(&self) -> Result<Vec<usize>, Diagnostic> {
        if let Some(Wire { name, place, .. }) = self.wires.iter().find(|wire| wire.role.is_none()) {
            let name = quoted(name);
            return Err(Diagnostic::new(
                Code::UNKNOWN_NAME,
                *place,
                text!("nothing defines the wire {name}", "信号 {name} が定義されていません"),
            ));
        }
        let needs =
            Lists::from_iter(self.wires.iter().map(|wire| wire.needs.iter().map(|need| need.0)));
        let (mut is_new, mut is_ready) = (vec![true; needs.len()], vec![false; needs.len()]);
        let order = needs.postorder(self.defined.iter().copied().chain(0..needs.len()), |wire| {
            std::mem::take(&mut is_new[wire])
        });
        for &wire in &order {
            if let Some(&(need, place)) =
                self.wires[wire].needs.iter().find(|need| !is_ready[need.0])
            {
                let [name, need] = [wire, need].map(|wire| quoted(&self.wires[wire].name));
                let message = text!(
                    "this closes a cycle: {name} needs {need}, which depends on {name}",
                    "ここで循環します。{name} は {need} を必要とし、{need} は {name} に依存しています"
                );
                return Err(Diagnostic::new(Code::MISPLACED, place, message));
            }
            is_ready[wire] = true;
        }
        Ok(order)
    }

    /// A name of the notation for each of these wires: its own, if that is one.
    fn names(&self, nodes: &[usize]) -> Vec<String> {
        let own = nodes.iter().map(|&wire| &self.wires[wire].name);
        let (mut taken, mut counts) = (
            FxHashSet::from_iter(own.clone().filter(|name| is_name(name)).cloned()),
            FxHashMap::default(),
        );
        let name = |name: &String| {
            if is_name(name) {
                return name.clone();
            }
            let stem = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let stem = if is_name(&stem) { stem } else { format!("n{stem}") };
            let count = counts.entry(stem.clone()).or_insert(0);
            loop {
                *count += 1;
                let name = if *count == 1 { stem.clone() } else { format!("{stem}_{count}") };
                if taken.insert(name.clone()) {
                    return name;
                }
            }
        };
        own.map(name).collect()
    }

    /// A node that had to be renamed has its own name in a comment.
    pub(super) fn record(&self) -> Result<String, Diagnostic> {
        let (mut stands_for, mut nodes) = (vec![None; self.wires.len()], Vec::new());
        for wire in self.order()? {
            match self.wires[wire].role {
                Some(Role::Alias) => stands_for[wire] = stands_for[self.wires[wire].needs[0].0],
                Some(Role::Node) => {
                    stands_for[wire] = Some(nodes.len());
                    nodes.push(wire);
                }
                Some(Role::Given) | None => {}
            }
        }
        let as_nodes = |wires: &mut dyn Iterator<Item = usize>| {
            BTreeSet::from_iter(wires.filter_map(|wire| stands_for[wire]))
        };
        let needs = Lists::from_iter(
            nodes
                .iter()
                .map(|&wire| as_nodes(&mut self.wires[wire].needs.iter().map(|need| need.0))),
        );
        let (names, outputs) = (self.names(&nodes), as_nodes(&mut self.outputs.iter().copied()));
        if nodes.is_empty() || (outputs.is_empty() && !self.outputs.is_empty()) {
            let message = text!("there is no node to pebble here", "石を置く頂点がありません");
            let help = text!(
                "in a netlist, only a gate with several inputs is a node",
                "ネットリストで頂点になるのは、入力が複数のゲートだけです"
            );
            return Err(Diagnostic::new(Code::NO_RECORD, Span::default(), message).help(help));
        }
        let mut text = format!("game {}\n", DIALECT.name);
        for (node, name) in names.iter().enumerate() {
            let (listed, own) = (
                joined(needs.of(node).map(|need| &names[need]), ", "),
                &self.wires[nodes[node]].name,
            );
            let listed = if listed.is_empty() { listed } else { format!("({listed})") };
            let comment =
                if own == name { String::new() } else { format!("  # {}", printable(own)) };
            let _ = writeln!(text, "node {name}{listed}{}", comment.trim_end());
        }
        let usual = needs
            .unlisted()
            .into_iter()
            .enumerate()
            .filter_map(|(node, is_unlisted)| is_unlisted.then_some(node));
        if !outputs.is_empty() && !usual.eq(outputs.iter().copied()) {
            let _ = writeln!(
                text,
                "outputs [{}]",
                joined(outputs.iter().map(|&node| &names[node]), ", ")
            );
        }
        Ok(text)
    }
}
