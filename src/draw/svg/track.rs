//! A track of counters, and its chart of time against cells.

use super::drawing::{Anchor, Drawing, FAINT, INK, SHADE, THIN, text_width};
use super::plot::{Frame, round_step};
use crate::draw::{Chart, Track};
use crate::syntax::Place;
use crate::text::{Language, text};

const SIDE: f64 = 26.0;
/// The most counters that the supply shows one by one.
const HEAP: u64 = 12;

/// The cells from the bottom up, in as many columns as make the picture about square, and the
/// supply beside them.
pub(super) fn track(track: &Track, language: Language) -> Drawing {
    let slots = track.slots();
    let rows = [8, 16, 32].into_iter().find(|rows| slots.len() <= rows * rows / 2).unwrap_or(32);
    let left = text_width(&track.cells.to_string(), 13.0) + 8.0;
    let pitch = left + SIDE + 8.0;
    let right = slots.len().div_ceil(rows) as f64 * pitch - 8.0;
    let bottom = 1.0 + slots.len().clamp(5, rows) as f64 * SIDE;
    let mut drawing = Drawing::new(right + 120.0, bottom + 24.0);
    for (index, slot) in slots.into_iter().enumerate() {
        let x = left + (index / rows) as f64 * pitch;
        let y = bottom - (index % rows + 1) as f64 * SIDE;
        let (middle, level) = (x + SIDE / 2.0, y + SIDE / 2.0);
        let Some((cell, held)) = slot else {
            [-5.0, 0.0, 5.0]
                .into_iter()
                .for_each(|dy| drawing.circle((middle, level + dy), 1.2, INK));
            continue;
        };
        if track.changed == Some(cell) {
            drawing.rect((x, y), (SIDE, SIDE), SHADE);
        }
        drawing.rect((x, y), (SIDE, SIDE), THIN);
        drawing.text((x - 6.0, level), &cell.to_string(), 13.0, Anchor::End, INK);
        drawing.target((x, y), (SIDE, SIDE), Place::Number(cell));
        if held {
            drawing.circle((middle, level), SIDE * 0.35, INK);
        }
    }
    let (heap, across) = (right + 28.0, 3.0 * SIDE + 8.0);
    drawing.rect(
        (heap, bottom - 4.0 * SIDE - 8.0),
        (across, 4.0 * SIDE + 8.0),
        &format!(r#"rx="10" {THIN}"#),
    );
    let shown = track.supply.filter(|&supply| supply <= HEAP);
    for counter in 0..shown.unwrap_or(3) {
        drawing.circle(
            (
                heap + 4.0 + SIDE * ((counter % 3) as f64 + 0.5),
                bottom - 4.0 - SIDE * ((counter / 3) as f64 + 0.5),
            ),
            SIDE * 0.35,
            INK,
        );
    }
    if shown.is_none() {
        let count = track.supply.map_or_else(
            || text!("no limit", "無制限").get(language).to_owned(),
            |supply| supply.to_string(),
        );
        drawing.text(
            (heap + across / 2.0, bottom - 2.4 * SIDE),
            &count,
            14_f64.min((across - 6.0) / text_width(&count, 1.0)),
            Anchor::Middle,
            INK,
        );
    }
    drawing.text(
        ((left + right) / 2.0, bottom + 13.0),
        text!("cells", "マス").get(language),
        13.0,
        Anchor::Middle,
        INK,
    );
    drawing.text(
        (heap + across / 2.0, bottom + 13.0),
        text!("supply", "石置き場").get(language),
        13.0,
        Anchor::Middle,
        INK,
    );
    drawing
}

/// Counters are circles where there is room for them, and bars where there is not.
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
    let mut bars = Vec::new();
    for (row, column) in (0..rows)
        .flat_map(|row| (0..columns).map(move |column| (row, column)))
        .filter(|&(row, column)| chart.filled(column, row))
    {
        let (x, y) = at(column, row);
        if is_roomy {
            area.circle((x + wide / 2.0, y - tall / 2.0), wide * 0.36, INK);
        } else if column == 0 || !chart.filled(column - 1, row) {
            let length = (column..columns).take_while(|&column| chart.filled(column, row)).count();
            bars.push([(x, y - tall / 2.0), (x + length as f64 * wide, y - tall / 2.0)]);
        }
    }
    area.strokes(bars, &format!(r##"stroke="#000" stroke-width="{:.1}""##, tall * 0.8));
    let time_step = round_step(
        chart.turns as f64 * (text_width(&chart.turns.to_string(), 12.0) + 14.0) / width,
    );
    let cell_step = round_step(chart.cells as f64 * 15.0 / height);
    let times = (0..=chart.turns)
        .step_by(time_step as usize)
        .map(|time| ((time as f64 + 0.5) / chart.turns_per_column as f64 * wide, time));
    let cells = (cell_step..=chart.cells)
        .step_by(cell_step as usize)
        .map(|cell| ((cell as f64 - 0.5) / chart.cells_per_row as f64 * tall, cell));
    let titles = [text!("time (turns)", "時間（ターン）"), text!("cell", "マス")]
        .map(|title| title.get(language).to_owned());
    Frame { titles, across: times.collect(), up: cells.collect() }.around(&area, 0.0)
}
