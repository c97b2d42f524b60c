//! Lays out a graph in layers, after Sugiyama, Tagawa and Toda, "Methods for Visual Understanding of
//! Hierarchical System Structures". An edge that passes a layer gets a dummy node in it, and each
//! layer is then sorted by the barycentre method: a node goes to the mean of its neighbours.

use std::iter::repeat_n;

/// How often the sweep through the layers turns round. It is even, so that the last goes upward.
const REVERSALS: usize = 8;
/// The room between two neighbours in a layer.
const GAP: f64 = 12.0;

/// A node of the graph, or a dummy node that carries a node's edges past a layer.
pub(super) struct LayeredNode {
    /// The layer, counted from 0 at the bottom.
    pub(super) layer: usize,
    /// The position of the node's centre along its layer.
    pub(super) x: f64,
    pub(super) width: f64,
    /// The nodes below that this one is joined to. After [`arrange`] they are in the next layer.
    pub(super) below: Vec<usize>,
}

impl LayeredNode {
    pub(super) fn is_dummy(&self) -> bool {
        self.width == 0.0
    }
}

/// Adds the dummy nodes after the others, and gives every node its `x`. The left edge is at 0.
/// `network` calls this, with each node's layer and width already set.
pub(super) fn arrange(nodes: &mut Vec<LayeredNode>) {
    add_dummies(nodes);

    let layer_count = nodes.iter().map(|node| node.layer + 1).max().unwrap_or(0);
    let mut layers = vec![Vec::new(); layer_count];
    let mut above = vec![Vec::new(); nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        layers[node.layer].push(index);
        for &lower in &node.below {
            above[lower].push(index);
        }
    }
    let below: Vec<Vec<usize>> = nodes.iter().map(|node| node.below.clone()).collect();

    for layer in &layers {
        spread(layer, nodes);
    }
    for sweep in 0..=REVERSALS {
        // A sweep places each layer by the one that it has just left.
        let neighbours = if sweep % 2 == 0 { &below } else { &above };
        for layer in &mut layers {
            sort_by_barycentre(layer, neighbours, nodes);
            spread(layer, nodes);
        }
        layers.reverse();
    }

    let left = nodes.iter().map(|node| node.x - node.width / 2.0).fold(f64::MAX, f64::min);
    for node in nodes {
        node.x -= left;
    }
}

/// Makes every edge join neighbouring layers. All the edges that rise from one node share a chain
/// of dummy nodes, so a node that is needed everywhere costs one place a layer.
fn add_dummies(nodes: &mut Vec<LayeredNode>) {
    // A node's chain starts with the node itself, and has one member in each layer from there up.
    let mut chains: Vec<Vec<usize>> = (0..nodes.len()).map(|node| vec![node]).collect();
    for upper in 0..chains.len() {
        for edge in 0..nodes[upper].below.len() {
            let lower = nodes[upper].below[edge];
            let layers_spanned = nodes[upper].layer - nodes[lower].layer;
            let chain = &mut chains[lower];
            while chain.len() < layers_spanned {
                let layer = nodes[lower].layer + chain.len();
                let below = vec![chain[chain.len() - 1]];
                chain.push(nodes.len());
                nodes.push(LayeredNode { layer, x: 0.0, width: 0.0, below });
            }
            nodes[upper].below[edge] = chain[layers_spanned - 1];
        }
    }
}

/// Moves each node of a layer to the mean of its `neighbours`, if it has any, and sorts the layer.
fn sort_by_barycentre(layer: &mut [usize], neighbours: &[Vec<usize>], nodes: &mut [LayeredNode]) {
    for &index in layer.iter() {
        let neighbours = &neighbours[index];
        if !neighbours.is_empty() {
            let sum: f64 = neighbours.iter().map(|&other| nodes[other].x).sum();
            nodes[index].x = sum / neighbours.len() as f64;
        }
    }
    layer.sort_by(|&one, &other| nodes[one].x.total_cmp(&nodes[other].x));
}

/// Neighbours in a layer that touch, and so move as one.
struct Pool {
    /// The sum of the shifts that would bring each of them to where it wants to be.
    total_shift: f64,
    count: usize,
}

impl Pool {
    fn shift(&self) -> f64 {
        self.total_shift / self.count as f64
    }
}

/// Moves a layer's nodes as little as keeps them in order and apart.
///
/// The nodes are first packed tight from 0. Each then wants a shift to the right, and they stay
/// apart exactly if the shifts never fall along the layer. The nearest such shifts are the isotonic
/// regression of those wanted, which is found by pooling adjacent violators.
fn spread(layer: &[usize], nodes: &mut [LayeredNode]) {
    let mut packed = Vec::new();
    let mut pools: Vec<Pool> = Vec::new();
    let mut end = 0.0;
    for &index in layer {
        let node = &nodes[index];
        packed.push(end + node.width / 2.0);
        let mut pool = Pool { total_shift: node.x - end - node.width / 2.0, count: 1 };
        while let Some(earlier) = pools.pop_if(|earlier| earlier.shift() > pool.shift()) {
            pool.total_shift += earlier.total_shift;
            pool.count += earlier.count;
        }
        pools.push(pool);
        end += node.width + GAP;
    }

    let shifts = pools.iter().flat_map(|pool| repeat_n(pool.shift(), pool.count));
    for (place, shift) in shifts.enumerate() {
        nodes[layer[place]].x = shift + packed[place];
    }
}
