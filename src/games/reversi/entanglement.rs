//! The graph that pairs of quantum stones make of the cells, and how its cycles collapse.
//!
//! A *pair* is the two quantum stones of one move, and *links* their cells. In a collapse each
//! linked pair *lands* on one of its two cells as a *classical* stone, which is an ordinary one. A
//! *free* cell has no classical stone. `rules` keeps an `Entanglement` in each position, and does
//! the flipping itself.

use std::cmp::Reverse;

/// The most cells of a board. That is 16x16, so a label fits in a byte.
const MOST_CELLS: usize = 256;

/// A pair of quantum stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct QuantumPair {
    /// Its two cells, by their index in reading order.
    pub(super) ends: [usize; 2],
    /// The number of the move that placed it.
    pub(super) number: u64,
}

/// The cell on which a pair becomes a classical stone.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    /// The number of the move that placed the pair.
    pub(super) number: u64,
    pub(super) cell: usize,
}

/// The graph whose edges are the pairs. It is a forest, until the newest pair closes a cycle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entanglement {
    /// The pairs, from the oldest to the newest.
    pub(super) pairs: Vec<QuantumPair>,
    /// For each free cell, a label that it shares with just the cells that are linked to it. A
    /// collapse takes all the cells of a label, so none needs a new one.
    labels: Vec<u8>,
}

impl Entanglement {
    /// Makes the graph with no pairs, for a board of at most [`MOST_CELLS`].
    pub(super) fn new(cells: usize) -> Self {
        Self { pairs: Vec::with_capacity(cells), labels: (0..=u8::MAX).take(cells).collect() }
    }

    /// Adds a pair, and returns whether it closes a cycle.
    pub(super) fn link(&mut self, pair: QuantumPair) -> bool {
        let [old, new] = pair.ends.map(|end| self.labels[end]);
        for label in &mut self.labels {
            *label = if *label == old { new } else { *label };
        }
        self.pairs.push(pair);
        old == new
    }

    /// Returns every cell that pairs link to `cell`, and `cell` itself.
    pub(super) fn linked(&self, cell: usize) -> impl Iterator<Item = usize> {
        (0..self.labels.len()).filter(move |&other| self.labels[other] == self.labels[cell])
    }

    /// Returns the cells of the cycle, in order from one end of the newest pair to the other. That
    /// pair must have closed a cycle. A picture highlights them while the choice is pending.
    pub(super) fn cycle(&self) -> Vec<usize> {
        let Some((closing, older)) = self.pairs.split_last() else { return Vec::new() };
        let [start, end] = closing.ends;
        // For each linked cell, its neighbour on the way to `end`.
        let mut toward_end = vec![None; self.labels.len()];
        visit_tree(older, end, |pair, cell| {
            toward_end[cell] = pair.ends.into_iter().find(|&other| other != cell);
        });
        std::iter::successors(Some(start), |&cell| toward_end[cell]).collect()
    }

    /// Returns where each linked pair lands if the newest takes the cell `chosen`, newest first.
    /// Each is pushed to its end that lies away from `chosen`. If `(a1, b1)` is placed twice and a1
    /// is chosen, the newer pair lands on a1 and the older on b1.
    pub(super) fn collapse(&self, chosen: usize) -> Vec<Landing> {
        let Some((closing, older)) = self.pairs.split_last() else { return Vec::new() };
        let mut landings = Vec::with_capacity(self.pairs.len());
        landings.push(Landing { number: closing.number, cell: chosen });
        visit_tree(older, chosen, |pair, cell| {
            landings.push(Landing { number: pair.number, cell })
        });
        landings.sort_unstable_by_key(|landing| Reverse(landing.number));
        landings
    }
}

/// Goes outward from `root` through `pairs`, which have no cycle. Gives `visit` each pair on the
/// way, with its end that is further from `root`.
fn visit_tree(pairs: &[QuantumPair], root: usize, mut visit: impl FnMut(&QuantumPair, usize)) {
    let mut is_reached = [false; MOST_CELLS];
    is_reached[root] = true;
    let mut has_grown = true;
    while has_grown {
        has_grown = false;
        for pair in pairs {
            let [one, other] = pair.ends;
            if is_reached[one] != is_reached[other] {
                let further = if is_reached[one] { other } else { one };
                is_reached[further] = true;
                has_grown = true;
                visit(pair, further);
            }
        }
    }
}
