//! Drops the NOT and CNOT gates that undo each other, as where one move scatters a parity that the
//! next gathers again.
//!
//! Two equal gates cancel if, between them, nothing has read their target or changed their control.
//! Toffoli gates are left alone, so that a record's moves alone say how many there are.

use super::gates::Gate;

/// How many of a qubit's latest changes are searched for a gate's twin.
const MOST_SEARCHED: usize = 256;

/// Returns the `gates`, on so many `qubits`, less each pair that cancels.
pub(super) fn cancelled(gates: Vec<Gate>, qubits: usize) -> Vec<Gate> {
    let mut history = History {
        is_kept: vec![true; gates.len()],
        changes: vec![Vec::new(); qubits],
        reads: vec![Vec::new(); qubits],
    };
    for (index, gate) in gates.iter().enumerate() {
        match history.twin_of(*gate, &gates) {
            Some(twin) => {
                history.is_kept[twin] = false;
                history.is_kept[index] = false;
            }
            None => history.add(*gate, index),
        }
    }
    let mut is_kept = history.is_kept.into_iter();
    let mut gates = gates;
    gates.retain(|_| is_kept.next() == Some(true));
    gates
}

/// The gates so far, by their indices.
struct History {
    is_kept: Vec<bool>,
    /// For each qubit, the gates that may have changed it, in order. Some have since been dropped.
    changes: Vec<Vec<u32>>,
    /// For each qubit, the gates that have read it, likewise.
    reads: Vec<Vec<u32>>,
}

impl History {
    fn add(&mut self, gate: Gate, index: usize) {
        if let Some(target) = gate.target() {
            self.changes[target as usize].push(index as u32);
        }
        for &control in gate.controls() {
            self.reads[control as usize].push(index as u32);
        }
    }

    /// Returns the index among `gates` of an earlier one that `gate` cancels.
    fn twin_of(&mut self, gate: Gate, gates: &[Gate]) -> Option<usize> {
        let (Gate::Not(target) | Gate::Cnot { target, .. }) = gate else { return None };
        let mut barrier = latest(&mut self.reads[target as usize], &self.is_kept);
        for &control in gate.controls() {
            barrier = barrier.max(latest(&mut self.changes[control as usize], &self.is_kept));
        }
        let changes = self.changes[target as usize].iter().rev().take(MOST_SEARCHED);
        let since_barrier = changes.take_while(|&&index| Some(index) > barrier);
        since_barrier
            .map(|&index| index as usize)
            .find(|&index| self.is_kept[index] && gates[index] == gate)
    }
}

/// Returns the last of some gates' `indices` that is kept, and forgets the dropped ones after it.
fn latest(indices: &mut Vec<u32>, is_kept: &[bool]) -> Option<u32> {
    while indices.pop_if(|index| !is_kept[*index as usize]).is_some() {}
    indices.last().copied()
}
