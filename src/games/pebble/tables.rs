//! The tables and plots of the fewest turns, and of the highest cell that a supply can clear.
//!
//! These are the subjects of `kifu table pebble` and `kifu table reach`, and a `Parameter` is one
//! of their options. The *supply* is the number of pebbles, and a board is *impossible* if its
//! supply cannot clear it.

use std::collections::{BTreeMap, BTreeSet};

use super::Pebble;
use super::limits::MOST_CELLS;
use super::optimum::{Slopes, fewest_turns, has_closed_form, pebbles_needed, reach};
use crate::draw::vector::{Drawing, Series};
use crate::model::{
    Datum, LOG_X, LOG_Y, Parameter, Row, Table, TableOptions, TableSubject, Tables,
    check_table_size, numbers,
};
use crate::text::{Language, Text, counted, text};

/// The most lines of one plot.
const MOST_SERIES: usize = 32;

impl Tables for Pebble {
    const TABLES: &'static [TableSubject] = &[TURNS, REACH];
}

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

/// The option `pebbles` of `reach`. It stops at 64, since the reach of more would not fit a `u64`.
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

const TURNS: TableSubject = TableSubject {
    name: "pebble",
    about: || text!("The fewest turns, by cells and pebbles", "マスと石の数ごとの最少手数"),
    parameters: &[CELLS, PEBBLES, BENNETT, LOG_X, LOG_Y],
    table: |options, _| {
        let rows = optima(options)?.into_iter().map(BoardOptimum::row);
        Ok(Table::new(&["cells", "pebbles", "turns"], rows))
    },
    figure: Some(turns_plot),
    left_out: None,
};

const REACH: TableSubject = TableSubject {
    name: "reach",
    about: || {
        text!(
            "The highest cell that so many pebbles can clear",
            "石の数ごとの、クリアできる最大のマス"
        )
    },
    parameters: &[FEW_PEBBLES, LOG_X, LOG_Y],
    table: |options, _| {
        let row = |(pebbles, cells)| Row::new([pebbles, cells].map(Datum::Number));
        Ok(Table::new(&["pebbles", "cells"], reaches(options)?.into_iter().map(row)))
    },
    figure: Some(reach_plot),
    left_out: None,
};

/// The fewest turns for one board and supply.
#[derive(Clone, Copy)]
struct BoardOptimum {
    cells: u64,
    pebbles: u64,
    /// `None` if the board is impossible.
    turns: Option<u64>,
}

impl BoardOptimum {
    /// Makes the row. Its sign is what stands for it in a grid of cells against pebbles.
    fn row(self) -> Row {
        let with =
            |turns| Row::new([Datum::Number(self.cells), Datum::Number(self.pebbles), turns]);
        match self.turns {
            Some(turns) => with(Datum::Number(turns)).signed(turns),
            None => with(Datum::word("impossible")).signed("-"),
        }
    }
}

/// Returns the optimum for each number of cells that the options name, and within that for each
/// number of pebbles.
fn optima(options: &TableOptions) -> Result<Vec<BoardOptimum>, Text> {
    let Some(boards) = options.get(&CELLS, |text| numbers(text, MOST_CELLS))? else {
        return Err(options.missing(&CELLS));
    };
    let longest = boards.last().copied().unwrap_or(1);
    let supplies = match options.get(&PEBBLES, |text| numbers(text, MOST_CELLS))? {
        Some(supplies) => supplies,
        None => {
            // By default the table goes some way past the fewest pebbles that the longest board
            // needs. More pebbles than cells would change nothing.
            let ample = (pebbles_needed(longest) + 8).max(20);
            Vec::from_iter(1..=ample.min(longest))
        }
    };
    check_table_size(boards.len() as u64 * supplies.len() as u64)?;

    // The supplies ascend, so the slopes of each, which are the turns that each further cell adds,
    // are built on those of the last. A supply with a closed form needs none.
    let mut slopes = Slopes::one_pebble();
    let mut slopes_pebbles = 1;
    let mut optima = Vec::new();
    for pebbles in supplies {
        let needs_slopes = !has_closed_form(longest, pebbles);
        while needs_slopes && slopes_pebbles < pebbles {
            slopes = slopes.with_another_pebble(longest);
            slopes_pebbles += 1;
        }
        for &cells in &boards {
            let turns =
                if needs_slopes { slopes.turns(cells) } else { fewest_turns(cells, pebbles) };
            optima.push(BoardOptimum { cells, pebbles, turns });
        }
    }
    optima.sort_by_key(|optimum| optimum.cells);
    Ok(optima)
}

