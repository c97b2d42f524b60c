//! Draws a board of squares, with its stones and highlights. `marks` adds pairs and threats.

mod marks;

use super::drawing::{Drawing, TextStyle, text_width};
use super::geometry::{Point, Rect, longest, point};
use super::paint::{INK, LineCap, OUTLINE, Paint, SHADE, THIN, WHITE};
use crate::draw::{Edges, Grid, Highlight, Link, Spot, Stone, Surface};
use crate::syntax::{Cell, Colour};

/// The side of a square.
const SIDE: f64 = 56.0;
const LABEL_SIZE: f64 = 13.0;
/// The room above the board, for the labels of its columns.
const LABEL_ROOM: f64 = 18.0;
/// The room around the squares for the thickest line, and for the arrows on an edge.
const BLEED: f64 = 6.0;

const FRAME: Paint = Paint::line(0x00, 2.0);
const WINNING: Paint = Paint::line(0x00, 5.0).capped(LineCap::Square);
/// The line between the two quantum stones of a move. `CYCLE` is that line in a cycle.
const LINK: Paint = Paint::line(0x44, 1.2).dashed(&[5, 3]);
const CYCLE: Paint = Paint::line(0x00, 3.0);

/// Draws a board with the labels of its columns and rows.
pub(super) fn grid(grid: &Grid) -> Drawing {
    with_labels(&GridLayout::alone(grid))
}

/// Draws a board that has joined edges, with a copy of itself past each such edge and corner. A
/// shape that crosses an edge can then be seen in one piece.
pub(crate) fn grid_amid_copies(grid: &Grid) -> Drawing {
    with_labels(&GridLayout::amid_copies(grid))
}

/// Draws the squares, labels the board's own columns and rows, and lets its own cells be tapped.
fn with_labels(layout: &GridLayout<'_>) -> Drawing {
    let grid = layout.grid;
    let board = layout.draw();
    let left = longest(grid.rows.iter().map(|y| text_width(&y.to_string(), LABEL_SIZE))) + 6.0;
    let mut whole = Drawing::new(board.width + left, board.height + LABEL_ROOM);
    whole.place(point(left, LABEL_ROOM), &board);

    for (cell, _) in grid.cells() {
        if let Some(square) = layout.square_of(cell) {
            let corner = square.corner().moved(left, LABEL_ROOM);
            whole.target(Rect::new(corner, SIDE, SIDE), grid.name(cell));
        }
    }
    for (column, &x) in (0..).zip(&grid.columns) {
        let label = grid.column_label(x);
        // A long coordinate is set smaller, so that it stays above its own column.
        let size = LABEL_SIZE.min(LABEL_SIZE * (SIDE - 12.0) / text_width(&label, LABEL_SIZE));
        let middle = left + layout.origin.moved(column, 0).centre().x;
        whole.text(point(middle, 8.0), &label, TextStyle::centred(size));
    }
    for (row, y) in (0..).zip(&grid.rows) {
        let level = LABEL_ROOM + layout.origin.moved(0, row).centre().y;
        whole.text(point(left - 4.0, level), &y.to_string(), TextStyle::right(LABEL_SIZE));
    }
    whole
}

/// Draws a polyomino, whose cells are counted from 0.
pub(crate) fn shape(cells: &[Cell]) -> Drawing {
    const SMALL_SIDE: f64 = 20.0;
    let (width, height) = Cell::extent(cells);
    let mut drawing =
        Drawing::new(width as f64 * SMALL_SIDE + 2.0, height as f64 * SMALL_SIDE + 2.0);
    for cell in cells {
        let corner = point(1.0 + cell.x as f64 * SMALL_SIDE, 1.0 + cell.y as f64 * SMALL_SIDE);
        let paint = Paint::filled(0xBB).edged(0x00, 1.4);
        drawing.rect(Rect::new(corner, SMALL_SIDE, SMALL_SIDE), paint);
    }
    drawing
}

/// A square of the drawing, counted from 0 at the top left. It may belong to a copy of the board.
#[derive(Clone, Copy, Default, PartialEq)]
struct DrawnSquare {
    column: i64,
    row: i64,
}

impl DrawnSquare {
    fn moved(self, columns: i64, rows: i64) -> Self {
        Self { column: self.column + columns, row: self.row + rows }
    }

    /// Returns the square's top left corner.
    fn corner(self) -> Point {
        point(BLEED + self.column as f64 * SIDE, BLEED + self.row as f64 * SIDE)
    }

