//! The lemmas that have been proved, and how to find those that fit a position.
//!
//! Each lemma has eight *images*, one for each way to turn or mirror it. An image's *anchor* is its first
//! stone in reading order. The images hang in a tree, whose branches are the steps from the anchor to each
//! further stone. A position is looked up by taking each of its stones as the anchor, and following every
//! branch on which it has a stone. So only images whose stones it has are ever compared with it.

use super::frame::{self, Position, SIDE, point, set_of};
use crate::games::gttt::solver::{EntryUse, Motion};
use crate::search::{Bits, Wide};
use crate::syntax::Cell;

/// A win for the attacker, who is to move, in the place where it was found.
pub(super) struct Lemma {
    /// The stones that the attacker must have.
    pub(super) stones: Wide,
    /// The cells in which the defender must have no stone.
    pub(super) envelope: Wide,
    /// The cell of the attacker's move.
    pub(super) first: usize,
    /// The most moves that the win takes.
    pub(super) moves: u32,
    /// The earlier lemmas, of which one fits after that move and any reply. There are none if the move
    /// completes a placement.
    pub(super) next: Vec<EntryUse>,
}

/// A lemma that has been turned and shifted to where a position has its stones.
#[derive(Clone, Copy)]
pub(super) struct PlacedLemma {
    pub(super) source: EntryUse,
    pub(super) stones: Wide,
    pub(super) envelope: Wide,
    pub(super) first: usize,
}

/// A lemma that has been turned, and then shifted to the top left of the frame.
struct Image {
    source: EntryUse,
    envelope: Wide,
    /// The columns and rows of the envelope.
    size: (i64, i64),
    anchor: Cell,
    first: Cell,
}

/// The images that have the same stones, and the branches to those that have more.
#[derive(Default)]
struct Shelf {
    /// The oldest is first.
    images: Vec<Image>,
    /// For each image, the [`frame::neighbourhood`] of its anchor in its envelope. Most images are ruled
    /// out by that alone, so these are kept close together.
    neighbourhoods: Vec<u64>,
    /// The step from the anchor to one more stone, and the index of that shelf.
    branches: Vec<(Cell, usize)>,
}

/// All the lemmas of one search.
pub(super) struct Library {
    pub(super) lemmas: Vec<Lemma>,
    /// The first is the root of the tree, whose images have no stone but the anchor.
    shelves: Vec<Shelf>,
}

/// About the memory that a lemma takes, with its images and what it cites.
pub(super) const BYTES_PER_LEMMA: usize = 2500;

/// The step from `anchor` to `cell`.
fn step(anchor: Cell, cell: Cell) -> Cell {
    cell.offset(-anchor.x, -anchor.y)
}

impl Image {
    /// This image with its anchor on `anchor`, unless it would leave the frame. It then has these `stones`.
    fn placed(&self, anchor: Cell, stones: Wide) -> Option<PlacedLemma> {
        let corner = step(self.anchor, anchor);
        let (width, height) = self.size;
        if corner.x < 0 || corner.y < 0 || corner.x + width > SIDE || corner.y + height > SIDE {
            return None;
        }
        let mut source = self.source;
        source.motion.dx += corner.x;
        source.motion.dy += corner.y;
        Some(PlacedLemma {
            source,
            stones,
            envelope: frame::shifted(self.envelope, corner),
            first: frame::index_of(self.first.offset(corner.x, corner.y)),
        })
    }

    /// Whether this image fits wherever `other` does, given that they have the same stones.
    fn subsumes(&self, other: &Self) -> bool {
        let placed = self.placed(other.anchor, Wide::NONE);
        placed.is_some_and(|placed| !placed.envelope.meets(!other.envelope))
    }
}

impl Shelf {
    /// Adds `image`, unless another subsumes it, and drops those that it subsumes.
    fn add(&mut self, image: Image) {
        let near = frame::neighbourhood(image.envelope, image.anchor);
        let mut others = self.images.iter().zip(&self.neighbourhoods);
        if others.any(|(other, others_near)| others_near & !near == 0 && other.subsumes(&image)) {
            return;
        }
        for index in (0..self.images.len()).rev() {
            if near & !self.neighbourhoods[index] == 0 && image.subsumes(&self.images[index]) {
                self.images.remove(index);
                self.neighbourhoods.remove(index);
            }
        }
        self.images.push(image);
        self.neighbourhoods.push(near);
    }

