//! The XOR of some wires, which CNOT gates alone can compute.

use std::cmp::Ordering;
use std::ops::BitXor;

use crate::syntax::{Connective, Formula};

/// The XOR of some wires, perhaps negated. The default is the constant 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Parity {
    /// The wires in ascending order, each once.
    pub(crate) wires: Vec<u32>,
    pub(crate) is_negated: bool,
}

impl Parity {
    pub(crate) fn constant(value: bool) -> Self {
        Self { wires: Vec::new(), is_negated: value }
    }

    pub(crate) fn of_wire(wire: usize) -> Self {
        Self { wires: vec![wire as u32], is_negated: false }
    }

    /// Returns the XOR of `wires` in any order, among which each two that are equal cancel.
    pub(crate) fn of_wires(mut wires: Vec<u32>, is_negated: bool) -> Self {
        wires.sort_unstable();
        let odd = wires.chunk_by(|one, other| one == other).filter(|equal| equal.len() % 2 == 1);
        Self { wires: odd.map(|equal| equal[0]).collect(), is_negated }
    }

    pub(crate) fn has(&self, wire: u32) -> bool {
        self.wires.binary_search(&wire).is_ok()
    }

    pub(crate) fn negated_if(mut self, is_negated: bool) -> Self {
        self.is_negated ^= is_negated;
        self
    }

    /// Returns the parity as a formula, which has the XOR of `terms` added to it.
    pub(crate) fn formula_with(&self, mut terms: Vec<Formula<usize>>) -> Formula<usize> {
        terms.extend(self.wires.iter().map(|&wire| Formula::Variable(wire as usize)));
        Formula::joined(Connective::Xor, terms).negated_if(self.is_negated)
    }

    pub(crate) fn formula(&self) -> Formula<usize> {
        self.formula_with(Vec::new())
    }
}

impl BitXor for &Parity {
    type Output = Parity;

    fn bitxor(self, other: Self) -> Parity {
        let mut wires = Vec::with_capacity(self.wires.len() + other.wires.len());
        let mut ours = &self.wires[..];
        let mut theirs = &other.wires[..];
        while let ([our, our_rest @ ..], [their, their_rest @ ..]) = (ours, theirs) {
            match our.cmp(their) {
                Ordering::Less => wires.push(*our),
                Ordering::Greater => wires.push(*their),
                Ordering::Equal => {}
            }
            if our <= their {
                ours = our_rest;
            }
            if their <= our {
                theirs = their_rest;
            }
        }
        wires.extend(ours);
        wires.extend(theirs);
        Parity { wires, is_negated: self.is_negated ^ other.is_negated }
    }
}
