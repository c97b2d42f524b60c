//! The tables and plots of the pebble document.

use std::collections::BTreeMap;

use super::limits::MOST_CELLS;
use super::optimum::{Slopes, fewest_turns, is_roomy, pebbles_needed, reach};
use crate::draw::vector::{Drawing, Series};
use crate::model::{
    Datum, LOG_X, LOG_Y, Parameter, Row, Table, TableOptions, TableSubject, check_table_size,
    numbers,
};
use crate::text::{Language, Text, counted, text};

/// The most lines of one plot.
const SERIES: usize = 32;

const CELLS: Parameter = Parameter {
    name: "cells",
    value: Some("RANGE"),
    about: || {
        text!(
            "Numbers and ranges, such as 8 or 1-100 (required)",
            "数や範囲。8 や 1-100 など（必須）"
        )
    },
};

const PEBBLES: Parameter = Parameter {
    name: "pebbles",
    value: Some("RANGE"),
    about: || {
        text!(
            "Numbers and ranges [default: from 1 to 20, or as many as the cells call for]",
            "数や範囲 [既定: 1 から 20、またはマスの数に必要なだけ]"
        )
    },
};

const FEW_PEBBLES: Parameter = Parameter {
    about: || {
        text!("Numbers and ranges, up to 64 [default: 1-10]", "64 までの数や範囲 [既定: 1-10]")
    },
    ..PEBBLES
};

const BENNETT: Parameter = Parameter {
    name: "bennett",
    value: None,
    about: || {
        text!(
            "In a plot, mark Bennett's strategies for the same cells and pebbles",
            "グラフに、同じマスと石の数での Bennett の戦略を重ねる"
        )
    },
};

pub(super) const TURNS: TableSubject = TableSubject {
    name: "pebble",
    about: || text!("The fewest turns, by cells and pebbles", "マスと石の数ごとの最少手数"),
    example: "--cells 1-16 --pebbles 1-8",
    parameters: &[CELLS, PEBBLES, BENNETT, LOG_X, LOG_Y],
    table: |arguments, _| {
        let row = |(cells, pebbles, turns): (u64, u64, Option<u64>)| {
            let datum = turns.map_or_else(|| Datum::word("impossible"), Datum::Number);
            Row::new([Datum::Number(cells), Datum::Number(pebbles), datum])
                .signed(turns.map_or("-".into(), |turns| turns.to_string()))
        };
        Ok(Table::new(&["cells", "pebbles", "turns"], optima(arguments)?.into_iter().map(row)))
    },
    figure: Some(turns_plot),
    left_out: None,
};

pub(super) const REACH: TableSubject = TableSubject {
    name: "reach",
    about: || {
        text!(
            "The highest cell that so many pebbles can clear",
            "石の数ごとの、クリアできる最大のマス"
        )
    },
    example: "--pebbles 1-10 -o reach.svg",
    parameters: &[FEW_PEBBLES, LOG_X, LOG_Y],
    table: |arguments, _| {
        let row = |(pebbles, cells)| Row::new([pebbles, cells].map(Datum::Number));
        Ok(Table::new(&["pebbles", "cells"], reaches(arguments)?.into_iter().map(row)))
    },
    figure: Some(reach_plot),
    left_out: None,
};

/// Each number of cells and of pebbles, and the fewest turns for them.
fn optima(arguments: &TableOptions) -> Result<Vec<(u64, u64, Option<u64>)>, Text> {
    let cells =
        arguments.get(&CELLS, |text| numbers(text, MOST_CELLS))?.ok_or_else(|| CELLS.missing())?;
    let most = cells.last().copied().unwrap_or(1);
    let usual = || (1..=most.min(20.max(pebbles_needed(most) + 8))).collect();
    let pebbles = arguments.get(&PEBBLES, |text| numbers(text, MOST_CELLS))?.unwrap_or_else(usual);
    check_table_size(cells.len() as u64 * pebbles.len() as u64)?;
    let (mut slopes, mut level) = (Slopes::one_pebble(), 1);
    let column = |&pebbles: &u64| -> Vec<Option<u64>> {
        if is_roomy(most, pebbles) {
            return cells.iter().map(|&cells| fewest_turns(cells, pebbles)).collect();
        }
        for _ in std::mem::replace(&mut level, pebbles)..pebbles {
            slopes = slopes.with_another_pebble(most);
        }
        cells.iter().map(|&cells| slopes.turns(cells)).collect()
    };
    let columns: Vec<_> = pebbles.iter().map(column).collect();
    let rows = cells.iter().enumerate().flat_map(|(row, &cells)| {
        pebbles.iter().zip(&columns).map(move |(&pebbles, column)| (cells, pebbles, column[row]))
    });
    Ok(rows.collect())
}

