//! A position as a picture of a grid.

use std::collections::BTreeSet;

use super::pairing::step_between;
use super::stones::Stones;
use super::{Gttt, Surface};
use crate::draw::{BoardArea, Edges, Grid, Highlight, PairLabel, Stone};
use crate::hypergraph::StoneGame;
use crate::model::{FactValue, Notation};
use crate::syntax::{Cell, CellPair};

/// The most columns, and the most rows, that a picture of the infinite board has.
const MOST_LINES_SHOWN: usize = 40;

/// Two columns or rows that are no farther apart than this are shown with all those between them.
const LONGEST_GAP_SHOWN: i64 = 4;

/// The most threats whose placements are drawn, since more would hide one another.
const MOST_PLACEMENTS_SHOWN: usize = 8;

impl Gttt {
    /// The picture of this position, with the `last` move marked.
    pub(super) fn grid(&self, last: Option<Cell>) -> Grid {
        self.fill(self.empty_grid(), last)
    }

    /// As [`Self::grid`], but the infinite board shows just `area`.
    pub(super) fn grid_of_area(&self, area: BoardArea, last: Option<Cell>) -> Grid {
        match self.stones {
            Stones::Finite { .. } => self.grid(last),
            Stones::Infinite(_) => self.fill(Grid::of_area(area), last),
        }
    }

    /// Puts this position into the cells that an empty `grid` shows.
    fn fill(&self, mut grid: Grid, last: Option<Cell>) -> Grid {
        let board = self.terms.board;
        if board.surface() != Surface::Plane {
            grid.edges = Edges::Joined(board.surface());
        }

        let cells: Vec<Cell> = grid.cells().map(|(cell, _)| cell).collect();
        let mut stones_shown = 0;
        for (cell, spot) in cells.into_iter().zip(&mut grid.spots) {
            if let Some(stone) = self.stones.get(cell) {
                let number = (stone.turn > 0).then_some(stone.turn);
                spot.stone = Some(Stone { colour: stone.colour, number });
                stones_shown += 1;
            }
            if let Some(pairing) = &self.terms.pairing
                && pairing.partner_on(cell, board).is_some()
            {
                spot.partner = pairing.step(cell);
            }
        }
        grid.hidden = (self.stones.len() - stones_shown) as u64;
        grid.unit = self.pairing_unit();

        grid.mark(last, Highlight::Placed);
        if let Some(win) = &self.win {
            grid.mark(win.cells.iter().copied(), Highlight::of_completed_set(self.is_avoidance()));
        }
        grid
    }

    /// Adds the value of `threats` or of `paired` to a picture of this position.
    pub(super) fn illustrate_grid(&self, grid: &mut Grid, value: &FactValue) {
        match value {
            FactValue::Moves(threats) => {
                let threats: Vec<Cell> = threats.iter().filter_map(Self::read).collect();
                let shown = threats.iter().take(MOST_PLACEMENTS_SHOWN);
                let placement = |threat| self.threatened_set(self.last_player(), threat);
                grid.threatened = shown.filter_map(placement).collect();
                grid.mark(threats, Highlight::Threat);
            }
            FactValue::Pairs(pairs) => self.show_pairs(grid, pairs),
            _ => {}
        }
    }

    /// Shows some pairs in place of the record's own pairing. Cells that touch are joined, and any
    /// others share a label.
    fn show_pairs(&self, grid: &mut Grid, pairs: &[CellPair]) {
        grid.unit = None;
        for spot in &mut grid.spots {
            spot.partner = None;
        }
        let mut labels = (0..).map(PairLabel);
        for CellPair([one, other]) in pairs {
            let (Some(one), Some(other)) = (one.cell(), other.cell()) else { continue };
            let step = step_between(one, other, self.terms.board);
            let label = if step.is_none() { labels.next() } else { None };
            for (cell, step) in [(one, step), (other, step.map(|(dx, dy)| (-dx, -dy)))] {
                if let Some(spot) = grid.spot_mut(cell) {
                    spot.partner = step;
                    spot.pair_label = label;
                }
            }
        }
    }

    /// The whole of a finite board, or the part of the infinite one that is worth showing.
    fn empty_grid(&self) -> Grid {
        match &self.stones {
            Stones::Finite { width, height, .. } => Grid::new(*width, *height),
            Stones::Infinite(sparse) => {
                let centre = sparse.latest.unwrap_or(Cell::new(1, 1));
                let (unit_width, unit_height) = self.pairing_unit().unzip();
                let columns = lines_to_show(&sparse.columns, centre.x, unit_width);
                let rows = lines_to_show(&sparse.rows, centre.y, unit_height);
                Grid { edges: Edges::None, ..Grid::showing(columns, rows) }
            }
        }
    }

    /// The width and height of the unit of the record's pairing, if it has one. The *unit* is the
    /// smallest rectangle that repeats to give the pairing.
    pub(super) fn pairing_unit(&self) -> Option<(usize, usize)> {
        self.terms.pairing.as_ref().map(|pairing| pairing.unit)
    }
}

/// The columns or rows to show of the infinite board: those around the `occupied` ones and a
/// pairing's `unit`, with long empty stretches left out. If that is too many, it is those nearest
/// `centre`.
fn lines_to_show(occupied: &BTreeSet<i64>, centre: i64, unit: Option<usize>) -> Vec<i64> {
    // There may be very many stones, and only the lines nearest `centre` can be shown.
    let before = occupied.range(..centre).rev().take(MOST_LINES_SHOWN);
    let after = occupied.range(centre..).take(MOST_LINES_SHOWN + 1);
    let margin = if unit.is_some() { 1 } else { 2 };
    let mut wanted = BTreeSet::new();
    for line in before.chain(after).chain([&centre]) {
        wanted.extend(line - margin..=line + margin);
    }
    if let Some(side) = unit {
        // This shows the whole unit, and a small one at least twice.
        let side = side as i64;
        wanted.extend(0..=(2 * side).clamp(7, 12).max(side + 1));
    }

    let mut lines: Vec<i64> = Vec::new();
    for line in wanted {
        if let Some(&previous) = lines.last()
            && line - previous <= LONGEST_GAP_SHOWN
        {
            lines.extend(previous + 1..line);
        }
        lines.push(line);
    }
    lines.sort_by_key(|line| line.abs_diff(centre));
    lines.truncate(MOST_LINES_SHOWN);
    lines.sort_unstable();
    lines
}
