use std::collections::BTreeSet;

use super::Gttt;
use super::Surface;
use crate::draw::{Edges, Grid, Mark, Stone};
use crate::syntax::Cell;

/// The most columns, and the most rows, that a picture of the infinite board has.
const SHOWN: usize = 40;

impl Gttt {
    pub(super) fn grid(&self, last: Option<Cell>) -> Grid {
        let board = self.terms.board;
        let mut grid =
            board.size().map_or_else(|| self.cropped(), |(width, height)| Grid::new(width, height));
        if board.surface() == Surface::Torus {
            grid.edges = Edges::Joined;
        }
        for (&cell, &(colour, turn)) in &self.stones {
            match grid.spot_mut(cell) {
                Some(spot) => {
                    spot.stone = Some(Stone { colour, number: Some(turn).filter(|&turn| turn > 0) })
                }
                None => grid.hidden += 1,
            }
        }
        if let Some(pairing) = &self.terms.pairing {
            grid.unit = Some(pairing.unit);
            let cells: Vec<_> = grid.cells().map(|(cell, _)| cell).collect();
            for (cell, spot) in cells.into_iter().zip(&mut grid.spots) {
                let partner = pairing.partner(cell).filter(|&other| board.locate(other).is_some());
                spot.partner = partner.map(|other| (other.x - cell.x, other.y - cell.y));
            }
        }
        grid.mark(last, Mark::Placed);
        grid.mark(self.win.iter().flat_map(|(_, cells)| cells).copied(), Mark::Winning);
        grid
    }

    /// The infinite board around its stones, with long empty stretches left out. If that is still too
    /// much, it is the part nearest the last move.
    fn cropped(&self) -> Grid {
        let latest = self
            .stones
            .iter()
            .max_by_key(|(_, stone)| stone.1)
            .map_or(Cell::new(1, 1), |(cell, _)| *cell);
        let unit = self.terms.pairing.as_ref().map(|pairing| pairing.unit);
        let lines = |coordinate: fn(&Cell) -> i64, unit: Option<usize>| {
            let centre = coordinate(&latest);
            let mut lines: BTreeSet<_> = self
                .stones
                .keys()
                .map(coordinate)
                .chain([centre])
                .flat_map(|at| at - 1..=at + 1)
                .collect();
            lines.extend(
                0..=unit.map_or(-1, |side| (2 * side as i64).clamp(7, 12).max(side as i64 + 1)),
            );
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
        };
        let (columns, rows) = (
            lines(|cell| cell.x, unit.map(|unit| unit.0)),
            lines(|cell| cell.y, unit.map(|unit| unit.1)),
        );
        Grid { edges: Edges::None, ..Grid::showing(columns, rows) }
    }
}
