//! The table and the plot of turns against pebbles, for the graph of each record.
//!
//! A *clearing* is a series of moves that ends with pebbles on just the outputs, and a *supply* is
//! a limit on the pebbles. Each supply gives one *point*: the fewest turns that are found for it.
//! The *straight* clearing pebbles each node that matters once, and then takes back all but the
//! outputs. None is shorter, so a supply beyond its peak saves no turns.

use std::time::Duration;

use super::PebbleGraph;
use super::graph::MOST_NODES;
use super::solver::ClearingCost;
use crate::draw::vector::{Drawing, Series};
use crate::model::{
    Best, Datum, LOG_X, LOG_Y, Parameter, Row, Solver, Table, TableOptions, TableSubject, Tables,
    numbers,
};
use crate::search::{Budget, Search};
use crate::text::{Language, Text, text};

/// About how many supplies are tried, unless they are named.
const USUAL_POINTS: u32 = 16;

/// A point's share of the time that is left is at least one in this many, since most points need
/// far less than their share.
pub(super) const MOST_SHARES: usize = 8;

pub(super) const PEBBLES: Parameter = Parameter {
    name: "pebbles",
    value: Some("RANGE"),
    about: || {
        text!(
            "Supplies, such as 8,10-12 [default: from the fewest found, until more would not help]",
            "石の数。8,10-12 など [既定: 見つかった最少から、増やしても手数が減らなくなるまで]"
        )
    },
};

pub(super) const WORK: Parameter = Parameter {
    name: "work",
    value: Some("RANGE"),
    about: || {
        text!(
            "For a netlist, the work qubits, such as 8,10-12 [default: from the fewest found, until more would not help]",
            "ネットリストで、作業用の量子ビットの数。8,10-12 など [既定: 見つかった最少から、増やしてもゲートが減らなくなるまで]"
        )
    },
};

pub(super) const MEASURE: Parameter = Parameter {
    name: "measure",
    value: None,
    about: || {
        text!("For a netlist, let the circuits measure qubits", "ネットリストで、回路に測定を使う")
    },
};

/// The options of the table, for records and for netlists alike.
pub(super) const PARAMETERS: &[Parameter] = &[PEBBLES, WORK, MEASURE, LOG_X, LOG_Y];

/// The subject of `kifu table tradeoff`. Its `table` only checks the options and names the columns,
/// since the rows come from each record in turn.
const TRADEOFF: TableSubject = TableSubject {
    name: "tradeoff",
    about: || {
        text!(
            "Turns against pebbles for each record's graph, or Toffoli gates against qubits for each netlist, with the whole time for each",
            "各棋譜のグラフの石の数ごとの手数、または各ネットリストの量子ビットの数ごとのトフォリゲートの数（制限時間は一つごと）"
        )
    },
    parameters: PARAMETERS,
    table: |options, _| {
        named_supplies(options)?;
        Ok(Table::new(&["pebbles", "turns", "exact", "title"], std::iter::empty()))
    },
    figure: Some(plot),
    left_out: Some(|name| {
        text!("{name} has no graph, and is left out", "{name} にはグラフがないため、表に入れません")
    }),
};

/// Returns the supplies that the options name, in ascending order, if they name any.
fn named_supplies(options: &TableOptions) -> Result<Option<Vec<u64>>, Text> {
    if let Some(parameter) = [WORK, MEASURE].iter().find(|parameter| options.has(parameter)) {
        let option = options.spelled(parameter.name);
        return Err(text!(
            "`{option}` is for netlists, and not for records",
            "`{option}` はネットリストのためのもので、棋譜には使えません"
        ));
    }
    options.get(&PEBBLES, |text| numbers(text, MOST_NODES))
}

/// Returns about [`USUAL_POINTS`] numbers from `fewest` up to `most`. Each is a steady factor above
/// the last, and at least one more.
pub(super) fn spread(fewest: u64, most: u64) -> Vec<u64> {
    let factor = (most as f64 / fewest.max(1) as f64).powf(1.0 / f64::from(USUAL_POINTS));
    let mut numbers = vec![fewest];
    let mut number = fewest;
    while number < most {
        number = ((number as f64 * factor) as u64).clamp(number + 1, most);
        numbers.push(number);
    }
    numbers
}

