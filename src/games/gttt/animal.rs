//! Animals, which are the polyominoes that players try to make.
//!
//! A *polyomino* is some cells that are joined edge to edge. `XX./.XX` draws one of four cells,
//! with `/` between its rows. The *torus paper* is this game's source, which the book's page
//! "Sources and errata" names.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::limits::LARGEST_SHAPE;
use super::proof::{NAMED_ANIMALS, NamedAnimal};
use crate::syntax::Cell;
use crate::text::joined;

/// A shape in one orientation. Its cells are in reading order, and touch column 0 and row 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Animal {
    pub(super) cells: Vec<Cell>,
}

impl Animal {
    /// The shape that these `cells` make, wherever they are. It need not be connected.
    pub(super) fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        let left = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
        let top = cells.iter().map(|cell| cell.y).min().unwrap_or(0);
        for cell in &mut cells {
            *cell = cell.offset(-left, -top);
        }
        cells.sort_unstable();
        Self { cells }
    }

    /// The shape of the `X`s in rows that have `/` between them.
    fn drawn(shape: &str) -> Self {
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(shape.split('/')) {
            cells.extend(row.match_indices('X').map(|(x, _)| Cell::new(x as i64, y)));
        }
        Self::new(cells)
    }

    /// The animal that a shape such as `XX./.XX` draws, if it is connected and not too large.
    pub(super) fn from_shape(shape: &str) -> Option<Self> {
        if !shape.chars().all(|c| "X./".contains(c)) {
            return None;
        }
        let animal = Self::drawn(shape);
        let has_allowed_size = (1..=LARGEST_SHAPE).contains(&animal.cells.len());
        (has_allowed_size && animal.is_connected()).then_some(animal)
    }

    /// The 22 animals of the torus paper, in its order.
    pub(super) fn all_named() -> Vec<Self> {
        NAMED_ANIMALS.iter().map(|named| Self::drawn(named.shape)).collect()
    }

    /// Every name that [`Self::named`] knows, for completion and for suggesting one after a
    /// misspelling.
    pub(super) fn names() -> &'static [&'static str] {
        static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
            let mut names: Vec<&str> =
                NAMED_ANIMALS.iter().flat_map(|named| [named.name, named.short_name]).collect();
            names.dedup();
            names
        });
        &NAMES
    }

    /// The animal that has this `name` or short name, in any case.
    pub(super) fn named(name: &str) -> Option<Self> {
        let named = NAMED_ANIMALS.iter().find(|named| {
            named.short_name.eq_ignore_ascii_case(name) || named.name.eq_ignore_ascii_case(name)
        })?;
        Some(Self::drawn(named.shape))
    }

    /// Every animal of `size` cells, in one orientation each: the named ones in order, and then the
    /// others.
    pub(super) fn of_size(size: usize) -> Vec<Self> {
        let mut found = BTreeSet::from([Self::drawn("X")]);
        for _ in 1..size {
            found = found.iter().flat_map(Self::with_one_more_cell).collect();
        }
        let mut named = Self::all_named();
        named.retain(|animal| found.remove(&animal.standard()));
        let mut unnamed: Vec<Self> = found.into_iter().collect();
        unnamed.sort_by_cached_key(Self::shape);
        [named, unnamed].concat()
    }

    /// The animals that one more cell makes of this one, each in its standard orientation.
    fn with_one_more_cell(&self) -> Vec<Self> {
        let mut larger = Vec::new();
        for added in self.cells.iter().flat_map(|&cell| neighbours(cell)) {
            if !self.has(added) {
                larger.push(Self::new(self.cells.iter().copied().chain([added])).standard());
            }
        }
        larger
    }

    /// The smaller animals inside this one that have at least `least` cells, each in its standard
    /// orientation. A player who cannot make one of them cannot make this animal, which the solver
    /// may show far sooner.
    pub(super) fn parts(&self, least: usize) -> BTreeSet<Self> {
        let mut parts = BTreeSet::new();
        for &removed in &self.cells {
            let part = Self::new(self.cells.iter().copied().filter(|&cell| cell != removed));
            if part.cells.len() >= least && part.is_connected() {
                parts.extend(part.parts(least));
                parts.insert(part.standard());
            }
        }
        parts
    }

    /// The distinct shapes that turning and mirroring give.
    pub(super) fn orientations(&self) -> Vec<Self> {
        let turned = |kind| Self::new(self.cells.iter().map(|cell| cell.turned(kind)));
        let mut orientations: Vec<Self> = (0..8).map(turned).collect();
        orientations.sort_unstable();
        orientations.dedup();
        orientations
    }

    /// The standard orientation: of those no taller than wide, the one whose text sorts last. It is
    /// the same for all rotations and mirror images of an animal, and so tells whether two are the
    /// same animal.
    fn standard(&self) -> Self {
        let lying = self.orientations().into_iter().filter(|animal| {
            let (columns, rows) = animal.size();
            columns >= rows
        });
        lying.max_by_key(Self::shape).unwrap_or_else(|| self.clone())
    }

    /// The numbers of columns and of rows that the shape takes.
    pub(super) fn size(&self) -> (usize, usize) {
        let (columns, rows) = Cell::extent(&self.cells);
        (columns as usize, rows as usize)
    }

    pub(super) fn has(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// The shape as the notation draws it, such as `XX./.XX`.
    pub(super) fn shape(&self) -> String {
        let (columns, rows) = Cell::extent(&self.cells);
        let symbol = |x, y| if self.has(Cell::new(x, y)) { 'X' } else { '.' };
        let row = |y| (0..columns).map(|x| symbol(x, y)).collect::<String>();
        joined((0..rows).map(row), "/")
    }

    /// The animal's names, if it has any.
    pub(super) fn known_as(&self) -> Option<&'static NamedAnimal> {
        let orientations = self.orientations();
        NAMED_ANIMALS.iter().find(|named| orientations.contains(&Self::drawn(named.shape)))
    }

    /// The animal's short name, or else its shape in the standard orientation. Tables show an
    /// animal by this, and drop a second one that has the same.
    pub(super) fn label(&self) -> String {
        match self.known_as() {
            Some(named) => named.short_name.to_owned(),
            None => self.standard().shape(),
        }
    }

    /// Whether the cells are all joined edge to edge.
    pub(super) fn is_connected(&self) -> bool {
        let Some(&first) = self.cells.first() else { return true };
        let mut reached = vec![first];
        let mut waiting = vec![first];
        while let Some(cell) = waiting.pop() {
            for next in neighbours(cell) {
                if self.has(next) && !reached.contains(&next) {
                    reached.push(next);
                    waiting.push(next);
                }
            }
        }
        reached.len() == self.cells.len()
    }
}

/// The four cells that share an edge with `cell`.
#[inline]
pub(super) fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
    [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter().map(move |(dx, dy)| cell.offset(dx, dy))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn polyominoes_are_counted_as_in_oeis_a000105() {
        let counts: Vec<_> = (1..=7).map(|size| Animal::of_size(size).len()).collect();
        assert_eq!(counts, [1, 1, 2, 5, 12, 35, 108]);
        assert!(Animal::of_size(5).iter().all(|animal| animal.known_as().is_some()));
    }
}
