//! Draws a pebble game's line of cells, and beside it the supply, the pebbles that are not in play.

use super::drawing::{Drawing, TextStyle, text_width};
use super::geometry::{Point, Rect, point};
use super::paint::{INK, SHADE, THIN};
use crate::draw::Track;
use crate::draw::picture::TrackSlot;
use crate::syntax::Place;
use crate::text::{Language, text};

/// The side of a cell.
const SIDE: f64 = 26.0;
const PEBBLE_RADIUS: f64 = SIDE * 0.35;
const LABEL_SIZE: f64 = 13.0;
/// The gap between one column of cells and the numbers of the next.
const COLUMN_GAP: f64 = 8.0;
/// The tray of the supply has room for so many columns and rows of pebbles.
const TRAY_COLUMNS: u64 = 3;
const TRAY_ROWS: u64 = 4;
const TRAY_PADDING: f64 = 4.0;

/// Draws the cells from the bottom up, in as many columns as make the picture about square, and the
/// supply beside them.
pub(super) fn track(track: &Track, language: Language) -> Drawing {
    let slots = track.slots();
    let rows = [8, 16, 32].into_iter().find(|rows| slots.len() <= rows * rows / 2).unwrap_or(32);
    let left = text_width(&track.cells.to_string(), LABEL_SIZE) + 8.0;
    let pitch = left + SIDE + COLUMN_GAP;
    let right = slots.len().div_ceil(rows) as f64 * pitch - COLUMN_GAP;
    // Five rows are tall enough for the tray.
    let bottom = 1.0 + slots.len().clamp(5, rows) as f64 * SIDE;

    let mut drawing = Drawing::new(right + 120.0, bottom + 24.0);
    for (index, slot) in slots.into_iter().enumerate() {
        let x = left + (index / rows) as f64 * pitch;
        let y = bottom - (index % rows + 1) as f64 * SIDE;
        draw_slot(&mut drawing, track, slot, Rect::new(point(x, y), SIDE, SIDE));
    }
    let tray = draw_supply(&mut drawing, track.supply, point(right + 28.0, bottom), language);

    let style = TextStyle::centred(LABEL_SIZE);
    let level = bottom + 13.0;
    drawing.text(point((left + right) / 2.0, level), text!("cells", "マス").get(language), style);
    drawing.text(point(tray.centre().x, level), text!("supply", "石置き場").get(language), style);
    drawing
}

/// Draws a cell with its number, or three dots for cells that are left out.
fn draw_slot(drawing: &mut Drawing, track: &Track, slot: TrackSlot, square: Rect) {
    let centre = square.centre();
    let TrackSlot::Cell { number, has_pebble } = slot else {
        for dy in [-5.0, 0.0, 5.0] {
            drawing.circle(centre.moved(0.0, dy), 1.2, INK);
        }
        return;
    };
    if track.changed == Some(number) {
        drawing.rect(square, SHADE);
    }
    drawing.rect(square, THIN);
    let beside = point(square.corner.x - 6.0, centre.y);
    drawing.text(beside, &number.to_string(), TextStyle::right(LABEL_SIZE));
    drawing.target(square, Place::Number(number));
    if has_pebble {
        drawing.circle(centre, PEBBLE_RADIUS, INK);
    }
}

/// Draws the tray of the supply, and returns its rectangle. A supply that is too large to show one
/// by one is a row of pebbles under its number.
fn draw_supply(
    drawing: &mut Drawing,
    supply: Option<u64>,
    bottom_left: Point,
    language: Language,
) -> Rect {
    let width = TRAY_COLUMNS as f64 * SIDE + 2.0 * TRAY_PADDING;
    let height = TRAY_ROWS as f64 * SIDE + 2.0 * TRAY_PADDING;
    let tray = Rect::new(bottom_left.moved(0.0, -height), width, height);
    drawing.rect(tray, THIN.rounded(10.0));

    let (pebbles, label) = match supply {
        Some(supply) if supply <= TRAY_COLUMNS * TRAY_ROWS => (supply, None),
        Some(supply) => (TRAY_COLUMNS, Some(supply.to_string())),
        None => (TRAY_COLUMNS, Some(text!("no limit", "無制限").get(language).to_owned())),
    };
    let inner_corner = bottom_left.moved(TRAY_PADDING, -TRAY_PADDING);
    for pebble in 0..pebbles {
        let column = (pebble % TRAY_COLUMNS) as f64;
        let row = (pebble / TRAY_COLUMNS) as f64;
        let centre = inner_corner.moved(SIDE * (column + 0.5), -SIDE * (row + 0.5));
        drawing.circle(centre, PEBBLE_RADIUS, INK);
    }
    if let Some(label) = label {
        let size = ((width - 6.0) / text_width(&label, 1.0)).min(14.0);
        drawing.text(bottom_left.moved(width / 2.0, -2.4 * SIDE), &label, TextStyle::centred(size));
    }
    tray
}
