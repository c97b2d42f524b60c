//! The moves of a shortest clearing of the empty board, by unfolding Knill's recurrence.
//!
//! A *clearing* is a series of moves that ends with a pebble on the last cell alone. The
//! recurrence, in `optimum`, splits it at a middle cell into the *climb* to that cell, the *rest*
//! from there, and the *undoing* of the climb. The solver's `best_play` gives these moves for an
//! empty board.

use std::rc::Rc;

use super::super::optimum::{Slopes, best_split, has_closed_form};
use super::super::rules::PebbleMove;

/// A shortest clearing, one move at a time. Its memory grows with the depth of the recurrence, and
/// not with the length of play.
#[derive(Clone)]
pub(super) struct OptimalClearing {
    /// The slopes for 1, 2, … pebbles, for as long as there is no closed form.
    slopes: Rc<[Slopes]>,
    /// What is left to do, as a stack.
    crossings: Vec<Crossing>,
    /// The moves that have been made of the crossing on top, if it has a pebble for every cell and
    /// so is not split.
    moves_made: u64,
}

/// The task of putting a pebble so many `cells` above `base` and leaving none between, or of
/// undoing that.
#[derive(Clone, Copy)]
struct Crossing {
    base: u64,
    cells: u64,
    pebbles: u64,
    is_undone: bool,
}

impl OptimalClearing {
    /// Starts on an empty board, which so many `pebbles` must be enough to clear.
    pub(super) fn new(cells: u64, pebbles: u64) -> Self {
        let mut slopes: Vec<Slopes> = Vec::new();
        for count in 1..=pebbles {
            if has_closed_form(cells, count) {
                break;
            }
            slopes.push(match slopes.last() {
                Some(fewer) => fewer.with_another_pebble(cells),
                None => Slopes::one_pebble(),
            });
        }
        let whole = Crossing { base: 0, cells, pebbles, is_undone: false };
        Self { slopes: slopes.into(), crossings: vec![whole], moves_made: 0 }
    }

    /// Adds the three parts of `crossing` at a best split to what is left to do.
    fn split(&mut self, crossing: Crossing) {
        let Crossing { base, cells, pebbles, is_undone } = crossing;
        // No slopes are kept where there is a closed form, so there a formula gives the split.
        let middle = if has_closed_form(cells, pebbles) {
            best_split(cells, pebbles)
        } else {
            self.slopes[pebbles as usize - 1].best_split(cells)
        };
        let climb = Crossing { cells: middle, ..crossing };
        let rest = Crossing {
            base: base + middle,
            cells: cells - middle,
            pebbles: pebbles - 1,
            is_undone,
        };
        let undoing = Crossing { base, cells: middle, pebbles: pebbles - 1, is_undone: !is_undone };
        // The last of these is played first.
        let parts = if is_undone { [climb, rest, undoing] } else { [undoing, rest, climb] };
        self.crossings.extend(parts);
    }

    /// Returns the next move of a `crossing` that has a pebble for every cell: straight up, and
    /// then down again behind the last cell. It stays on the stack until its last move.
    fn next_straight_move(&mut self, crossing: Crossing) -> PebbleMove {
        let all_moves = 2 * crossing.cells - 1;
        let is_going_up = self.moves_made < crossing.cells;
        let height = if is_going_up { self.moves_made + 1 } else { all_moves - self.moves_made };
        self.moves_made += 1;
        if self.moves_made == all_moves {
            self.moves_made = 0;
        } else {
            self.crossings.push(crossing);
        }
        // Undone, a crossing has the same moves, but takes the pebble off its last cell.
        let is_put = if height == crossing.cells { !crossing.is_undone } else { is_going_up };
        PebbleMove { cell: (crossing.base + height) as i64, is_put }
    }
}

impl Iterator for OptimalClearing {
    type Item = PebbleMove;

    fn next(&mut self) -> Option<PebbleMove> {
        loop {
            let crossing = self.crossings.pop()?;
            if crossing.cells <= crossing.pebbles {
                return Some(self.next_straight_move(crossing));
            }
            self.split(crossing);
        }
    }
}
