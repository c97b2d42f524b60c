//! What a game offers if it can compile a netlist into a quantum circuit.

use serde::Serialize;

use super::{Imports, Row, TableOptions, TableSubject};
use crate::search::{Search, Undecided};
use crate::text::{Diagnostic, ForeignFile};

/// A game whose records stand for quantum circuits. It is given the files that it
/// [recognises](Imports::recognises).
pub(crate) trait Compiler: Imports {
    /// The table that stands in for the game's own of the same name, when that is given netlists.
    const TRADEOFF: &'static TableSubject;

    /// Makes a circuit that computes what the netlist in `file` does, and checks it.
    fn compile(
        file: &ForeignFile,
        options: CompileOptions,
        search: &Search,
    ) -> Result<Compiled, CompileError>;

    /// Gives the rows of [`Self::TRADEOFF`] for the netlist in `file`, under this `title`.
    fn tradeoff_rows(
        file: &ForeignFile,
        title: Option<&str>,
        options: &TableOptions,
        search: &Search,
    ) -> Result<Vec<Row>, CompileError>;
}

/// The items of one game's [`Compiler`], with the game's type erased.
#[derive(Clone, Copy)]
pub(crate) struct AnyCompiler {
    pub(crate) compile: fn(&ForeignFile, CompileOptions, &Search) -> Result<Compiled, CompileError>,
    pub(crate) tradeoff: &'static TableSubject,
    pub(crate) tradeoff_rows: RowsOfNetlist,
}

/// The type of [`Compiler::tradeoff_rows`].
type RowsOfNetlist =
    fn(&ForeignFile, Option<&str>, &TableOptions, &Search) -> Result<Vec<Row>, CompileError>;

/// What kind of circuit is wanted.
#[derive(Clone, Copy)]
pub(crate) struct CompileOptions {
    /// The most qubits beside those of the inputs and outputs.
    pub(crate) most_work: Option<usize>,
    /// Whether the circuit may measure qubits, to clean them.
    pub(crate) may_measure: bool,
    /// Whether the circuit is wanted as a record too.
    pub(crate) wants_schedule: bool,
}

/// A circuit that has passed its check.
pub(crate) struct Compiled {
    pub(crate) size: CircuitSize,
    /// The circuit in OpenQASM 2.
    pub(crate) qasm: String,
    /// The circuit as a record, if that was wanted.
    pub(crate) schedule: Option<String>,
}

/// What a circuit takes.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct CircuitSize {
    /// The qubits of all the registers.
    pub(crate) qubits: usize,
    /// The qubits beside those of the inputs and outputs.
    pub(crate) work: usize,
    pub(crate) toffolis: usize,
    pub(crate) cnots: usize,
}

/// Why there is no circuit.
pub(crate) enum CompileError {
    /// The netlist has an error, which this points to.
    Invalid(Diagnostic),
    /// None was found within the limits.
    NotFound(Undecided),
}

impl From<Diagnostic> for CompileError {
    fn from(error: Diagnostic) -> Self {
        Self::Invalid(error)
    }
}

impl From<Undecided> for CompileError {
    fn from(why: Undecided) -> Self {
        Self::NotFound(why)
    }
}
