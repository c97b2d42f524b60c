//! Draws the arguments that a board can show under its stones: a pairing, and threats.

use super::{BLEED, DrawnSquare, GridLayout, SIDE};
use crate::draw::Highlight;
use crate::draw::vector::drawing::{Drawing, TextStyle};
use crate::draw::vector::geometry::Point;
use crate::draw::vector::paint::{LineCap, Paint};
use crate::syntax::Cell;

/// A pairing's pair is a rounded box, a domino, if its squares share a side.
const DOMINO: Paint = Paint::filled(0xE8).edged(0x44, 1.4).rounded(14.0);
/// The bar that joins a pair whose squares share only a corner.
const DIAGONAL: Paint = Paint::line(0x99, 9.0).capped(LineCap::Round);
/// The frame round the rectangle that repeats to give a pairing.
const UNIT: Paint = Paint::line(0x00, 4.0).dashed(&[9, 5]);
/// The cross on a cell where one more stone would win.
const CROSS: Paint = Paint::line(0x00, 4.0).capped(LineCap::Round);
/// Half the width of that cross.
const CROSS_REACH: f64 = 9.0;
/// The line through the cells of the placement that a threat would complete.
const THREATENED: Paint = Paint::line(0x66, 3.0).dashed(&[3, 3]);

impl GridLayout<'_> {
    /// Draws the pairs of a pairing, and the frame of the unit that repeats.
    pub(super) fn draw_pairing(&self, drawing: &mut Drawing) {
        for (square, spot) in self.squares() {
            if let Some(label) = spot.pair_label {
                drawing.rect(square.block(1, 1).shrunk(9.0), DOMINO);
                drawing.text(square.centre(), &label.to_string(), TextStyle::centred(20.0));
            }
        }
        if self.grid.unit.is_none() && self.grid.spots.iter().all(|spot| spot.partner.is_none()) {
            return;
        }

        let squares = self.all_squares();
        let mut pairs = Drawing::new(squares.width, squares.height);
        for (square, spot) in self.squares() {
            let Some((dx, dy)) = spot.partner else { continue };
            let dy = if self.is_upside_down(square) { -dy } else { dy };
            draw_pair(&mut pairs, square, dx, dy);
        }
        // A pair that leaves the drawing is cut at the edge of the squares.
        drawing.place_clipped(squares.corner, pairs);

        if let Some((unit_columns, unit_rows)) = self.grid.unit
            && let Some(first) = self.square_of(Cell::new(1, 1))
        {
            let columns = (unit_columns as i64).min(self.columns - first.column);
            let rows = (unit_rows as i64).min(self.rows - first.row);
            drawing.rect(first.block(columns, rows), UNIT);
        }
    }

    /// Whether a square belongs to a copy that lies across a twisted edge. The step to a square's
    /// partner in a pairing is mirrored there.
    fn is_upside_down(&self, square: DrawnSquare) -> bool {
        let own_columns = self.origin.column..self.origin.column + self.board_columns;
        self.surface().is_twisted() && !own_columns.contains(&square.column)
    }

    /// Draws a cross on each threat, and joins the cells of the placement that it would complete.
    pub(super) fn draw_threats(&self, drawing: &mut Drawing) {
        let joins = self.grid.threatened.iter().flat_map(|placement| self.joins(placement));
        drawing.strokes(joins, THREATENED);

        let mut arms = Vec::new();
        for (square, spot) in self.squares() {
            if spot.mark == Some(Highlight::Threat) {
                let centre = square.centre();
                for dy in [CROSS_REACH, -CROSS_REACH] {
                    arms.push([centre.moved(-CROSS_REACH, -dy), centre.moved(CROSS_REACH, dy)]);
                }
            }
        }
        drawing.strokes(arms, CROSS);
    }

    /// Returns a line from each square of a placement halfway to each neighbour in it, so that a
    /// line which crosses a joined edge ends there. Corners count only if no sides touch.
    fn joins(&self, placement: &[Cell]) -> Vec<[Point; 2]> {
        let covers = |square| self.cell(square).is_some_and(|cell| placement.contains(&cell));
        let joins_along = |steps: [(i64, i64); 4]| {
            let mut joins = Vec::new();
            for (square, _) in self.squares().filter(|&(square, _)| covers(square)) {
                for (dx, dy) in steps.into_iter().filter(|&(dx, dy)| covers(square.moved(dx, dy))) {
                    let centre = square.centre();
                    let halfway = centre.moved(dx as f64 * SIDE / 2.0, dy as f64 * SIDE / 2.0);
                    joins.push([halfway, centre]);
                }
            }
            joins
        };
        let across_sides = joins_along([(1, 0), (-1, 0), (0, 1), (0, -1)]);
        if across_sides.is_empty() {
            return joins_along([(1, 1), (-1, -1), (1, -1), (-1, 1)]);
        }
        across_sides
    }

    /// Returns the cell that a square shows, which may be past a joined edge.
    fn cell(&self, square: DrawnSquare) -> Option<Cell> {
        let (width, height) = self.grid.size();
        let shown = self.surface().locate(self.unwrapped_cell(square), width, height)?;
        let x = self.grid.columns.get(usize::try_from(shown.x - 1).ok()?)?;
        let y = self.grid.rows.get(usize::try_from(shown.y - 1).ok()?)?;
        Some(Cell::new(*x, *y))
    }
}

/// Draws the share that `square` has in showing its pair with the square `dx`, `dy` away: half a
/// bar for a diagonal pair, and otherwise a whole domino or nothing. The drawing `pairs` starts at
/// the corner of the top left square, so `BLEED` is taken off each point.
fn draw_pair(pairs: &mut Drawing, square: DrawnSquare, dx: i64, dy: i64) {
    if dx != 0 && dy != 0 {
        // Each half of a diagonal pair runs to the corner that the two squares share.
        let centre = square.centre().moved(-BLEED, -BLEED);
        let shared_corner = centre.moved(dx as f64 * SIDE / 2.0, dy as f64 * SIDE / 2.0);
        pairs.strokes([[centre, shared_corner]], DIAGONAL);
        return;
    }
    // A domino is drawn from its top left half, unless that half is out of sight.
    let partner = square.moved(dx, dy);
    let is_top_left = dx + dy > 0;
    if is_top_left || partner.column < 0 || partner.row < 0 {
        let top_left = if is_top_left { square } else { partner };
        let mut domino = top_left.block(1 + dx.abs(), 1 + dy.abs());
        domino.corner = domino.corner.moved(-BLEED, -BLEED);
        pairs.rect(domino.shrunk(5.0), DOMINO);
    }
}
