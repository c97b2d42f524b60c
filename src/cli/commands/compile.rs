//! `kifu compile`, which makes a quantum circuit of a netlist.

use std::path::Path;

use crate::cli::Session;
use crate::cli::arguments::{CompileArguments, Format};
use crate::cli::console::{CommandError, Status};
use crate::cli::files::{Output, is_same_file};
use crate::cli::inputs::Input;
use crate::model::{CompileError, CompileOptions};
use crate::search::Undecided;
use crate::text::{ForeignFile, text};
use crate::tools::compile::{compile, summary};
use crate::tools::report::json_line;

impl Session {
    /// Writes the circuit to the file of `-o`, and prints its size. With no such file, it prints the
    /// circuit itself, unless the size is wanted as JSON.
    pub(in crate::cli) fn compile(
        &mut self,
        arguments: &CompileArguments,
    ) -> Result<(), CommandError> {
        let (circuit_file, schedule_file) = outputs(arguments)?;
        let input = Input::at(&arguments.file);
        let netlist = input.foreign_file(self.encoding).map_err(|unread| unread.why)?;
        let options = CompileOptions {
            most_work: arguments.work,
            may_measure: arguments.measure,
            wants_schedule: schedule_file.is_some(),
        };
        let compiled = match compile(&netlist, options, &self.limits.budget) {
            Ok(compiled) => compiled,
            Err(error) => {
                self.explain_no_circuit(&input.name(), &netlist, error);
                return Ok(());
            }
        };

        if let Some(file) = &circuit_file {
            file.write(compiled.qasm.as_bytes())?;
        }
        if let (Some(file), Some(schedule)) = (schedule_file, &compiled.schedule) {
            file.write(schedule.as_bytes())?;
        }
        match (arguments.format, circuit_file) {
            (Format::Json, _) => self.console.print(&json_line(&compiled.size)),
            (Format::Text, None) => self.console.print(&compiled.qasm),
            (Format::Text, Some(_)) => {
                let sentence = self.console.style.say(&summary(compiled.size));
                self.console.print(&format!("{sentence}\n"))
            }
        }
    }

    /// Says why the `netlist` called `name` gave no circuit, and counts that toward the exit status.
    pub(super) fn explain_no_circuit(
        &mut self,
        name: &str,
        netlist: &ForeignFile,
        error: CompileError,
    ) {
        match error {
            CompileError::Invalid(error) => self.diagnose_foreign(name, netlist, &[error]),
            CompileError::NotFound(Undecided(why)) => self.console.error(Status::Undecided, &why),
        }
    }
}

/// Names the files for the circuit and for the schedule. Neither may be the netlist, or the other.
fn outputs(arguments: &CompileArguments) -> Result<(Option<Output>, Option<Output>), CommandError> {
    let CompileArguments { file: netlist, output, schedule, .. } = arguments;
    if let (Some(output), Some(schedule)) = (output, schedule)
        && names_same_file(output, schedule)
    {
        return Err(text!(
            "the circuit and the schedule need different files",
            "回路と手順には別々のファイルを指定してください"
        )
        .into());
    }
    let for_circuit = |path: &Path| Output::new(path, [netlist.as_path()]);
    let for_schedule = |path: &Path| Output::for_new_record(path, [netlist.as_path()]);
    Ok((
        output.as_deref().map(for_circuit).transpose()?,
        schedule.as_deref().map(for_schedule).transpose()?,
    ))
}

/// Whether two paths are one file, which need not exist yet.
fn names_same_file(one: &Path, other: &Path) -> bool {
    is_same_file(one, other) || std::path::absolute(one).ok() == std::path::absolute(other).ok()
}
