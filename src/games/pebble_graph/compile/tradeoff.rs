//! The table and the plot of Toffoli gates against qubits, for a netlist.

use super::super::circuit::Network;
use super::super::tradeoff::{MEASURE, PARAMETERS, PEBBLES, WORK, continued_series, spread};
use super::planner::{Plan, Planner};
use crate::draw::vector::Drawing;
use crate::model::{Datum, Row, Table, TableOptions, TableSubject, numbers_from};
use crate::search::Search;
use crate::text::{Language, Text, text};

/// The most work qubits that can be named.
const MOST_WORK: u64 = 100_000_000;

/// What `kifu table tradeoff` is when it is given netlists.
pub(super) const TRADEOFF: TableSubject = TableSubject {
    name: "tradeoff",
    about: || text!("Toffoli gates against qubits", "量子ビットの数ごとのトフォリゲートの数"),
    parameters: PARAMETERS,
    table: |options, _| {
        named_limits(options)?;
        Ok(Table::new(&["qubits", "work", "toffolis", "cnots", "title"], std::iter::empty()))
    },
    figure: Some(plot),
    left_out: None,
};

/// Returns the limits on work qubits that the options name, in ascending order, if they name any.
fn named_limits(options: &TableOptions) -> Result<Option<Vec<u64>>, Text> {
    if options.has(&PEBBLES) {
        let pebbles = options.spelled(PEBBLES.name);
        let work = options.spelled(WORK.name);
        return Err(text!(
            "`{pebbles}` is for records, and a netlist takes `{work}`",
            "`{pebbles}` は棋譜のためのもので、ネットリストには `{work}` を使います"
        ));
    }
    options.get(&WORK, |text| numbers_from(0, text, MOST_WORK))
}

/// Returns a row for each limit on work qubits. They share the search's time, and each has the best
/// circuit that was found within its limit, so more qubits never show more gates.
pub(super) fn rows(
    netlist: &Network,
    title: Option<&str>,
    options: &TableOptions,
    search: &Search,
) -> Vec<Row> {
    let share = |parts: usize| search.ending_within(search.remaining() / parts as u32);
    let planner = Planner::new(netlist, options.has(&MEASURE), &share(2));
    let unlimited = planner.plan(None, &share(4)).ok();
    // The subject's `table` has already refused options that cannot be read.
    let named = named_limits(options).unwrap_or(None);
    let mut smallest = None;
    let limits = named.unwrap_or_else(|| {
        smallest = planner.plan(Some(0), &share(4)).ok();
        let work_of = |plan: &Option<Plan>| plan.as_ref().map_or(0, |plan| plan.work as u64);
        spread(work_of(&smallest).min(work_of(&unlimited)), work_of(&unlimited))
    });

    let mut best: Option<(u64, u64)> = None;
    let mut rows = Vec::new();
    for (index, &limit) in limits.iter().enumerate() {
        let fits = |plan: &&Plan| plan.work as u64 <= limit;
        let is_settled = unlimited.iter().any(|plan| fits(&plan));
        let mut planned = None;
        if !is_settled && search.check().is_ok() {
            planned = planner.plan(Some(limit as usize), &share(limits.len() - index)).ok();
        }
        let plans = [&unlimited, &planned, &smallest].into_iter().flatten();
        if let Some(plan) = plans.filter(fits).min_by_key(|plan| plan.toffolis())
            && best.is_none_or(|(toffolis, _)| plan.toffolis() < toffolis)
            && let Ok(circuit) = planner.circuit(plan, search)
        {
            best = Some((circuit.toffolis() as u64, circuit.cnots() as u64));
        }
        let qubits = (netlist.inputs.len() + netlist.outputs.len()) as u64 + limit;
        let (toffolis, cnots) = match best {
            Some((toffolis, cnots)) => (Datum::Number(toffolis), Datum::Number(cnots)),
            None => (Datum::word("undecided"), Datum::Blank),
        };
        let row = Row::new([
            Datum::Number(qubits),
            Datum::Number(limit),
            toffolis,
            cnots,
            title.map_or(Datum::Blank, Datum::word),
        ]);
        rows.push(Row { is_decided: best.is_some(), ..row });
    }
    rows
}

/// Plots a line for each netlist, from the `rows` of all of them.
fn plot(options: &TableOptions, rows: &[Row], language: Language) -> Result<Drawing, Text> {
    named_limits(options)?;
    let mut all_series = Vec::new();
    for row in rows {
        if let [Datum::Number(qubits), _, Datum::Number(toffolis), _, title] = &row.data[..] {
            continued_series(&mut all_series, title.text(), *qubits)
                .points
                .push((*qubits, *toffolis));
        }
    }
    if all_series.is_empty() {
        return Err(text!("there is no circuit to plot", "グラフにできる回路がありません"));
    }
    let titles = [text!("qubits", "量子ビットの数"), text!("Toffoli gates", "トフォリゲートの数")];
    Ok(options.plot(titles, all_series, language))
}