/// Returns each number of pebbles that the options name, with the highest cell that it can clear.
fn reaches(options: &TableOptions) -> Result<Vec<(u64, u64)>, Text> {
    let named = options.get(&FEW_PEBBLES, |text| numbers(text, 64))?;
    let supplies = named.unwrap_or_else(|| Vec::from_iter(1..=10));
    Ok(supplies.into_iter().filter_map(|pebbles| Some((pebbles, reach(pebbles)?))).collect())
}

/// One of the two settings of a board. In a plot of turns, one runs across and the other tells the
/// lines apart.
#[derive(Clone, Copy)]
enum PlottedSetting {
    Cells,
    Pebbles,
}

impl PlottedSetting {
    fn of(self, optimum: BoardOptimum) -> u64 {
        match self {
            Self::Cells => optimum.cells,
            Self::Pebbles => optimum.pebbles,
        }
    }

    /// Returns how many values the setting has among the `optima` that are possible. The setting
    /// with fewer values gets a line for each, which keeps the lines of a plot few.
    fn values_among(self, optima: &[BoardOptimum]) -> usize {
        let possible = optima.iter().filter(|optimum| optimum.turns.is_some());
        BTreeSet::from_iter(possible.map(|&optimum| self.of(optimum))).len()
    }

    fn axis_title(self) -> Text {
        match self {
            Self::Cells => text!("cells", "マスの数"),
            Self::Pebbles => text!("pebbles", "石の数"),
        }
    }

    fn line_label(self, value: u64) -> Text {
        match self {
            Self::Cells => counted(value, "cell", "マス"),
            Self::Pebbles => counted(value, "pebble", "個"),
        }
    }
}

/// Plots the fewest turns, with a line for each number of cells, or for each number of pebbles if
/// those are fewer.
fn turns_plot(options: &TableOptions, _: &[Row], language: Language) -> Result<Drawing, Text> {
    use PlottedSetting::{Cells, Pebbles};

    let optima = optima(options)?;
    let has_fewer_boards = Cells.values_among(&optima) <= Pebbles.values_among(&optima);
    let of_line = if has_fewer_boards { Cells } else { Pebbles };
    let across = if has_fewer_boards { Pebbles } else { Cells };

    let mut lines: BTreeMap<u64, Vec<(u64, u64)>> = BTreeMap::new();
    let mut bennett_points = Vec::new();
    for optimum in optima {
        if let Some(turns) = optimum.turns {
            lines.entry(of_line.of(optimum)).or_default().push((across.of(optimum), turns));
        }
        if let Some(turns) = bennett_turns(optimum.cells, optimum.pebbles) {
            bennett_points.push((across.of(optimum), turns));
        }
    }
    let count = lines.len();
    if !(1..=MOST_SERIES).contains(&count) {
        return Err(text!(
            "a plot has from 1 to {MOST_SERIES} lines, and this would have {count}",
            "グラフの線は 1 本から {MOST_SERIES} 本までですが、これは {count} 本になります"
        ));
    }

    let mut series = Vec::new();
    for (value, points) in lines {
        series.push(Series::new(of_line.line_label(value).get(language).to_owned(), points));
    }
    if options.has(&BENNETT) {
        series.push(Series { is_joined: false, ..Series::new("Bennett".into(), bennett_points) });
    }
    let titles = [across.axis_title(), text!("fewest turns", "最少ターン数")];
    Ok(options.plot(titles, series, language))
}

/// Returns the turns of `bennett(k, n)`, if for some k and n it clears just so many `cells` with
/// just so many `pebbles`. It clears kⁿ cells with n(k−1)+1 pebbles in (2k−1)ⁿ turns. A plot marks
/// these beside the fewest turns, for comparison.
fn bennett_turns(cells: u64, pebbles: u64) -> Option<u64> {
    for n in 1..=cells.ilog2().max(1) {
        let k = (pebbles - 1) / u64::from(n) + 1;
        if (pebbles - 1).is_multiple_of(n.into()) && k.checked_pow(n) == Some(cells) {
            return (2 * k - 1).checked_pow(n);
        }
    }
    None
}

/// Plots the highest cell that can be cleared against the pebbles, as one line with no label.
fn reach_plot(options: &TableOptions, _: &[Row], language: Language) -> Result<Drawing, Text> {
    let titles = [
        PlottedSetting::Pebbles.axis_title(),
        text!("highest cell that can be cleared", "クリアできる最大のマス"),
    ];
    Ok(options.plot(titles, vec![Series::new(String::new(), reaches(options)?)], language))
}
