//! Draws the cards of a proof, which are small boards that each show one of its entries.

use std::collections::BTreeSet;

use super::drawing::{Drawing, TextStyle, text_width};
use super::geometry::{Point, Rect, longest, point};
use super::grid::shape;
use super::paint::{FAINT, INK, LineCap, OUTLINE, Paint, SHADE, THIN};
use super::tiling::tiling;
use crate::draw::{Card, CardSheet};
use crate::syntax::{Cell, Colour};
use crate::text::Language;

/// The side of a square.
const SIDE: f64 = 20.0;
/// How much smaller than in a figure a tiling is drawn.
const TILING_SCALE: f64 = 0.6;
const STONE_RADIUS: f64 = 8.0;
const LABEL_SIZE: f64 = 9.0;
const TITLE_SIZE: f64 = 16.0;
const NOTE_SIZE: f64 = 13.0;
/// The room above a board, for the labels of its columns.
const LABEL_ROOM: f64 = 13.0;
/// The width at which a row of cards goes on below.
const SHEET_WIDTH: f64 = 960.0;
/// The least width of the title and the notes.
const TEXT_WIDTH: f64 = 420.0;
/// The most columns or rows with nothing on them that are shown side by side.
const LONGEST_GAP: i64 = 3;

const FRAME: Paint = Paint::line(0x00, 1.6);
const PAIR: Paint = Paint::line(0x66, 5.0).capped(LineCap::Round);

/// Draws the cards in rows, under their title and above their notes.
pub(crate) fn card_sheet(sheet: &CardSheet, language: Language) -> Drawing {
    let captioned = |card: &Card| (card.caption.get(language).to_owned(), draw_card(card));
    let cards: Vec<_> = sheet.cards.iter().map(captioned).collect();
    let cards = Drawing::captioned_rows(&cards, SHEET_WIDTH);
    let width = cards.width.max(TEXT_WIDTH);

    let shapes: Vec<Drawing> = sheet.shapes.iter().map(|cells| shape(cells).scaled(0.7)).collect();
    let notes: Vec<&str> = sheet.notes.iter().map(|note| note.get(language)).collect();
    Drawing::column(&[
        Drawing::paragraph(sheet.title.get(language), TITLE_SIZE, width),
        Drawing::row(&shapes, width),
        cards,
        Drawing::paragraph(&notes.join("\n"), NOTE_SIZE, width),
    ])
}

fn draw_card(card: &Card) -> Drawing {
    if let Some(cells) = &card.tiling {
        return tiling(cells).scaled(TILING_SCALE);
    }
    let layout = CardLayout::new(card);
    let far_corner = layout.squares().far_corner();
    let mut drawing = Drawing::new(far_corner.x + 2.0, far_corner.y + 2.0);
    layout.draw_board(&mut drawing, card);
    for &cell in &card.shaded {
        let square = Rect::around(layout.centre(cell), SIDE, SIDE);
        drawing.rect(square, SHADE.edged(0x00, 0.8));
    }
    layout.draw_pairs(&mut drawing, card);
    for &(cell, colour) in card.stones.iter().chain(&card.played) {
        let paint = if colour == Colour::Black { INK } else { OUTLINE };
        drawing.circle(layout.centre(cell), STONE_RADIUS, paint);
    }
    if let Some((cell, colour)) = card.played {
        let centre = layout.centre(cell);
        let across = [centre.moved(-5.0, 0.0), centre.moved(5.0, 0.0)];
        let down = [centre.moved(0.0, -5.0), centre.moved(0.0, 5.0)];
        let grey = if colour == Colour::Black { 0xFF } else { 0x00 };
        drawing.strokes([across, down], Paint::line(grey, 2.0));
    }
    drawing
}

/// Where the squares of one card lie.
struct CardLayout {
    /// The x of each column, ascending. A column that stands for many empty ones has none.
    columns: Vec<Option<i64>>,
    /// The y of each row, in the same way.
    rows: Vec<Option<i64>>,
    /// The top left corner of the squares.
    corner: Point,
}

