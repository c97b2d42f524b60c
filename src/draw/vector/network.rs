//! Nodes in layers, with their counters and ghosts.

use super::drawing::{Anchor, Drawing, text_width};
use super::layers::{Spot, arrange};
use super::paint::{INK, OUTLINE, Paint, SHADE, THIN};
use crate::draw::{Holding, Network, Vertex, shortened};
use crate::syntax::Place;

/// The height of a node with its margin, and from one layer to the next.
const HEIGHT: f64 = 38.0;
const PITCH: f64 = 62.0;
const LABEL: f64 = 13.0;

pub(super) fn network(network: &Network) -> Drawing {
    let spot = |(vertex, layer): (&Vertex, usize)| {
        let width = (text_width(&shortened(vertex.name), LABEL) + 24.0).max(HEIGHT);
        Spot { layer, x: 0.0, width, below: vertex.needs.clone() }
    };
    let mut spots = Vec::from_iter(network.shown.iter().zip(network.layers()).map(spot));
    arrange(&mut spots);
    let top = spots.iter().map(|spot| spot.layer).max().unwrap_or(0);
    let centre = |spot: &Spot| (spot.x, (top - spot.layer) as f64 * PITCH + HEIGHT / 2.0);
    let width = spots.iter().map(|spot| spot.x + spot.width / 2.0).fold(0.0, f64::max);
    let mut drawing = Drawing::new(width, top as f64 * PITCH + HEIGHT);
    let pill = |drawing: &mut Drawing, spot: &Spot, inset: f64, style: Paint| {
        let ((x, y), size) = (centre(spot), (spot.width - 2.0 * inset, HEIGHT - 2.0 * inset));
        drawing.rect((x - size.0 / 2.0, y - size.1 / 2.0), size, style.rounded(size.1 / 2.0));
    };
    network.changed.into_iter().for_each(|changed| pill(&mut drawing, &spots[changed], 0.0, SHADE));
    // Lines meet at the top and foot of a node, so that they pass between the layers and never
    // behind one.
    let end = |spot: &Spot, way: f64| (spot.x, centre(spot).1 + way * (HEIGHT / 2.0 - 7.0));
    for spot in &spots {
        let through = (spot.width == 0.0).then(|| end(spot, -1.0));
        let line =
            |&below: &usize| through.into_iter().chain([end(spot, 1.0), end(&spots[below], -1.0)]);
        drawing.strokes(spot.below.iter().map(line), THIN);
    }
    for (vertex, spot) in network.shown.iter().zip(&spots) {
        if vertex.is_output {
            pill(&mut drawing, spot, 3.0, OUTLINE);
        }
        let (style, ink) = match vertex.holds {
            Holding::Nothing => (OUTLINE, INK),
            Holding::Counter => (INK, Paint::filled(0xFF)),
            Holding::Ghost => (OUTLINE.dashed(&[3, 3]), Paint::filled(0x66)),
        };
        pill(&mut drawing, spot, 6.0, style);
        let (x, y) = centre(spot);
        drawing.text((x, y), &shortened(vertex.name), LABEL, Anchor::Middle, ink);
        drawing.target(
            (x - spot.width / 2.0, y - HEIGHT / 2.0),
            (spot.width, HEIGHT),
            Place::Name(vertex.name),
        );
    }
    drawing
}
