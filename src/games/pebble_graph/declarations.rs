//! Reads the settings that name things: `inputs`, each `node`, and `outputs`.
//!
//! After `node c(a, b)`, c *needs* the nodes a and b. After `node c = a & !b`, it has a *function*,
//! and needs the nodes that this names. An input is no node, and is never needed.

use rustc_hash::FxHashMap;

use super::circuit::{Logic, NamedFormula, Network};
use super::graph::{Graph, MOST_NODES};
use super::messages::{no_such_node, too_many_nodes};
use crate::syntax::{Formula, Literal, Name, Setting, WrittenFormula};
use crate::text::{Code, Diagnostic, Spanned, quoted, text};

/// A record's inputs and nodes. Together they are its *wires*, numbered with the inputs first.
pub(super) struct Declarations<'a> {
    inputs: Inputs<'a>,
    /// The nodes, with the usual outputs.
    graph: Graph,
    /// The function of each node that has one.
    functions: Vec<Formula<usize>>,
}

/// The names that the setting `inputs` lists, all different.
#[derive(Default)]
pub(super) struct Inputs<'a> {
    names: &'a [Spanned<Name>],
    numbers: FxHashMap<&'a Name, usize>,
}

/// Reads the `setting` of the inputs, if there is one.
pub(super) fn listed_inputs(setting: Option<&Setting>) -> Result<Inputs<'_>, Diagnostic> {
    let Some(Spanned { value, span }) = setting.map(|setting| &setting.values[0]) else {
        return Ok(Inputs::default());
    };
    let names = match value {
        Literal::List(list) if list.is_only(&list.names) => &list.names[..],
        _ => {
            let message = text!("`inputs` lists names", "`inputs` には名前を並べます");
            return Err(Diagnostic::new(Code::BAD_SETTING, *span, message));
        }
    };
    let mut numbers = FxHashMap::default();
    for (number, name) in names.iter().enumerate() {
        if let Some(earlier) = numbers.insert(&name.value, number) {
            return Err(already_an_input(name, &names[earlier]));
        }
    }
    Ok(Inputs { names, numbers })
}

fn already_an_input(
    Spanned { value: name, span }: &Spanned<Name>,
    input: &Spanned<Name>,
) -> Diagnostic {
    let message =
        text!("`{name}` is already the name of an input", "`{name}` はすでに入力の名前です");
    Diagnostic::new(Code::REPEATED_NAME, *span, message)
        .related(input.span, text!("it is listed here", "入力としてここにあります"))
}

impl<'a> Declarations<'a> {
    /// Takes the `graph` of a family, whose nodes have no functions.
    pub(super) fn of_family(inputs: Inputs<'a>, graph: Graph) -> Result<Self, Diagnostic> {
        if let Some(Spanned { value: name, span }) =
            inputs.names.iter().find(|input| graph.number(&input.value).is_some())
        {
            let message =
                text!("`{name}` is already the name of a node", "`{name}` はすでに頂点の名前です");
            return Err(Diagnostic::new(Code::REPEATED_NAME, *span, message));
        }
        Ok(Self { inputs, graph, functions: Vec::new() })
    }

    /// Reads the `node` settings. A node can need only earlier ones, which keeps the graph free of
    /// cycles.
    pub(super) fn read(inputs: Inputs<'a>, nodes: &[&Setting]) -> Result<Self, Diagnostic> {
        if let Some(extra) = nodes.get(MOST_NODES as usize) {
            return Err(too_many_nodes(extra.span()));
        }
        let names = Vec::from_iter(nodes.iter().map(|node| name_in(&node.values[0]).value));
        let numbers: FxHashMap<&Name, usize> = names.iter().zip(0..).collect();
        let mut functions = Vec::new();
        let needs_of = |(node, setting): (usize, &&Setting)| {
            let mut needs = Vec::new();
            let mut wire_named = |mention: &Spanned<Name>| {
                if let Some(&input) = inputs.numbers.get(&mention.value) {
                    return Ok(Formula::Variable(input));
                }
                let Some(&need) = numbers.get(&mention.value) else {
                    return Err(inputs.unknown(mention, &names[..node]));
                };
                if need >= node {
                    return Err(declared_too_late(mention, nodes[need]));
                }
                needs.push(need);
                Ok(Formula::Variable(inputs.names.len() + need))
            };
            for value in &setting.values[1..] {
                match &value.value {
                    Literal::Formula(formula) => {
                        functions.push(formula.try_substituted(&mut wire_named)?);
                    }
                    _ => _ = wire_named(&name_in(value))?,
                }
            }
            if let Some(&input) = inputs.numbers.get(&names[node]) {
                return Err(already_an_input(&name_in(&setting.values[0]), &inputs.names[input]));
            }
            needs.sort_unstable();
            needs.dedup();
            Ok(needs)
        };
        let needs = nodes.iter().enumerate().map(needs_of).collect::<Result<_, _>>()?;
        Ok(Self { inputs, graph: Graph::new(names, needs), functions })
    }

