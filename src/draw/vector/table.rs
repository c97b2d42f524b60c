//! A table as a figure.

use super::drawing::{Anchor, Drawing, text_width};
use super::paint::{INK, Paint, THIN};

const SIZE: f64 = 14.0;
const ROW: f64 = 22.0;

/// The first row is the heading, and `pictures` stand above its cells.
pub(crate) fn table(rows: &[Vec<String>], pictures: &[Option<Drawing>]) -> Drawing {
    let width = |(column, picture): (usize, &Option<Drawing>)| {
        let texts =
            rows.iter().filter_map(|row| row.get(column)).map(|text| text_width(text, SIZE));
        texts.chain(picture.iter().map(|picture| picture.width)).fold(0.0, f64::max) + 14.0
    };
    let top =
        pictures.iter().flatten().map(|picture| picture.height + 6.0).fold(0.0, f64::max) + 4.0;
    let mut whole = Drawing::new(0.0, top + rows.len() as f64 * ROW + 2.0);
    for (column, picture) in pictures.iter().enumerate() {
        let middle = whole.width + width((column, picture)) / 2.0;
        picture.iter().for_each(|picture| {
            whole.place((middle - picture.width / 2.0, top - picture.height), picture)
        });
        for (row, text) in
            rows.iter().enumerate().filter_map(|(row, texts)| Some((row, texts.get(column)?)))
        {
            whole.text((middle, top + (row as f64 + 0.5) * ROW), text, SIZE, Anchor::Middle, INK);
        }
        whole.width = 2.0 * middle - whole.width;
    }
    let (right, foot) = (whole.width, whole.height - 1.0);
    whole.strokes([1.0, foot].map(|y| [(0.0, y), (right, y)]), Paint::line(0x00, 1.6));
    whole.strokes([[(0.0, top + ROW), (right, top + ROW)]], THIN);
    whole
}
