//! Compiles a netlist into a quantum circuit, by way of a record of the game.
//!
//! | step | files |
//! | --- | --- |
//! | 1. The netlist becomes a graph of XORs and ANDs. | `xag` |
//! | 2. That is rewritten with fewer ANDs. | `rewriting`, `window`, `resynthesis`, `truth_table` |
//! | 3. Its XORs are folded away, in several ways, each of which gives a graph to pebble. | `folding`, `merging` |
//! | 4. The solver clears each graph, at a price for each gate, and the best is kept. | `planner` |
//! | 5. The rules replay the clearing, which becomes gates, and those are simulated. | `super::circuit` |
//!
//! `tradeoff` does steps 4 and 5 for many numbers of qubits.

mod folding;
mod merging;
mod planner;
mod resynthesis;
mod rewriting;
#[cfg(test)]
mod tests;
mod tradeoff;
mod truth_table;
mod window;
mod xag;

use std::time::Duration;

use planner::{Plan, Planner};

use super::PebbleGraph;
use super::import::{read_network, record, wire_names};
use crate::model::{
    CircuitSize, CompileError, CompileOptions, Compiled, Compiler, Notation, Row, Rules,
    TableOptions, TableSubject,
};
use crate::search::{Search, Undecided};
use crate::text::{Diagnostic, ForeignFile, Remedy, counted, joined, text};

/// About how long it takes, for each gate of the netlist, to make its circuit and to check and write
/// that. The search leaves this much of its time.
const TIME_TO_FINISH_A_GATE: Duration = Duration::from_micros(15);

/// How many moves share a line of the schedule's record.
const MOVES_PER_LINE: usize = 10;

impl Compiler for PebbleGraph {
    const TRADEOFF: &'static TableSubject = &tradeoff::TRADEOFF;

    fn compile(
        file: &ForeignFile,
        options: CompileOptions,
        search: &Search,
    ) -> Result<Compiled, CompileError> {
        let netlist = read_network(file)?;
        let reserve =
            (TIME_TO_FINISH_A_GATE * netlist.gates.len() as u32).min(search.remaining() / 2);
        let for_planning = search.leaving(reserve);
        let planner = Planner::new(&netlist, options.may_measure, &for_planning);
        let plan = planner.plan(options.most_work, &for_planning)?;
        if let Some(most_work) = options.most_work
            && plan.work > most_work
        {
            return Err(too_few_qubits(most_work, plan.work).into());
        }

        let circuit = planner.circuit(&plan, search)?;
        let size = circuit.size();
        let schedule = options.wants_schedule.then(|| schedule_record(&plan, size)).transpose()?;
        Ok(Compiled { size, qasm: circuit.qasm(&plan.logic().network), schedule })
    }

    fn tradeoff_rows(
        file: &ForeignFile,
        title: Option<&str>,
        options: &TableOptions,
        search: &Search,
    ) -> Result<Vec<Row>, CompileError> {
        Ok(tradeoff::rows(&read_network(file)?, title, options, search)?)
    }
}

fn too_few_qubits(most_work: usize, fewest_found: usize) -> Undecided {
    let allowed = counted(most_work as u64, "work qubit", "個");
    let why = text!(
        "no circuit was found with {allowed}, and the fewest that one took was {fewest_found}",
        "作業用の量子ビットが {allowed}の回路は見つかりませんでした。見つかった最少は {fewest_found} 個です";
        allowed
    );
    Undecided(why.advising(Remedy::MoreTime, |option| {
        text!("`{option}` gives the search more", "`{option}` で探索を延ばせます")
    }))
}

/// Returns the record of `plan`, with claims of the `size` of its circuit.
fn schedule_record(plan: &Plan, size: CircuitSize) -> Result<String, Diagnostic> {
    let mut game = plan.game.emptied(None);
    let mut moves = Vec::new();
    for mv in plan.moves() {
        moves.push(game.write(mv.clone()));
        game.play(mv, &mut |_, _| {}).expect("the circuit was made by these moves");
    }
    let network = &plan.logic().network;
    let mut settings = format!(" pebbles {}", network.outputs.len() + size.work);
    if game.may_measure() {
        // A record with no ghosts would not allow measurement.
        settings += &format!(" ghosts {}", game.ghosts.peak.max(1));
    }
    let mut record = record::of_network(network, &wire_names(network), &settings)?;
    for line in moves.chunks(MOVES_PER_LINE) {
        record += &format!("{}\n", joined(line, " "));
    }
    let CircuitSize { toffolis, qubits, .. } = size;
    record +=
        &format!("expect result cleared\nexpect toffolis {toffolis}\nexpect qubits {qubits}\n");
    record::within_limit(record)
}
