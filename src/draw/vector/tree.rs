//! Drawings as the nodes of a tree. `kifu draw --tree` shows a record's variations in this way.

use super::drawing::Drawing;
use super::geometry::{Point, longest, point};
use super::paint::THIN;

const COLUMN_GAP: f64 = 30.0;
const ROW_GAP: f64 = 10.0;
/// How far down a node's room its branches meet it. That is below the middle, since a caption
/// stands above each board.
const BRANCH_LEVEL: f64 = 0.62;

/// Draws a tree that grows to the right. The nodes come in preorder, each with the index of its
/// parent. A first child stays in its parent's row, so that the main line is the top one.
pub(crate) fn tree(nodes: &[(Option<usize>, Drawing)]) -> Drawing {
    // Every node gets the room of the largest.
    let width = longest(nodes.iter().map(|(_, node)| node.width));
    let height = longest(nodes.iter().map(|(_, node)| node.height));

    let mut whole = Drawing::default();
    let mut corners: Vec<Point> = Vec::new();
    let mut row = 0.0;
    for (index, (parent, node)) in nodes.iter().enumerate() {
        let mut corner = Point::default();
        if let Some(parent) = *parent {
            let is_first_child = index == parent + 1;
            if !is_first_child {
                row += 1.0;
            }
            corner.x = corners[parent].x + width + COLUMN_GAP;
        }
        corner.y = row * (height + ROW_GAP);
        whole.place(corner.moved((width - node.width) / 2.0, height - node.height), node);

        if let Some(parent) = *parent {
            let from = corners[parent].moved(width, height * BRANCH_LEVEL);
            let to = corner.moved(0.0, height * BRANCH_LEVEL);
            let fork = to.x - COLUMN_GAP / 2.0;
            whole.strokes([[from, point(fork, from.y), point(fork, to.y), to]], THIN);
        }
        whole.width = whole.width.max(corner.x + width);
        whole.height = corner.y + height;
        corners.push(corner);
    }
    whole
}
