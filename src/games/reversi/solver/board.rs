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

/// The 4x4 board, where a ray is at most three cells long and two lookups give every flip.
pub(super) struct Small {
    /// The cells that a stone on each cell could flip.
    inner: [u16; 16],
    /// By cell and the other's stones among `inner`: the cells that would bound a run of them.
    bounds: Box<[[u16; 1 << 16]; 16]>,
    /// By cell and the bounds that are one's own: the flips.
    flips: Box<[[u16; 1 << 16]; 16]>,
}

pub(super) static SMALL: LazyLock<Small> = LazyLock::new(|| {
    let rays = Rays::<u16>::new(4, 4);
    let blank = || vec![[0; 1 << 16]; 16].into_boxed_slice().try_into().expect("sixteen rows");
    let mut small = Small { inner: [0; 16], bounds: blank(), flips: blank() };
    for (cell, rays) in rays.rays.iter().enumerate() {
        small.inner[cell] = rays.iter().flat_map(|ray| &ray[..ray.len() - 1]).sum();
        for other in subsets(small.inner[cell]) {
            let bound = |ray: &Vec<u16>| {
                ray.iter().find(|&next| other & next == 0).copied().filter(|&bound| bound != ray[0])
            };
            small.bounds[cell][usize::from(other)] = rays.iter().filter_map(bound).sum();
        }
        for own in subsets(rays.iter().flat_map(|ray| &ray[1..]).sum()) {
            let run = |ray: &Vec<u16>| {
                ray.iter().position(|next| own & next != 0).map_or(0, |end| ray[..end].iter().sum())
            };
            small.flips[cell][usize::from(own)] = rays.iter().map(run).sum();
        }
    }
    small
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
        let cell = cell % 16;
        let bounds = self.bounds[cell][usize::from(other & self.inner[cell])];
        self.flips[cell][usize::from(bounds & own)]
    }
}
