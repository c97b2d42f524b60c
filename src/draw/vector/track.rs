//! A track of counters.

use super::drawing::{Anchor, Drawing, text_width};
use super::paint::{INK, SHADE, THIN};
use crate::draw::Track;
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
    drawing.rect((heap, bottom - 4.0 * SIDE - 8.0), (across, 4.0 * SIDE + 8.0), THIN.rounded(10.0));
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
