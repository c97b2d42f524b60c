//! The table and the plot of Toffoli gates against qubits, for a netlist.

use super::super::circuit::Network;
use super::super::tradeoff::{
    MEASURE, MOST_SHARES, PARAMETERS, PEBBLES, WORK, continued_series, spread,
};
use super::planner::{Plan, Planner};
use crate::draw::vector::Drawing;
use crate::model::{Datum, Row, Table, TableOptions, TableSubject, numbers_from};
use crate::search::{Decided, Search};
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

/// Returns the rows of a `netlist`, which share the search's time. If limits on work qubits are named,
/// each has a row with the best circuit that was found within it. Otherwise there is a row for each
/// circuit that has fewer Toffoli gates than all with fewer qubits.
pub(super) fn rows(
    netlist: &Network,
    title: Option<&str>,
    options: &TableOptions,
    search: &Search,
) -> Decided<Vec<Row>> {
    // The subject's `table` has already refused options that cannot be read.
    let named = named_limits(options).unwrap_or(None);
    let planner = Planner::new(netlist, options.has(&MEASURE), &share_of(search, 2));
    let mut sizes = Vec::new();
    for plan in best_plans(&planner, named.as_deref(), search)? {
        sizes.push(planner.circuit(&plan, search)?.size());
    }

    let row = |work: u64| {
        let size = sizes.iter().rfind(|size| size.work as u64 <= work);
        let qubits = (netlist.inputs.len() + netlist.outputs.len()) as u64 + work;
        let toffolis =
            size.map_or(Datum::word("undecided"), |size| Datum::Number(size.toffolis as u64));
        let cnots = size.map_or(Datum::Blank, |size| Datum::Number(size.cnots as u64));
        let title = title.map_or(Datum::Blank, Datum::word);
        let row = Row::new([Datum::Number(qubits), Datum::Number(work), toffolis, cnots, title]);
        Row { is_decided: size.is_some(), ..row }
    };
    let limits = named.unwrap_or_else(|| sizes.iter().map(|size| size.work as u64).collect());
    Ok(limits.into_iter().map(row).collect())
}

/// Returns the search with one in so many `parts` of its time.
fn share_of(search: &Search, parts: usize) -> Search {
    search.ending_within(search.remaining() / parts as u32)
}

/// Returns plans for the `named` limits on work qubits, or else for a spread of limits. Each plan has
/// more work qubits than the one before it, and fewer Toffoli gates.
fn best_plans(planner: &Planner<'_>, named: Option<&[u64]>, search: &Search) -> Decided<Vec<Plan>> {
    let unlimited = planner.plan(None, &share_of(search, 6))?;
    let enough = unlimited.work as u64;
    let mut plans = vec![unlimited];
    let mut limits = named.map_or(Vec::new(), Vec::from);
    if named.is_none() && enough > 0 {
        let smallest = planner.plan(Some(0), &share_of(search, 5))?;
        limits = spread((smallest.work as u64).min(enough), enough);
        plans.push(smallest);
    }
    limits.retain(|&limit| limit < enough);

    // The graph that is best for the middle limit serves for the others too.
    if let Some(&middle) = limits.get(limits.len() / 2) {
        limits.retain(|&limit| limit != middle);
        let model =
            planner.plan(Some(middle as usize), &share_of(search, (limits.len() + 1).min(5)))?;
        for (index, &limit) in limits.iter().enumerate() {
            if search.check().is_ok() {
                let share = share_of(search, (limits.len() - index).min(MOST_SHARES));
                plans.push(planner.plan_like(&model, limit as usize, &share)?);
            }
        }
        plans.push(model);
    }
    plans.sort_by_key(|plan| (plan.work, plan.toffolis()));
    plans.dedup_by(|next, kept| next.toffolis() >= kept.toffolis());
    Ok(plans)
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
