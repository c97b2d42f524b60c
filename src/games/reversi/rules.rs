//! The rules of quantum reversi.
//!
//! A *pair* is the two quantum stones of one move, which link their cells. When links close a
//! cycle, a choice *collapses* it: each linked pair *lands* on one of its cells as a *classical*
//! stone, which is an ordinary one of reversi.

use std::cmp::Ordering;

use super::entanglement::{Entanglement, Landing, QuantumPair};
use crate::model::{Outcome, Rules};
use crate::search::{Bits, Key, Wide};
use crate::syntax::{Cell, Colour};

/// The eight directions in which a stone can flip others, each as a step in columns and in rows.
pub(super) const DIRECTIONS: [(i64, i64); 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

/// A position of quantum reversi. Inside it, a cell is known by its index in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Reversi {
    pub(super) width: usize,
    pub(super) height: usize,
    /// The classical stone of each cell.
    pub(super) stones: Vec<Option<Colour>>,
    /// The turn at which each cell got its classical stone, or 0 if it has none or had it from the
    /// start. An error uses it to point to that move.
    settled_at: Vec<u16>,
    pub(super) entanglement: Entanglement,
    /// Who makes the first move.
    pub(super) first: Colour,
    pub(super) choice_rule: ChoiceRule,
    phase: ReversiPhase,
    /// How many cells are *free*, which is to have no classical stone.
    pub(super) free: usize,
    turns: u64,
}

/// Who chooses how a cycle collapses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ChoiceRule {
    /// The opponent of the player who closed it.
    Opponent,
    /// The player who closed it.
    Mover,
}

/// What the position is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ReversiPhase {
    /// A move is next, unless the game is over.
    Moving,
    /// The newest pair has closed a cycle, so a choice is next.
    Choosing,
    /// The last cell has just been played alone, and is classical at once. A record may still
    /// follow that move with one choice of the same cell, which has no effect.
    Filled(Cell),
}

/// A move or a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ReversiMove {
    /// Places a pair on two cells, in reading order. The last free cell is played as both.
    Pair(Cell, Cell),
    /// Chooses the cell on which the pair that closed a cycle lands.
    Choose(Cell),
}

/// Why the rules refuse a move or a choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IllegalReversiMove {
    /// The board is full.
    GameOver,
    /// The board has no such cell.
    OffBoard { cell: Cell },
    /// The cell has had a classical stone since this turn.
    Classical { cell: Cell, since: u64 },
    /// The move names only one cell, and that is not the last free one.
    NotAPair { cell: Cell },
    /// A move came while a cycle awaits its choice.
    ChoicePending,
    /// A choice came while no cycle awaits one.
    NothingToChoose,
    /// The cell is not an end of the pair that closed the cycle.
    WrongChoice { cell: Cell },
}

/// One stage of what a move or a choice does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReversiEvent {
    /// A pair is placed on these cells.
    Paired([usize; 2]),
    /// That pair has closed a cycle.
    CycleClosed,
    /// The cycle's branches, which are the other cells linked to it, are shown to collapse with it.
    /// The position does not change.
    Spread,
    /// This cell is chosen for the pair that closed the cycle.
    Chosen(usize),
    /// The pair of the move with this `number` becomes a classical stone on `cell`.
    Settled { cell: usize, number: u64 },
    /// The new stone on the cell `by` flips the stones on `cells`.
    Flipped { by: usize, cells: Wide },
}

impl Reversi {
    /// Makes the starting position with these classical `stones`, in rows of `width`.
    pub(super) fn new(
        width: usize,
        stones: Vec<Option<Colour>>,
        first: Colour,
        choice_rule: ChoiceRule,
    ) -> Self {
        Self {
            width,
            height: stones.len() / width,
            settled_at: vec![0; stones.len()],
            free: stones.iter().filter(|stone| stone.is_none()).count(),
            entanglement: Entanglement::new(stones.len()),
            stones,
            first,
            choice_rule,
            phase: ReversiPhase::Moving,
            turns: 0,
        }
    }

    /// Returns the usual four stones in the centre, with white at the top left.
    pub(super) fn usual_stones(width: usize, height: usize) -> Vec<Option<Colour>> {
        let mut stones = vec![None; width * height];
        let top_left = (height / 2 - 1) * width + width / 2 - 1;
        stones[top_left] = Some(Colour::White);
        stones[top_left + 1] = Some(Colour::Black);
        stones[top_left + width] = Some(Colour::Black);
        stones[top_left + width + 1] = Some(Colour::White);
        stones
    }