/// Returns the series that a point at `x` with this `title` goes on, which may be a new one. Several
/// can share a title, but the points of each ascend.
pub(super) fn continued_series(all_series: &mut Vec<Series>, title: String, x: u64) -> &mut Series {
    let is_continued = |series: &Series| {
        series.label == title && series.points.last().is_none_or(|last| last.0 < x)
    };
    if !all_series.last().is_some_and(is_continued) {
        all_series.push(Series::new(title, Vec::new()));
    }
    all_series.last_mut().expect("there is a series now")
}

impl Tables for PebbleGraph {
    const TABLES: &'static [TableSubject] = &[TRADEOFF];

    fn rows(
        &self,
        subject: &str,
        title: Option<&str>,
        options: &TableOptions,
        budget: &Budget,
    ) -> Option<Vec<Row>> {
        (subject == TRADEOFF.name).then(|| rows(self, title, options, budget))
    }
}

/// Returns a row for each supply, for the empty board with the record's ghosts. All of them
/// together take no more than the budget's time.
fn rows(
    game: &PebbleGraph,
    title: Option<&str>,
    options: &TableOptions,
    budget: &Budget,
) -> Vec<Row> {
    let mut curve = TradeoffCurve::new(game, budget);
    // The subject's `table` has already refused options that cannot be read.
    let named = named_supplies(options).unwrap_or(None);
    let stops_early = named.is_none();
    let supplies = named.unwrap_or_else(|| curve.usual_supplies());
    let mut rows = Vec::new();
    for (index, &supply) in supplies.iter().enumerate() {
        let point = curve.point(supply, supplies.len() - index);
        rows.push(point.row(title));
        if stops_early && point.turns == Some(curve.straight.turns) {
            break;
        }
    }
    rows
}

/// The fewest turns that are known for one supply.
struct TradeoffPoint {
    supply: u64,
    /// `None` if no clearing is known.
    turns: Option<u64>,
    /// Whether it is proved that no clearing has fewer turns, or that there is none at all.
    is_exact: bool,
}

impl TradeoffPoint {
    /// Makes the point's row. It counts as decided if some clearing was found, even one that is not
    /// proved shortest.
    fn row(&self, title: Option<&str>) -> Row {
        let turns = match self.turns {
            Some(turns) => Datum::Number(turns),
            None if self.is_exact => Datum::word("impossible"),
            None => Datum::word("undecided"),
        };
        let exact = Datum::word(if self.is_exact { "yes" } else { "no" });
        let title = title.map_or(Datum::Blank, Datum::word);
        let row = Row::new([Datum::Number(self.supply), turns, exact, title]);
        Row { is_decided: self.is_exact || self.turns.is_some(), ..row }
    }
}

/// Finds the points of one graph, for ascending supplies.
struct TradeoffCurve<'a> {
    /// The empty board, with no limit on pebbles.
    unlimited: PebbleGraph,
    budget: &'a Budget,
    /// The clock of all the points together.
    clock: Search,
    /// A supply below which the graph is impossible.
    least_peak: u64,
    /// The cost of the clearing with the fewest turns that there could be.
    straight: ClearingCost,
    /// The shortest clearing that the searches so far have found. It fits every later supply.
    shortest_found: Option<ClearingCost>,
}

impl<'a> TradeoffCurve<'a> {
    fn new(game: &PebbleGraph, budget: &'a Budget) -> Self {
        let clock = budget.search();
        let unlimited = game.emptied(None);
        Self {
            least_peak: unlimited.least_peak(),
            straight: unlimited.straight_cost(),
            unlimited,
            budget,
            clock,
            shortest_found: None,
        }
    }

    /// Runs `work` for at most `time`. Returns `None` if it is undecided, or if the clock has run
    /// out. Even a search with no time reads the whole graph, so then none is started.
    fn attempt<T, E>(
        &self,
        time: Duration,
        work: impl FnOnce(&Search) -> Result<T, E>,
    ) -> Option<T> {
        self.clock.check().ok()?;
        self.budget.at_most(time.min(self.clock.remaining())).spend(work).ok()
    }

