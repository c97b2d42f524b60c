//! Which stones a landing flips, on bitboards.

use std::sync::LazyLock;

use super::super::rules::DIRECTIONS;
use crate::search::Bits;
use crate::syntax::Cell;

pub(super) trait Board: Sync {
    type Set: Bits;

    /// The stones of `other` that a stone of `own` on `cell` encloses.
    fn flips(&self, cell: usize, own: Self::Set, other: Self::Set) -> Self::Set;
}

/// A board of any size, which walks out from the cell.
pub(super) struct Rays<S> {
    /// For each cell, the rays that are long enough to enclose a stone.
    rays: Vec<Vec<Vec<S>>>,
}

impl<S: Bits> Rays<S> {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let from = |index| {
            let origin = Cell::from_index(index, width);
            let ray = |&(dx, dy): &(i64, i64)| -> Vec<S> {
                (1..)
                    .map_while(|n| origin.offset(n * dx, n * dy).index(width, height))
                    .map(S::one)
                    .collect()
            };
            DIRECTIONS.iter().map(ray).filter(|ray| ray.len() > 1).collect()
        };
        Self { rays: (0..width * height).map(from).collect() }
    }
}

impl<S: Bits> Board for Rays<S> {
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

/// A function of a few cells, as a table that is small enough for the processor's fastest cache.
struct Lookup {
    cells: u16,
    /// Multiplying by this brings the cells to the top byte, with no two values at one index.
    factor: u32,
    values: [u16; 256],
}

impl Lookup {
    fn new(cells: u16, value: impl Fn(u16) -> u16) -> Self {
        let all = Vec::from_iter(subsets(cells).map(|subset| (subset, value(subset))));
        let mut random = fastrand::Rng::with_seed(0);
        loop {
            let factor = random.u32(..) & random.u32(..);
            let mut lookup = Self { cells, factor, values: [0; 256] };
            all.iter().for_each(|&(subset, value)| lookup.values[lookup.index(subset)] = value);
            if all.iter().all(|&(subset, value)| lookup.get(subset) == value) {
                return lookup;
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

/// The 4x4 board, where a ray is at most three cells long and two lookups give every flip. For each
/// cell, the first takes the other's stones to the cells that would bound a run of them. The second
/// takes the bounds that are one's own to the flips.
pub(super) struct Small([[Lookup; 2]; 16]);

pub(super) static SMALL: LazyLock<Small> = LazyLock::new(|| {
    let Rays { rays } = Rays::<u16>::new(4, 4);
    Small(std::array::from_fn(|cell| {
        let rays = || rays[cell].iter();
        let bounds = Lookup::new(rays().flat_map(|ray| &ray[..ray.len() - 1]).sum(), |other| {
            let bound = |ray: &Vec<u16>| {
                ray.iter().find(|&next| other & next == 0).copied().filter(|&bound| bound != ray[0])
            };
            rays().filter_map(bound).sum()
        });
        let flips = Lookup::new(rays().flat_map(|ray| &ray[1..]).sum(), |own| {
            let run = |ray: &Vec<u16>| {
                ray.iter().position(|next| own & next != 0).map_or(0, |end| ray[..end].iter().sum())
            };
            rays().map(run).sum()
        });
        [bounds, flips]
    }))
});

fn subsets(set: u16) -> impl Iterator<Item = u16> {
    std::iter::successors(Some(set), move |&subset| {
        subset.checked_sub(1).map(|smaller| smaller & set)
    })
}

impl Board for &Small {
    type Set = u16;

    #[inline]
    fn flips(&self, cell: usize, own: u16, other: u16) -> u16 {
        let [bounds, flips] = &self.0[cell % 16];
        flips.get(bounds.get(other) & own)
    }
}