    /// Makes the graph, with the outputs of this `setting` or else the usual ones. If every node has a
    /// function, the graph is a circuit.
    pub(super) fn graph(self, setting: Option<&Setting>) -> Result<Graph, Diagnostic> {
        let first_node = self.inputs.names.len();
        let outputs = match setting.map(|setting| &setting.values[0].value) {
            Some(Literal::Formulas(listed)) => {
                listed.iter().map(|output| self.resolved(output)).collect::<Result<_, _>>()?
            }
            _ => {
                let usual = (0..self.graph.len()).filter(|&node| self.graph.is_output[node]);
                Vec::from_iter(usual.map(|node| Formula::Variable(first_node + node)))
            }
        };
        let mut is_output = vec![false; self.graph.len()];
        for &wire in outputs.iter().flat_map(Formula::variables) {
            if wire >= first_node {
                is_output[wire - first_node] = true;
            }
        }
        if let Some(setting) = setting
            && !is_output.contains(&true)
        {
            let message = text!(
                "`outputs` lists one or more nodes by name",
                "`outputs` には頂点の名前を一つ以上書きます"
            );
            return Err(Diagnostic::new(Code::BAD_SETTING, setting.span(), message));
        }

        let mut graph = self.graph.with_outputs(is_output);
        graph.inputs = self.inputs.names.iter().map(|input| input.value.clone()).collect();
        if self.functions.len() == graph.len() {
            graph.logic = Some(Logic::new(network_of(&graph, self.functions, outputs)));
        }
        Ok(graph)
    }

    /// Returns an `output` with the number of its wire for its name.
    fn resolved(&self, output: &WrittenFormula) -> Result<Formula<usize>, Diagnostic> {
        output.try_substituted(&mut |name| {
            let node = self.graph.number(&name.value).map(|node| self.inputs.names.len() + node);
            match node.or(self.inputs.numbers.get(&name.value).copied()) {
                Some(wire) => Ok(Formula::Variable(wire)),
                None => Err(self.inputs.unknown(name, &self.graph.names)),
            }
        })
    }
}

impl Inputs<'_> {
    /// Returns the error for a `name` that is none of these inputs, and none of the `nodes`.
    fn unknown(&self, name: &Spanned<Name>, nodes: &[Name]) -> Diagnostic {
        let inputs = self.names.iter().map(|input| input.value.clone());
        let known = Vec::from_iter(inputs.chain(nodes.iter().cloned()));
        let mut error = no_such_node(Code::UNKNOWN_NAME, &name.value, name.span, &known);
        if !self.names.is_empty() {
            let name = quoted(name.value.as_str());
            error.message = text!(
                "there is no input or node called {name}",
                "{name} という入力や頂点はありません"
            );
        }
        error
    }
}

/// Returns the network in which the nodes of `graph` have these `functions`. Each of the `outputs`
/// is named by its own spelling.
fn network_of(
    graph: &Graph,
    functions: Vec<Formula<usize>>,
    outputs: Vec<Formula<usize>>,
) -> Network {
    let gate = |(name, formula): (&Name, _)| NamedFormula { name: name.to_string(), formula };
    let mut network = Network {
        inputs: graph.inputs.iter().map(Name::to_string).collect(),
        gates: graph.names.iter().zip(functions).map(gate).collect(),
        outputs: Vec::new(),
    };
    for formula in outputs {
        network.outputs.push(NamedFormula { name: network.spelled(&formula), formula });
    }
    network
}

fn declared_too_late(
    Spanned { value: name, span }: &Spanned<Name>,
    declaration: &Setting,
) -> Diagnostic {
    let message = text!(
        "`{name}` must be declared before a node can need it",
        "`{name}` は、それを必要とする頂点より前に宣言してください"
    );
    Diagnostic::new(Code::UNKNOWN_NAME, *span, message)
        .related(declaration.values[0].span, text!("it is declared here", "宣言はここです"))
}

/// Returns the name that a value of a `node` setting is, if it is no formula.
fn name_in(value: &Spanned<Literal>) -> Spanned<Name> {
    match &value.value {
        Literal::Name(name) => Spanned { value: name.clone(), span: value.span },
        _ => unreachable!("the grammar gives a node only names and a formula"),
    }
}
