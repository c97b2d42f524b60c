use rustc_hash::FxHashMap;

use super::rules::Terms;
use super::{Board, Surface};
use crate::search::{Key, reflections};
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
        let indices = |cells: Vec<Cell>| {
            Vec::from_iter(cells.iter().filter_map(|cell| cell.index(width, height)))
        };
        let keys = Vec::from_iter((0..width * height).map(|cell| Key::default().then(cell as u64)));
        let key = |cells: &mut dyn Iterator<Item = usize>| {
            cells.fold(Key::default(), |all, cell| all.with(keys[cell]))
        };
        let all = FxHashMap::from_iter(
            self.placed(board).map(indices).map(|set| (key(&mut set.iter().copied()), set)),
        );
        let keeps = |map: &Vec<usize>| {
            all.values().all(|set| all.contains_key(&key(&mut set.iter().map(|&cell| map[cell]))))
        };
        let maps = reflections(width, height)
            .flat_map(|map| shifts.cells().filter_map(move |by| shifted(&map, by)));
        // Where there are too many to check quickly, the rest are done without.
        maps.take((1 << 22) / (all.len() + 1)).filter(keeps).collect()
    }
}
