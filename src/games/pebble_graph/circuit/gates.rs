//! A quantum circuit as a list of gates.

use crate::draw::Holding;
use crate::model::CircuitSize;

/// A qubit's number. The registers are numbered through, in the order inputs, outputs, work.
pub(super) type Qubit = u32;
/// The number of a classical bit, which holds the outcome of a measurement.
pub(super) type Bit = u32;

/// One step of a circuit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gate {
    Not(Qubit),
    Cnot {
        control: Qubit,
        target: Qubit,
    },
    Toffoli {
        controls: [Qubit; 2],
        target: Qubit,
    },
    /// Measures a qubit in the X basis, and resets it. If the outcome is 1, that leaves the phase −1
    /// wherever the qubit was 1.
    Measure {
        qubit: Qubit,
        bit: Bit,
    },
    /// If the bit is 1, gives the phase −1 wherever both qubits are 1. That is a CZ gate, or a Z gate
    /// if they are the same qubit.
    MendPhase {
        bit: Bit,
        qubits: [Qubit; 2],
    },
    /// No gate, but the start of those that make one move.
    Move {
        node: u32,
        to: Holding,
    },
    /// No gate, but the start of those that copy and negate outputs.
    Finish,
}

impl Gate {
    /// Returns the qubit whose value the gate may change.
    pub(super) fn target(self) -> Option<Qubit> {
        match self {
            Self::Not(target) | Self::Cnot { target, .. } | Self::Toffoli { target, .. } => {
                Some(target)
            }
            Self::Measure { qubit, .. } => Some(qubit),
            Self::MendPhase { .. } | Self::Move { .. } | Self::Finish => None,
        }
    }

    /// Returns the qubits on whose values the gate's effect depends.
    pub(super) fn controls(&self) -> &[Qubit] {
        match self {
            Self::Cnot { control: qubit, .. } | Self::Measure { qubit, .. } => {
                std::slice::from_ref(qubit)
            }
            Self::Toffoli { controls: qubits, .. } | Self::MendPhase { qubits, .. } => qubits,
            Self::Not(_) | Self::Move { .. } | Self::Finish => &[],
        }
    }

    /// Returns the same gate, with `new[q]` for each of its qubits q.
    pub(super) fn renumbered(self, new: &[Qubit]) -> Self {
        let new = |qubit: Qubit| new[qubit as usize];
        match self {
            Self::Not(target) => Self::Not(new(target)),
            Self::Cnot { control, target } => {
                Self::Cnot { control: new(control), target: new(target) }
            }
            Self::Toffoli { controls, target } => {
                Self::Toffoli { controls: controls.map(new), target: new(target) }
            }
            Self::Measure { qubit, bit } => Self::Measure { qubit: new(qubit), bit },
            Self::MendPhase { bit, qubits } => Self::MendPhase { bit, qubits: qubits.map(new) },
            Self::Move { .. } | Self::Finish => self,
        }
    }
}

/// A circuit that is meant to take |x, 0, 0⟩ to |x, f(x), 0⟩.
pub(crate) struct QuantumCircuit {
    /// The qubits of each register.
    pub(super) inputs: usize,
    pub(super) outputs: usize,
    pub(super) work: usize,
    /// The classical bits.
    pub(super) bits: usize,
    pub(super) gates: Vec<Gate>,
}

impl QuantumCircuit {
    pub(super) fn qubits(&self) -> usize {
        self.inputs + self.outputs + self.work
    }

    pub(crate) fn size(&self) -> CircuitSize {
        let count = |is_counted: fn(&&Gate) -> bool| self.gates.iter().filter(is_counted).count();
        CircuitSize {
            qubits: self.qubits(),
            work: self.work,
            toffolis: count(|gate| matches!(gate, Gate::Toffoli { .. })),
            cnots: count(|gate| matches!(gate, Gate::Cnot { .. })),
        }
    }
}
