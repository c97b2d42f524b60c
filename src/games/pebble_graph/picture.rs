use std::collections::BTreeSet;

use super::PebbleGraph;
use crate::draw::{Network, Vertex};

/// The most nodes that a picture shows.
const SHOWN: usize = 200;

impl PebbleGraph {
    /// A large graph shows the nodes that are fewest lines away from the one that `changed`.
    pub(super) fn network(&self, changed: Option<usize>) -> Network {
        let graph = &self.graph;
        let mut near = if graph.len() <= SHOWN {
            Vec::from_iter(0..graph.len())
        } else {
            vec![changed.unwrap_or(0)]
        };
        let (mut shown, mut next) = (BTreeSet::from_iter(near.clone()), 0);
        while let Some(&node) = near.get(next).filter(|_| near.len() < SHOWN.min(graph.len())) {
            let room = SHOWN - near.len();
            let joined = graph.needs.of(node).chain(graph.users().of(node));
            near.extend(joined.filter(|&other| shown.insert(other)).take(room));
            next += 1;
        }
        near.sort_unstable();
        let place = |node: usize| near.binary_search(&node).ok();
        let vertex = |&node: &usize| Vertex {
            name: graph.names[node],
            holds: self.nodes[node],
            is_output: graph.is_output[node],
            needs: graph.needs.of(node).filter_map(place).collect(),
        };
        Network {
            names: graph.names.clone(),
            shown: near.iter().map(vertex).collect(),
            changed: changed.and_then(place),
        }
    }
}
