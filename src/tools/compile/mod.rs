//! Compiles a netlist into a quantum circuit.

use crate::model::{CircuitSize, CompileError, CompileOptions, Compiled};
use crate::play::GameKind;
use crate::search::Budget;
use crate::text::{Code, Diagnostic, ForeignFile, Span, Text, counted, text};

/// Gives a netlist to the game that can compile it, with all of the `budget`.
pub(crate) fn compile(
    file: &ForeignFile,
    options: CompileOptions,
    budget: &Budget,
) -> Result<Compiled, CompileError> {
    if file.has_record() {
        let message = text!(
            "this is a record, and not a netlist",
            "これは棋譜で、ネットリストではありません"
        );
        let help = text!(
            "`kifu export` makes the circuit of a record, in the format `qasm`",
            "棋譜の回路は `kifu export` の `qasm` 形式で作れます"
        );
        return Err(Diagnostic::new(Code::FOREIGN_FORMAT, Span::default(), message)
            .help(help)
            .into());
    }
    let compiler = GameKind::compiler_of(file)?;
    budget.clone().spend(|search| (compiler.compile)(file, options, search))
}

/// Says in a sentence what a circuit takes.
pub(crate) fn summary(size: CircuitSize) -> Text {
    let qubits = counted(size.qubits as u64, "qubit", "個");
    let work = size.work;
    let toffolis = counted(size.toffolis as u64, "Toffoli gate", "個");
    let cnots = counted(size.cnots as u64, "CNOT gate", "個");
    text!(
        "The circuit has {qubits} ({work} for work), {toffolis} and {cnots}.",
        "この回路の量子ビットは {qubits}（うち作業用 {work} 個）、トフォリゲートは {toffolis}、CNOT ゲートは {cnots}です。";
        qubits, toffolis, cnots
    )
}