    fn branch(&self, step: Cell) -> Option<usize> {
        self.branches.iter().find(|(other, _)| *other == step).map(|&(_, shelf)| shelf)
    }
}

impl Library {
    pub(super) fn new() -> Self {
        Self { lemmas: Vec::new(), shelves: vec![Shelf::default()] }
    }

    /// Adds a `lemma`, which must need some stone.
    pub(super) fn add(&mut self, lemma: Lemma) {
        for kind in 0..8 {
            let turned: Vec<Cell> =
                lemma.envelope.cells().map(|cell| point(cell).turned(kind)).collect();
            let left = turned.iter().map(|cell| cell.x).min().unwrap_or(0);
            let top = turned.iter().map(|cell| cell.y).min().unwrap_or(0);
            let motion = Motion { kind, dx: -left, dy: -top };
            let moved = |set: Wide| set_of(set.cells().map(|cell| motion.image(point(cell))));

            let stones = moved(lemma.stones);
            let envelope = moved(lemma.envelope);
            let shelf = self.shelf_for(stones);
            self.shelves[shelf].add(Image {
                source: EntryUse { index: self.lemmas.len(), motion },
                envelope,
                size: Cell::extent(&Vec::from_iter(envelope.cells().map(point))),
                anchor: point(stones.first()),
                first: motion.image(point(lemma.first)),
            });
        }
        self.lemmas.push(lemma);
    }

    /// The index of the shelf for the images that have these `stones`, which is made if need be.
    fn shelf_for(&mut self, stones: Wide) -> usize {
        let anchor = point(stones.first());
        let mut shelf = 0;
        for stone in stones.without_first().cells() {
            let step = step(anchor, point(stone));
            shelf = self.shelves[shelf].branch(step).unwrap_or_else(|| {
                let new_shelf = self.shelves.len();
                self.shelves[shelf].branches.push((step, new_shelf));
                self.shelves.push(Shelf::default());
                new_shelf
            });
        }
        shelf
    }

    /// The lemmas that fit `position`, leaving out the first so many, which have been `seen`.
    pub(super) fn fitting(&self, position: Position, seen: usize) -> Vec<PlacedLemma> {
        self.nearly_fitting(position, seen, 0)
    }

    /// Does as [`Self::fitting`] does, but allows so many `flaws` in an envelope, which are cells that are
    /// not free. That number is 0 or 1.
    pub(super) fn nearly_fitting(
        &self,
        position: Position,
        seen: usize,
        flaws: u32,
    ) -> Vec<PlacedLemma> {
        let mut found = Vec::new();
        if seen == self.lemmas.len() {
            return found;
        }
        // Taking this from a word drops its lowest bit if a flaw is allowed.
        let allowance = u64::from(flaws);
        for anchor in position.stones.cells().map(point) {
            let blocked = !frame::neighbourhood(position.free, anchor);
            self.visit_shelves(position.stones, anchor, |shelf, stones| {
                let first_new = shelf.images.partition_point(|image| image.source.index < seen);
                for index in first_new..shelf.images.len() {
                    let near_flaws = shelf.neighbourhoods[index] & blocked;
                    if near_flaws & near_flaws.wrapping_sub(allowance) == 0
                        && let Some(placed) = shelf.images[index].placed(anchor, stones)
                        && (placed.envelope & !position.free).count() <= flaws
                    {
                        found.push(placed);
                    }
                }
            });
        }
        found
    }

    /// Gives `visit` each shelf whose stones are among `all_stones` when its anchor is on `anchor`, with
    /// those stones.
    fn visit_shelves(&self, all_stones: Wide, anchor: Cell, mut visit: impl FnMut(&Shelf, Wide)) {
        let mut waiting = vec![(0, set_of([anchor]))];
        while let Some((index, stones)) = waiting.pop() {
            let shelf = &self.shelves[index];
            visit(shelf, stones);
            for &(step, branch) in &shelf.branches {
                let next = anchor.offset(step.x, step.y);
                let is_in_frame = (0..SIDE).contains(&next.x) && next.y < SIDE;
                if is_in_frame && all_stones.has(frame::index_of(next)) {
                    waiting.push((branch, stones | set_of([next])));
                }
            }
        }
    }
}
