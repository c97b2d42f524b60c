//! The rules of the pebble game.
//!
//! A move puts a pebble on a cell or takes it back, and needs a pebble on the cell below. Cell 0
//! always has one. The board is *cleared* when its last cell alone has a pebble, as `+1 +2 -1`
//! clears two cells.

use super::limits::MOST_PLACED;
use crate::model::{Outcome, Rules};
use crate::search::{Bits, Key};
use crate::syntax::Colour;

/// A position of the pebble game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pebble {
    /// The length of the board.
    pub(super) cells: u64,
    /// The most pebbles that can be on the board at once, or `None` if there is no limit.
    pub(super) supply: Option<u64>,
    /// A bit for each cell from 0 to the highest pebble, so the last word is never zero. Reaching
    /// cell j takes j moves, so a long board costs nothing until it is used.
    held: Vec<u64>,
    /// How many pebbles are on the board, not counting the one that cell 0 always has.
    pub(super) placed: u64,
    /// The most pebbles that have been on the board at once.
    pub(super) peak: u64,
    turns: u64,
}

/// A move, which puts a pebble on a cell or takes one off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PebbleMove {
    /// The cell that changes. It need not be on the board.
    pub(super) cell: i64,
    /// Whether the pebble is put there, and not taken off.
    pub(super) is_put: bool,
}

/// Why the rules refuse a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalPebbleMove {
    /// The board has no such cell.
    OffBoard { cell: i64 },
    /// The cell below this one has no pebble.
    Unsupported { cell: i64 },
    /// The cell already has a pebble.
    Occupied { cell: i64 },
    /// The cell has no pebble to take back.
    Vacant { cell: i64 },
    /// Every pebble of the supply is on the board.
    EmptySupply,
    /// The board already has [`MOST_PLACED`] pebbles.
    TooMany,
}

impl Pebble {
    /// Makes the empty board.
    pub(super) fn new(cells: u64, supply: Option<u64>) -> Self {
        Self { cells, supply, held: vec![1], placed: 0, peak: 0, turns: 0 }
    }

    /// Returns whether `cell` holds a pebble, as cell 0 always does.
    pub(super) fn holds(&self, cell: u64) -> bool {
        self.held.get((cell / 64) as usize).is_some_and(|word| word.has((cell % 64) as usize))
    }

    /// Returns the cells of the board that hold a pebble, in ascending order. Cell 0 is not one.
    pub(super) fn pebbled_cells(&self) -> impl Iterator<Item = u64> {
        self.held_cells().skip(1)
    }

    /// Returns cell 0, and then the [`Self::pebbled_cells`].
    fn held_cells(&self) -> impl Iterator<Item = u64> {
        let words = self.held.iter().enumerate();
        words.flat_map(|(index, word)| word.cells().map(move |bit| 64 * index as u64 + bit as u64))
    }

    /// Returns the highest cell that holds a pebble, which is 0 on the empty board.
    pub(super) fn highest(&self) -> u64 {
        let last = self.held.len() - 1;
        64 * last as u64 + u64::from(self.held[last].ilog2())
    }

    /// Returns the supply, or if there is no limit, a pebble for every cell.
    pub(super) fn capacity(&self) -> u64 {
        self.supply.unwrap_or(self.cells)
    }

    /// Checks that a move is legal, without playing it.
    #[inline]
    pub(super) fn check(&self, mv: PebbleMove) -> Result<(), IllegalPebbleMove> {
        let PebbleMove { cell, is_put } = mv;
        if cell < 1 || cell as u64 > self.cells {
            return Err(IllegalPebbleMove::OffBoard { cell });
        }
        if !self.holds(cell as u64 - 1) {
            return Err(IllegalPebbleMove::Unsupported { cell });
        }
        let is_occupied = self.holds(cell as u64);
        if !is_put {
            return if is_occupied { Ok(()) } else { Err(IllegalPebbleMove::Vacant { cell }) };
        }
        if is_occupied {
            Err(IllegalPebbleMove::Occupied { cell })
        } else if Some(self.placed) == self.supply {
            Err(IllegalPebbleMove::EmptySupply)
        } else if self.placed == MOST_PLACED {
            Err(IllegalPebbleMove::TooMany)
        } else {
            Ok(())
        }
    }
}

impl Rules for Pebble {
    type Move = PebbleMove;
    type IllegalMove = IllegalPebbleMove;
    type Event = PebbleMove;

    #[inline]
    fn play(
        &mut self,
        mv: PebbleMove,
        observe: &mut impl FnMut(&Self, PebbleMove),
    ) -> Result<(), IllegalPebbleMove> {
        self.check(mv)?;
        let word = (mv.cell / 64) as usize;
        if word == self.held.len() {
            self.held.push(0);
        }
        self.held[word] ^= 1 << (mv.cell % 64);
        // The cell below holds a pebble, so at most the last word can have become empty.
        self.held.pop_if(|last| *last == 0);
        self.placed = if mv.is_put { self.placed + 1 } else { self.placed - 1 };
        self.peak = self.peak.max(self.placed);
        self.turns += 1;
        observe(self, mv);
        Ok(())
    }

    fn legal_moves(&self) -> Option<Vec<PebbleMove>> {
        let move_above =
            |cell: u64| PebbleMove { cell: cell as i64 + 1, is_put: !self.holds(cell + 1) };
        Some(self.held_cells().map(move_above).filter(|&mv| self.check(mv).is_ok()).collect())
    }

    fn key(&self) -> Key {
        // The peak is hashed too, since it is a fact in which two equal boards can differ.
        self.held.iter().fold(Key::default().then(self.peak), |key, &word| key.then(word))
    }

    fn turns(&self) -> u64 {
        self.turns
    }

    fn outcome(&self) -> Outcome {
        if self.placed == 1 && self.holds(self.cells) { Outcome::Cleared } else { Outcome::Open }
    }

    /// Nobody has a colour in a game for one.
    fn mover(&self) -> Option<Colour> {
        None
    }

    /// Gives the steps that it costs to copy the position or to list its pebbles. It counts each
    /// byte of `held`, so that the limit on steps also bounds the memory of the copies that nested
    /// variations make.
    fn size(&self) -> u64 {
        size_of_val(&self.held[..]) as u64 + self.placed
    }
}
