//! Writes a circuit in OpenQASM 2.

use std::fmt;

use super::Network;
use super::gates::{Gate, QuantumCircuit, Qubit};
use crate::draw::Holding;
use crate::text::printable;

impl QuantumCircuit {
    /// Returns the circuit's program. Its comments have the names of the `network` whose gates are
    /// the circuit's nodes.
    pub(crate) fn qasm(&self, network: &Network) -> String {
        Program { circuit: self, network }.to_string()
    }
}

struct Program<'a> {
    circuit: &'a QuantumCircuit,
    network: &'a Network,
}

impl fmt::Display for Program<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { circuit, network } = self;
        writeln!(f, "OPENQASM 2.0;")?;
        writeln!(f, "include \"qelib1.inc\";")?;
        writeln!(f, "// This takes |x, 0, 0> to |x, f(x), 0>.")?;

        let mut names = Vec::with_capacity(circuit.qubits());
        let registers = [
            ("inputs", circuit.inputs, Vec::from_iter(&network.inputs)),
            (
                "outputs",
                circuit.outputs,
                Vec::from_iter(network.outputs.iter().map(|output| &output.name)),
            ),
            ("work", circuit.work, Vec::new()),
        ];
        for (register, size, wires) in registers {
            // OpenQASM has no empty register.
            if size > 0 {
                writeln!(f, "qreg {register}[{size}];")?;
            }
            for (index, wire) in wires.into_iter().enumerate() {
                writeln!(f, "// {register}[{index}] is {}", printable(wire))?;
            }
            names.extend((0..size).map(|index| format!("{register}[{index}]")));
        }
        // A condition tests a whole register, so each bit has its own.
        for bit in 0..circuit.bits {
            writeln!(f, "creg m{bit}[1];")?;
        }
        // A mark with no gate after it is left out.
        let gates = match &circuit.gates[..] {
            [gates @ .., Gate::Finish] => gates,
            gates => gates,
        };
        gates.iter().try_for_each(|&gate| self.write_gate(gate, &names, f))
    }
}

impl Program<'_> {
    /// Writes one `gate`, on qubits with these `names`.
    fn write_gate(&self, gate: Gate, names: &[String], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |qubit: Qubit| &names[qubit as usize];
        match gate {
            Gate::Not(target) => writeln!(f, "x {};", name(target)),
            Gate::Cnot { control, target } => writeln!(f, "cx {},{};", name(control), name(target)),
            Gate::Toffoli { controls: [one, other], target } => {
                writeln!(f, "ccx {},{},{};", name(one), name(other), name(target))
            }
            Gate::Measure { qubit, bit } => {
                let qubit = name(qubit);
                writeln!(f, "h {qubit};\nmeasure {qubit} -> m{bit}[0];\nreset {qubit};")
            }
            Gate::MendPhase { bit, qubits: [one, other] } if one == other => {
                writeln!(f, "if(m{bit}==1) z {};", name(one))
            }
            Gate::MendPhase { bit, qubits: [one, other] } => {
                writeln!(f, "if(m{bit}==1) cz {},{};", name(one), name(other))
            }
            Gate::Move { node, to } => {
                let verb = match to {
                    Holding::Pebble => "Compute",
                    Holding::Nothing => "Uncompute",
                    Holding::Ghost => "Leave a ghost of",
                };
                writeln!(f, "// {verb} {}", printable(&self.network.gates[node as usize].name))
            }
            Gate::Finish => writeln!(f, "// Copy and negate outputs"),
        }
    }
}
