//! Boards of squares.

use super::drawing::{Anchor, Drawing, Point, text_width};
use super::paint::{Cap, INK, OUTLINE, Paint, SHADE, THIN};
use crate::draw::{Edges, Grid, Highlight, Spot, Surface};
use crate::syntax::{Cell, Colour};

const SIDE: f64 = 56.0;
const LABEL_SIZE: f64 = 13.0;
/// Room around the squares for the thickest line, and the arrows on an edge.
const BLEED: f64 = 6.0;

const FRAME: Paint = Paint::line(0x00, 2.0);
const WINNING: Paint = Paint::line(0x00, 5.0).capped(Cap::Square);
const DOMINO: Paint = Paint::filled(0xE8).edged(0x44, 1.4).rounded(14.0);
const DIAGONAL: Paint = Paint::line(0x99, 9.0).capped(Cap::Round);
const UNIT: Paint = Paint::line(0x00, 4.0).dashed(&[9, 5]);
const LINK: Paint = Paint::line(0x44, 1.2).dashed(&[5, 3]);
const CYCLE: Paint = Paint::line(0x00, 3.0);
const GAP: Paint = Paint::line(0xFF, 5.0);

/// The squares of a board, alone or in the middle of its copies.
struct Squares<'a> {
    grid: &'a Grid,
    /// Columns and rows drawn.
    size: (i64, i64),
    /// The first column and row of the board itself.
    origin: (i64, i64),
}

/// A board with its column and row labels.
pub(crate) fn grid(grid: &Grid, copies: bool) -> Drawing {
    let (width, height) = (grid.columns.len() as i64, grid.rows.len() as i64);
    let across = if copies { 3 } else { 1 };
    let down = if surface(grid).joins_top() { across } else { 1 };
    let squares = Squares {
        grid,
        size: (across * width, down * height),
        origin: (across / 2 * width, down / 2 * height),
    };
    let board = squares.draw();
    let left =
        grid.rows.iter().map(|y| text_width(&y.to_string(), LABEL_SIZE)).fold(0.0, f64::max) + 6.0;
    let mut whole = Drawing::new(board.width + left, board.height + 18.0);
    whole.place((left, 18.0), &board);
    for (cell, square) in
        grid.cells().filter_map(|(cell, _)| Some((cell, squares.square_of(cell)?)))
    {
        whole.target(
            (left + corner(square).0, 18.0 + corner(square).1),
            (SIDE, SIDE),
            grid.name(cell),
        );
    }
    for (column, &x) in (squares.origin.0..).zip(&grid.columns) {
        let label = grid.column_label(x);
        let size = LABEL_SIZE.min(LABEL_SIZE * (SIDE - 12.0) / text_width(&label, LABEL_SIZE));
        whole.text((left + centre((column, 0)).0, 8.0), &label, size, Anchor::Middle, INK);
    }
    for (row, y) in (squares.origin.1..).zip(&grid.rows) {
        whole.text(
            (left - 4.0, 18.0 + centre((0, row)).1),
            &y.to_string(),
            LABEL_SIZE,
            Anchor::End,
            INK,
        );
    }
    whole
}

/// An animal: its cells, counted from 0.
pub(crate) fn shape(cells: &[Cell]) -> Drawing {
    const SMALL: f64 = 20.0;
    let (width, height) = Cell::extent(cells);
    let mut drawing = Drawing::new(width as f64 * SMALL + 2.0, height as f64 * SMALL + 2.0);
    for cell in cells {
        let corner = (1.0 + cell.x as f64 * SMALL, 1.0 + cell.y as f64 * SMALL);
        drawing.rect(corner, (SMALL, SMALL), Paint::filled(0xBB).edged(0x00, 1.4));
    }
    drawing
}

fn surface(grid: &Grid) -> Surface {
    if let Edges::Joined(surface) = grid.edges { surface } else { Surface::Plane }
}

fn corner((column, row): (i64, i64)) -> Point {
    (BLEED + column as f64 * SIDE, BLEED + row as f64 * SIDE)
}

fn centre(square: (i64, i64)) -> Point {
    (corner(square).0 + SIDE / 2.0, corner(square).1 + SIDE / 2.0)
}

fn extent((columns, rows): (i64, i64)) -> Point {
    (columns as f64 * SIDE, rows as f64 * SIDE)
}

/// The centre and radius of the `index`th of `count` quantum stones in a square.
fn quantum_place(square: (i64, i64), index: usize, count: usize) -> (Point, f64) {
    let across = (2..).find(|across| across * across >= count).unwrap_or(2);
    let pitch = (SIDE - 4.0) / across as f64;
    // A few stones go on the diagonals first, so that the link of one seldom runs under another.
    let (column, row) = match count {
        1 => (0.5, 0.5),
        ..=4 => [(0.0, 0.0), (1.0, 1.0), (1.0, 0.0), (0.0, 1.0)][index],
        _ => ((index % across) as f64, (index / across) as f64),
    };
    let (x, y) = corner(square);
    ((x + 2.0 + pitch * (column + 0.5), y + 2.0 + pitch * (row + 0.5)), pitch * 0.43)
}

