//! The picture of a graph whose nodes hold pebbles.

use std::sync::Arc;

use crate::syntax::Name;

/// A directed graph, in which a node needs those whose edges lead to it, as a gate needs its
/// inputs. Of a large graph, only a part is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Network {
    /// The names of all the nodes, shown or not.
    pub(crate) names: Arc<[Name]>,
    /// The nodes that are shown. Each comes after all that it needs.
    pub(crate) shown: Vec<Vertex>,
    /// The index in `shown` of the node that the last move changed.
    pub(crate) changed: Option<usize>,
}

/// A node as it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Vertex {
    pub(crate) name: Name,
    pub(crate) holds: Holding,
    /// Whether the node is one of the graph's outputs, which the player must pebble.
    pub(crate) is_output: bool,
    /// The index in [`Network::shown`] of each node that this one needs, and that is shown.
    pub(crate) needs: Vec<usize>,
}

/// What a node or a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Holding {
    Nothing,
    Pebble,
    /// What a pebble leaves behind when it is measured.
    Ghost,
}

impl Network {
    /// Returns each vertex's layer, counted from 0 at the bottom. A vertex stands just above the
    /// highest that it needs. One that needs nothing stands just below the lowest that needs it, which
    /// keeps its edges short.
    pub(super) fn layers(&self) -> Vec<usize> {
        let mut layers: Vec<usize> = Vec::new();
        let mut lowest_user = vec![usize::MAX; self.shown.len()];
        for vertex in &self.shown {
            let layer = vertex.needs.iter().map(|&need| layers[need] + 1).max().unwrap_or(0);
            for &need in &vertex.needs {
                lowest_user[need] = lowest_user[need].min(layer);
            }
            layers.push(layer);
        }
        for (index, vertex) in self.shown.iter().enumerate() {
            if vertex.needs.is_empty() && lowest_user[index] != usize::MAX {
                layers[index] = lowest_user[index] - 1;
            }
        }
        layers
    }
}