    /// Returns supplies from the fewest pebbles that can be found up to those of the straight
    /// clearing.
    fn usual_supplies(&mut self) -> Vec<u64> {
        spread(self.fewest_pebbles_found(), self.straight.peak)
    }

    /// Returns the fewest pebbles that clear the board if a short search decides that, and
    /// otherwise the fewest that the heuristic finds.
    fn fewest_pebbles_found(&mut self) -> u64 {
        let time = self.budget.time;
        let game = &self.unlimited;
        if let Some(fewest) = self.attempt(time / 16, |search| game.fewest_pebbles(search)) {
            return fewest;
        }
        self.shortest_found = self.attempt(time / 4, |search| game.good_cost(search));
        self.shortest_found.unwrap_or(self.straight).peak
    }

    /// Finds the point for `supply`, with its share of the time for the `points_left`. The exact
    /// search has half of that share, and if it does not end, the heuristic has the other half.
    fn point(&mut self, supply: u64, points_left: usize) -> TradeoffPoint {
        let exactly = |turns| TradeoffPoint { supply, turns, is_exact: true };
        if supply < self.least_peak {
            return exactly(None);
        }
        if supply >= self.straight.peak || self.turns_found() == Some(self.straight.turns) {
            return exactly(Some(self.straight.turns));
        }

        let half_share = self.clock.remaining() / points_left.min(MOST_SHARES) as u32 / 2;
        let game = || self.unlimited.emptied(Some(supply));
        if let Some(best) = self.attempt(half_share, |search| game().best(search)) {
            let Best::Turns(turns) = best.value else { return exactly(None) };
            self.shortest_found = Some(ClearingCost { peak: supply, turns });
            return exactly(Some(turns));
        }
        if let Some(cost) = self.attempt(half_share, |search| game().good_cost(search))
            && self.turns_found().is_none_or(|turns| cost.turns < turns)
        {
            self.shortest_found = Some(cost);
        }
        let turns = self.turns_found();
        TradeoffPoint { supply, turns, is_exact: turns == Some(self.straight.turns) }
    }

    fn turns_found(&self) -> Option<u64> {
        self.shortest_found.map(|cost| cost.turns)
    }
}

/// Plots a line for each record, from the `rows` of all of them. A point that is not exact is
/// hollow, and a supply with no known clearing has no point.
fn plot(options: &TableOptions, rows: &[Row], language: Language) -> Result<Drawing, Text> {
    named_supplies(options)?;
    let mut all_series: Vec<Series> = Vec::new();
    for row in rows {
        let [Datum::Number(supply), Datum::Number(turns), exact, title] = &row.data[..] else {
            continue;
        };
        let series = continued_series(&mut all_series, title.text(), *supply);
        if exact.text() == "no" {
            series.hollow.push(*supply);
        }
        series.points.push((*supply, *turns));
    }
    if all_series.is_empty() {
        return Err(text!("there is no clearing to plot", "グラフにできる手順がありません"));
    }
    let turns_title = if all_series.iter().all(|series| series.hollow.is_empty()) {
        text!("fewest turns", "最少ターン数")
    } else {
        text!(
            "turns (a hollow point is not proved fewest)",
            "ターン数（白抜きの点は最少とは限らない）"
        )
    };
    Ok(options.plot([text!("pebbles", "石の数"), turns_title], all_series, language))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::graph::{Graph, GraphFamily};
    use super::*;
    use crate::syntax::Name;

    #[test]
    fn once_the_time_is_up_only_bounds_fill_the_rows() {
        let names = (0..4).map(|node| Name::new(&format!("n{node}"))).collect();
        let path = Graph::new(names, GraphFamily::Path.needs(4));
        let game = PebbleGraph::new(Arc::new(path), None, 0);
        let turns_within = |time| {
            let budget = Budget::default().at_most(time);
            let mut curve = TradeoffCurve::new(&game, &budget);
            [1, 2, 3, 4].map(|supply| curve.point(supply, 1).row(None).data[1].text())
        };
        assert_eq!(turns_within(Duration::MAX), ["impossible", "impossible", "9", "7"]);
        assert_eq!(turns_within(Duration::ZERO), ["impossible", "undecided", "undecided", "7"]);
    }
}
