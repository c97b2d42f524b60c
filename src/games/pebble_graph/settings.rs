//! Makes the starting position from a record's settings.
//!
//! The graph is either one of a family, as in `graph tree 3`, or declared node by node, as in
//! `node a node b node c(a, b)`, where c *needs* a and b. `Settings::accept` reports an error and
//! gives `None`, so that the other settings can still be checked.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::dialect::{GHOSTS, GRAPH, NODE, OUTPUTS, PEBBLES};
use super::graph::{AdjacencyLists, Graph, GraphFamily, MOST_NODES};
use super::messages::{no_such_node, too_many_nodes};
use super::rules::PebbleGraph;
use crate::model::Settings;
use crate::syntax::{Literal, Name, Setting};
use crate::text::{Code, Diagnostic, Spanned, text};

/// Returns the empty board, or `None` if the settings are wrong, which is then reported to them.
pub(super) fn set_up(settings: &mut Settings<'_>) -> Option<PebbleGraph> {
    let supply = settings.accept(settings.count(&PEBBLES));
    let ghosts = settings.accept(settings.count(&GHOSTS));
    let mut graph = match (settings.get(&GRAPH), settings.get(&NODE)) {
        (Some(family), Some(node)) => settings.accept(Err(both_given(family, node)))?,
        (Some(family), None) => settings.accept(graph_of_family(settings, family))?,
        (None, Some(_)) => declared_graph(settings)?,
        (None, None) => settings.missing(&GRAPH)?,
    };
    if let Some(outputs) = settings.get(&OUTPUTS) {
        let is_output = settings.accept(listed_outputs(&graph, &outputs.values[0]))?;
        graph = graph.with_outputs(is_output);
    }
    Some(PebbleGraph::new(Arc::new(graph), supply?, ghosts?.unwrap_or(0)))
}

/// Returns the error for a record that has both `graph` and `node`, placed at the later of the two.
fn both_given(family: &Setting, node: &Setting) -> Diagnostic {
    let earlier = family.span().min(node.span());
    let later = family.span().max(node.span());
    let message = text!(
        "a game has `graph` or nodes of its own, not both",
        "`graph` と `node` は同時に指定できません"
    );
    Diagnostic::new(Code::BAD_SETTING, later, message)
        .related(earlier, text!("the other is here", "もう一方はここです"))
}

/// Builds the graph of a `setting` such as `graph tree 3`. Its nodes are named `v1`, `v2` and so
/// on.
fn graph_of_family(settings: &Settings<'_>, setting: &Setting) -> Result<Graph, Diagnostic> {
    let family = GraphFamily::named(settings.choice(&GRAPH)?);
    let [_, Spanned { value: Literal::Number(levels @ 1..), .. }] = setting.values[..] else {
        let message = text!("a graph needs at least one node", "グラフには頂点が一つ以上必要です");
        return Err(Diagnostic::new(Code::BAD_SETTING, setting.span(), message));
    };
    let Some(nodes) = family.node_count(levels) else {
        return Err(too_many_nodes(setting.span()));
    };
    let names = (1..=nodes).map(|number| Name::new(&format!("v{number}"))).collect();
    Ok(Graph::new(names, family.needs(levels)))
}

/// Builds the graph of the `node` settings.
fn declared_graph(settings: &mut Settings<'_>) -> Option<Graph> {
    let is_node = |setting: &&Setting| setting.key.name == NODE.name;
    let declarations = Vec::from_iter(settings.all.iter().filter(is_node));
    if let Some(extra) = declarations.get(MOST_NODES as usize) {
        return settings.accept(Err(too_many_nodes(extra.span())));
    }
    let names = Vec::from_iter(declarations.iter().map(|node| name_in(&node.values[0])));
    let needs = declared_needs(&declarations, &names);
    // A missing node may have been in the text that could not be read, which has been reported.
    let needs = if settings.damaged { needs.ok()? } else { settings.accept(needs)? };
    Some(Graph::new(names, needs))
}

/// Returns the needs that each of the `declarations` lists. `names` has the name that each
/// declares. A node can need only earlier ones, which keeps the graph free of cycles.
fn declared_needs(declarations: &[&Setting], names: &[Name]) -> Result<AdjacencyLists, Diagnostic> {
    let numbers: FxHashMap<&Name, usize> = names.iter().zip(0..).collect();
    let needs_of = |(node, declaration): (usize, &&Setting)| {
        let mut needs = Vec::new();
        for value in &declaration.values[1..] {
            let name = name_in(value);
            let Some(&need) = numbers.get(&name) else {
                return Err(no_such_node(Code::UNKNOWN_NAME, &name, value.span, names));
            };
            if need >= node {
                let message = text!(
                    "`{name}` must be declared before a node can need it",
                    "`{name}` は、それを必要とする頂点より前に宣言してください"
                );
                let declared_at = declarations[need].values[0].span;
                return Err(Diagnostic::new(Code::UNKNOWN_NAME, value.span, message)
                    .related(declared_at, text!("it is declared here", "宣言はここです")));
            }
            needs.push(need);
        }
        needs.sort_unstable();
        needs.dedup();
        Ok(needs)
    };
    declarations.iter().enumerate().map(needs_of).collect()
}

/// Returns the name that a value of a `node` setting is.
fn name_in(value: &Spanned<Literal>) -> Name {
    match &value.value {
        Literal::Name(name) => name.clone(),
        _ => unreachable!("the grammar gives a node only names"),
    }
}

/// Returns, for each node of `graph`, whether the list of `outputs` has it.
fn listed_outputs(graph: &Graph, outputs: &Spanned<Literal>) -> Result<Vec<bool>, Diagnostic> {
    let names = match &outputs.value {
        Literal::List(list) if list.is_only(&list.names) && !list.names.is_empty() => &list.names,
        _ => {
            let message = text!(
                "`outputs` lists one or more nodes by name",
                "`outputs` には頂点の名前を一つ以上書きます"
            );
            return Err(Diagnostic::new(Code::BAD_SETTING, outputs.span, message));
        }
    };
    let mut is_output = vec![false; graph.len()];
    for Spanned { value: name, span } in names {
        let Some(node) = graph.number(name) else {
            return Err(no_such_node(Code::UNKNOWN_NAME, name, *span, &graph.names));
        };
        is_output[node] = true;
    }
    Ok(is_output)
}
