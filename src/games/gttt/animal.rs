use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::proof::NAMED;

use super::limits::SHAPE;
use crate::syntax::Cell;
use crate::text::joined;

/// A shape in one orientation. Its cells are in reading order, and touch column 0 and row 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Animal {
    pub(crate) cells: Vec<Cell>,
}

impl Animal {
    pub(crate) fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<_> = cells.into_iter().collect();
        let left = cells.iter().map(|cell| cell.x).min().unwrap_or(0);
        let top = cells.iter().map(|cell| cell.y).min().unwrap_or(0);
        cells.iter_mut().for_each(|cell| *cell = cell.offset(-left, -top));
        cells.sort_unstable();
        Self { cells }
    }

    fn drawn(shape: &str) -> Self {
        let row = |(row, y): (&str, i64)| {
            row.match_indices('X').map(|(x, _)| Cell::new(x as i64, y)).collect::<Vec<_>>()
        };
        Self::new(shape.split('/').zip(0..).flat_map(row))
    }

    /// The animal that a shape such as `XX./.XX` draws, if it draws one.
    pub(crate) fn from_shape(shape: &str) -> Option<Self> {
        let animal = Self::drawn(shape);
        let is_shape =
            shape.chars().all(|c| "X./".contains(c)) && (1..=SHAPE).contains(&animal.cells.len());
        (is_shape && animal.is_connected()).then_some(animal)
    }

    /// The paper's 22, in its order.
    pub(crate) fn all_named() -> Vec<Self> {
        NAMED.iter().map(|(.., shape)| Self::drawn(shape)).collect()
    }

    /// Every name that [`Self::named`] knows.
    pub(crate) fn names() -> &'static [&'static str] {
        static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| {
            let mut names: Vec<_> =
                NAMED.iter().flat_map(|&(short, other, _)| [other, short]).collect();
            names.dedup();
            names
        });
        &NAMES
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let found = NAMED.iter().find(|(short, other, _)| {
            short.eq_ignore_ascii_case(name) || other.eq_ignore_ascii_case(name)
        });
        found.map(|(.., shape)| Self::drawn(shape))
    }

    /// Every animal of `size` cells, one for each shape: the named ones in order, then the others.
    pub(crate) fn of_size(size: usize) -> Vec<Self> {
        let grow = |animals: BTreeSet<Self>, _| {
            let larger = |animal: &Self| {
                let around = animal
                    .cells
                    .iter()
                    .flat_map(|&cell| neighbours(cell))
                    .filter(|cell| !animal.cells.contains(cell));
                around
                    .map(|cell| Self::new(animal.cells.iter().copied().chain([cell])).standard())
                    .collect::<Vec<_>>()
            };
            animals.iter().flat_map(larger).collect()
        };
        let mut found = (1..size).fold(BTreeSet::from([Self::drawn("X")]), grow);
        let mut animals = Self::all_named();
        animals.retain(|named| found.remove(&named.standard()));
        let mut unnamed = Vec::from_iter(found);
        unnamed.sort_by_cached_key(Self::shape);
        animals.into_iter().chain(unnamed).collect()
    }

    /// The smaller animals inside this one that have at least `least` cells, one for each shape.
    pub(super) fn parts(&self, least: usize) -> BTreeSet<Self> {
        let without = |cell| Self::new(self.cells.iter().copied().filter(|&other| other != cell));
        let smaller = self
            .cells
            .iter()
            .map(|&cell| without(cell))
            .filter(|part| part.cells.len() >= least && part.is_connected());
        smaller.flat_map(|part| part.parts(least).into_iter().chain([part.standard()])).collect()
    }

    /// The distinct shapes that turning and mirroring give.
    pub(crate) fn orientations(&self) -> Vec<Self> {
        let turned = |kind| Self::new(self.cells.iter().map(|cell| cell.turned(kind)));
        let mut all: Vec<_> = (0..8).map(turned).collect();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Of the orientations no taller than wide, the one whose text sorts last.
    fn standard(&self) -> Self {
        let lying =
            self.orientations().into_iter().filter(|animal| animal.size().0 >= animal.size().1);
        lying.max_by_key(Self::shape).unwrap_or_else(|| self.clone())
    }

    /// Columns and rows.
    pub(crate) fn size(&self) -> (usize, usize) {
        let (width, height) = Cell::extent(&self.cells);
        (width as usize, height as usize)
    }

    pub(super) fn has(&self, cell: Cell) -> bool {
        self.cells.binary_search(&cell).is_ok()
    }

    /// As the notation draws it: `XX./.XX`.
    pub(crate) fn shape(&self) -> String {
        let (width, height) = self.size();
        let row = |y| {
            (0..width as i64)
                .map(|x| if self.has(Cell::new(x, y)) { 'X' } else { '.' })
                .collect::<String>()
        };
        joined((0..height as i64).map(row), "/")
    }

    /// Its short name and its other name, if it has them.
    pub(crate) fn known_as(&self) -> Option<(&'static str, &'static str)> {
        let orientations = self.orientations();
        NAMED
            .iter()
            .find(|(.., shape)| orientations.contains(&Self::drawn(shape)))
            .map(|&(short, other, _)| (short, other))
    }

    /// Its short name, or else its shape.
    pub(crate) fn label(&self) -> String {
        self.known_as().map_or_else(|| self.standard().shape(), |(short, _)| short.to_owned())
    }

    pub(super) fn is_connected(&self) -> bool {
        let mut reached: Vec<_> = self.cells.first().copied().into_iter().collect();
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            next += 1;
            let fresh: Vec<_> = neighbours(cell)
                .filter(|&cell| self.has(cell) && !reached.contains(&cell))
                .collect();
            reached.extend(fresh);
        }
        reached.len() == self.cells.len()
    }
}

fn neighbours(cell: Cell) -> impl Iterator<Item = Cell> {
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
