//! Finds the stones that a new stone flips, on bitboards.
//!
//! As in reversi, a new stone flips each straight *run* of the other colour that ends at a stone of
//! its own. The search and the random games ask this for every stone of every collapse, so it is
//! kept apart from the plain rules and made fast.

use std::sync::LazyLock;

use super::super::rules::DIRECTIONS;
use crate::search::Bits;
use crate::syntax::Cell;

/// A way to find flips on one size of board.
pub(super) trait Flipper: Sync {
    /// A set of that board's cells.
    type Set: Bits;

    /// Returns the stones of `other` that a new stone of `own` on `cell` encloses.
    fn flips(&self, cell: usize, own: Self::Set, other: Self::Set) -> Self::Set;
}

/// Finds flips on a board of any size, by walking out from the cell.
pub(super) struct Rays<S> {
    /// For each cell, its rays that are long enough to enclose a stone. A *ray* is the cells in one
    /// direction, from the nearest to the edge, each as a set of one.
    rays: Vec<Vec<Vec<S>>>,
}

impl<S: Bits> Rays<S> {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let rays_from = |index| {
            let origin = Cell::from_index(index, width);
            let mut rays = Vec::new();
            for (dx, dy) in DIRECTIONS {
                let index_at = |steps| origin.offset(steps * dx, steps * dy).index(width, height);
                let ray = Vec::from_iter((1..).map_while(index_at).map(S::one));
                if ray.len() > 1 {
                    rays.push(ray);
                }
            }
            rays
        };
        Self { rays: (0..width * height).map(rays_from).collect() }
    }
}

impl<S: Bits> Flipper for Rays<S> {
    type Set = S;

    #[inline]
    fn flips(&self, cell: usize, own: S, other: S) -> S {
        let mut flips = S::NONE;
        for ray in &self.rays[cell] {
            let mut run = S::NONE;
            for &next in ray {
                if !other.meets(next) {
                    flips = if own.meets(next) { flips | run } else { flips };
                    break;
                }
                run = run | next;
            }
        }
        flips
    }
}

/// Finds flips on the 4x4 board, where a ray is at most three cells long and two lookups give them
/// all.
pub(super) struct FlipTables([CellFlipTables; 16]);

/// The tables of all 16 cells, which are built on first use and then serve every 4x4 search.
pub(super) static FLIP_TABLES: LazyLock<FlipTables> = LazyLock::new(|| {
    let Rays { rays } = Rays::<u16>::new(4, 4);
    FlipTables(std::array::from_fn(|cell| CellFlipTables::new(&rays[cell])))
});

impl Flipper for &FlipTables {
    type Set = u16;

    #[inline]
    fn flips(&self, cell: usize, own: u16, other: u16) -> u16 {
        // The remainder spares a check of the index.
        let tables = &self.0[cell % 16];
        tables.runs.get(tables.run_ends.get(other) & own)
    }
}

/// The two tables of one cell.
struct CellFlipTables {
    /// Given the other player's stones, this gives the cell just past each run of them.
    run_ends: MagicTable,
    /// Given those of the run ends that hold one's own stones, this gives the runs before them,
    /// which are the flips.
    runs: MagicTable,
}

impl CellFlipTables {
    /// Makes the tables of the cell with these `rays`. No two cells of them are the same, so a sum
    /// of cells is their union.
    fn new(rays: &[Vec<u16>]) -> Self {
        let all_but_last = rays.iter().flat_map(|ray| &ray[..ray.len() - 1]).sum();
        let run_ends = MagicTable::new(all_but_last, |other| {
            let mut ends = 0;
            for ray in rays {
                if let Some(length @ 1..) = ray.iter().position(|cell| other & cell == 0) {
                    ends |= ray[length];
                }
            }
            ends
        });
        let all_but_first = rays.iter().flat_map(|ray| &ray[1..]).sum();
        let runs = MagicTable::new(all_but_first, |ends| {
            let mut runs = 0;
            for ray in rays {
                if let Some(length) = ray.iter().position(|cell| ends & cell != 0) {
                    runs |= ray[..length].iter().sum::<u16>();
                }
            }
            runs
        });
        Self { run_ends, runs }
    }
}

/// A function of a few cells, as a magic bitboard: a table that is indexed by a perfect
/// multiplicative hash, and is small enough for the processor's fastest cache.
struct MagicTable {
    /// The cells on which the function depends.
    cells: u16,
    /// Multiplying by this brings the cells to the top byte, with no two values at one index.
    factor: u32,
    values: [u16; 256],
}

impl MagicTable {
    /// Tabulates `function` on the subsets of `cells`, trying random factors until one fits.
    fn new(cells: u16, function: impl Fn(u16) -> u16) -> Self {
        let entries = Vec::from_iter(subsets(cells).map(|subset| (subset, function(subset))));
        let mut random = fastrand::Rng::with_seed(0);
        loop {
            // A factor with few bits is likelier to fit.
            let factor = random.u32(..) & random.u32(..);
            let mut table = Self { cells, factor, values: [0; 256] };
            for &(subset, value) in &entries {
                table.values[table.index(subset)] = value;
            }
            if entries.iter().all(|&(subset, value)| table.get(subset) == value) {
                return table;
            }
        }
    }

    #[inline(always)]
    fn index(&self, set: u16) -> usize {
        (u32::from(set & self.cells).wrapping_mul(self.factor) >> 24) as usize
    }

    #[inline(always)]
    fn get(&self, set: u16) -> u16 {
        self.values[self.index(set)]
    }
}

/// Returns every subset of `set`, from itself down to the empty one.
fn subsets(set: u16) -> impl Iterator<Item = u16> {
    std::iter::successors(Some(set), move |&subset| Some(subset.checked_sub(1)? & set))
}
