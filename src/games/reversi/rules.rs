use std::cmp::Ordering;

use super::entanglement::{Entanglement, Pair};
use crate::model::{Outcome, Rules};
use crate::search::{Bits, Key, Wide};
use crate::syntax::{Cell, Colour};

/// The eight directions in which a stone can flip others.
pub(super) const DIRECTIONS: [(i64, i64); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// A position of quantum reversi.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reversi {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Classical stones in reading order.
    pub(super) stones: Vec<Option<Colour>>,
    /// The turn at which each became classical, or 0.
    settled_at: Vec<u16>,
    pub(super) entanglement: Entanglement,
    pub(super) first: Colour,
    /// Whether the player who closes a cycle also chooses its collapse.
    pub(super) mover_chooses: bool,
    phase: Phase,
    pub(super) free: usize,
    turns: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Moving,
    /// The newest pair has closed a cycle.
    Choosing,
    /// The last cell has just been filled, and one choice may name it.
    Filled(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Move {
    /// Two cells in reading order; the last free cell is both.
    Pair(Cell, Cell),
    Choose(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalReversiMove {
    GameOver,
    OffBoard { cell: Cell },
    Classical { cell: Cell, since: u64 },
    NotAPair { cell: Cell },
    ChoicePending,
    NothingToChoose,
    WrongChoice { cell: Cell },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Paired([usize; 2]),
    CycleClosed,
    /// The cycle takes in its branches, if it has any.
    Spread,
    Chosen(usize),
    Settled {
        cell: usize,
        number: u64,
    },
    Flipped {
        by: usize,
        cells: Wide,
    },
}

impl Reversi {
    pub(super) fn new(
        width: usize,
        stones: Vec<Option<Colour>>,
        first: Colour,
        mover_chooses: bool,
    ) -> Self {
        Self {
            width,
            height: stones.len() / width,
            settled_at: vec![0; stones.len()],
            free: stones.iter().filter(|stone| stone.is_none()).count(),
            entanglement: Entanglement::new(stones.len()),
            stones,
            first,
            mover_chooses,
            phase: Phase::Moving,
            turns: 0,
        }
    }

    /// The usual four stones in the centre, white at top left.
    pub(super) fn opening(width: usize, height: usize) -> Vec<Option<Colour>> {
        let mut stones = vec![None; width * height];
        let corner = (height / 2 - 1) * width + width / 2 - 1;
        for (offset, colour) in [
            (0, Colour::White),
            (1, Colour::Black),
            (width, Colour::Black),
            (width + 1, Colour::White),
        ] {
            stones[corner + offset] = Some(colour);
        }
        stones
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        Cell::from_index(index, self.width)
    }

    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        cell.index(self.width, self.height)
    }

    pub(super) fn count(&self, colour: Colour) -> u64 {
        self.stones.iter().filter(|&&stone| stone == Some(colour)).count() as u64
    }

    /// The pair that has closed a cycle and awaits its choice.
    pub(super) fn pending(&self) -> Option<&Pair> {
        self.entanglement.pairs.last().filter(|_| self.phase == Phase::Choosing)
    }

    /// The cells that hang on the pending cycle, and are not part of it.
    pub(super) fn branches(&self) -> Vec<usize> {
        let cycle = self.entanglement.cycle();
        let linked = cycle.first().into_iter().flat_map(|&cell| self.entanglement.linked(cell));
        linked.filter(|cell| !cycle.contains(cell)).collect()
    }

    pub(super) fn free_index(&self, cell: Cell) -> Result<usize, IllegalReversiMove> {
        let index = self.index(cell).ok_or(IllegalReversiMove::OffBoard { cell })?;
        match self.stones[index] {
            None => Ok(index),
            Some(_) => {
                Err(IllegalReversiMove::Classical { cell, since: self.settled_at[index].into() })
            }
        }
    }

    fn place(
        &mut self,
        one: Cell,
        other: Cell,
        observe: &mut impl FnMut(&Self, Event),
    ) -> Result<(), IllegalReversiMove> {
        if self.phase == Phase::Choosing {
            return Err(IllegalReversiMove::ChoicePending);
        }
        if self.free == 0 {
            return Err(IllegalReversiMove::GameOver);
        }
        let ends = [self.free_index(one)?, self.free_index(other)?];
        if one == other && self.free > 1 {
            return Err(IllegalReversiMove::NotAPair { cell: one });
        }
        self.turns += 1;
        if one == other {
            self.phase = Phase::Filled(one);
            self.settle(self.turns, ends[0], observe);
            return Ok(());
        }
        let closes = self.entanglement.link(Pair { ends, number: self.turns });
        observe(self, Event::Paired(ends));
        if closes {
            self.phase = Phase::Choosing;
            observe(self, Event::CycleClosed);
            observe(self, Event::Spread);
        }
        Ok(())
    }

    fn choose(
        &mut self,
        cell: Cell,
        observe: &mut impl FnMut(&Self, Event),
    ) -> Result<(), IllegalReversiMove> {
        if self.phase != Phase::Filled(cell) {
            let ends = self.pending().ok_or(IllegalReversiMove::NothingToChoose)?.ends;
            let chosen = self
                .index(cell)
                .filter(|index| ends.contains(index))
                .ok_or(IllegalReversiMove::WrongChoice { cell })?;
            observe(self, Event::Chosen(chosen));
            self.phase = Phase::Moving;
            for (number, index) in self.entanglement.collapse(chosen) {
                self.entanglement.pairs.retain(|pair| pair.number != number);
                self.settle(number, index, observe);
            }
        }
        self.phase = Phase::Moving;
        Ok(())
    }

    /// Makes the stone of move `number` classical at `index`, and flips what it encloses.
    fn settle(&mut self, number: u64, index: usize, observe: &mut impl FnMut(&Self, Event)) {
        let colour = self.first.at_move(number);
        self.stones[index] = Some(colour);
        self.settled_at[index] = self.turns as u16;
        self.free -= 1;
        observe(self, Event::Settled { cell: index, number });
        let (origin, mut cells) = (self.cell(index), Wide::NONE);
        // Most directions have no stone to flip, and testing them all first saves a branch for
        // each.
        let has_other = |(dx, dy)| {
            let neighbour =
                self.stones.get(index.wrapping_add_signed((dy * self.width as i64 + dx) as isize));
            u16::from(neighbour == Some(&Some(colour.other())))
        };
        let promising =
            DIRECTIONS.into_iter().rev().fold(0, |all, step| all << 1 | has_other(step));
        for (dx, dy) in promising.cells().map(|direction| DIRECTIONS[direction]) {
            let ray = |steps: i64| self.index(origin.offset(steps * dx, steps * dy));
            let stone = |steps| ray(steps).and_then(|index| self.stones[index]);
            let end = (1..).find(|&steps| stone(steps) != Some(colour.other())).unwrap_or(1);
            if end > 1 && stone(end) == Some(colour) {
                cells = cells | Wide::of((1..end).filter_map(ray));
            }
        }
        if cells != Wide::NONE {
            cells.cells().for_each(|flipped| self.stones[flipped] = Some(colour));
            observe(self, Event::Flipped { by: index, cells });
        }
    }
}

impl Rules for Reversi {
    type Move = Move;
    type IllegalMove = IllegalReversiMove;
    type Event = Event;

    fn play(
        &mut self,
        mv: Move,
        observe: &mut impl FnMut(&Self, Event),
    ) -> Result<(), IllegalReversiMove> {
        match mv {
            Move::Pair(one, other) => self.place(one, other, observe),
            Move::Choose(cell) => self.choose(cell, observe),
        }
    }

    /// The choice that may name the last cell does nothing, and is not listed.
    fn legal_moves(&self) -> Option<Vec<Move>> {
        if let Some(pair) = self.pending() {
            return Some(pair.ends.map(|end| Move::Choose(self.cell(end))).into());
        }
        let free: Vec<_> = (0..self.stones.len())
            .filter(|&index| self.stones[index].is_none())
            .map(|index| self.cell(index))
            .collect();
        let partners = |skipped: usize| &free[skipped + usize::from(free.len() > 1)..];
        Some(
            free.iter()
                .enumerate()
                .flat_map(|(n, &one)| partners(n).iter().map(move |&other| Move::Pair(one, other)))
                .collect(),
        )
    }

    fn key(&self) -> Key {
        let stones = self.stones.iter().map(|stone| stone.map_or(2, |colour| colour as u64));
        let pairs = self
            .entanglement
            .pairs
            .iter()
            .map(|pair| pair.number << 32 | (pair.ends[0] << 16 | pair.ends[1]) as u64);
        let phase = match self.phase {
            Phase::Moving => 0,
            Phase::Choosing => 1,
            Phase::Filled(cell) => 2 + self.index(cell).unwrap_or(0) as u64,
        };
        stones.chain(pairs).fold(Key::default().then(phase), Key::then)
    }

    fn turns(&self) -> u64 {
        self.turns
    }

    fn outcome(&self) -> Outcome {
        match (self.free == 0).then(|| self.count(Colour::Black).cmp(&self.count(Colour::White))) {
            None => Outcome::Open,
            Some(Ordering::Greater) => Outcome::Won(Colour::Black),
            Some(Ordering::Less) => Outcome::Won(Colour::White),
            Some(Ordering::Equal) => Outcome::Draw,
        }
    }

    fn mover(&self) -> Option<Colour> {
        Some(self.first.at_move(self.turns + 1))
    }

    fn chooser(&self) -> Option<Colour> {
        self.pending().map(|pair| self.first.at_move(pair.number + u64::from(!self.mover_chooses)))
    }

    fn size(&self) -> u64 {
        self.stones.len() as u64
    }
}