/// The stone of a copy is grey, or has a broken edge.
fn stone(
    drawing: &mut Drawing,
    at: Point,
    radius: f64,
    (colour, number): (Colour, Option<u64>),
    is_copy: bool,
) {
    let (body, ink) = match (colour, is_copy) {
        (Colour::Black, false) => (INK, Paint::filled(0xFF)),
        (Colour::Black, true) => (Paint::filled(0x88), Paint::filled(0xFF)),
        (Colour::White, false) => (OUTLINE, INK),
        (Colour::White, true) => {
            (Paint::filled(0xFF).edged(0x66, 1.4).dashed(&[4, 3]), Paint::filled(0x66))
        }
    };
    drawing.circle(at, radius, body);
    if let Some(number) = number.map(|number| number.to_string()) {
        let size = (radius * 1.25).min(20.0).min(radius * 1.6 / text_width(&number, 1.0));
        drawing.text(at, &number, size, Anchor::Middle, ink);
    }
}

impl Squares<'_> {
    /// The spot at a square, which may be past a joined edge.
    fn spot(&self, (column, row): (i64, i64)) -> Option<&Spot> {
        let (width, height) = self.grid.size();
        let cell = Cell::new(column - self.origin.0 + 1, row - self.origin.1 + 1);
        self.grid.spots.get(surface(self.grid).locate(cell, width, height)?.index(width, height)?)
    }

    /// The usual arrows on joined edges: one head on the sides, and two on the top and bottom.
    fn seams(&self, drawing: &mut Drawing) {
        let (surface, (left, top)) = (surface(self.grid), corner(self.origin));
        let (width, height) = extent((self.grid.columns.len() as i64, self.grid.rows.len() as i64));
        let head = |(x, y): Point, (dx, dy): Point| {
            [
                (x - 6.0 * dx - 5.0 * dy, y - 6.0 * dy - 5.0 * dx),
                (x + 6.0 * dx, y + 6.0 * dy),
                (x - 6.0 * dx + 5.0 * dy, y - 6.0 * dy + 5.0 * dx),
            ]
        };
        let right = if surface.is_twisted() { 1.0 } else { -1.0 };
        let sides = [(left, -1.0), (left + width, right)]
            .map(|(x, dy)| head((x, top + height / 2.0), (0.0, dy)));
        let ends = [top, top + height].into_iter().filter(|_| surface.joins_top());
        let ends = ends.flat_map(|y| {
            [-6.0, 6.0].map(|shift| head((left + width / 2.0 + shift, y), (1.0, 0.0)))
        });
        drawing.strokes(sides.into_iter().filter(|_| surface != Surface::Plane).chain(ends), INK);
    }

    fn all(&self) -> impl Iterator<Item = ((i64, i64), &Spot)> {
        let squares =
            (0..self.size.1).flat_map(|row| (0..self.size.0).map(move |column| (column, row)));
        squares.filter_map(|square| Some((square, self.spot(square)?)))
    }

    fn square_of(&self, cell: Cell) -> Option<(i64, i64)> {
        self.grid
            .locate(cell)
            .map(|(column, row)| (column as i64 + self.origin.0, row as i64 + self.origin.1))
    }

    fn draw(&self) -> Drawing {
        let (width, height) = extent(self.size);
        let mut drawing = Drawing::new(width + 2.0 * BLEED, height + 2.0 * BLEED);
        for (square, _) in
            self.all().filter(|(_, spot)| spot.mark.is_some_and(|mark| mark != Highlight::Flipped))
        {
            drawing.rect(corner(square), (SIDE, SIDE), SHADE);
        }
        self.lines(&mut drawing);
        self.dominoes(&mut drawing);
        self.links(&mut drawing);
        for (square, spot) in self.all() {
            let Some(classical) = spot.stone else { continue };
            let board = (square.0 - self.origin.0, square.1 - self.origin.1);
            let is_copy = !(0..self.grid.columns.len() as i64).contains(&board.0)
                || !(0..self.grid.rows.len() as i64).contains(&board.1);
            stone(
                &mut drawing,
                centre(square),
                SIDE * 0.38,
                (classical.colour, classical.number),
                is_copy,
            );
            if spot.mark == Some(Highlight::Flipped) {
                // A dot of the colour that it was.
                drawing.circle(
                    centre(square),
                    5.0,
                    if classical.colour == Colour::Black { Paint::filled(0xFF) } else { INK },
                );
            }
        }
        self.quantum(&mut drawing);
        self.winning(&mut drawing);
        self.seams(&mut drawing);
        drawing
    }

    fn lines(&self, drawing: &mut Drawing) {
        let (columns, rows) = self.size;
        let vertical = |column| [corner((column, 0)), corner((column, rows))];
        let horizontal = |row| [corner((0, row)), corner((columns, row))];
        let all = (0..=columns).map(vertical).chain((0..=rows).map(horizontal));
        drawing.strokes(all, if self.origin == (0, 0) { THIN } else { Paint::line(0x99, 1.0) });
        if self.grid.edges != Edges::None {
            return drawing.rect(
                corner(self.origin),
                extent((self.grid.columns.len() as i64, self.grid.rows.len() as i64)),
                FRAME,
            );
        }
        // A double line stands where empty columns or rows are left out.
        let skips = |lines: &[i64]| {
            (1..)
                .zip(lines.windows(2))
                .filter(|(_, pair)| pair[1] - pair[0] > 1)
                .map(|(at, _)| at)
                .collect::<Vec<_>>()
        };
        let gaps: Vec<_> = skips(&self.grid.columns)
            .into_iter()
            .map(vertical)
            .chain(skips(&self.grid.rows).into_iter().map(horizontal))
            .collect();
        drawing.strokes(gaps.clone(), Paint::line(0x00, 7.0));
        drawing.strokes(gaps, GAP);
    }

    fn dominoes(&self, drawing: &mut Drawing) {
        let Some((width, height)) = self.grid.unit else { return };
        let (columns, rows) = extent(self.size);
        let mut layer = Drawing::new(columns, rows);
        for ((column, row), spot) in self.all() {
            let Some((dx, dy)) = spot.partner else { continue };
            let is_mirrored = surface(self.grid).is_twisted()
                && column / self.grid.columns.len() as i64 != self.origin.0.signum();
            let dy = if is_mirrored { -dy } else { dy };
            if dx != 0 && dy != 0 {
                // Each half runs to the corner that the two cells share.
                let (x, y) = extent((column, row));
                let at = |part: f64| {
                    (x + SIDE * (0.5 + part * dx as f64), y + SIDE * (0.5 + part * dy as f64))
                };
                layer.strokes([[at(0.0), at(0.5)]], DIAGONAL);
            } else if dx + dy > 0 || column + dx < 0 || row + dy < 0 {
                // A domino is drawn from its top left half, unless that half is out of sight.
                let (x, y) = extent((column + dx.min(0), row + dy.min(0)));
                let (long, tall) = extent((1 + dx.abs(), 1 + dy.abs()));
                layer.rect((x + 5.0, y + 5.0), (long - 10.0, tall - 10.0), DOMINO);
            }
        }
        drawing.place(corner((0, 0)), &layer);
        if let Some(first) = self.square_of(Cell::new(1, 1)) {
            drawing.rect(
                corner(first),
                extent((
                    (width as i64).min(self.size.0 - first.0),
                    (height as i64).min(self.size.1 - first.1),
                )),
                UNIT,
            );
        }
    }

    fn links(&self, drawing: &mut Drawing) {
        for in_cycle in [false, true] {
            let end = |cell: Cell, number: u64| {
                let square = self.square_of(cell)?;
                let stones = &self.spot(square)?.quantum;
                Some(
                    quantum_place(
                        square,
                        stones.iter().position(|stone| stone.1 == number)?,
                        stones.len(),
                    )
                    .0,
                )
            };
            let links = self.grid.links.iter().filter(|link| link.in_cycle == in_cycle);
            let links: Vec<_> = links
                .filter_map(|link| {
                    Some([end(link.ends[0], link.number)?, end(link.ends[1], link.number)?])
                })
                .collect();
            drawing.strokes(links, if in_cycle { CYCLE } else { LINK });
        }
    }

    fn quantum(&self, drawing: &mut Drawing) {
        for (square, spot) in self.all() {
            for (index, &(colour, number)) in spot.quantum.iter().enumerate() {
                let (at, radius) = quantum_place(square, index, spot.quantum.len());
                stone(drawing, at, radius, (colour, Some(number)), false);
            }
        }
    }

    /// The outline stays open where the animal goes on across a joined edge.
    fn winning(&self, drawing: &mut Drawing) {
        let wins =
            |square| self.spot(square).is_some_and(|spot| spot.mark == Some(Highlight::Winning));
        let sides = self.all().filter(|(square, _)| wins(*square)).flat_map(|((x, y), _)| {
            [
                ((x, y - 1), (x, y), (x + 1, y)),
                ((x, y + 1), (x, y + 1), (x + 1, y + 1)),
                ((x - 1, y), (x, y), (x, y + 1)),
                ((x + 1, y), (x + 1, y), (x + 1, y + 1)),
            ]
        });
        drawing.strokes(
            sides
                .filter(|(beyond, ..)| !wins(*beyond))
                .map(|(_, from, to)| [corner(from), corner(to)]),
            WINNING,
        );
    }
}
