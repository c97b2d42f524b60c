//! The symmetries of a game on a finite board.

use rustc_hash::FxHashMap;

use super::{Surface, Terms};
use crate::search::{Key, reflections};
use crate::syntax::Cell;

/// The most images of placements that are looked up in testing maps. Any maps beyond that are left
/// out, which is safe: some symmetric positions are then merely taken to differ.
const MOST_LOOKUPS: usize = 1 << 22;

impl Terms {
    /// The maps of a finite board's cells that turn, mirror or shift it, and are seen to keep its
    /// placements. On a Klein bottle, for one, most shifts do not. Each map gives the image of each
    /// cell, in reading order. Proofs and composition use them to treat a position's symmetric
    /// copies as one.
    pub(super) fn symmetries(&self) -> Vec<Vec<usize>> {
        let Some((width, height)) = self.board.size() else { return Vec::new() };
        // A placement is known by a hash of its cells in any order, so no image need be sorted.
        let cell_keys: Vec<Key> =
            (0..width * height).map(|cell| Key::default().then(cell as u64)).collect();
        let key_of_image = |placement: &[usize], map: &[usize]| {
            placement.iter().fold(Key::default(), |key, &cell| key.with(cell_keys[map[cell]]))
        };

        let identity: Vec<usize> = (0..width * height).collect();
        let mut placements = FxHashMap::default();
        for cells in self.placements_from(self.board) {
            let placement: Vec<usize> =
                cells.iter().filter_map(|cell| cell.index(width, height)).collect();
            placements.insert(key_of_image(&placement, &identity), placement);
        }

        let keeps_the_placements = |map: &Vec<usize>| {
            let mut images = placements.values().map(|placement| key_of_image(placement, map));
            images.all(|image| placements.contains_key(&image))
        };
        let affordable = MOST_LOOKUPS / (placements.len() + 1);
        self.motions(width, height).take(affordable).filter(keeps_the_placements).collect()
    }

    /// Each rotation or mirror image of a board of this size, followed by each shift along its
    /// joined edges. These are the maps that might be symmetries.
    fn motions(&self, width: usize, height: usize) -> impl Iterator<Item = Vec<usize>> {
        let surface = self.board.surface();
        let shifts_across = match surface {
            Surface::Plane => 1,
            // A twisted surface repeats only after two widths.
            _ if surface.is_twisted() => 2 * width,
            _ => width,
        };
        let shifts_down = if surface.joins_top() { height } else { 1 };
        let shifted = move |reflection: &[usize], shift: usize| -> Option<Vec<usize>> {
            let dx = (shift % shifts_across) as i64;
            let dy = (shift / shifts_across) as i64;
            let image = |&index: &usize| {
                let cell = self.board.locate(Cell::from_index(index, width).offset(dx, dy))?;
                cell.index(width, height)
            };
            reflection.iter().map(image).collect()
        };
        reflections(width, height).flat_map(move |reflection| {
            (0..shifts_across * shifts_down).filter_map(move |shift| shifted(&reflection, shift))
        })
    }
}