    fn centre(self) -> Point {
        self.block(1, 1).centre()
    }

    /// Returns the rectangle of so many columns and rows that has this square at its top left.
    fn block(self, columns: i64, rows: i64) -> Rect {
        Rect::new(self.corner(), columns as f64 * SIDE, rows as f64 * SIDE)
    }

    /// Returns the centre of the quantum stone with `index`, among `count` in this square.
    fn quantum_centre(self, index: usize, count: usize) -> Point {
        let across = quantum_stones_across(count);
        // A few stones go on the diagonals first, so that the link of one seldom runs under another.
        let (column, row) = match count {
            1 => (0.5, 0.5),
            ..=4 => [(0.0, 0.0), (1.0, 1.0), (1.0, 0.0), (0.0, 1.0)][index],
            _ => ((index % across) as f64, (index / across) as f64),
        };
        let pitch = quantum_pitch(count);
        self.corner().moved(2.0, 2.0).moved(pitch * (column + 0.5), pitch * (row + 0.5))
    }
}

/// Returns how many quantum stones stand side by side in a square that holds `count`. It is at
/// least 2, so that a lone one is still smaller than an ordinary stone.
fn quantum_stones_across(count: usize) -> usize {
    (2..).find(|across| across * across >= count).unwrap_or(2)
}

/// Returns the distance between neighbouring quantum stones in a square that holds `count`.
fn quantum_pitch(count: usize) -> f64 {
    (SIDE - 4.0) / quantum_stones_across(count) as f64
}

/// The paints of a stone and of the number on it.
pub(super) struct StonePaint {
    body: Paint,
    number: Paint,
}

impl StonePaint {
    pub(super) fn of(colour: Colour) -> Self {
        match colour {
            Colour::Black => Self { body: INK, number: WHITE },
            Colour::White => Self { body: OUTLINE, number: INK },
        }
    }

    /// The stone of a copy is grey, or has a broken edge.
    fn of_copy(colour: Colour) -> Self {
        match colour {
            Colour::Black => Self { body: Paint::filled(0x88), number: WHITE },
            Colour::White => {
                Self { body: WHITE.edged(0x66, 1.4).dashed(&[4, 3]), number: Paint::filled(0x66) }
            }
        }
    }

    /// Draws a stone, with any number on it in type that is small enough to fit.
    pub(super) fn draw(
        &self,
        drawing: &mut Drawing,
        centre: Point,
        radius: f64,
        number: Option<u64>,
    ) {
        drawing.circle(centre, radius, self.body);
        if let Some(number) = number {
            let number = number.to_string();
            let size = (radius * 1.25).min(20.0).min(radius * 1.6 / text_width(&number, 1.0));
            drawing.text(centre, &number, TextStyle::centred(size).painted(self.number));
        }
    }
}

/// Returns the corners of an arrowhead at `centre`, which points along the unit vector `dx`, `dy`.
fn arrowhead(centre: Point, dx: f64, dy: f64) -> [Point; 3] {
    let tip = centre.moved(6.0 * dx, 6.0 * dy);
    let back = centre.moved(-6.0 * dx, -6.0 * dy);
    [back.moved(-5.0 * dy, -5.0 * dx), tip, back.moved(5.0 * dy, 5.0 * dx)]
}

/// Returns the index of each column or row that does not follow on from the one before it. An
/// endless board leaves out empty ones, so `[1, 2, 7]` gives 2.
fn gaps(coordinates: &[i64]) -> impl Iterator<Item = i64> {
    let follows_gap = |&index: &usize| coordinates[index] - coordinates[index - 1] > 1;
    (1..coordinates.len()).filter(follows_gap).map(|index| index as i64)
}

/// The squares that are drawn for a board, which stands alone or amid its copies.
struct GridLayout<'a> {
    grid: &'a Grid,
    /// The columns and rows of the board itself.
    board_columns: i64,
    board_rows: i64,
    /// The columns and rows that are drawn, with those of the copies.
    columns: i64,
    rows: i64,
    /// The top left square of the board itself.
    origin: DrawnSquare,
}

impl<'a> GridLayout<'a> {
    fn alone(grid: &'a Grid) -> Self {
        let columns = grid.columns.len() as i64;
        let rows = grid.rows.len() as i64;
        let origin = DrawnSquare::default();
        Self { grid, board_columns: columns, board_rows: rows, columns, rows, origin }
    }

