//! A table as a drawing of its rows and columns, for a subject of `kifu table` that has no figure
//! of its own.

use super::drawing::{Drawing, TextStyle, text_width};
use super::geometry::{longest, point};
use super::paint::{Paint, THIN};

const TEXT_SIZE: f64 = 14.0;
const ROW_HEIGHT: f64 = 22.0;
const COLUMN_GAP: f64 = 14.0;

/// Draws a table whose first row is the headings. `pictures` has an entry for each column, which
/// stands above its heading.
pub(crate) fn table(rows: &[Vec<String>], pictures: &[Option<Drawing>]) -> Drawing {
    let top = longest(pictures.iter().flatten().map(|picture| picture.height + 6.0)) + 4.0;
    let mut whole = Drawing::new(0.0, top + rows.len() as f64 * ROW_HEIGHT + 2.0);
    for (column, picture) in pictures.iter().enumerate() {
        let texts = rows.iter().filter_map(|row| row.get(column));
        let widest_text = longest(texts.map(|text| text_width(text, TEXT_SIZE)));
        let picture_width = picture.as_ref().map_or(0.0, |picture| picture.width);
        let width = widest_text.max(picture_width) + COLUMN_GAP;
        let middle = whole.width + width / 2.0;

        if let Some(picture) = picture {
            whole.place(point(middle - picture.width / 2.0, top - picture.height), picture);
        }
        for (index, row) in rows.iter().enumerate() {
            if let Some(text) = row.get(column) {
                let level = top + (index as f64 + 0.5) * ROW_HEIGHT;
                whole.text(point(middle, level), text, TextStyle::centred(TEXT_SIZE));
            }
        }
        whole.width += width;
    }

    let right = whole.width;
    let rule = |y| [point(0.0, y), point(right, y)];
    whole.strokes([rule(1.0), rule(whole.height - 1.0)], Paint::line(0x00, 1.6));
    whole.strokes([rule(top + ROW_HEIGHT)], THIN);
    whole
}
