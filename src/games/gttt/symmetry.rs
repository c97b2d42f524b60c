use rustc_hash::FxHashSet;

use super::rules::Terms;
use super::{Board, Surface};
use crate::search::reflections;
use crate::syntax::Cell;

impl Terms {
    /// The maps of a finite board's cells that turn, mirror or shift it, and are seen to keep its
    /// placements. On a Klein bottle, for one, most shifts do not.
    pub(super) fn symmetries(&self) -> Vec<Vec<usize>> {
        let Some((width, height)) = self.board.size() else { return Vec::new() };
        let (board, surface) = (self.board, self.board.surface());
        let across =
            if surface == Surface::Plane { 1 } else { width << u8::from(surface.is_twisted()) };
        let shifts = Board::plane(across, if surface.joins_top() { height } else { 1 });
        let shifted = |map: &[usize], by: Cell| -> Option<Vec<usize>> {
            let image =
                |&index| board.locate(Cell::from_index(index, width).offset(by.x - 1, by.y - 1));
            map.iter().map(|index| image(index)?.index(width, height)).collect()
        };
        let sorted = |mut cells: Vec<usize>| {
            cells.sort_unstable();
            cells
        };
        let indices = |cells: Vec<Cell>| {
            sorted(cells.iter().filter_map(|cell| cell.index(width, height)).collect())
        };
        let all = FxHashSet::from_iter(self.placed(board).map(indices));
        let keeps = |map: &Vec<usize>| {
            all.iter().all(|set| all.contains(&sorted(set.iter().map(|&cell| map[cell]).collect())))
        };
        let maps = reflections(width, height)
            .flat_map(|map| shifts.cells().filter_map(move |by| shifted(&map, by)));
        // Where there are too many to check quickly, the rest are done without.
        maps.take((1 << 22) / (all.len() + 1)).filter(keeps).collect()
    }
}
