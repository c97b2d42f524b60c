//! A graph's nodes in layers, with their pebbles and ghosts.

use super::drawing::{Drawing, TextStyle, text_width};
use super::geometry::{Point, Rect, longest, point};
use super::layers::{LayeredNode, arrange};
use super::paint::{INK, OUTLINE, Paint, SHADE, THIN, WHITE};
use crate::draw::{Holding, Network, Vertex, shortened};
use crate::syntax::Place;

/// The height of a node with its margin.
const NODE_HEIGHT: f64 = 38.0;
/// The distance from one layer to the next.
const LAYER_PITCH: f64 = 62.0;
const LABEL_SIZE: f64 = 13.0;

/// Draws a network with each node above those that it needs.
pub(super) fn network(network: &Network) -> Drawing {
    let layout = NetworkLayout::new(network);
    let width = longest(layout.nodes.iter().map(|node| node.x + node.width / 2.0));
    let mut drawing = Drawing::new(width, layout.top_layer as f64 * LAYER_PITCH + NODE_HEIGHT);
    if let Some(changed) = network.changed {
        draw_pill(&mut drawing, layout.area(&layout.nodes[changed]), SHADE);
    }
    for node in &layout.nodes {
        layout.draw_edges_below(&mut drawing, node);
    }
    for (vertex, node) in network.shown.iter().zip(&layout.nodes) {
        draw_vertex(&mut drawing, vertex, layout.area(node));
    }
    drawing
}

/// The places of a network's vertices, in their order, and then those of the dummy nodes.
struct NetworkLayout {
    nodes: Vec<LayeredNode>,
    top_layer: usize,
}

impl NetworkLayout {
    fn new(network: &Network) -> Self {
        let mut nodes = Vec::new();
        for (vertex, layer) in network.shown.iter().zip(network.layers()) {
            let width = (text_width(&shortened(&vertex.name), LABEL_SIZE) + 24.0).max(NODE_HEIGHT);
            nodes.push(LayeredNode { layer, x: 0.0, width, below: vertex.needs.clone() });
        }
        arrange(&mut nodes);
        let top_layer = nodes.iter().map(|node| node.layer).max().unwrap_or(0);
        Self { nodes, top_layer }
    }

    fn centre(&self, node: &LayeredNode) -> Point {
        point(node.x, (self.top_layer - node.layer) as f64 * LAYER_PITCH + NODE_HEIGHT / 2.0)
    }

    /// Returns the rectangle of a node with its margin.
    fn area(&self, node: &LayeredNode) -> Rect {
        Rect::around(self.centre(node), node.width, NODE_HEIGHT)
    }

    /// Draws the edges that go down from a node. Edges meet at the top and the foot of a node, so
    /// that they pass between the layers and never behind a node.
    fn draw_edges_below(&self, drawing: &mut Drawing, node: &LayeredNode) {
        let reach = NODE_HEIGHT / 2.0 - 7.0;
        let top = |node| self.centre(node).moved(0.0, -reach);
        let foot = self.centre(node).moved(0.0, reach);
        let edge = |&below: &usize| {
            let end = top(&self.nodes[below]);
            if node.is_dummy() { vec![top(node), foot, end] } else { vec![foot, end] }
        };
        drawing.strokes(node.below.iter().map(edge), THIN);
    }
}

/// Draws a node with its name: black with a pebble, dashed with a ghost, and otherwise white. An
/// output has a second outline.
fn draw_vertex(drawing: &mut Drawing, vertex: &Vertex, area: Rect) {
    if vertex.is_output {
        draw_pill(drawing, area.shrunk(3.0), OUTLINE);
    }
    let (body, ink) = match vertex.holds {
        Holding::Nothing => (OUTLINE, INK),
        Holding::Pebble => (INK, WHITE),
        Holding::Ghost => (OUTLINE.dashed(&[3, 3]), Paint::filled(0x66)),
    };
    draw_pill(drawing, area.shrunk(6.0), body);
    let style = TextStyle::centred(LABEL_SIZE).painted(ink);
    drawing.text(area.centre(), &shortened(&vertex.name), style);
    drawing.target(area, Place::Name(vertex.name.clone()));
}

/// Draws a rectangle whose ends are half circles.
fn draw_pill(drawing: &mut Drawing, area: Rect, paint: Paint) {
    drawing.rect(area, paint.rounded(area.height / 2.0));
}
