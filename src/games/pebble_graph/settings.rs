//! Makes the starting position from a record's settings.
//!
//! The graph is either one of a family, as in `graph tree 3`, or declared node by node, which
//! `declarations` reads. `Settings::accept` reports an error and gives `None`, so that the other
//! settings can still be checked.

use std::sync::Arc;

use super::declarations::{Declarations, listed_inputs};
use super::dialect::{GHOSTS, GRAPH, INPUTS, NODE, OUTPUTS, PEBBLES};
use super::graph::{Graph, GraphFamily};
use super::messages::too_many_nodes;
use super::rules::PebbleGraph;
use crate::model::Settings;
use crate::syntax::{Literal, Name, Setting};
use crate::text::{Code, Diagnostic, Spanned, text};

/// Returns the empty board, or `None` if the settings are wrong, which is then reported to them.
pub(super) fn set_up(settings: &mut Settings<'_>) -> Option<PebbleGraph> {
    let supply = settings.accept(settings.count(&PEBBLES));
    let ghosts = settings.accept(settings.count(&GHOSTS));
    let inputs = settings.accept(listed_inputs(settings.get(&INPUTS)))?;
    let declarations = match (settings.get(&GRAPH), settings.get(&NODE)) {
        (Some(family), Some(node)) => settings.accept(Err(both_given(family, node)))?,
        (Some(family), None) => {
            let graph = settings.accept(graph_of_family(settings, family))?;
            settings.accept(Declarations::of_family(inputs, graph))?
        }
        (None, Some(_)) => {
            let is_node = |setting: &&Setting| setting.key.name == NODE.name;
            let nodes = Vec::from_iter(settings.all.iter().filter(is_node));
            let read = Declarations::read(inputs, &nodes);
            // A missing name may have been in text that could not be read, which has been reported.
            if settings.damaged { read.ok()? } else { settings.accept(read)? }
        }
        (None, None) if settings.get(&INPUTS).is_some() => settings.missing(&NODE)?,
        (None, None) => settings.missing(&GRAPH)?,
    };
    let graph = settings.accept(declarations.graph(settings.get(&OUTPUTS)))?;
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
