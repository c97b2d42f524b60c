use std::rc::Rc;

use super::optimum::{Slopes, is_roomy};
use super::rules::Step;

/// An optimal clearing of the empty board, one move at a time. Its memory grows with the depth of
/// the recurrence, and not with the length of play.
#[derive(Clone)]
pub(super) struct Schedule {
    /// The slopes for 1, 2, … pebbles, as far as the closed form does not apply.
    levels: Rc<[Slopes]>,
    /// What is left to do, last first.
    tasks: Vec<Task>,
    /// Moves made of the last task, if it has a pebble for every cell and so needs no splitting.
    made: u64,
}

/// Moves a pebble `cells` on from `base`, or undoes that.
#[derive(Clone, Copy)]
struct Task {
    base: u64,
    cells: u64,
    pebbles: u64,
    forward: bool,
}

impl Schedule {
    /// The task must be possible.
    pub(super) fn new(cells: u64, pebbles: u64) -> Self {
        let levels = std::iter::successors(Some(Slopes::one_pebble()), |slopes| {
            Some(slopes.with_another_pebble(cells))
        });
        let needed = (1..=pebbles).take_while(|&pebbles| !is_roomy(cells, pebbles)).count();
        Self {
            levels: levels.take(needed).collect(),
            tasks: vec![Task { base: 0, cells, pebbles, forward: true }],
            made: 0,
        }
    }

    fn split(&self, Task { cells, pebbles, .. }: Task) -> u64 {
        if is_roomy(cells, pebbles) {
            1 + (cells - pebbles).min(pebbles - 2)
        } else {
            self.levels[pebbles as usize - 1].split(cells)
        }
    }
}

impl Iterator for Schedule {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        loop {
            let task @ Task { base, cells, pebbles, forward } = self.tasks.pop()?;
            if cells <= pebbles {
                let made = self.made;
                self.made = (made + 1) % (2 * cells - 1);
                self.tasks.extend((self.made > 0).then_some(task));
                let height = if made < cells { made + 1 } else { 2 * cells - 1 - made };
                let put = if height == cells { forward } else { made < cells };
                return Some(Step { cell: (base + height) as i64, put });
            }
            let middle = self.split(task);
            let climb = Task { cells: middle, ..task };
            let onward =
                Task { base: base + middle, cells: cells - middle, pebbles: pebbles - 1, forward };
            let undo = Task { base, cells: middle, pebbles: pebbles - 1, forward: !forward };
            self.tasks.extend(if forward { [undo, onward, climb] } else { [climb, onward, undo] });
        }
    }
}
