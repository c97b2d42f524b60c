//! Draws a position as its nodes and edges, and says what tapping a node means.

use std::collections::{BTreeSet, VecDeque};

use super::rules::{GraphMove, NodeChange, PebbleGraph};
use crate::draw::{Change, Holding, Network, Picture, Vertex};
use crate::model::{Content, Facts, Pictures};
use crate::syntax::Place;

/// The most nodes that a picture shows.
const MOST_SHOWN: usize = 200;

impl Pictures for PebbleGraph {
    fn picture(&self, changes: &[NodeChange]) -> Picture {
        Picture::Network(self.network(changes.last().map(|change| change.node)))
    }

    /// Gives the moves that a tap in the playground could mean. On a pebble it could be either `-c`
    /// or `~c`, so both are given.
    fn tapped(&self, places: &[Place]) -> Vec<GraphMove> {
        let [place @ Place::Name(node)] = places else { return Vec::new() };
        let move_to = |to| GraphMove { node: node.clone(), to };
        match self.content(place) {
            Some(Content::Stone(_)) => vec![move_to(Holding::Nothing), move_to(Holding::Ghost)],
            _ => vec![move_to(Holding::Pebble)],
        }
    }

    /// Gives what a move adds to the chart of the nodes over time, which counts them from 1.
    fn trace(change: &NodeChange) -> Option<Change> {
        Some(Change {
            cell: change.node as u64 + 1,
            pebbles: change.gain(Holding::Pebble),
            ghosts: change.gain(Holding::Ghost),
        })
    }
}

impl PebbleGraph {
    /// Returns the picture, with the node that has just `changed` marked.
    fn network(&self, changed: Option<usize>) -> Network {
        let graph = &self.graph;
        let shown = self.shown_nodes(changed.unwrap_or(0));
        // The picture knows a node by its index in `shown`, and has no edge to a node that is left
        // out.
        let place_of = |node: usize| shown.binary_search(&node).ok();
        let vertex = |&node: &usize| Vertex {
            name: graph.names[node].clone(),
            holds: self.nodes[node],
            is_output: graph.is_output[node],
            needs: graph.needs.of(node).filter_map(place_of).collect(),
        };
        Network {
            names: graph.names.clone(),
            shown: shown.iter().map(vertex).collect(),
            changed: changed.and_then(place_of),
        }
    }

    /// Returns the nodes to show, in ascending order: all of a small graph, and of a large one
    /// those that are fewest edges away from `centre`.
    fn shown_nodes(&self, centre: usize) -> Vec<usize> {
        let graph = &self.graph;
        if graph.len() <= MOST_SHOWN {
            return Vec::from_iter(0..graph.len());
        }
        let mut shown = BTreeSet::from([centre]);
        let mut queue = VecDeque::from([centre]);
        while let Some(node) = queue.pop_front() {
            for neighbour in graph.needs.of(node).chain(graph.users().of(node)) {
                if shown.len() == MOST_SHOWN {
                    break;
                }
                if shown.insert(neighbour) {
                    queue.push_back(neighbour);
                }
            }
        }
        Vec::from_iter(shown)
    }
}