    /// Returns the cell with this `index`.
    pub(super) fn cell(&self, index: usize) -> Cell {
        Cell::from_index(index, self.width)
    }

    /// Returns the index of `cell`, if it is on the board.
    pub(super) fn index(&self, cell: Cell) -> Option<usize> {
        cell.index(self.width, self.height)
    }

    /// Returns how many classical stones have this `colour`.
    pub(super) fn count(&self, colour: Colour) -> u64 {
        self.stones.iter().filter(|&&stone| stone == Some(colour)).count() as u64
    }

    /// Returns how many turns are left. Each fills one free cell in the end, and the pairs on the
    /// board will fill the others.
    pub(super) fn turns_left(&self) -> usize {
        self.free - self.entanglement.pairs.len()
    }

    /// Returns the pair that has closed a cycle and awaits its choice, if there is one.
    pub(super) fn pending(&self) -> Option<&QuantumPair> {
        if self.phase == ReversiPhase::Choosing { self.entanglement.pairs.last() } else { None }
    }

    /// Returns the cells that are linked to the pending cycle, and are not part of it. They
    /// collapse with it, and the stage `Spread` shows them.
    pub(super) fn branches(&self) -> Vec<usize> {
        let cycle = self.entanglement.cycle();
        let Some(&start) = cycle.first() else { return Vec::new() };
        self.entanglement.linked(start).filter(|cell| !cycle.contains(cell)).collect()
    }

    /// Returns the index of `cell`, if it is on the board and free.
    pub(super) fn free_index(&self, cell: Cell) -> Result<usize, IllegalReversiMove> {
        let index = self.index(cell).ok_or(IllegalReversiMove::OffBoard { cell })?;
        if self.stones[index].is_some() {
            let since = self.settled_at[index].into();
            return Err(IllegalReversiMove::Classical { cell, since });
        }
        Ok(index)
    }

    /// Plays a pair on two cells, or the last stone if they are the same.
    fn place(
        &mut self,
        one: Cell,
        other: Cell,
        observe: &mut impl FnMut(&Self, ReversiEvent),
    ) -> Result<(), IllegalReversiMove> {
        if self.phase == ReversiPhase::Choosing {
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
            self.phase = ReversiPhase::Filled(one);
            self.settle(Landing { number: self.turns, cell: ends[0] }, observe);
            return Ok(());
        }
        let closes_cycle = self.entanglement.link(QuantumPair { ends, number: self.turns });
        observe(self, ReversiEvent::Paired(ends));
        if closes_cycle {
            self.phase = ReversiPhase::Choosing;
            observe(self, ReversiEvent::CycleClosed);
            observe(self, ReversiEvent::Spread);
        }
        Ok(())
    }

    /// Chooses `cell` for the pair that closed the cycle, and collapses all that is linked to it.
    fn choose(
        &mut self,
        cell: Cell,
        observe: &mut impl FnMut(&Self, ReversiEvent),
    ) -> Result<(), IllegalReversiMove> {
        if self.phase == ReversiPhase::Filled(cell) {
            self.phase = ReversiPhase::Moving;
            return Ok(());
        }
        let closing = self.pending().ok_or(IllegalReversiMove::NothingToChoose)?;
        let chosen = match self.index(cell) {
            Some(index) if closing.ends.contains(&index) => index,
            _ => return Err(IllegalReversiMove::WrongChoice { cell }),
        };

        observe(self, ReversiEvent::Chosen(chosen));
        self.phase = ReversiPhase::Moving;
        for landing in self.entanglement.collapse(chosen) {
            self.entanglement.pairs.retain(|pair| pair.number != landing.number);
            self.settle(landing, observe);
        }
        Ok(())
    }

    /// Puts down the classical stone of a `landing`, and flips what it encloses.
    fn settle(&mut self, landing: Landing, observe: &mut impl FnMut(&Self, ReversiEvent)) {
        let Landing { number, cell } = landing;
        let colour = self.first.at_move(number);
        self.stones[cell] = Some(colour);
        self.settled_at[cell] = self.turns as u16;
        self.free -= 1;
        observe(self, ReversiEvent::Settled { cell, number });

        let enclosed = self.enclosed_by(cell, colour);
        if enclosed != Wide::NONE {
            for flipped in enclosed.cells() {
                self.stones[flipped] = Some(colour);
            }
            observe(self, ReversiEvent::Flipped { by: cell, cells: enclosed });
        }
    }

