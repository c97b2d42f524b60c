use super::limits::MOST_PLACED;
use crate::model::{Outcome, Rules};
use crate::search::{Bits, Key};
use crate::syntax::Colour;

/// A position of the pebble game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pebble {
    pub(super) cells: u64,
    /// `None` if there is no end to them.
    pub(super) pebbles: Option<u64>,
    /// A bit for each cell from 0 to the highest pebble. Reaching cell j takes j moves, so a long
    /// board costs nothing until it is used.
    held: Vec<u64>,
    pub(super) placed: u64,
    pub(super) peak: u64,
    turns: u64,
}

/// Puts a pebble on a cell, or takes one off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step {
    pub(super) cell: i64,
    pub(super) put: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalPebbleMove {
    OffBoard {
        step: Step,
    },
    /// The cell below has no pebble.
    Unsupported {
        step: Step,
    },
    Occupied {
        cell: i64,
    },
    Vacant {
        cell: i64,
    },
    EmptySupply,
    TooMany,
}

impl Pebble {
    pub(super) fn new(cells: u64, pebbles: Option<u64>) -> Self {
        Self { cells, pebbles, held: vec![1], placed: 0, peak: 0, turns: 0 }
    }

    /// Cell 0 always holds a pebble.
    pub(super) fn holds(&self, cell: u64) -> bool {
        self.held.get((cell / 64) as usize).is_some_and(|word| word.has((cell % 64) as usize))
    }

    /// The cells that hold a pebble, from 0 up.
    pub(super) fn occupied(&self) -> impl Iterator<Item = u64> {
        (0..)
            .step_by(64)
            .zip(&self.held)
            .flat_map(|(base, word)| word.cells().map(move |bit| base + bit as u64))
    }

    pub(super) fn highest(&self) -> u64 {
        self.held.len() as u64 * 64
            - 1
            - self.held.last().map_or(0, |word| u64::from(word.leading_zeros()))
    }

    /// The most pebbles that can be on the board at once.
    pub(super) fn capacity(&self) -> u64 {
        self.pebbles.unwrap_or(self.cells)
    }

    #[inline]
    pub(super) fn check(&self, step: Step) -> Result<(), IllegalPebbleMove> {
        let cell = step.cell as u64;
        if step.cell < 1 || cell > self.cells {
            Err(IllegalPebbleMove::OffBoard { step })
        } else if !self.holds(cell - 1) {
            Err(IllegalPebbleMove::Unsupported { step })
        } else if self.holds(cell) == step.put {
            Err(if step.put {
                IllegalPebbleMove::Occupied { cell: step.cell }
            } else {
                IllegalPebbleMove::Vacant { cell: step.cell }
            })
        } else if step.put && Some(self.placed) == self.pebbles {
            Err(IllegalPebbleMove::EmptySupply)
        } else if step.put && self.placed == MOST_PLACED {
            Err(IllegalPebbleMove::TooMany)
        } else {
            Ok(())
        }
    }
}

impl Rules for Pebble {
    type Move = Step;
    type IllegalMove = IllegalPebbleMove;
    type Event = Step;

    #[inline]
    fn play(
        &mut self,
        step: Step,
        observe: &mut impl FnMut(&Self, Step),
    ) -> Result<(), IllegalPebbleMove> {
        self.check(step)?;
        let word = (step.cell / 64) as usize;
        if word == self.held.len() {
            self.held.push(0);
        }
        self.held[word] ^= 1 << (step.cell % 64);
        // The cell below holds a pebble, so at most the last word can have become empty.
        self.held.pop_if(|last| *last == 0);
        self.placed = if step.put { self.placed + 1 } else { self.placed - 1 };
        self.peak = self.peak.max(self.placed);
        self.turns += 1;
        observe(self, step);
        Ok(())
    }

    fn legal_moves(&self) -> Option<Vec<Step>> {
        let above =
            self.occupied().map(|cell| Step { cell: cell as i64 + 1, put: !self.holds(cell + 1) });
        Some(above.filter(|&step| self.check(step).is_ok()).collect())
    }

    fn key(&self) -> Key {
        self.held.iter().fold(Key::default().then(self.peak), |key, &word| key.then(word))
    }

    fn turns(&self) -> u64 {
        self.turns
    }

    fn outcome(&self) -> Outcome {
        if self.placed == 1 && self.holds(self.cells) { Outcome::Cleared } else { Outcome::Open }
    }

    fn mover(&self) -> Option<Colour> {
        None
    }

    /// In bytes, so that the limit on steps also bounds the memory of nested copies.
    fn size(&self) -> u64 {
        size_of_val(&self.held[..]) as u64 + self.placed
    }
}
