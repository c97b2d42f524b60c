//! Sets of cells as bits, and the symmetries of a rectangle.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::Key;

/// A set of a board's cells, with a bit for each in reading order. A solver is generic in this, so
/// that a small board gets a small integer. On a board 4 wide, bit 0 is the first cell of the top
/// row and bit 4 that of the next. Solvers also use it for other sets of small numbers, such as the
/// nodes of a graph.
pub(crate) trait Bits:
    Copy
    + Ord
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// The empty set.
    const NONE: Self;

    /// The set that has only `cell`.
    fn one(cell: usize) -> Self;
    /// The number of cells in the set.
    fn count(self) -> u32;
    /// The lowest cell of a set that is not empty.
    fn first(self) -> usize;
    /// The set without its lowest cell. The empty set stays empty.
    fn without_first(self) -> Self;
    /// The bits of the eight cells from `8 * index` on. A solver uses them to index a table, and so
    /// deals with eight cells at once.
    fn byte(self, index: usize) -> u8;
    /// Mixes this set into the hash `key`, and gives the result. A solver hashes a position by
    /// doing that with each of its sets.
    fn hashed(self, key: Key) -> Key;

    #[inline]
    fn has(self, cell: usize) -> bool {
        self.meets(Self::one(cell))
    }

    /// Whether the two sets have a cell in common.
    #[inline]
    fn meets(self, other: Self) -> bool {
        self & other != Self::NONE
    }

    /// This set if `condition` holds, and otherwise the empty one. It compiles to no branch.
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::NONE)
    }

    /// Each cell of the set, lowest first.
    #[inline]
    fn cells(self) -> impl Iterator<Item = usize> {
        let mut rest = self;
        std::iter::from_fn(move || {
            if rest == Self::NONE {
                return None;
            }
            let cell = rest.first();
            rest = rest.without_first();
            Some(cell)
        })
    }

    /// The set that has these `cells`.
    fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::one(cell))
    }
}

macro_rules! integer_bits {
    ($($integer:ty),+) => {$(
        impl Bits for $integer {
            const NONE: Self = 0;

            #[inline]
            fn one(cell: usize) -> Self {
                1 << cell
            }

            #[inline]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline]
            fn byte(self, index: usize) -> u8 {
                self.to_le_bytes()[index]
            }

            #[inline]
            fn hashed(self, mut key: Key) -> Key {
                for shift in (0..Self::BITS).step_by(64) {
                    key = key.then((self >> shift) as u64);
                }
                key
            }
        }
    )+};
}

integer_bits!(u16, u64, u128);

/// A set of up to 256 cells: the first 128, and then the rest. It serves boards that are too large
/// for an integer, such as 16x16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Wide(pub(crate) u128, pub(crate) u128);

macro_rules! wide_operators {
    ($($operator:ident::$method:ident),+) => {$(
        impl $operator for Wide {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )+};
}

wide_operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Wide {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl Bits for Wide {
    const NONE: Self = Self(0, 0);

    #[inline(always)]
    fn one(cell: usize) -> Self {
        if cell < 128 { Self(1 << cell, 0) } else { Self(0, 1 << (cell - 128)) }
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.0.count() + self.1.count()
    }

    #[inline(always)]
    fn first(self) -> usize {
        if self.0 == 0 { 128 + self.1.first() } else { self.0.first() }
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        if self.0 == 0 {
            Self(0, self.1.without_first())
        } else {
            Self(self.0.without_first(), self.1)
        }
    }

    #[inline(always)]
    fn byte(self, index: usize) -> u8 {
        if index < 16 { self.0.byte(index) } else { self.1.byte(index - 16) }
    }

    #[inline(always)]
    fn hashed(self, key: Key) -> Key {
        self.1.hashed(self.0.hashed(key))
    }
}

/// The rotations and mirror images that take a board to itself. Each is a map that gives the image
/// of each cell in reading order, and the first changes nothing. On a 2x2 board, `[1, 0, 3, 2]`
/// mirrors the columns.
pub(crate) fn reflections(width: usize, height: usize) -> impl Iterator<Item = Vec<usize>> {
    // In a kind, 1 mirrors the columns, 2 mirrors the rows, and 4 then swaps the two.
    let kinds = if width == height { 8 } else { 4 };
    (0..kinds).map(move |kind| {
        let image = |cell: usize| {
            let x = cell % width;
            let y = cell / width;
            let x = if kind & 1 == 0 { x } else { width - 1 - x };
            let y = if kind & 2 == 0 { y } else { height - 1 - y };
            if kind & 4 == 0 { y * width + x } else { x * width + y }
        };
        (0..width * height).map(image).collect()
    })
}

/// Runs `work` with the processor's instructions for counting and finding bits, if it has them.
/// Only code that is inlined into `work` gets them, so this goes round the innermost loops of a
/// search. The attribute compiles the function both with and without them, and picks one at run
/// time.
#[multiversion::multiversion(targets("x86_64+popcnt+avx2+bmi1+bmi2+lzcnt"))]
pub(crate) fn with_bit_instructions<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}