    /// Returns the stones that a stone of `colour` on the cell with this `index` encloses: in each
    /// direction, a run of the other colour that ends at one of its own.
    #[inline]
    fn enclosed_by(&self, index: usize, colour: Colour) -> Wide {
        let origin = self.cell(index);
        let mut enclosed = Wide::NONE;
        for direction in self.directions_toward(colour.other(), index).cells() {
            let (dx, dy) = DIRECTIONS[direction];
            let index_at = |steps: i64| self.index(origin.offset(steps * dx, steps * dy));
            let stone_at = |steps: i64| index_at(steps).and_then(|index| self.stones[index]);
            let mut end = 1;
            while stone_at(end) == Some(colour.other()) {
                end += 1;
            }
            if end > 1 && stone_at(end) == Some(colour) {
                enclosed = enclosed | Wide::of((1..end).filter_map(index_at));
            }
        }
        enclosed
    }

    /// Returns a bit for each of the [`DIRECTIONS`] in which the cell with this `index` may have a
    /// neighbour of `colour`. It ignores the edges of the board, and so can give too many. Most
    /// directions have no stone to flip, and testing them all first saves a branch for each.
    #[inline]
    fn directions_toward(&self, colour: Colour, index: usize) -> u16 {
        let mut directions = 0;
        for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            let neighbour = index.wrapping_add_signed((dy * self.width as i64 + dx) as isize);
            directions |= u16::from(self.stones.get(neighbour) == Some(&Some(colour))) << direction;
        }
        directions
    }
}

impl Rules for Reversi {
    type Move = ReversiMove;
    type IllegalMove = IllegalReversiMove;
    type Event = ReversiEvent;

    fn play(
        &mut self,
        mv: ReversiMove,
        observe: &mut impl FnMut(&Self, ReversiEvent),
    ) -> Result<(), IllegalReversiMove> {
        match mv {
            ReversiMove::Pair(one, other) => self.place(one, other, observe),
            ReversiMove::Choose(cell) => self.choose(cell, observe),
        }
    }

    /// The choice that may name the last cell does nothing, and is not listed.
    fn legal_moves(&self) -> Option<Vec<ReversiMove>> {
        if let Some(pair) = self.pending() {
            return Some(pair.ends.map(|end| ReversiMove::Choose(self.cell(end))).into());
        }
        let free_indices = (0..self.stones.len()).filter(|&index| self.stones[index].is_none());
        let free = Vec::from_iter(free_indices.map(|index| self.cell(index)));
        if let [last] = free[..] {
            return Some(vec![ReversiMove::Pair(last, last)]);
        }
        let mut moves = Vec::new();
        for (place, &one) in free.iter().enumerate() {
            moves.extend(free[place + 1..].iter().map(|&other| ReversiMove::Pair(one, other)));
        }
        Some(moves)
    }

    fn key(&self) -> Key {
        let phase = match self.phase {
            ReversiPhase::Moving => 0,
            ReversiPhase::Choosing => 1,
            ReversiPhase::Filled(cell) => 2 + self.index(cell).unwrap_or(0) as u64,
        };
        let mut key = Key::default().then(phase);
        for stone in &self.stones {
            key = key.then(stone.map_or(2, |colour| colour as u64));
        }
        for &QuantumPair { ends: [one, other], number } in &self.entanglement.pairs {
            key = key.then((number << 32) | ((one as u64) << 16) | other as u64);
        }
        key
    }

    fn turns(&self) -> u64 {
        self.turns
    }

    fn outcome(&self) -> Outcome {
        if self.free > 0 {
            return Outcome::Open;
        }
        match self.count(Colour::Black).cmp(&self.count(Colour::White)) {
            Ordering::Greater => Outcome::Won(Colour::Black),
            Ordering::Less => Outcome::Won(Colour::White),
            Ordering::Equal => Outcome::Draw,
        }
    }

    fn mover(&self) -> Option<Colour> {
        Some(self.first.at_move(self.turns + 1))
    }

    fn chooser(&self) -> Option<Colour> {
        let closer = self.first.at_move(self.pending()?.number);
        Some(match self.choice_rule {
            ChoiceRule::Opponent => closer.other(),
            ChoiceRule::Mover => closer,
        })
    }

    /// Gives the steps that it costs to copy the position, which is one for each cell.
    fn size(&self) -> u64 {
        self.stones.len() as u64
    }
}
