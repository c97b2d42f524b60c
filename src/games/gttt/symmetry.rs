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
    /// placements. Each map gives the image of each cell, in reading order. Proofs and composition use
    /// them to treat a position's symmetric copies as one.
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
    /// joined edges. These are the symmetries of the surface itself, and so make a group, as they must
    /// for a position to have one least image. A small board may keep its placements under other maps
    /// too, by chance.
    fn motions(&self, width: usize, height: usize) -> impl Iterator<Item = Vec<usize>> {
        let surface = self.board.surface();
        let shifts_across = match surface {
            Surface::Plane => 1,
            // A twisted surface repeats only after two widths.
            _ if surface.is_twisted() => 2 * width,
            _ => width,
        };
        let (shifts_down, rows_per_shift) = match surface {
            Surface::Torus => (height, 1),
            // The twist turns a shift down into one up, and only half the height is both.
            Surface::Klein if height.is_multiple_of(2) => (2, height / 2),
            _ => (1, 0),
        };
        // The last four swap columns with rows, which needs both pairs of edges to be alike.
        let kinds = if matches!(surface, Surface::Plane | Surface::Torus) { 8 } else { 4 };
        let shifted = move |reflection: &[usize], shift: usize| -> Option<Vec<usize>> {
            let dx = (shift % shifts_across) as i64;
            let dy = (shift / shifts_across * rows_per_shift) as i64;
            let image = |&index: &usize| {
                let cell = self.board.locate(Cell::from_index(index, width).offset(dx, dy))?;
                cell.index(width, height)
            };
            reflection.iter().map(image).collect()
        };
        reflections(width, height).take(kinds).flat_map(move |reflection| {
            (0..shifts_across * shifts_down).filter_map(move |shift| shifted(&reflection, shift))
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::games::gttt::settings::from_line;

    #[test]
    fn the_symmetries_make_a_group() {
        for surface in ["", "torus", "cylinder", "mobius", "klein"] {
            for settings in ["3x3 {} line 3", "4x4 {} animal Domino", "2x4 {} animal Monomino"] {
                let line = format!("game gttt board {}", settings.replace("{}", surface));
                let maps = from_line(&line).unwrap().terms.symmetries();
                for one in &maps {
                    for other in &maps {
                        let both = Vec::from_iter(one.iter().map(|&cell| other[cell]));
                        assert!(maps.contains(&both), "{line}");
                    }
                }
            }
        }
    }
}
