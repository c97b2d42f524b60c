//! Turns against pebbles.

use super::PebbleGraph;
use crate::draw::vector::{Drawing, Series};
use crate::model::{
    Best, Datum, LOG_X, LOG_Y, Parameter, Row, Solver, Table, TableOptions, TableSubject, numbers,
};
use crate::search::Budget;
use crate::text::{Language, Text, text};

/// The most supplies that are tried, unless they are named.
const POINTS: u32 = 16;

const PEBBLES: Parameter = Parameter {
    name: "pebbles",
    value: Some("RANGE"),
    about: || {
        text!(
            "Supplies, such as 8,10-12 [default: from the fewest found, until more would not help]",
            "石の数。8,10-12 など [既定: 見つかった最少から、増やしても手数が減らなくなるまで]"
        )
    },
};

pub(super) const TRADEOFF: TableSubject = TableSubject {
    name: "tradeoff",
    about: || {
        text!(
            "Turns against pebbles for each record's graph, in --time for each",
            "各棋譜のグラフの、石の数ごとの手数（--time は棋譜ごと）"
        )
    },
    example: "-e 'game pebble-graph graph pyramid 5' -o tradeoff.svg",
    parameters: &[PEBBLES, LOG_X, LOG_Y],
    table: |arguments, _| {
        supplies(arguments)
            .map(|_| Table::new(&["pebbles", "turns", "exact", "title"], std::iter::empty()))
    },
    figure: Some(plot),
    left_out: Some(|name| {
        text!("{name} has no graph, and is left out", "{name} にはグラフがないため、表に入れません")
    }),
};

fn supplies(arguments: &TableOptions) -> Result<Option<Vec<u64>>, Text> {
    arguments.get(&PEBBLES, |text| numbers(text, super::graph::MOST_NODES))
}

/// For the empty board, with the record's ghosts. A point is exact if a search ends in half of its
/// share of time.
pub(super) fn rows(
    game: &PebbleGraph,
    title: Option<&str>,
    arguments: &TableOptions,
    budget: &Budget,
) -> Vec<Row> {
    let (free, mut time) = (game.afresh(None), budget.time);
    let (ample, least) = free.straight_cost();
    // The peak and turns of each clearing that is known.
    let mut known = vec![(ample, least)];
    let named = supplies(arguments).ok().flatten();
    let supplies = named.clone().unwrap_or_else(|| {
        let mut share = budget.at_most(time / 4);
        let fewest = budget
            .at_most(time / 16)
            .spend(|search| free.fewest_pebbles(search))
            .unwrap_or_else(|_| {
                known
                    .extend(share.spend(|search| free.good_clearing(search)).map(|(cost, _)| cost));
                known[known.len() - 1].0
            });
        time -= time / 16 + time / 4 - share.time;
        // Each is a steady factor above the last, and at least one more.
        let factor = (ample as f64 / fewest as f64).powf(1.0 / f64::from(POINTS));
        let next = |&supply: &u64| {
            (supply < ample).then(|| ((supply as f64 * factor) as u64).clamp(supply + 1, ample))
        };
        std::iter::successors(Some(fewest), next).collect()
    });
    let mut rows = Vec::new();
    for (index, &supply) in supplies.iter().enumerate() {
        let (game, share) = (
            game.afresh(Some(supply)),
            time / (supplies.len() - index).min(POINTS as usize / 2) as u32,
        );
        let (mut searching, mut guessing) = (budget.at_most(share / 2), budget.at_most(share / 2));
        let exact = searching.spend(|search| game.best(search)).ok().map(|best| best.value);
        match exact {
            Some(Best::Turns(turns)) => known.push((supply, turns)),
            Some(_) => {}
            None => known
                .extend(guessing.spend(|search| game.good_clearing(search)).map(|(cost, _)| cost)),
        }
        time = time.saturating_sub(share - searching.time - guessing.time);
        let turns = known.iter().filter(|cost| cost.0 <= supply).map(|cost| cost.1).min();
        let is_exact = exact.is_some() || turns == Some(least);
        let data = [
            Datum::Number(supply),
            turns.map_or_else(
                || Datum::word(if is_exact { "impossible" } else { "undecided" }),
                Datum::Number,
            ),
            Datum::word(if is_exact { "yes" } else { "no" }),
            title.map_or(Datum::Blank, Datum::word),
        ];
        rows.push(Row { is_decided: is_exact || turns.is_some(), ..Row::new(data) });
        if turns == Some(least) && named.is_none() {
            break;
        }
    }
    rows
}

/// A line for each record, whose exact points are filled.
fn plot(arguments: &TableOptions, rows: &[Row], language: Language) -> Result<Drawing, Text> {
    supplies(arguments)?;
    let mut series = Vec::<Series>::new();
    for row in rows {
        let [Datum::Number(pebbles), Datum::Number(turns), exact, title] = &row.data[..] else {
            continue;
        };
        let goes_on = |last: &Series| {
            last.label == title.text() && last.points.iter().all(|point| point.0 < *pebbles)
        };
        if !series.last().is_some_and(goes_on) {
            series.push(Series::new(title.text(), Vec::new()));
        }
        if let Some(last) = series.last_mut() {
            last.hollow.extend((exact.text() == "no").then_some(*pebbles));
            last.points.push((*pebbles, *turns));
        }
    }
    let up = match series.iter().all(|series| series.hollow.is_empty()) {
        _ if series.is_empty() => {
            return Err(text!("there is no clearing to plot", "グラフにできる手順がありません"));
        }
        true => text!("fewest turns", "最少ターン数"),
        false => text!(
            "turns (a hollow point is not proved fewest)",
            "ターン数（白抜きの点は最少とは限らない）"
        ),
    };
    Ok(arguments.plot([text!("pebbles", "石の数"), up], series, language))
}
