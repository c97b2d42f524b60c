use std::collections::BTreeSet;

use super::stones::Stones;
use super::{Gttt, Surface};
use crate::draw::{Edges, Grid, Highlight, Stone};
use crate::syntax::Cell;

/// The most columns, and the most rows, that a picture of the infinite board has.
const SHOWN: usize = 40;

impl Gttt {
    pub(super) fn grid(&self, last: Option<Cell>) -> Grid {
        let board = self.terms.board;
        let unit = self.terms.pairing.as_ref().map(|pairing| pairing.unit);
        let mut grid = match &self.stones {
            Stones::Finite { size, .. } => Grid::new(size.0, size.1),
            Stones::Infinite(scatter) => {
                let latest = scatter.latest.unwrap_or(Cell::new(1, 1));
                let columns = shown(&scatter.lines[0], latest.x, unit.map(|unit| unit.0));
                let rows = shown(&scatter.lines[1], latest.y, unit.map(|unit| unit.1));
                Grid { edges: Edges::None, ..Grid::showing(columns, rows) }
            }
        };
        if board.surface() != Surface::Plane {
            grid.edges = Edges::Joined(board.surface());
        }
        let cells: Vec<_> = grid.cells().map(|(cell, _)| cell).collect();
        for (cell, spot) in cells.into_iter().zip(&mut grid.spots) {
            let stone =
                |(colour, turn)| Stone { colour, number: Some(turn).filter(|&turn| turn > 0) };
            spot.stone = self.stones.get(cell).map(stone);
            let pairing =
                self.terms.pairing.as_ref().filter(|pairing| pairing.mate(cell, board).is_some());
            spot.partner = pairing.and_then(|pairing| pairing.step(cell));
        }
        let visible = grid.spots.iter().filter(|spot| spot.stone.is_some()).count();
        grid.hidden = (self.stones.len() - visible) as u64;
        grid.unit = unit;
        grid.mark(last, Highlight::Placed);
        grid.mark(self.win.iter().flat_map(|(_, cells)| cells).copied(), Highlight::Winning);
        grid
    }
}

/// The columns or rows to show of the infinite board: those around the `occupied` ones and a
/// pairing's `unit`, with long empty stretches left out. If that is too many, it is those nearest
/// `centre`.
fn shown(occupied: &BTreeSet<i64>, centre: i64, unit: Option<usize>) -> Vec<i64> {
    let near =
        occupied.range(..centre).rev().take(SHOWN).chain(occupied.range(centre..).take(SHOWN + 1));
    let margin = if unit.is_some() { 1 } else { 2 };
    let mut lines: BTreeSet<_> =
        near.chain([&centre]).flat_map(|at| at - margin..=at + margin).collect();
    lines.extend(0..=unit.map_or(-1, |side| (2 * side as i64).clamp(7, 12).max(side as i64 + 1)));
    let bridges: Vec<_> = lines
        .iter()
        .zip(lines.iter().skip(1))
        .filter(|(a, b)| *b - *a <= 4)
        .flat_map(|(&a, &b)| a..b)
        .collect();
    lines.extend(bridges);
    let mut lines = Vec::from_iter(lines);
    lines.sort_by_key(|line| line.abs_diff(centre));
    lines.truncate(SHOWN);
    lines.sort_unstable();
    lines
}
