//! The chart of time against cells.

use super::drawing::{Drawing, text_width};
use super::frame::{Frame, round_step};
use super::paint::{FAINT, INK, Paint, THIN};
use crate::draw::Chart;
use crate::text::{Language, text};

/// Counters are circles where there is room for them, and bars where there is not. Ghosts are
/// hollow, or thin.
pub(crate) fn chart(chart: &Chart, language: Language) -> Drawing {
    let (columns, rows) = (chart.columns(), chart.rows());
    let (wide, tall) = ((1000.0 / columns as f64).min(22.0), (400.0 / rows as f64).min(22.0));
    let is_roomy = wide.min(tall) >= 9.0;
    let (wide, tall) =
        if is_roomy { (wide.min(tall), wide.min(tall)) } else { (wide.min(12.0), tall.min(12.0)) };
    let (width, height) = (columns as f64 * wide, rows as f64 * tall);
    let mut area = Drawing::new(width, height);
    let at = |column: usize, row: usize| (column as f64 * wide, height - row as f64 * tall);
    let across = (0..rows).filter(|_| tall >= 6.0).map(|row| [at(0, row), at(columns, row)]);
    area.strokes(
        across.chain(
            (0..columns).filter(|_| is_roomy).map(|column| [at(column, 0), at(column, rows)]),
        ),
        FAINT,
    );
    for (is_set, style, weight) in [
        (Chart::filled as fn(&Chart, usize, usize) -> bool, INK, 0.8),
        (Chart::haunted, THIN, 0.15),
    ] {
        let mut bars = Vec::new();
        let squares = (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row)));
        for (column, row) in squares.filter(|&(column, row)| is_set(chart, column, row)) {
            let (x, y) = at(column, row);
            if is_roomy {
                area.circle((x + wide / 2.0, y - tall / 2.0), wide * 0.36, style);
            } else if column == 0 || !is_set(chart, column - 1, row) {
                let length =
                    (column..columns).take_while(|&column| is_set(chart, column, row)).count();
                bars.push([(x, y - tall / 2.0), (x + length as f64 * wide, y - tall / 2.0)]);
            }
        }
        area.strokes(bars, Paint::line(0x00, tall * weight));
    }
    let time_step = round_step(
        chart.turns as f64 * (text_width(&chart.turns.to_string(), 12.0) + 14.0) / width,
    );
    let cell_step = round_step(chart.cells as f64 * 15.0 / height);
    let times = (0..=chart.turns)
        .step_by(time_step as usize)
        .map(|time| ((time as f64 + 0.5) / chart.turns_per_column as f64 * wide, time.to_string()));
    let cells = (cell_step..=chart.cells)
        .step_by(cell_step as usize)
        .map(|cell| ((cell as f64 - 0.5) / chart.cells_per_row as f64 * tall, chart.label(cell)));
    let [noun, _] = chart.nouns();
    let titles =
        [text!("time (turns)", "時間（ターン）"), noun].map(|title| title.get(language).to_owned());
    Frame { titles, across: times.collect(), up: cells.collect() }.around(&area, 0.0)
}