    /// Lays out three boards across, with the board itself in the middle, and three down as well if
    /// the top is joined to the bottom. Every surface but the plane joins the sides.
    fn amid_copies(grid: &'a Grid) -> Self {
        let mut layout = Self::alone(grid);
        layout.origin.column = layout.board_columns;
        layout.columns *= 3;
        if layout.surface().joins_top() {
            layout.origin.row = layout.board_rows;
            layout.rows *= 3;
        }
        layout
    }

    fn surface(&self) -> Surface {
        match self.grid.edges {
            Edges::Joined(surface) => surface,
            Edges::Walls | Edges::None => Surface::Plane,
        }
    }

    /// Returns the cell that a square would be if the board went on past its edges. The board's own
    /// cells are counted from 1.
    fn unwrapped_cell(&self, square: DrawnSquare) -> Cell {
        Cell::new(square.column - self.origin.column + 1, square.row - self.origin.row + 1)
    }

    /// Returns the spot at a square, which may be past a joined edge.
    fn spot(&self, square: DrawnSquare) -> Option<&Spot> {
        let (width, height) = self.grid.size();
        let cell = self.surface().locate(self.unwrapped_cell(square), width, height)?;
        self.grid.spots.get(cell.index(width, height)?)
    }

    fn is_copy(&self, square: DrawnSquare) -> bool {
        let (width, height) = self.grid.size();
        self.unwrapped_cell(square).index(width, height).is_none()
    }

    /// Returns each square that is drawn with its spot, in reading order.
    fn squares(&self) -> impl Iterator<Item = (DrawnSquare, &Spot)> {
        let in_row = |row| (0..self.columns).map(move |column| DrawnSquare { column, row });
        (0..self.rows).flat_map(in_row).filter_map(|square| Some((square, self.spot(square)?)))
    }

    /// Returns the square of the board itself that shows a cell.
    fn square_of(&self, cell: Cell) -> Option<DrawnSquare> {
        let (column, row) = self.grid.locate(cell)?;
        Some(self.origin.moved(column as i64, row as i64))
    }

    /// Returns the rectangle of the board itself.
    fn board(&self) -> Rect {
        self.origin.block(self.board_columns, self.board_rows)
    }

    /// Returns the rectangle of all the squares.
    fn all_squares(&self) -> Rect {
        DrawnSquare::default().block(self.columns, self.rows)
    }

    /// Draws the squares and all that is on them, from the back to the front.
    fn draw(&self) -> Drawing {
        let squares = self.all_squares();
        let mut drawing = Drawing::new(squares.width + 2.0 * BLEED, squares.height + 2.0 * BLEED);
        self.draw_shading(&mut drawing);
        self.draw_lines(&mut drawing);
        self.draw_pairing(&mut drawing);
        self.draw_threats(&mut drawing);
        self.draw_links(&mut drawing);
        self.draw_stones(&mut drawing);
        self.draw_quantum_stones(&mut drawing);
        self.draw_winning_outline(&mut drawing);
        self.draw_edge_arrows(&mut drawing);
        drawing
    }

    fn draw_shading(&self, drawing: &mut Drawing) {
        for (square, spot) in self.squares() {
            // A flipped stone gets a dot instead, and a threat a cross.
            if !matches!(spot.mark, None | Some(Highlight::Flipped | Highlight::Threat)) {
                drawing.rect(square.block(1, 1), SHADE);
            }
        }
    }

    fn draw_lines(&self, drawing: &mut Drawing) {
        let corner = |column, row| DrawnSquare { column, row }.corner();
        let vertical = |column| [corner(column, 0), corner(column, self.rows)];
        let horizontal = |row| [corner(0, row), corner(self.columns, row)];

        let has_copies = self.columns > self.board_columns;
        let paint = if has_copies { Paint::line(0x99, 1.0) } else { THIN };
        let lines = (0..=self.columns).map(vertical).chain((0..=self.rows).map(horizontal));
        drawing.strokes(lines, paint);
        if self.grid.edges != Edges::None {
            drawing.rect(self.board(), FRAME);
            return;
        }

        // A double line stands where empty columns or rows of an endless board are left out. It is
        // a white line on a wider black one.
        let mut double_lines: Vec<_> = gaps(&self.grid.columns).map(vertical).collect();
        double_lines.extend(gaps(&self.grid.rows).map(horizontal));
        drawing.strokes(double_lines.clone(), Paint::line(0x00, 7.0));
        drawing.strokes(double_lines, Paint::line(0xFF, 5.0));
    }

