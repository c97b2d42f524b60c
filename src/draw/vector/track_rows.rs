//! A line of cells as rows of large squares, for a finger to tap.
//!
//! A figure draws the line as a narrow tower, as the paper does. On a phone the cells of a tower
//! would be too small to hit.

use super::drawing::{Drawing, TextStyle, text_width};
use super::geometry::{Point, Rect, point};
use super::paint::{INK, SHADE, THIN};
use crate::draw::Track;
use crate::draw::picture::TrackSlot;
use crate::syntax::Place;
use crate::text::{Language, text};

/// The side of a cell.
const SIDE: f64 = 44.0;
const LABEL_SIZE: f64 = 12.0;
/// The room above each row, for the numbers of its cells.
const LABEL_ROOM: f64 = 18.0;
/// The room under the last row, for the supply.
const SUPPLY_ROOM: f64 = 26.0;
/// The room at each side, for the cells' outlines.
const MARGIN: f64 = 1.0;
/// The fewest cells that the drawing is wide enough for, so that the supply fits under them.
const FEWEST_ACROSS: usize = 4;
/// A larger supply is shown as a number.
const MOST_PEBBLES_DRAWN: u64 = 8;
/// The distance between two pebbles of the supply.
const SUPPLY_PITCH: f64 = 14.0;

/// Draws the cells from left to right, in rows of about equal length that have at most
/// `most_across` cells, and the supply under them.
pub(crate) fn track_in_rows(track: &Track, most_across: usize, language: Language) -> Drawing {
    let slots = track.slots();
    let rows = slots.len().div_ceil(most_across.max(FEWEST_ACROSS));
    let across = slots.len().div_ceil(rows);
    let width = across.max(FEWEST_ACROSS) as f64 * SIDE + 2.0 * MARGIN;
    let left = (width - across as f64 * SIDE) / 2.0;
    let bottom = rows as f64 * (LABEL_ROOM + SIDE);

    let mut drawing = Drawing::new(width, bottom + SUPPLY_ROOM);
    for (index, slot) in slots.into_iter().enumerate() {
        let x = left + (index % across) as f64 * SIDE;
        let y = LABEL_ROOM + (index / across) as f64 * (LABEL_ROOM + SIDE);
        draw_slot(&mut drawing, track, slot, Rect::new(point(x, y), SIDE, SIDE));
    }
    let start_of_supply = point(MARGIN + 2.0, bottom + SUPPLY_ROOM / 2.0);
    draw_supply(&mut drawing, track.supply, start_of_supply, language);
    drawing
}

/// Draws a cell under its number, or three dots for cells that are left out. The last cell of the
/// line is the target, and has two outlines.
fn draw_slot(drawing: &mut Drawing, track: &Track, slot: TrackSlot, square: Rect) {
    let centre = square.centre();
    let TrackSlot::Cell { number, has_pebble } = slot else {
        for dx in [-8.0, 0.0, 8.0] {
            drawing.circle(centre.moved(dx, 0.0), 1.6, INK);
        }
        return;
    };
    if track.changed == Some(number) {
        drawing.rect(square, SHADE);
    }
    drawing.rect(square, THIN);
    if number == track.cells {
        drawing.rect(square.shrunk(3.0), THIN);
    }
    let label = number.to_string();
    let size = LABEL_SIZE.min((SIDE - 4.0) / text_width(&label, 1.0));
    drawing.text(point(centre.x, square.corner.y - 8.0), &label, TextStyle::centred(size));
    drawing.target(square, Place::Number(number));
    if has_pebble {
        drawing.circle(centre, SIDE * 0.33, INK);
    }
}

/// Draws a caption, and after it the pebbles that are not in play, or their number.
fn draw_supply(drawing: &mut Drawing, supply: Option<u64>, start: Point, language: Language) {
    let (caption, pebbles) = match supply {
        Some(0) => (text!("supply: empty", "石置き場: 空"), 0),
        Some(supply) if supply <= MOST_PEBBLES_DRAWN => (text!("supply:", "石置き場:"), supply),
        Some(supply) => (text!("supply: {supply}", "石置き場: {supply}"), 0),
        None => (text!("supply: no limit", "石置き場: 無制限"), 0),
    };
    let caption = caption.get(language);
    drawing.text(start, caption, TextStyle::left(LABEL_SIZE));
    let first_centre = start.moved(text_width(caption, LABEL_SIZE) + SUPPLY_PITCH * 0.7, 0.0);
    for pebble in 0..pebbles {
        drawing.circle(first_centre.moved(pebble as f64 * SUPPLY_PITCH, 0.0), 6.0, INK);
    }
}