/// Each number of pebbles, and the highest cell that it can clear.
fn reaches(arguments: &TableOptions) -> Result<Vec<(u64, u64)>, Text> {
    let pebbles = arguments
        .get(&FEW_PEBBLES, |text| numbers(text, 64))?
        .unwrap_or_else(|| (1..=10).collect());
    Ok(pebbles.into_iter().filter_map(|pebbles| Some((pebbles, reach(pebbles)?))).collect())
}

fn pebbles_title() -> Text {
    text!("pebbles", "石の数")
}

/// The fewest turns, with a line for each number of cells, or for each number of pebbles if those
/// are fewer.
fn turns_plot(arguments: &TableOptions, _: &[Row], language: Language) -> Result<Drawing, Text> {
    let [mut by_cells, mut by_pebbles] = [const { BTreeMap::<u64, Vec<(u64, u64)>>::new() }; 2];
    let mut strategies = Vec::new();
    for (cells, pebbles, turns) in optima(arguments)? {
        strategies.extend(bennett(cells, pebbles).map(|turns| ([pebbles, cells], turns)));
        let Some(turns) = turns else { continue };
        by_cells.entry(cells).or_default().push((pebbles, turns));
        by_pebbles.entry(pebbles).or_default().push((cells, turns));
    }
    let is_by_cells = by_cells.len() <= by_pebbles.len();
    let (lines, noun, counter, across) = match is_by_cells {
        true => (by_cells, "cell", "マス", pebbles_title()),
        false => (by_pebbles, "pebble", "個", text!("cells", "マスの数")),
    };
    if !(1..=SERIES).contains(&lines.len()) {
        let count = lines.len();
        return Err(text!(
            "a plot has from 1 to {SERIES} lines, and this would have {count}",
            "グラフの線は 1 本から {SERIES} 本までですが、これは {count} 本になります"
        ));
    }
    let series = lines.into_iter().map(|(line, points)| {
        Series::new(counted(line, noun, counter).get(language).to_owned(), points)
    });
    let points = strategies
        .into_iter()
        .map(|(places, turns)| (places[usize::from(!is_by_cells)], turns))
        .collect();
    let overlay = arguments
        .has(&BENNETT)
        .then(|| Series { is_joined: false, ..Series::new("Bennett".into(), points) });
    Ok(arguments.plot(
        [across, text!("fewest turns", "最少ターン数")],
        series.chain(overlay).collect(),
        language,
    ))
}

/// The turns of `bennett(k, n)`, if for some k and n it clears just so many cells with just so many
/// pebbles.
fn bennett(cells: u64, pebbles: u64) -> Option<u64> {
    let parts = |levels: u32| (pebbles - 1) / u64::from(levels) + 1;
    let fits = |&levels: &u32| {
        (pebbles - 1).is_multiple_of(levels.into())
            && parts(levels).checked_pow(levels) == Some(cells)
    };
    (1..=cells.ilog2().max(1))
        .find(fits)
        .and_then(|levels| (2 * parts(levels) - 1).checked_pow(levels))
}

fn reach_plot(arguments: &TableOptions, _: &[Row], language: Language) -> Result<Drawing, Text> {
    let titles =
        [pebbles_title(), text!("highest cell that can be cleared", "クリアできる最大のマス")];
    Ok(arguments.plot(titles, vec![Series::new(String::new(), reaches(arguments)?)], language))
}