    /// Draws a line between the two quantum stones of each pair. Those of a cycle lie on top.
    fn draw_links(&self, drawing: &mut Drawing) {
        let (cycle, others): (Vec<&Link>, Vec<&Link>) =
            self.grid.links.iter().partition(|link| link.in_cycle);
        let line = |link: &Link| {
            let [from, to] = link.ends.map(|cell| self.quantum_centre(cell, link.number));
            Some([from?, to?])
        };
        drawing.strokes(others.into_iter().filter_map(line), LINK);
        drawing.strokes(cycle.into_iter().filter_map(line), CYCLE);
    }

    /// Returns the centre of the quantum stone that move `number` put in a cell.
    fn quantum_centre(&self, cell: Cell, number: u64) -> Option<Point> {
        let square = self.square_of(cell)?;
        let stones = &self.spot(square)?.quantum;
        let index = stones.iter().position(|&(_, placed_by)| placed_by == number)?;
        Some(square.quantum_centre(index, stones.len()))
    }

    /// Draws the ordinary stones. One that has just been flipped has a dot of its former colour.
    fn draw_stones(&self, drawing: &mut Drawing) {
        for (square, spot) in self.squares() {
            let Some(Stone { colour, number }) = spot.stone else { continue };
            let paint = if self.is_copy(square) {
                StonePaint::of_copy(colour)
            } else {
                StonePaint::of(colour)
            };
            paint.draw(drawing, square.centre(), SIDE * 0.38, number);
            if spot.mark == Some(Highlight::Flipped) {
                let former_colour = if colour == Colour::Black { WHITE } else { INK };
                drawing.circle(square.centre(), 5.0, former_colour);
            }
        }
    }

    fn draw_quantum_stones(&self, drawing: &mut Drawing) {
        for (square, spot) in self.squares() {
            let count = spot.quantum.len();
            let radius = quantum_pitch(count) * 0.43;
            for (index, &(colour, number)) in spot.quantum.iter().enumerate() {
                let centre = square.quantum_centre(index, count);
                StonePaint::of(colour).draw(drawing, centre, radius, Some(number));
            }
        }
    }

    /// Draws each side that a winning square does not share with another. So the outline stays open
    /// where the shape goes on across a joined edge.
    fn draw_winning_outline(&self, drawing: &mut Drawing) {
        let mark = |square| self.spot(square)?.mark;
        let wins = |square| mark(square).is_some_and(Highlight::is_of_completed_set);
        let mut outline = Vec::new();
        for (square, _) in self.squares() {
            if !wins(square) {
                continue;
            }
            let top_left = square.corner();
            let top_right = square.moved(1, 0).corner();
            let bottom_left = square.moved(0, 1).corner();
            let bottom_right = square.moved(1, 1).corner();
            for (neighbour, side) in [
                (square.moved(0, -1), [top_left, top_right]),
                (square.moved(0, 1), [bottom_left, bottom_right]),
                (square.moved(-1, 0), [top_left, bottom_left]),
                (square.moved(1, 0), [top_right, bottom_right]),
            ] {
                if !wins(neighbour) {
                    outline.push(side);
                }
            }
        }
        drawing.strokes(outline, WINNING);
    }

    /// Draws the usual arrows on joined edges: one head on each side, and two on the top and bottom.
    fn draw_edge_arrows(&self, drawing: &mut Drawing) {
        let surface = self.surface();
        if surface == Surface::Plane {
            return;
        }
        let board = self.board();
        let Point { x: left, y: top } = board.corner;
        let Point { x: right, y: bottom } = board.far_corner();
        let centre = board.centre();

        let right_dy = if surface.is_twisted() { 1.0 } else { -1.0 };
        let mut heads = vec![
            arrowhead(point(left, centre.y), 0.0, -1.0),
            arrowhead(point(right, centre.y), 0.0, right_dy),
        ];
        if surface.joins_top() {
            for y in [top, bottom] {
                heads.push(arrowhead(point(centre.x - 6.0, y), 1.0, 0.0));
                heads.push(arrowhead(point(centre.x + 6.0, y), 1.0, 0.0));
            }
        }
        drawing.strokes(heads, INK);
    }
}
