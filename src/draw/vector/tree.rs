//! Drawings as the nodes of a tree.

use super::drawing::Drawing;
use super::paint::THIN;

/// Between two columns, and between two rows.
const GAP: (f64, f64) = (30.0, 10.0);

/// Grows to the right. Each node has the index of its parent, and they come in preorder. A first
/// child stays in its parent's row, so that the main line is the top one.
pub(crate) fn tree(nodes: &[(Option<usize>, Drawing)]) -> Drawing {
    let (width, height) = nodes
        .iter()
        .fold((0.0, 0.0), |most, (_, node)| (node.width.max(most.0), node.height.max(most.1)));
    let (mut whole, mut places, mut row) = (Drawing::default(), Vec::<(f64, f64)>::new(), 0.0);
    for (index, (parent, node)) in nodes.iter().enumerate() {
        row += f64::from(parent.is_some_and(|parent| parent + 1 < index));
        let (x, y) =
            (parent.map_or(0.0, |parent| places[parent].0 + width + GAP.0), row * (height + GAP.1));
        whole.place((x + (width - node.width) / 2.0, y + height - node.height), node);
        let (level, fork) = (height * 0.62, x - GAP.0 / 2.0);
        whole.strokes(
            parent.map(|parent| {
                [
                    (x - GAP.0, places[parent].1 + level),
                    (fork, places[parent].1 + level),
                    (fork, y + level),
                    (x, y + level),
                ]
            }),
            THIN,
        );
        (whole.width, whole.height) = (whole.width.max(x + width), y + height);
        places.push((x, y));
    }
    whole
}