impl CardLayout {
    fn new(card: &Card) -> Self {
        let cells = card.cells();
        let mut columns: BTreeSet<i64> = cells.iter().map(|cell| cell.x).collect();
        let mut rows: BTreeSet<i64> = cells.iter().map(|cell| cell.y).collect();
        if let Some(last) = card.board {
            columns.extend(1..=last.x);
            rows.extend(1..=last.y);
        }
        let left = longest(rows.iter().map(|y| text_width(&y.to_string(), LABEL_SIZE))) + 5.0;
        Self { columns: lines(&columns), rows: lines(&rows), corner: point(left, LABEL_ROOM) }
    }

    fn squares(&self) -> Rect {
        Rect::new(self.corner, self.columns.len() as f64 * SIDE, self.rows.len() as f64 * SIDE)
    }

    /// Returns the point that is so many columns and rows from the top left corner.
    fn at(&self, columns: f64, rows: f64) -> Point {
        self.corner.moved(columns * SIDE, rows * SIDE)
    }

    /// Returns the centre of a cell that the card shows.
    fn centre(&self, cell: Cell) -> Point {
        let index = |lines: &[Option<i64>], wanted| {
            let found = lines.iter().position(|&line| line == Some(wanted));
            found.expect("the layout has each cell of its card") as f64
        };
        self.at(index(&self.columns, cell.x) + 0.5, index(&self.rows, cell.y) + 0.5)
    }

    /// Draws the lines and their labels. A whole board has a frame, and letters for its columns.
    fn draw_board(&self, drawing: &mut Drawing, card: &Card) {
        let width = self.columns.len() as f64;
        let height = self.rows.len() as f64;
        let mut strokes = Vec::new();
        for column in 0..=self.columns.len() {
            strokes.push([self.at(column as f64, 0.0), self.at(column as f64, height)]);
        }
        for row in 0..=self.rows.len() {
            strokes.push([self.at(0.0, row as f64), self.at(width, row as f64)]);
        }
        if card.board.is_some() {
            drawing.strokes(strokes, THIN);
            drawing.rect(self.squares(), FRAME);
        } else {
            drawing.strokes(strokes, FAINT);
        }

        for (column, &x) in self.columns.iter().enumerate() {
            let label = match x.and_then(Cell::column_letter) {
                Some(letter) if card.board.is_some() => letter.to_string(),
                _ => number_label(x),
            };
            // A long coordinate is set smaller, so that it stays above its own column.
            let size = LABEL_SIZE.min(LABEL_SIZE * SIDE / text_width(&label, LABEL_SIZE));
            let place = self.at(column as f64 + 0.5, 0.0).moved(0.0, -LABEL_ROOM / 2.0);
            drawing.text(place, &label, TextStyle::centred(size));
        }
        for (row, &y) in self.rows.iter().enumerate() {
            let place = self.at(0.0, row as f64 + 0.5).moved(-4.0, 0.0);
            drawing.text(place, &number_label(y), TextStyle::right(LABEL_SIZE));
        }
    }

    /// Joins the cells of a pair by a bar if they touch, and otherwise gives both one letter.
    fn draw_pairs(&self, drawing: &mut Drawing, card: &Card) {
        let mut lettered = 0;
        for &[one, other] in &card.pairs {
            let ends = [self.centre(one), self.centre(other)];
            if one.x.abs_diff(other.x) <= 1 && one.y.abs_diff(other.y) <= 1 {
                drawing.strokes([ends], PAIR);
                continue;
            }
            lettered += 1;
            let label = match Cell::column_letter(lettered) {
                Some(letter) => letter.to_ascii_uppercase().to_string(),
                None => lettered.to_string(),
            };
            for end in ends {
                drawing.text(end, &label, TextStyle::centred(12.0));
            }
        }
    }
}

/// Returns the columns or rows to draw so as to show those that are `used`. One `None` stands for a
/// long stretch between them.
fn lines(used: &BTreeSet<i64>) -> Vec<Option<i64>> {
    let mut lines = Vec::new();
    for &line in used {
        match lines.last() {
            Some(&Some(previous)) if line - previous > LONGEST_GAP + 1 => lines.push(None),
            Some(&Some(previous)) => lines.extend((previous + 1..line).map(Some)),
            _ => {}
        }
        lines.push(Some(line));
    }
    lines
}

fn number_label(line: Option<i64>) -> String {
    line.map_or("…".to_owned(), |number| number.to_string())
}
