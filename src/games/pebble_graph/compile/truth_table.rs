//! Functions of a few variables as truth tables, and linear algebra on those.

use std::array;
use std::ops::{BitAnd, BitXor};

/// The variables of a table.
pub(super) const VARIABLES: usize = 8;
const WORDS: usize = (1 << VARIABLES) / 64;

/// A function's value for each value of the variables, as one bit.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct TruthTable([u64; WORDS]);

impl TruthTable {
    pub(super) const FALSE: Self = Self([0; WORDS]);
    pub(super) const TRUE: Self = Self([u64::MAX; WORDS]);

    pub(super) fn of_variable(variable: usize) -> Self {
        Self(array::from_fn(|word| match variable.checked_sub(6) {
            Some(shift) if word >> shift & 1 == 1 => u64::MAX,
            Some(_) => 0,
            // This division gives runs of 2^variable ones and zeros by turns.
            None => !(u64::MAX / ((1 << (1 << variable)) + 1)),
        }))
    }

    pub(super) fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { self ^ Self::TRUE } else { self }
    }

    /// Returns the first row in which the function is 1.
    fn first_one(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    fn row(&self, row: usize) -> bool {
        self.0[row / 64] >> (row % 64) & 1 == 1
    }
}

impl BitAnd for TruthTable {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitXor for TruthTable {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] ^ other.0[word]))
    }
}

/// A set of terms, with a bit for each. What the terms are is the caller's affair.
pub(super) type Terms = u128;

/// A function that is the XOR of some terms.
#[derive(Clone, Copy, Default)]
pub(super) struct Combination {
    pub(super) table: TruthTable,
    pub(super) terms: Terms,
}

impl Combination {
    pub(super) fn of_term(term: usize, table: TruthTable) -> Self {
        Self { table, terms: 1 << term }
    }
}

impl BitXor for Combination {
    type Output = Self;

    fn bitxor(self, other: Self) -> Self {
        Self { table: self.table ^ other.table, terms: self.terms ^ other.terms }
    }
}

/// All the XORs of some terms, kept by Gaussian elimination.
#[derive(Default)]
pub(super) struct LinearSpan {
    /// A basis. Each has a row of the table in which it is 1, and every later one is 0.
    basis: Vec<(usize, Combination)>,
}

impl LinearSpan {
    /// Adds a function, and returns whether it was not already in the span.
    pub(super) fn add(&mut self, function: Combination) -> bool {
        let rest = self.reduced(function);
        let pivot = rest.table.first_one();
        self.basis.extend(pivot.map(|pivot| (pivot, rest)));
        pivot.is_some()
    }

    /// Returns `function` with members of the span XORed in, so that it is 0 if it is in the span.
    /// The result for an XOR of functions is the XOR of their results.
    pub(super) fn reduced(&self, mut function: Combination) -> Combination {
        for &(pivot, member) in &self.basis {
            if function.table.row(pivot) {
                function = function ^ member;
            }
        }
        function
    }

    pub(super) fn clear(&mut self) {
        self.basis.clear();
    }
}
