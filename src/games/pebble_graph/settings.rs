//! A record's settings to a starting position.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::dialect::{GHOSTS, GRAPH, NODE, OUTPUTS, PEBBLES};
use super::graph::{Graph, MOST_NODES, family, levels};
use super::messages::no_such_node;
use super::rules::PebbleGraph;
use crate::model::Settings;
use crate::syntax::{Literal, Name, Setting};
use crate::text::{Code, Diagnostic, Span, Spanned, Text, text};

pub(super) fn set_up(settings: &mut Settings<'_>) -> Option<PebbleGraph> {
    let (pebbles, ghosts) =
        (settings.accept(settings.count(&PEBBLES)), settings.accept(settings.count(&GHOSTS)));
    let graph = match (settings.get(&GRAPH), settings.get(&NODE)) {
        (Some(graph), Some(node)) => {
            let message = text!(
                "a game has `graph` or nodes of its own, not both",
                "`graph` と `node` は同時に指定できません"
            );
            let error = bad(graph.span().max(node.span()), message);
            settings.accept(Err(error.related(
                graph.span().min(node.span()),
                text!("the other is here", "もう一方はここです"),
            )))
        }
        (Some(graph), None) => {
            settings.accept(settings.choice(&GRAPH).and_then(|family| of_family(family, graph)))
        }
        (None, Some(_)) => declared(settings),
        (None, None) => settings.missing(&GRAPH),
    };
    let graph = match settings.get(&OUTPUTS) {
        Some(outputs) => settings.accept(with_outputs(graph?, &outputs.values[0]))?,
        None => graph?,
    };
    Some(PebbleGraph::new(Arc::new(graph), pebbles?, ghosts?.unwrap_or(0)))
}

fn bad(span: Span, message: Text) -> Diagnostic {
    Diagnostic::new(Code::BAD_SETTING, span, message)
}

fn too_many(span: Span) -> Diagnostic {
    let message = text!(
        "a graph can have at most {MOST_NODES} nodes",
        "グラフの頂点は {MOST_NODES} 個までです"
    );
    Diagnostic::new(Code::LARGE_SETTING, span, message)
}

fn of_family(name: &str, setting: &Setting) -> Result<Graph, Diagnostic> {
    let [_, Spanned { value: Literal::Number(size @ 1..), .. }] = setting.values[..] else {
        return Err(bad(
            setting.span(),
            text!("a graph needs at least one node", "グラフには頂点が一つ以上必要です"),
        ));
    };
    let add = |nodes: u64, level| Some(nodes + level).filter(|&nodes| nodes <= MOST_NODES);
    let nodes = levels(name, size).try_fold(0, add).ok_or_else(|| too_many(setting.span()))?;
    Ok(Graph::new(
        (1..=nodes).map(|number| Name::new(&format!("v{number}"))).collect(),
        family(name, size),
    ))
}

fn declared(settings: &mut Settings<'_>) -> Option<Graph> {
    let named = |value: &Spanned<Literal>| match value.value {
        Literal::Name(name) => (name, value.span),
        _ => unreachable!("the grammar gives a node only names"),
    };
    let nodes = Vec::from_iter(settings.all.iter().filter(|setting| setting.key.name == NODE.name));
    if let Some(extra) = nodes.get(MOST_NODES as usize) {
        return settings.accept(Err(too_many(extra.span())));
    }
    let names = Vec::from_iter(nodes.iter().map(|node| named(&node.values[0]).0));
    let numbers = FxHashMap::from_iter(names.iter().copied().zip(0..));
    let needs = |(node, own): (&&Setting, usize)| {
        let number = |(name, span): (Name, Span)| match numbers.get(&name) {
            Some(&need) if need < own => Ok(need),
            Some(&need) => {
                let message = text!(
                    "`{name}` must be declared before a node can need it",
                    "`{name}` は、それを必要とする頂点より前に宣言してください"
                );
                let error = Diagnostic::new(Code::UNKNOWN_NAME, span, message);
                Err(error.related(
                    nodes[need].values[0].span,
                    text!("it is declared here", "宣言はここです"),
                ))
            }
            None => Err(no_such_node(Code::UNKNOWN_NAME, name, span, &names)),
        };
        let mut needs =
            node.values[1..].iter().map(named).map(number).collect::<Result<Vec<_>, _>>()?;
        needs.sort_unstable();
        needs.dedup();
        Ok(needs)
    };
    // A node may have been in the text that could not be read, which has been reported.
    let needs = nodes.iter().zip(0..).map(needs).collect::<Result<_, _>>();
    let needs = if settings.damaged { needs.ok() } else { settings.accept(needs) };
    Some(Graph::new(names, needs?))
}

fn with_outputs(graph: Graph, outputs: &Spanned<Literal>) -> Result<Graph, Diagnostic> {
    let list = match &outputs.value {
        Literal::List(list) if list.is_only(&list.names) && !list.names.is_empty() => list,
        _ => {
            return Err(bad(
                outputs.span,
                text!(
                    "`outputs` lists one or more nodes by name",
                    "`outputs` には頂点の名前を一つ以上書きます"
                ),
            ));
        }
    };
    let mut is_output = vec![false; graph.len()];
    for &Spanned { value: name, span } in &list.names {
        let node = graph
            .number(name)
            .ok_or_else(|| no_such_node(Code::UNKNOWN_NAME, name, span, &graph.names))?;
        is_output[node] = true;
    }
    Ok(graph.with_outputs(is_output))
}
